"""The items of a list that is written in one run: "red, green and blue", `["a", "b"]`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from ..core._found import NoAnswer, Span
from ..core._regex import regex
from ..text._lexicon import word
from ..text._wrappers import QUOTES, unwrap
from ._boxed import boxes

CLOSERS = {"[": "]", "(": ")", "{": "}", "（": "）"}
# A quote opens only where an item begins, so that "5' 2" and "O'Neill" open none. No quotation
# holds another opener, so the next attempt starts beyond this one.
_PIECE = regex(
    r"""
      (?P<quoted> (?<![^\s,;(\[{]) (?:
          " (?:[^"\\\n]|\\.)* " | ' (?:[^'\\\n]|\\.|(?<=\w)'(?=\w))* ' | “ [^“”\n]* ” ) )
    | \\[^{}] | (?P<number> (?<![\d.]) (?<!\d,) [1-9]\d{0,2} (?:,\d{3})+ (?!,?\d) )
    | (?P<opener> [(\[{（] ) | (?P<closer> [)\]}）] )
    | (?P<semicolon> [;；] ) | (?P<comma> [,，、] )
    """
    rf"| (?<=\s) (?: (?P<and>{word('and')}) | (?P<or>{word('or')}) ) (?=\s)",
    re.VERBOSE,
)
_OR_IN_BRACKETS = regex(rf" \({word('or')} ")
_SPACED_COMMA = regex(r",\s")
HEDGE = NoAnswer('the items are joined by "or"')


def unwrapped(written: str) -> str:
    r"""An item without the wrappers or quotes around it. A JSON string's escapes are read.

    >>> unwrapped(' **"Up"** '), unwrapped(r'"a\"b"')
    ('Up', 'a"b')
    """
    item = unwrap(written, quotes=False)
    if (box := next(boxes(item), None)) and (box.opens, box.closes) == (0, len(item)):
        return unwrap(item[box.start : box.end])
    if item.startswith('"') and "\\" in item:
        with suppress(ValueError):
            return str(json.loads(item)).strip()
    return "" if (item[:1], item[1:].strip()) in QUOTES else unwrap(written)


def closer_of(text: str, start: int) -> int | None:
    """The end of the brackets that open at `start`."""
    depth = 0
    for piece in _PIECE.finditer(text, start):
        depth += {"opener": 1, "closer": -1}.get(piece.lastgroup or "", 0)
        if depth <= 0:
            return piece.end()
    return None


def split_inline(
    text: str, is_bracketed: bool = False, is_plural: bool = False
) -> tuple[str, ...] | NoAnswer:
    """The items between semicolons, or else commas, that are outside brackets and quotes.

    A closing "and" parts two items too, once commas or `is_plural` show that there are several.

    >>> split_inline("1,200, f(a, b) and 'c, d'")
    ('1,200', 'f(a, b)', 'c, d')
    """
    marks: dict[str, list[Span]] = {"semicolon": [], "comma": [], "and": [], "or": []}
    # In "[100,200]" the commas are all that can part the items.
    for kind, span in _top_level(text, is_bracketed and not _SPACED_COMMA.search(text)):
        marks[kind].append(span)
    joints = marks["semicolon"] or marks["comma"]
    last_start = joints[-1][1] if joints else 0
    words, offers = ([s for s in marks[w] if s[0] >= last_start] for w in ("and", "or"))
    if not is_bracketed and (offers or _OR_IN_BRACKETS.search(text, last_start)):
        return HEDGE
    if words and not is_bracketed and (joints or is_plural):
        joints = [*joints, words[0]]
    edges = [(0, 0), *joints, (len(text), len(text))]
    listed = (text[start:end] for (_, start), (end, _) in pairwise(edges))
    return tuple(unwrapped(item) for item in listed if item.strip())


def _top_level(text: str, commas_part_digits: bool) -> Iterator[tuple[str, Span]]:
    depth = 0
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        if kind in ("opener", "closer"):
            depth = depth + 1 if kind == "opener" else max(depth - 1, 0)
        elif not depth and kind in ("semicolon", "comma", "and", "or"):
            yield kind, piece.span()
        elif not depth and kind == "number" and commas_part_digits:
            yield from (("comma", (at, at + 1)) for at in range(*piece.span()) if text[at] == ",")
