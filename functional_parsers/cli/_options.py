"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..runs._recipe import MATCHERS

_A_PATH = click.Path(path_type=Path)
PIPELINE_HELP = (
    "A pipeline's text, such as boxed or \"pipe(Tag('answer'), number)\", or a file that holds one."
)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


extract = click.option(
    "--extract",
    "--reward",
    "-e",
    metavar="PIPELINE",
    help=f"{PIPELINE_HELP} It may also be a whole reward, such as weighted(…). "
    "By default it is chosen from the rows.",
)
reading = _together(
    click.option(
        "--match",
        "-m",
        metavar="MATCHER",
        help=f"How an answer is compared: {', '.join(MATCHERS)}, or a matcher's own text. "
        "By default it is chosen from the references.",
    ),
    click.option(
        "--with",
        "modules",
        multiple=True,
        metavar="FILE.py",
        type=click.Path(exists=True, dir_okay=False),
        help="Run this Python file, and let the pipeline use its names.",
    ),
    click.option(
        "--keep-unfinished",
        is_flag=True,
        help="Read an answer in a reply that was cut off, as an eval may.",
    ),
    click.option(
        "--completion-field",
        metavar="PATH",
        help="The completion's dotted path, such as out.0.text or results.*.text.",
    ),
    click.option("--answer-field", metavar="PATH", help="The reference's dotted path."),
    click.option(
        "--options-field", metavar="PATH", help="The dotted path of a row's options, for choice."
    ),
    click.option("--encoding", metavar="NAME", help="That of the files, such as cp1252 or gbk."),
)
files = click.argument("files", nargs=-1, metavar="FILE...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the summary alone, as JSON.")
running = _together(
    click.option(
        "--question-field", metavar="PATH", help="What the samples of one question share."
    ),
    as_json,
    click.option(
        "--jobs",
        "-j",
        default=1,
        type=click.IntRange(1, 256),
        metavar="N",
        help="Grade in N processes.",
    ),
)
by = click.option("--by", metavar="FIELD", help="Also give each value of this field; or file.")
report = _together(
    click.option(
        "--report", type=_A_PATH, metavar="FILE.html", help="Write a page for browsing the rows."
    ),
    click.option(
        "--report-rows",
        type=click.IntRange(0),
        metavar="N",
        help="Keep this many rows of each kind in the page.",
    ),
)


def _a_share(context: click.Context, option: click.Parameter, share: float | None) -> float | None:
    if share != share:  # Nothing is below NaN, so any accuracy would pass.
        raise click.BadParameter("nan is not a share.")
    return share


fail_under = click.option(
    "--fail-under",
    type=click.FloatRange(0, 1),
    callback=_a_share,
    metavar="SHARE",
    help="Exit with status 1 if the accuracy is below this share, such as 0.8.",
)


def output(what: str) -> Callable[[Any], Any]:
    return click.option("--output", "-o", type=_A_PATH, metavar="FILE", help=f"Write {what}.")


def limit(default: int, what: str) -> Callable[[Any], Any]:
    return click.option(
        "--limit",
        default=default,
        show_default=True,
        type=click.IntRange(0),
        metavar="N",
        help=f"Show N {what}.",
    )
