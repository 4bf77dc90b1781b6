"""What a result shows: lines and tables, for a terminal, a `repr` and a notebook alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core._rendering import printable, shortened

_WIDEST_CELL = 120


class Words(NamedTuple):
    """Text that is safe to print, and its style: a status, "bold", "dim" or none."""

    text: str
    style: str


Line = tuple[Words, ...]
BLANK: Line = ()
LINE_BREAK: Line = (Words("\n", ""),)


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[Line]]
    numbers: Sequence[int] = ()  # the columns that are set to the right


Block = Line | Table


def line(text: object, style: str = "") -> Line:
    """Model text stays text: its escape codes and line breaks are spelled out."""
    return (Words(printable(str(text)), style),)


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


class Shown:
    """A result that prints as the command line shows it."""

    __slots__ = ()
    warnings: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(
            _table_text(block) if isinstance(block, Table) else _plain(block)
            for block in [*self._blocks(), *self._warnings()]
        )

    def _repr_html_(self) -> str:
        blocks = [block for block in [*self._blocks(), *self._warnings()] if block]
        html = (_table_html(b) if isinstance(b, Table) else _line_html(b) for b in blocks)
        return f"<div>{''.join(html)}</div>"

    def _warnings(self) -> list[Block]:
        return [line(f"Warning: {warning}", "bold") for warning in self.warnings]


def _plain(words: Line) -> str:
    return "".join(text for text, _ in words)


def _table_text(table: Table) -> str:
    rows: list[Any] = [list(map(printable, table.headers))]
    for row in table.rows:
        cells = [_plain(cell).split("\n") for cell in row]
        for depth in range(max(map(len, cells))):
            rows.append([shortened("".join(c[depth : depth + 1]), _WIDEST_CELL) for c in cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = [str.rjust if at in table.numbers else str.ljust for at in range(len(widths))]
    return "\n".join(
        "  ".join(
            side(cell, width) for side, cell, width in zip(sides, row, widths, strict=True)
        ).rstrip()
        for row in rows
    )


def _line_html(words: Line) -> str:
    from html import escape

    marked = (
        f"<b>{escape(text)}</b>" if style == "bold" else escape(text) for text, style in words
    )
    # Notebooks typeset $…$ everywhere but in <pre> and <code>.
    return f'<pre style="margin: 0; white-space: pre-wrap">{"".join(marked)}</pre>'


def _table_html(table: Table) -> str:
    def row_html(cells: Sequence[Line]) -> str:
        return "".join(
            f'<td style="text-align: {"right" if at in table.numbers else "left"}">'
            f"{_line_html(cell)}</td>"
            for at, cell in enumerate(cells)
        )

    rows = [[line(header, "bold") for header in table.headers], *table.rows]
    return f"<table>{''.join(f'<tr>{row_html(row)}</tr>' for row in rows)}</table>"
