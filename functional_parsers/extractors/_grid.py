"""A rectangle of cells."""

from collections.abc import Iterator

from attrs import field
from attrs.validators import optional

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ._grid_blocks import NUMBER, Block, blocks_of
from ._limits import MAX_DIGITS
from ._lines import lines_of

Cells = tuple[tuple[int | str, ...], ...]

# With a leading zero, digits are a code and stay text.
_WHOLE_NUMBER = regex(rf"[-+−]?(?:0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}})")
_WORDS = regex(r"\w+(?:,? +\w+)*")


@builder
@step
class Grid(Extractor[Cells, P]):
    r"""A rectangle of cells, from spaced rows, nested lists or a Markdown table.

    Whole numbers become `int`. `header` says whether a table's first row is a header to leave out;
    by default it is if it is blank, or is words above numbers. With `compact`, a row without spaces
    has a cell for each character.

    >>> grid("From\n0 0\n0 1\nwe get:\n1 1\n1 0"), grid("[['a', 2], ['b', -3]]")
    (((1, 1), (1, 0)), (('a', 2), ('b', -3)))
    >>> Grid(compact=True)("#.\n.7")
    (('#', '.'), ('.', 7))

    See also: `items`, `literal`.
    """

    header: bool | None = field(default=None, validator=optional(flag))
    compact: bool = field(default=False, validator=flag)

    def find_backwards(self, text: str) -> Iterator[Found[Cells] | NoAnswer]:
        for block in reversed(blocks_of(text, self.compact) or _whole_text(text)):
            rows = block.rows[1:] if self._has_a_header(block) else block.rows
            if flaw := _flaw(rows, block.is_closed):
                yield NoAnswer(flaw)
                return  # What stands before a broken grid is a draft, or the question's own.
            cells = tuple(tuple(map(_cell, row)) for row in rows)
            yield Found(cells, (block.start, block.end), block.rule)
        yield NoAnswer("there is no grid")

    def _has_a_header(self, block: Block) -> bool:
        if not block.has_a_header or self.header is not None:
            return block.has_a_header and bool(self.header)
        top, *body = block.rows
        are_numbers = all(NUMBER.fullmatch(cell) for row in body for cell in row)
        return not any(top) or (are_numbers and not any(map(NUMBER.fullmatch, top)))


def _whole_text(text: str) -> list[Block]:
    """A text that is nothing but one number, or but even rows of words."""
    lines = [line for line in lines_of(text) if line.text]
    rows = [line.text.replace(",", " ").split() for line in lines]
    if len(lines) == 1:
        is_a_grid = bool(NUMBER.fullmatch(lines[0].text))
    else:
        is_a_grid = len({*map(len, rows)}) == 1 and all(_WORDS.fullmatch(x.text) for x in lines)
    return [Block(rows, lines[0].start, lines[-1].end, "the whole text")] if is_a_grid else []


def _flaw(rows: list[list[str]], is_closed: bool) -> str | None:
    if not is_closed:
        return "the grid was never closed"
    if len({*map(len, rows)}) > 1:
        return "the grid's rows differ in length"
    return None if rows and rows[0] else "the grid has no cells"


def _cell(written: str) -> int | str:
    return int(written.replace("−", "-")) if _WHOLE_NUMBER.fullmatch(written) else written


grid = named("grid", Grid())
