"""Text for a terminal and for a notebook. In both, model text stays text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_WIDTH = 72
_WIDEST_CELL = 120
_CONTEXT = 40
_HTML_CONTEXT = 2000
_TAGS = {"bold": "b", "mark": "mark"}


class Display(NamedTuple):
    """A headline, a text with a stretch to mark in it, and a table of names and outcomes."""

    headline: str
    text: str | None
    span: tuple[int, int] | None
    rows: list[tuple[str, str]]


def printable(text: str) -> str:
    """Text with escape codes, line breaks and invisible characters spelled out.

    >>> print(printable("a\\x1b[2J\\n"))
    a\\x1b[2J\\n
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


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


def shortened(text: str, width: int = _WIDTH) -> str:
    """Text with its middle left out, if it is too long."""
    return text if len(text) <= width else f"{text[: width // 2]}…{text[1 - width // 2 :]}"


def around(text: str, span: tuple[int, int], context: int) -> tuple[str, str, str]:
    """What is before, in and after a span, with some context."""
    start, end = span
    before = "…" * (start > context) + text[max(start - context, 0) : start]
    return before, text[start:end], text[end : end + context] + "…" * (end + context < len(text))


def as_text(shown: Display) -> str:
    lines = [shown.headline]
    if shown.text is not None and shown.span:
        before, answer, after = map(printable, around(shown.text, shown.span, _CONTEXT))
        answer = shortened(answer)
        lines += [
            f"  {before}{answer}{after}",
            f"  {' ' * _columns(before)}{'^' * max(_columns(answer), 1)}",
        ]
    width = max(len(name) for name, _ in shown.rows)
    return "\n".join(lines + [f"{name:{width}} -> {outcome}" for name, outcome in shown.rows])


def _columns(text: str) -> int:
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def as_html(shown: Display) -> str:
    def lines(text: str, style: str = "") -> Line:
        return (Words("\n".join(map(printable, text.split("\n"))), style),)

    blocks: list[Block] = [lines(shown.headline, "bold")]
    if shown.text is not None and shown.span:
        before, answer, after = around(shown.text, shown.span, _HTML_CONTEXT)
        blocks.append(lines(before) + lines(answer, "mark") + lines(after))
    elif shown.text is not None:
        blocks.append(lines(shortened(shown.text, 2 * _HTML_CONTEXT)))
    return html_of([*blocks, Table((), [list(map(lines, row)) for row in shown.rows])])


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
    from html import escape

    marked = (
        f"<{tag}>{escape(text)}</{tag}>" if (tag := _TAGS.get(style)) else escape(text)
        for text, style in words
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
    return f"<table>{''.join(f'<tr>{row_html(row)}</tr>' for row in rows if row)}</table>"
