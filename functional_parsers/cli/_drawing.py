"""Colours, tables and a progress bar. Model text stays text: it is never read as markup."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from ..runs._blocks import Block, Line, Table, line
from ..runs.files._open import Source

_STYLES = {
    **{"correct": "green", "wrong": "red", "no_answer": "yellow", "failed": "magenta"},
    **{"bold": "bold", "dim": "dim"},
}
_WIDTH_OF_A_PIPE = 120


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def _console(stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _WIDTH_OF_A_PIPE
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def draw(blocks: Iterable[Block]) -> None:
    console = _console()
    for block in blocks:
        if isinstance(block, Table):
            console.print(_table(block))
        else:
            console.print(_text(block), soft_wrap=True)


def _text(words: Line) -> Text:
    return Text.assemble(*((text, _STYLES.get(style, "")) for text, style in words))


def _table(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, header in enumerate(table.headers):
        is_a_number = index in table.numbers
        drawn.add_column(
            _text(line(header)), justify="right" if is_a_number else "left", overflow="fold"
        )
    for row in table.rows:
        drawn.add_row(*map(_text, row))
    return drawn


@contextmanager
def progress_bar(sources: Sequence[Source]) -> Iterator[Callable[[int], None]]:
    """A function to call after each batch, which moves the bar."""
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
