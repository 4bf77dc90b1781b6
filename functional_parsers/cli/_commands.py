"""The commands."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from ..core._rendering import printable
from ..runs._audit import audited, flagged_row
from ..runs._comparison import compared
from ..runs._diff import diffed
from ..runs._mistake import Mistake
from ..runs._recipe import Draw, Recipe
from ..runs._run import Input, Run, Settings, inputs_of, repeatable
from ..runs._summary import Summary, Watcher, graded_rows, scored
from ..runs.files._fields import Fields
from ..runs.files._output import Output, check_target
from . import _options, _terminal
from ._recipe import NamedGrader

_DEMO = Path(__file__).with_name("demo.jsonl")
_CHANGES_IN_A_PAGE = 1000
_EXAMPLES_IN_A_PAGE = 200


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="functional-parsers")
def commands() -> None:
    """Turn LLM completions into answers and scores. Start with the demo command."""


Runs = list[list[Input]]


def _grader(given: dict[str, Any], extract: str | None, match: str | None) -> NamedGrader:
    words = extract or "final_answer", match or "exact"
    return NamedGrader(*words, given["modules"], given["keep_unfinished"])


def _prepared(runs: Runs, given: dict[str, Any], extract: str | None) -> tuple[Runs, NamedGrader]:
    """The grader, with whatever the user left out chosen from the rows."""
    grader = _grader(given, extract, given["match"])
    if extract and (given["match"] or grader.is_whole):
        return runs, grader
    stack = click.get_current_context().with_resource(ExitStack())
    runs = [[repeatable(one, stack) for one in inputs] for inputs in runs]
    draw = Draw(runs, _settings(given))
    if extract and grader.extractor:
        recipe = Recipe(extract, draw.matcher_for(grader.extractor))
    else:
        recipe = draw.recipe(given["match"], given["keep_unfinished"])
    grader = _grader(given, *recipe)
    grader.choice = recipe.as_flags()
    return runs, grader


def _run(inputs: list[Input], given: dict[str, Any], extract: str | None) -> Run:
    (inputs,), grader = _prepared([inputs], given, extract)
    return Run(inputs, grader, _settings(given))


def _settings(given: dict[str, Any]) -> Settings:
    fields = Fields(*(given.get(f"{name}_field", given.get(name)) for name in Fields._fields))
    return Settings(fields, given.get("jobs", 1), _terminal.progress(), given.get("encoding"))


def _inputs(files: Sequence[str], given: dict[str, Any]) -> list[Input]:
    """The files to read, once it is sure that nothing will be written over them."""
    if not files and sys.stdin.isatty():
        raise Mistake("Name a file of completions, or - for standard input.")
    files = files or ["-"]
    targets = [path for name in ("output", "report") if (path := given.get(name))]
    if len({path.resolve() for path in targets}) < len(targets):
        raise Mistake("--output and --report name the same file.")
    if (report := given.get("report")) and report.suffix.lower() not in (".html", ".htm"):
        raise Mistake(f"--report writes a page, so its name must end in .html, unlike {report}.")
    extracts = [given[name] for name in ("extract", "old", "new") if given.get(name)]
    for path in targets:
        check_target(path, [*files, *given["modules"], *extracts])
    # The demo's path would only show where the package is installed.
    return [
        Input(one.rows, _DEMO.name) if one.rows == str(_DEMO) else one for one in inputs_of(files)
    ]


def _output(given: dict[str, Any]) -> Output | None:
    return Output(given["output"]) if given["output"] else None


def _kept(given: dict[str, Any], in_a_page: int) -> int:
    """How many examples to keep: those that the terminal shows, or the page's if they are more."""
    for_the_page = in_a_page if given["report_rows"] is None else given["report_rows"]
    return int(max(given["limit"], for_the_page if given["report"] else 0))


def _status(*summaries: Summary, least: float | None = None) -> int:
    accuracy = summaries[-1].accuracy
    is_too_low = least is not None and (accuracy is None or accuracy < least)
    if is_too_low:
        _terminal.warn(f"The accuracy does not reach --fail-under {least:g}.")
    return int(is_too_low or any(summary.unreadable or summary.misread for summary in summaries))


@commands.command()
@_options.files
@_options.extract
@_options.reading
@_options.running
@_options.by
@_options.output("each row with its answer, status, reason and score")
@_options.report
@_options.fail_under
def score(**given: Any) -> int:
    """Score files of completions: JSON Lines, JSON, CSV, TSV, Parquet or .eval.

    They may be compressed with gzip, zstd, bzip2, xz or zip. Reasoning is stripped before the
    extractor reads a reply. The exit status is 1 if a row is unreadable, a file seems misread or
    the accuracy is too low, and 2 for a mistake.
    """
    run = _run(_inputs(given["files"], given), given, given["extract"])
    watchers: list[Watcher] = []
    if output := _output(given):
        watchers.append(lambda *graded: output.add(graded_rows(*graded)))
    if given["report"]:
        from .report import Page

        page = Page(run.grader, rows=given["report_rows"])
        watchers.append(page.add)
    summary = scored(run, watchers)
    if output:
        output.finish()
    if given["report"]:
        page.write(given["report"], summary, given["by"])
    _terminal.show(summary, given["as_json"])
    return _status(summary, least=given["fail_under"])


@commands.command()
@click.argument("a")
@click.argument("b")
@_options.extract
@_options.reading
@_options.running
@_options.by
@_options.limit(10, "changed questions")
@_options.output("every question that changed")
@_options.report
@_options.fail_under
def diff(a: str, b: str, **given: Any) -> int:
    """Tell whether run B is better than run A, on the questions that they share.

    Rows pair by their id or prompt, in any order; with neither, by position. --fail-under applies
    to B.
    """
    if a == b == "-":
        raise Mistake("Only one of the two runs can come from standard input.")
    inputs, grader = _prepared([[one] for one in _inputs([a, b], given)], given, given["extract"])
    output, limit = _output(given), _kept(given, _CHANGES_IN_A_PAGE)
    result = diffed(inputs, grader, _settings(given), limit, output.add if output else None)
    if output:
        output.finish()
    if given["report"]:
        from .report import write_diff

        write_diff(given["report"], result, grader, names=(a, b), by=given["by"])
    _terminal.show(evolve(result, changes=result.changes[: given["limit"]]), given["as_json"])
    return _status(result.a, result.b, least=given["fail_under"])


@commands.command()
@_options.files
@_options.extract
@_options.reading
@_options.running
@_options.by
@click.option("--logged", metavar="FIELD", help="Check the trainer's own reward, in this field.")
@_options.limit(3, "examples of each sign")
@_options.output("every row that shows a sign")
@_options.report
def audit(**given: Any) -> int:
    """Count the signs of a gamed or broken reward, overall and --by step.

    They are several different answers, a right answer only in the reasoning, a copied question,
    loops, replies that were cut off, low-confidence readings, and the replies' length.
    """
    run = _run(_inputs(given["files"], given), given, given["extract"])
    output, limit = _output(given), _kept(given, _EXAMPLES_IN_A_PAGE)
    watchers: list[Callable[[list[Any]], None]] = []
    if output:
        watchers.append(lambda flagged: output.add([flagged_row(*pair) for pair in flagged]))
    if given["report"]:
        from .report import AuditPage

        page = AuditPage(run.grader, is_of_each_group=given["report_rows"] is None)
        watchers.append(page.add)
    result = audited(run, given["logged"], limit, watchers)
    if output:
        output.finish()
    if given["report"]:
        page.write(given["report"], result, given["by"])
    _terminal.show(result._with_fewer_examples(given["limit"]), given["as_json"])
    return _status(result.summary)


@commands.command()
@_options.files
@click.option("--old", metavar="PIPELINE", help="The extractor in use, or else the one chosen.")
@click.option("--new", required=True, metavar="PIPELINE", help=_options.PIPELINE_HELP)
@_options.reading
@_options.running
@_options.limit(20, "rows")
@_options.output("every row that differs")
def compare(**given: Any) -> int:
    """Show the rows on which two extractors differ, and what that does to the score."""
    runs, old = _prepared([_inputs(given["files"], given)], given, given["old"])
    new = _grader(given, given["new"], given["match"])
    if not new.is_whole:  # Only the extractor may differ.
        new = _grader(given, given["new"], old.match)
    (inputs,) = runs
    run, output = Run(inputs, old, _settings(given)), _output(given)
    comparison = compared(run, new, given["limit"], output.add if output else None)
    if output:
        output.finish()
    _terminal.show(comparison, given["as_json"])
    return _status(*comparison.summaries)


@commands.command()
@click.argument("text", required=False)
@_options.extract
@click.option("--file", "-f", metavar="FILE", help="Take the completion from this file.")
@click.option(
    "--row",
    type=click.IntRange(1),
    metavar="N",
    help="Its line or row number, as score prints it.",
)
@click.option(
    "--sample",
    "which",
    default=1,
    type=click.IntRange(1),
    metavar="N",
    help="Which of the row's samples.",
)
@_options.reading
def explain(text: str | None, file: str | None, row: int | None, **given: Any) -> int:
    """Trace one completion: TEXT, standard input, or with --row, a row of the file named TEXT."""
    if file is None and row is not None:
        file, text = text or "-", None
    if file is not None and text is not None:
        raise Mistake("Give a text or --file, not both.")
    run = _run(inputs_of(file), given, given["extract"]) if file else None
    grader = run.grader if run else _grader(given, given["extract"], given["match"])
    sample = run.sample_at(row or 1, given["which"]) if run else None
    if not sample and text in (None, "-"):
        text = _terminal.decoded(sys.stdin.buffer.read(), "standard input", given["encoding"])
    try:
        rules = grader.rules_for(sample)
        trace = rules.explain(sample.completion, **sample.told) if sample else rules.explain(text)
    except Exception as error:
        raise Mistake(f"The extractor raised {type(error).__name__}: {error}") from None
    print(trace)
    if sample:
        (outcome,) = grader(grader.cases([sample]))
        why = f" ({outcome.reason})" if outcome.status == "failed" else ""
        grade = f"{sample.where}: {outcome.status.replace('_', ' ')}{why}"
        print(printable(f"{grade}; the reference is {sample.reference!r:.200}"))
    return 0


@commands.command()
@_options.as_json
@_options.report
@click.pass_context
def demo(context: click.Context, /, **given: Any) -> int:
    """Score a small bundled sample."""
    options = {"extract": "number", "match": "number", "by": "model", "modules": ()}
    return int(context.invoke(score, files=[str(_DEMO)], **options, **given))
