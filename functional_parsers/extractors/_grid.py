"""A rectangle of cells."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import field
from attrs.validators import optional

from ..core._checks import flag
from ..core._found import Found, NoAnswer, Span
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ..text._fences import FENCE, blocks
from ..text._literals import MAX_DIGITS, read_literal
from ..text._noise import trimmed
from ..text._sentences import Line, lines_of
from ..text._wrappers import FRAMES, unwrap
from ._marked import marked_first

Cells = tuple[tuple[int | str, ...], ...]

# With a leading zero, digits are a code and stay text.
_WHOLE_NUMBER = regex(rf"[-+−]?(?:0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}})")
_WORDS = regex(r"\w+(?:,? +\w+)*")
_NUMBER = r"[-+−]?\d+(?:[./]\d+)?"
_IS_NUMBER = regex(_NUMBER)

_FENCE_LINE = regex(f"{FENCE}.*")
_UNCLOSED = "the grid was never closed"

# A map's cell may be a lone backslash.
_QUOTED = "|".join(
    rf"{quote}\\{quote}(?=[,\]])|{quote}(?:[^{quote}\\\n]|\\.)*{quote}" for quote in "\"'"
)
_OUTER_OPENER = regex(r"(?<!\\)(?:\[\s*(?=[\[(])|\(\s*(?=\())")
_INNER_LIST = regex(rf"""[\s,]*[\[(]((?:{_QUOTED}|\(-?\d+\)|[^"'()\[\]])*)([\])])?""")
_OUTER_CLOSER = regex(r"[\s,]*[\])]")
_NESTED_CELL = regex(rf"{_QUOTED}|[^\s,]+")
_LITERAL_CELL = regex(rf"""['"].*|{_NUMBER}|-?\d+(?:_\d+)+|\(-?\d+\)""")
_PLAIN_CELL = regex(rf"{_QUOTED}|{_NUMBER}|\w+|\S")
_OPENER = regex(r"(?<!\\)[\[(]")
# A sign or a factor touches what it changes, as a bullet or a dash doesn't.
_SIGN_OR_FACTOR = regex(r"(?:(?<!-)[-−]|[=:] ?[-−] |\d ?[*×·] ?|\d)\Z")
_PART_OF_A_VALUE = regex(
    rf"(?P<opener>[\[({{])|(?P<closer>[\])}}])|[\s,:]+|{_QUOTED}|{_NUMBER}"
    r"|[^\s,=\[\](){}]+(?=,|\s*[\])}])"
)

_TABLE_RULE = regex(r"(?=.*\|)(?=.*-)[-:| ]+")
_BORDER = regex(r"(?=.*[-─=]{2})[-─=+|┼├┤┌┐└┘┬┴ ]+|\\hline")
_BAR = regex(r"(?<!\\)\|")

# Amid prose, longer words than these make a sentence and not a row.
_SHORT_CELL = regex(rf"{_NUMBER}|[^:]|[A-Z\d]{{2,3}}|\.\.\.|[a-z]\d{{1,2}}")
_CELL = regex(r"[^\s,;&|│\[\]*]+|(?<!\S)\*(?!\S)")
_BEFORE_A_ROW = regex(
    rf"""
    (?: (?:[*-]\ )? \** [Rr]ow\ ?\d+ \** : \**
      | (?P<lead> [^:]{{1,200}} :\** (?!\d) | .{{0,200}}? [a-z]{{2}} (?=\ -?\d+\ -?\d)
                | [^\\]{{1,200}}? (?=\$*\\begin\{{\w?matrix) ) )?
    (?: \s* (?: <\w+> | ```\w*$ | `{{1,3}} | \$ | \\\[ | \\(?:{FRAMES})\{{
              | \\begin\{{\w+\}}(?:\{{[lcr|]+\}})? )
    ){{0,6}} \s*
    """,
    re.VERBOSE,
)
_AFTER_A_ROW = regex(r"(?:\s?(?:</\w+>|`|\$|\\\]|\\end\{\w+\}\}?|\\\\|(?<=\d)\.)){1,8}\Z")
_LATEX_ROW_END = regex(r"\\\\(?= ?\S)")
_ANNOUNCES = regex(r"(?i)\b(?:answer|output|result|solution|grid|matrix)(?: is)?\W{0,5}\Z")
_TAIL = 60  # characters of a line's end in which to look for those two


class _Block(NamedTuple):
    """Rows of cells. With `has_a_header`, a table's rule stands under the first."""

    rows: list[list[str]]
    start: int
    end: int
    rule: str
    flaw: str | None = None
    has_a_header: bool = False


@builder
@step
class Grid(Extractor[Cells, P]):
    r"""A rectangle of cells, from spaced rows, nested lists or a Markdown table.

    Whole numbers become `int`. `header` says whether a table's first row is a header to leave out;
    by default it is if it is blank, or is words above numbers. With `compact`, a row without spaces
    has a cell for each character. An answer tag or a box outranks the text around it.

    >>> grid("From\n0 0\n0 1\nwe get:\n1 1\n1 0"), grid("[['a', 2], ['b', -3]]")
    (((1, 1), (1, 0)), (('a', 2), ('b', -3)))
    >>> Grid(compact=True)("#.\n.7")
    (('#', '.'), ('.', 7))

    See also: `items`, `literal`.
    """

    header: bool | None = field(default=None, validator=optional(flag))
    compact: bool = field(default=False, validator=flag)

    def find_backwards(self, text: str) -> Iterator[Found[Cells] | NoAnswer]:
        return marked_first(self._grids_backwards, text, lambda rows: sum(map(len, rows)))

    def _grids_backwards(self, text: str) -> Iterator[Found[Cells] | NoAnswer]:
        text = _without_fences(text[: trimmed(text)[1]], self.compact)
        for block in reversed(_blocks(text, self.compact) or _whole_text(text)):
            rows = block.rows[1:] if self._has_a_header(block) else block.rows
            if flaw := block.flaw or _flaw(rows):
                yield NoAnswer(flaw)
                return  # What stands before a broken grid is a draft, or the question's own.
            cells = tuple(tuple(map(_cell, row)) for row in rows)
            yield Found(cells, (block.start, block.end), block.rule)
        yield NoAnswer("there is no grid")

    def _has_a_header(self, block: _Block) -> bool:
        if not block.has_a_header or self.header is not None:
            return block.has_a_header and bool(self.header)
        top, *body = block.rows
        are_numbers = all(_IS_NUMBER.fullmatch(cell) for row in body for cell in row)
        return not any(top) or (are_numbers and not any(map(_IS_NUMBER.fullmatch, top)))


def _without_fences(text: str, compact: bool) -> str:
    """The text with its fences blanked. In a compact map, a row of tildes is no fence."""
    fences: list[Span] = []
    for block in blocks(text):
        opener = _FENCE_LINE.search(text, block.whole[0], block.start)
        width = len(block.body.partition("\n")[0])
        if opener and not (compact and (opener[0].strip() == "~" * width or not block.closed)):
            closer = _FENCE_LINE.search(text, block.end, block.whole[1])
            fences += [fence.span() for fence in (opener, closer) if fence]
    return _masked(text, fences, " ")


def _masked(text: str, spans: list[Span], mask: str) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], mask * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])


def _whole_text(text: str) -> list[_Block]:
    """A text that is nothing but one number, or but even rows of words."""
    lines = [line for line in lines_of(text) if line.text]
    rows = [line.text.replace(",", " ").split() for line in lines]
    if len(lines) == 1:
        is_a_grid = bool(_IS_NUMBER.fullmatch(lines[0].text))
    else:
        is_a_grid = len({*map(len, rows)}) == 1 and all(_WORDS.fullmatch(x.text) for x in lines)
    return [_Block(rows, lines[0].start, lines[-1].end, "the whole text")] if is_a_grid else []


def _flaw(rows: list[list[str]]) -> str | None:
    if len({*map(len, rows)}) > 1:
        return "the grid's rows differ in length"
    return None if rows and rows[0] else "the grid has no cells"


def _cell(written: str) -> int | str:
    return int(written.replace("−", "-")) if _WHOLE_NUMBER.fullmatch(written) else written


def _blocks(text: str, compact: bool) -> list[_Block]:
    """Every block, in reading order. With `compact`, each character of a row is a cell."""
    nested = list(_nested(text))
    rest = _masked(text, [(block.start, block.end) for block in nested], "x")
    lines = lines_of(_LATEX_ROW_END.sub(" \n", rest))
    return sorted([*nested, *_by_line(lines, compact)], key=lambda block: block.start)


def _nested(text: str) -> Iterator[_Block]:
    values, start, end, position = _bracketed_values(text), 0, 0, 0
    while opener := _OUTER_OPENER.search(text, position):
        block, position = _lists(text, opener)
        if not block:
            continue
        while end <= block.start:
            start, end = next(values, (block.start, block.end))
        # Round brackets alone make no larger value, as in "array([[1, 2]])".
        around = text[start : block.start] + text[block.end : end]
        if start <= block.start and around.strip("(),: \t\r\n"):
            position = max(position, end)
            block = block._replace(end=position, flaw="the grid is a piece of a larger value")
        elif _SIGN_OR_FACTOR.search(text, max(block.start - 4, 0), block.start):
            block = block._replace(flaw="a sign or a factor stands before the grid")
        yield block


def _bracketed_values(text: str) -> Iterator[Span]:
    """Each outermost list or tuple, up to its closer or to where prose goes on.

    >>> list(_bracketed_values("[[1], 2] and (3, or so"))
    [(0, 8), (13, 17)]
    """
    end = 0
    while opener := _OPENER.search(text, end):
        depth, end = 1, opener.end()
        while depth and (part := _PART_OF_A_VALUE.match(text, end)):
            depth, end = depth + bool(part["opener"]) - bool(part["closer"]), part.end()
        yield opener.start(), end


def _lists(text: str, opener: re.Match[str]) -> tuple[_Block | None, int]:
    rows: list[list[str]] = []
    end, is_closed = opener.end(), True
    while is_closed and (row := _INNER_LIST.match(text, end)):
        rows.append(_NESTED_CELL.findall(row[1]))
        end, is_closed = row.end(), bool(row[2])
    closer = _OUTER_CLOSER.match(text, end) if is_closed else None
    is_a_product = ")(" in text[opener.start() : end] and "," not in text[opener.start() : end]
    if is_a_product or not _is_of_cells(rows, opener[0][0] == "[", is_closed=bool(closer)):
        return None, end
    cells = [list(map(_listed_cell, row)) for row in rows]
    end = closer.end() if closer else end
    return _Block(cells, opener.start(), end, "nested lists", None if closer else _UNCLOSED), end


def _listed_cell(written: str) -> str:
    """A list's strings and whole numbers mean what they do in Python."""
    if not written.isdigit():
        with suppress(ValueError):
            if type(value := read_literal(written)) in (str, int):
                return str(value).strip()
    return _bare(written)


def _bare(cell: str) -> str:
    return cell if cell.isalnum() else unwrap(cell)


def _is_of_cells(rows: list[list[str]], in_square_brackets: bool, is_closed: bool) -> bool:
    """Whether brackets are a grid's, unlike those of "((a + b) (c + d))" or "[[Main Page]]"."""
    cells = [cell for row in rows for cell in row]
    if all(map(_LITERAL_CELL.fullmatch, cells)):
        return in_square_brackets or (is_closed and len(rows) > 1)
    return in_square_brackets and len(rows) > 1 and all(map(_PLAIN_CELL.fullmatch, cells))


def _by_line(lines: Sequence[Line], compact: bool) -> Iterator[_Block]:
    place = 0
    while place < len(lines):
        block, place = _table(lines, place) or _spaced(lines, place, compact)
        if block:
            yield block


def _table(lines: Sequence[Line], first: int) -> tuple[_Block, int] | None:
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
    flaw = _UNCLOSED if top.text[-1] == "|" != body[-1].text[-1] else None
    cells = [list(map(_bare, row)) for row in rows]
    return _Block(cells, top.start, body[-1].end, "a table", flaw, is_ruled), after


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


def _spaced(lines: Sequence[Line], first: int, compact: bool) -> tuple[_Block | None, int]:
    top, after = _row(lines[first], compact), first + 1
    is_quoted = lines[first].text.startswith("> ") and all(map(_IS_NUMBER.fullmatch, top.cells[1:]))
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
    if all(row.cells[0] in "-*" and all(map(_IS_NUMBER.fullmatch, row.cells[1:])) for row in rows):
        rows = [row._replace(cells=row.cells[len(top.cells) > 2 :]) for row in rows]  # Bullets.
    lead = top.lead or next(
        (line.text for line in lines[max(first - 3, 0) : first][::-1] if line.text), ""
    )
    is_announced = bool(_ANNOUNCES.search(lead[-_TAIL:]))
    are_numbers = all(_IS_NUMBER.fullmatch(cell) for row in rows for cell in row.cells)
    if len(rows) > 1:
        counts = are_numbers or (len(top.cells) > 1 and not _is_prose(rows))
    else:
        counts = are_numbers and (is_announced or (len(top.cells) > 1 and not top.lead))
    block = _Block([row.cells for row in rows], top.start, rows[-1].end, "spaced rows")
    return block if counts else None, after


def _is_prose(rows: list[_Row]) -> bool:
    """Whether lines of short words are sums or bullets."""
    are_bullets = all(row.cells[0] in "-*" and len(row.cells) == 2 for row in rows)
    return are_bullets or all("=" in row.cells[1:-1] for row in rows)


def _is_short(cells: list[str]) -> bool:
    return bool(cells) and all(map(_SHORT_CELL.fullmatch, cells))


def _goes_on(cells: list[str], top: list[str]) -> bool:
    """Whether a line is a row in spite of a long cell or a remark, and must not be dropped."""
    are_numbers = [bool(_IS_NUMBER.fullmatch(cell)) for cell in cells]
    if len(cells) == len(top):
        return 2 * sum(are_numbers) > len(cells) or are_numbers[:1] == [True]
    return len(cells) > len(top) > 1 and all(are_numbers[: len(top)])


grid = named("grid", Grid())
