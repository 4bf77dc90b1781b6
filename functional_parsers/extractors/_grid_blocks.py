"""The rows that stand together in a text: nested lists, Markdown tables and spaced cells."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core._regex import regex
from ._inline_items import unwrapped
from ._lines import Line, lines_of


class Block(NamedTuple):
    """Rows of cells. With `has_a_header`, a table's rule stands under the first."""

    rows: list[list[str]]
    start: int
    end: int
    rule: str
    is_closed: bool = True
    has_a_header: bool = False


_NUMBER = r"[-+−]?\d+(?:[./]\d+)?"
NUMBER = regex(_NUMBER)

_QUOTED = r"\"[^\"\n]*\"|'[^'\n]*'"
_OUTER_OPENER = regex(r"\[\s*(?=[\[(])|\(\s*(?=\()")
_INNER_LIST = regex(rf"""[\s,]*[\[(]((?:{_QUOTED}|[^"'()\[\]])*)([\])])?""")
_OUTER_CLOSER = regex(r"[\s,]*[\])]")
_NESTED_CELL = regex(rf"{_QUOTED}|[^\s,]+")
_PLAIN_CELL = regex(rf"{_QUOTED}|{_NUMBER}|\w+|\S")

_TABLE_RULE = regex(r"(?=.*\|)(?=.*-)[-:| ]+")
_BORDER = regex(r"(?=.*[-─=]{2})[-─=+|┼├┤┌┐└┘┬┴ ]+|\\hline")
_BAR = regex(r"(?<!\\)\|")

# Amid prose, longer words than these make a sentence and not a row.
_SHORT_CELL = regex(rf"{_NUMBER}|[^:]|[A-Z\d]{{2,3}}|\.\.\.|[a-z]\d{{1,2}}")
_CELL = regex(r"[^\s,;&|│\[\]*]+|(?<!\S)\*(?!\S)")
_BEFORE_A_ROW = regex(
    r"""
    (?: (?:[*-]\ )? \** [Rr]ow\ ?\d+ \** : \**
      | (?P<lead> [^:]{1,200} :\** (?!\d) | .{0,200}? [a-z]{2} (?=\ -?\d+\ -?\d)
                | [^\\]{1,200}? (?=\$*\\begin\{\w?matrix) ) )?
    (?: \s* (?: <\w+> | ```\w*$ | `{1,3} | \$ | \\\[ | \\boxed\{ | \\begin\{\w+\}(?:\{[lcr|]+\})? )
    ){0,6} \s*
    """,
    re.VERBOSE,
)
_AFTER_A_ROW = regex(r"(?:\s?(?:</\w+>|`|\$|\\\]|\\end\{\w+\}\}?|\\\\|(?<=\d)\.)){1,8}\Z")
_LATEX_ROW_END = regex(r"\\\\(?= ?\S)")
_ANNOUNCES = regex(r"(?i)\b(?:answer|output|result|solution|grid|matrix)(?: is)?\W{0,5}\Z")
_TAIL = 60  # characters of a line's end in which to look for those two


def blocks_of(text: str, compact: bool) -> list[Block]:
    """Every block, in reading order. With `compact`, each character of a row is a cell."""
    nested = list(_nested(text))
    pieces, position = [], 0
    for block in nested:  # What they hold is not read again.
        pieces += [text[position : block.start], "x" * (block.end - block.start)]
        position = block.end
    lines = lines_of(_LATEX_ROW_END.sub(" \n", "".join([*pieces, text[position:]])))
    return sorted([*nested, *_by_line(lines, compact)], key=lambda block: block.start)


def _nested(text: str) -> Iterator[Block]:
    position = 0
    while opener := _OUTER_OPENER.search(text, position):
        rows: list[list[str]] = []
        position, is_closed = opener.end(), True
        while is_closed and (row := _INNER_LIST.match(text, position)):
            rows.append(_NESTED_CELL.findall(row[1]))
            position, is_closed = row.end(), bool(row[2])
        closer = _OUTER_CLOSER.match(text, position) if is_closed else None
        if _is_of_cells(rows, in_square_brackets=opener[0][0] == "[", is_closed=bool(closer)):
            position = closer.end() if closer else position
            cells = [list(map(unwrapped, row)) for row in rows]
            yield Block(cells, opener.start(), position, "nested lists", bool(closer))


def _is_of_cells(rows: list[list[str]], in_square_brackets: bool, is_closed: bool) -> bool:
    """Whether brackets are a grid's, unlike those of "((a + b) (c + d))" or "[[Main Page]]"."""
    cells = [cell for row in rows for cell in row]
    if all(NUMBER.fullmatch(cell) or cell[0] in "'\"" for cell in cells):
        return in_square_brackets or (is_closed and len(rows) > 1)
    return in_square_brackets and len(rows) > 1 and all(map(_PLAIN_CELL.fullmatch, cells))


def _by_line(lines: Sequence[Line], compact: bool) -> Iterator[Block]:
    place = 0
    while place < len(lines):
        block, place = _table(lines, place) or _spaced(lines, place, compact)
        if block:
            yield block


def _table(lines: Sequence[Line], first: int) -> tuple[Block, int] | None:
    top = lines[first]
    is_ruled = first + 1 < len(lines) and bool(_TABLE_RULE.fullmatch(lines[first + 1].text))
    if "|" not in top.text or not (is_ruled or top.text[0] == top.text[-1] == "|"):
        return None
    if _is_boxed(top.text):
        return None
    after = first + 1
    while after < len(lines) and _is_in_the_table(lines[after].text, top.text):
        after += 1
    body = [line for line in lines[first:after] if not _BORDER.fullmatch(line.text)]
    body = [line for line in body if not (is_ruled and line is lines[first + 1])] or [top]
    rows = [_BAR.split(line.text.removeprefix("|").removesuffix("|")) for line in body]
    is_closed = body[-1].text[-1] == "|" or top.text[-1] != "|"
    cells = [list(map(unwrapped, row)) for row in rows]
    return Block(cells, top.start, body[-1].end, "a table", is_closed, is_ruled), after


def _is_in_the_table(line: str, top: str) -> bool:
    is_a_row = line.startswith("|") if top.startswith("|") else "|" in line
    return is_a_row or bool(_BORDER.fullmatch(line))


def _is_boxed(row: str) -> bool:
    """Whether bars part groups of cells, as in a sudoku: "| 1 2 | 3 4 |"."""
    groups = [group.split() for group in row.strip("|").split("|")]
    return all(len(group) > 1 and all(len(cell) == 1 for cell in group) for group in groups)


class _Row(NamedTuple):
    cells: list[str]
    start: int
    end: int
    lead: str


def _row(line: Line, compact: bool) -> _Row:
    """A line's cells, apart from what introduces them and what wraps them."""
    before = _BEFORE_A_ROW.match(line.text)
    start, lead = (before.end(), before["lead"] or "") if before else (0, "")
    closing = _AFTER_A_ROW.search(line.text, max(start, len(line.text) - _TAIL))
    run = line.text[start : closing.start() if closing else None]
    cells = list(run) if compact and " " not in run else _CELL.findall(run)
    return _Row(cells, line.start + start, line.start + start + len(run), lead)


def _spaced(lines: Sequence[Line], first: int, compact: bool) -> tuple[Block | None, int]:
    top, after = _row(lines[first], compact), first + 1
    is_quoted = lines[first].text.startswith("> ") and all(map(NUMBER.fullmatch, top.cells[1:]))
    if is_quoted or _BORDER.fullmatch(lines[first].text) or not _is_short(top.cells):
        return None, after
    rows = [top]
    for line in map(lines.__getitem__, range(after, len(lines))):
        if not _BORDER.fullmatch(line.text) or (compact and len(line.text) == len(top.cells)):
            row = _row(line, compact)
            if row.lead or not (_is_short(row.cells) or _goes_on(row.cells, top.cells)):
                break
            rows.append(row)
        after += 1
    if all(row.cells[0] in "-*" and all(map(NUMBER.fullmatch, row.cells[1:])) for row in rows):
        rows = [row._replace(cells=row.cells[len(top.cells) > 2 :]) for row in rows]  # Bullets.
    lead = top.lead or next(
        (line.text for line in lines[max(first - 3, 0) : first][::-1] if line.text), ""
    )
    is_announced = bool(_ANNOUNCES.search(lead[-_TAIL:]))
    are_numbers = all(NUMBER.fullmatch(cell) for row in rows for cell in row.cells)
    if len(rows) > 1:
        counts = are_numbers or (len(top.cells) > 1 and not _is_prose(rows))
    else:
        counts = are_numbers and (is_announced or (len(top.cells) > 1 and not top.lead))
    block = Block([row.cells for row in rows], top.start, rows[-1].end, "spaced rows")
    return block if counts else None, after


def _is_prose(rows: list[_Row]) -> bool:
    """Whether lines of short words are sums or bullets."""
    are_bullets = all(row.cells[0] in "-*" and len(row.cells) == 2 for row in rows)
    return are_bullets or all("=" in row.cells[1:-1] for row in rows)


def _is_short(cells: list[str]) -> bool:
    return bool(cells) and all(map(_SHORT_CELL.fullmatch, cells))


def _goes_on(cells: list[str], top: list[str]) -> bool:
    """Whether a line is a row in spite of a long cell or a remark, and must not be dropped."""
    are_numbers = [bool(NUMBER.fullmatch(cell)) for cell in cells]
    if len(cells) == len(top):
        return 2 * sum(are_numbers) > len(cells) or are_numbers[:1] == [True]
    return len(cells) > len(top) > 1 and all(are_numbers[: len(top)])
