"""The commands and their options."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..core._explain import explain as trace_of
from ..core._rendering import printable
from ..runs._mistake import Mistake
from ..runs.files._open import Source
from ..runs.files._output import Output, check_target
from ..runs.files._samples import Fields, Sample, batches
from . import _comparison, _terminal
from ._grader import Recipe
from ._jobs import grader_of
from ._run import Run, with_outcome

_DEMO = Path(__file__).with_name("demo.jsonl")
_PATH = click.Path(path_type=Path)
_PIPELINE = (
    "A pipeline's text, such as boxed or \"pipe(Tag('answer'), number)\", or a file that holds one."
)


def _options(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


_extract = click.option(
    "--extract", "-e", default="final_answer", show_default=True, metavar="PIPELINE", help=_PIPELINE
)
_reading = _options(
    click.option(
        "--match",
        "-m",
        default="exact",
        show_default=True,
        metavar="exact|number|math",
        help="How an answer is compared with its reference; or a matcher's own text.",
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
        "--completion-field",
        metavar="PATH",
        help="The completion's dotted path, such as out.0.text.",
    ),
    click.option("--answer-field", metavar="PATH", help="The reference's dotted path."),
    click.option(
        "--options-field", metavar="PATH", help="The dotted path of a row's options, for choice."
    ),
)
_running = _options(
    click.argument("files", nargs=-1, metavar="FILE..."),
    click.option(
        "--question-field", metavar="PATH", help="What the samples of one question share."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print the summary alone, as JSON."),
    click.option(
        "--jobs",
        "-j",
        default=1,
        type=click.IntRange(1, 256),
        metavar="N",
        help="Grade in N processes.",
    ),
)
_report = click.option(
    "--report", type=_PATH, metavar="FILE.html", help="Write a page for browsing the rows."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="functional-parsers")
def commands() -> None:
    """Turn LLM completions into answers and scores. Start with the demo command."""


def _fields(given: dict[str, Any]) -> Fields:
    return Fields(*(given.get(f"{name}_field", given.get(name)) for name in Fields._fields))


def _run(extracts: list[str], targets: list[Path | None], given: dict[str, Any]) -> Run:
    if not given["files"] and sys.stdin.isatty():
        raise Mistake("Name a file of completions, or - for standard input.")
    files = list(given["files"]) or ["-"]
    paths = [target for target in targets if target]
    if len({path.resolve() for path in paths}) < len(paths):
        raise Mistake("--output and --report name the same file.")
    for path in paths:
        check_target(path, [*files, *given["modules"], *extracts])
    recipes = [Recipe(extract, given["match"], given["modules"]) for extract in extracts]
    return Run(files, recipes, _fields(given), given["jobs"])


@commands.command()
@_extract
@_reading
@_running
@click.option("--by", metavar="FIELD", help="Also score each value of this field.")
@click.option(
    "--output",
    "-o",
    type=_PATH,
    metavar="FILE",
    help="Write each row with its answer, status and reason.",
)
@_report
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="Exit with status 1 if the accuracy is below this share, such as 0.8.",
)
def score(
    extract: str, output: Path | None, report: Path | None, fail_under: float | None, **given: Any
) -> int:
    """Score files of completions: JSON Lines, JSON, CSV, TSV, Parquet or .eval, gzipped or not.

    Reasoning is stripped before the extractor reads a reply. The exit status is 1 if a row is
    unreadable or the accuracy is too low, and 2 for a mistake.
    """
    run = _run([extract], [output, report], given)
    rows = Output(output) if output else None
    page = None
    if report:
        from .report._page import Page

        page = Page(run.graders[0])
    for batch, (outcomes,) in run:
        if rows:
            rows.add(
                [with_outcome(s.row, outcome) for s, outcome in zip(batch, outcomes, strict=True)]
            )
        if page:
            page.add(batch, outcomes)
    (summary,) = run.summaries()
    if rows:
        rows.finish()
    if page and report:
        page.write(report, summary, run.heading(), given["by"])
    if given["as_json"]:
        _terminal.print_json(summary)
    else:
        _terminal.print_summary(summary, run.heading(), given["by"])
    is_too_low = fail_under is not None and (
        summary["accuracy"] is None or summary["accuracy"] < fail_under
    )
    if is_too_low:
        _terminal.warn(f"The accuracy does not reach --fail-under {fail_under:g}.")
    return int(is_too_low or run.unreadable > 0)


@commands.command()
@click.option(
    "--old",
    default="final_answer",
    show_default=True,
    metavar="PIPELINE",
    help="The extractor in use.",
)
@click.option("--new", required=True, metavar="PIPELINE", help=_PIPELINE)
@_reading
@_running
@click.option(
    "--limit",
    default=20,
    show_default=True,
    type=click.IntRange(0),
    metavar="N",
    help="Show N rows.",
)
@click.option("--output", "-o", type=_PATH, metavar="FILE", help="Write every row that differs.")
def compare(old: str, new: str, limit: int, output: Path | None, **given: Any) -> int:
    """Show the rows on which two extractors differ, and what that does to the score."""
    run = _run([old, new], [output], given)
    rows = Output(output) if output else None
    comparison = _comparison.compare(run, limit, rows)
    if rows:
        rows.finish()
    (_terminal.print_json if given["as_json"] else _terminal.print_comparison)(comparison)
    return int(run.unreadable > 0)


@commands.command()
@click.argument("text", required=False)
@_extract
@click.option("--file", "-f", metavar="FILE", help="Take the completion from this file.")
@click.option(
    "--row",
    type=click.IntRange(1),
    metavar="N",
    help="Its line or row number, as score prints it.",
)
@_reading
def explain(text: str | None, extract: str, file: str | None, row: int | None, **given: Any) -> int:
    """Trace one completion: TEXT, standard input, or with --row, a row of the file named TEXT."""
    if file is None and row is not None:
        file, text = text or "-", None
    if file is not None and text is not None:
        raise Mistake("Give a text or --file, not both.")
    grader = grader_of(Recipe(extract, given["match"], given["modules"]))
    sample = _sample_at(file, row or 1, _fields(given)) if file else None
    if not sample and text in (None, "-"):
        data = sys.stdin.buffer.read()
        text = data.decode(json.detect_encoding(data), "replace")
    try:
        reward = grader.reward_for(sample and sample.options)
        trace = trace_of(reward._answer_of, sample.completion if sample else text)
    except Exception as error:
        raise Mistake(f"The extractor raised {type(error).__name__}: {error}") from None
    print(trace)
    if sample:
        ((status, _, reason, _),) = grader.outcomes([sample])
        why = f" ({reason})" if status == "failed" else ""
        grade = f"{sample.where}: {status.replace('_', ' ')}{why}"
        print(printable(f"{grade}; the reference is {sample.reference!r:.200}"))
    return 0


def _sample_at(file: str, number: int, fields: Fields) -> Sample:
    """The sample with that number, or the first one after it: a table's line 1 is its header."""

    def refuse(where: str, why: str) -> None:
        if where.endswith(f" {number}"):
            raise Mistake(f"{where} is unreadable: {why}.")

    last = 0
    for batch in batches([Source(file)], fields, refuse):
        for sample in batch:
            if (last := sample.number) >= number:
                return sample
    raise Mistake(f"{file} has no row {number}; its last is {last}.")


@commands.command()
@click.option("--json", "as_json", is_flag=True, help="Print the summary alone, as JSON.")
@_report
@click.pass_context
def demo(context: click.Context, as_json: bool, report: Path | None) -> int:
    """Score a small bundled sample."""
    options = {"extract": "number", "match": "number", "by": "model", "modules": ()}
    return int(context.invoke(score, files=[str(_DEMO)], as_json=as_json, report=report, **options))
