"""What the commands print. Model text stays text: no escape codes, and no console markup."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..core._rendering import printable, shortened
from ..runs.files._open import Source
from ._grader import STATUSES

_COLOURS = {"correct": "green", "wrong": "red", "no_answer": "yellow", "failed": "magenta"}
_WIDTH_OF_A_PIPE = 120


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def _console(stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _WIDTH_OF_A_PIPE
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def _text(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style)


def _table(*headers: str, numbers: Sequence[int] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, header in enumerate(headers):
        table.add_column(
            _text(header), justify="right" if index in numbers else "left", overflow="fold"
        )
    return table


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def accuracy_text(figures: dict[str, Any]) -> str:
    if figures["accuracy"] is None:
        return "none: no row has a reference"
    low, high = figures["interval"]
    return f"{figures['accuracy']:.1%} (95% interval {low:.1%} to {high:.1%})"


def print_summary(summary: dict[str, Any], heading: Sequence[str], by: str | None) -> None:
    console = _console()
    for line in heading:
        console.print(_text(line, "dim"), soft_wrap=True)
    of = f"  {summary['correct']:,} of {summary['graded']:,}" if summary["graded"] else ""
    console.print(Text.assemble("\n", (f"Accuracy {accuracy_text(summary)}", "bold"), of))
    counts = [
        Text(f"{summary[status]:,} {status.replace('_', ' ')}", _COLOURS.get(status, ""))
        for status in (*STATUSES, "unreadable")
        if summary[status] or status in _COLOURS
    ]
    console.print(Text(", ").join(counts))
    if "pass_at" in summary:
        shares = [f"pass@{k} {share:.1%}" for k, share in summary["pass_at"].items()]
        vote = f"majority vote {summary['majority_vote']:.1%}"
        console.print(f"{summary['questions']:,} questions: {', '.join([*shares, vote])}")
    if by:
        table = _table(
            by, "Accuracy", "Rows", "Correct", "Wrong", "No answer", "Failed", numbers=range(2, 7)
        )
        for group, figures in summary["by"].items():
            counted = (f"{figures[key]:,}" for key in ("rows", *_COLOURS))
            table.add_row(_text(shortened(group, 60)), accuracy_text(figures), *counted)
        console.print("", table)
    if summary["reasons"]:
        table = _table("Rows", "Why there is no answer or no grade", "For example", numbers=[0])
        for reason in summary["reasons"]:
            example = Text.assemble(
                _text(reason["where"], "dim"), "\n", _text(reason["example"][-110:])
            )
            table.add_row(
                f"{reason['count']:,}", _text(reason["reason"], _COLOURS[reason["status"]]), example
            )
        console.print("", table)


def print_comparison(comparison: dict[str, Any]) -> None:
    console = _console()
    for side in ("old", "new"):
        figures = comparison[side]
        console.print(_text(f"{side.title()}: {figures['extractor']}"), soft_wrap=True)
        console.print(
            f"     {accuracy_text(figures)}, {figures['correct']:,} correct, "
            f"{figures['no_answer']:,} no answer"
        )
    moved = (
        ""
        if comparison["change"] is None
        else f"; accuracy moves by {comparison['change'] * 100:+.1f} points"
    )
    console.print(
        f"\n{comparison['different']:,} of {comparison['rows']:,} rows differ{moved}.", style="bold"
    )
    for move, count in comparison["moves"].items():
        console.print(f"{count:>8,}  {move.replace('_', ' ')}")
    if comparison["examples"]:
        table = _table("Where", "Old", "New", "Reference", "End of the reply")
        for row in comparison["examples"]:
            sides = (
                _text(
                    shortened(repr(row[side]["answer"]), 40), _COLOURS.get(row[side]["status"], "")
                )
                for side in ("old", "new")
            )
            reference = _text(shortened(str(row["reference"]), 30))
            table.add_row(_text(row["where"], "dim"), *sides, reference, _text(row["ending"][-90:]))
        console.print("", table)
    if hidden := comparison["different"] - len(comparison["examples"]):
        console.print(f"{hidden:,} more are not shown: raise --limit, or write them with --output.")


@contextmanager
def progress(sources: Sequence[Source]) -> Iterator[Callable[[int], None]]:
    """A function to call after each batch. It moves a bar, if there is a terminal to show one."""
    if not sys.stderr.isatty():
        yield lambda rows: None
        return
    from rich.progress import Progress

    sizes = [os.path.getsize(s.path) if os.path.isfile(s.path) else None for s in sources]
    total = None if None in sizes else sum(filter(None, sizes))
    done = 0
    with Progress(console=_console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Scoring", total=total)

        def advance(rows: int) -> None:
            nonlocal done
            done += rows
            read = sum(source.bytes_read() for source in sources)
            bar.update(task, completed=read, description=f"{done:,} rows")

        yield advance
