"""The lines and tables that a result is shown as, for a terminal and for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from ..core._rendering import preformatted, printable, shortened

_WIDEST_CELL = 120
_TAGS = {"bold": "b", "mark": "mark"}


class Words(NamedTuple):
    """Text that is safe to print, and its style: a status, "bold", "dim", "mark" or none."""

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


def text_of(blocks: Iterable[Block]) -> str:
    return "\n".join(_table_text(b) if isinstance(b, Table) else _plain(b) for b in blocks)


def _plain(words: Line) -> str:
    return "".join(text for text, _ in words)


def _table_text(table: Table) -> str:
    rows: list[list[str]] = [list(map(printable, table.headers))]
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


def html_of(blocks: Iterable[Block]) -> str:
    html = (_table_html(b) if isinstance(b, Table) else _line_html(b) for b in blocks if b)
    return f"<div>{''.join(html)}</div>"


def _line_html(words: Line) -> str:
    marked = (
        f"<{tag}>{escape(text)}</{tag}>" if (tag := _TAGS.get(style)) else escape(text)
        for text, style in words
    )
    return preformatted("".join(marked))


def _table_html(table: Table) -> str:
    def row_html(cells: Sequence[Line]) -> str:
        return "".join(
            f'<td style="text-align: {"right" if at in table.numbers else "left"}">'
            f"{_line_html(cell)}</td>"
            for at, cell in enumerate(cells)
        )

    rows = [[line(header, "bold") for header in table.headers], *table.rows]
    return f"<table>{''.join(f'<tr>{row_html(row)}</tr>' for row in rows if row)}</table>"
