"""The items of a list that is written in one run: "red, green and blue", `["a", "b"]`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from ..core._found import NoAnswer, Span
from ..core._regex import regex

CLOSERS = {"[": "]", "(": ")", "{": "}", "（": "）"}
# A quote opens only where an item begins, so that "5' 2" and "O'Neill" open none. No quotation
# holds another opener, so the next attempt starts beyond this one.
_PIECE = regex(
    r"""
      (?P<quoted> (?<![^\s,;(\[{]) (?:
          " (?:[^"\\\n]|\\.)* " | ' (?:[^'\\\n]|\\.|(?<=\w)'(?=\w))* ' | “ [^“”\n]* ” ) )
    | \\[^{}] | (?P<number> (?<![\d.]) (?<!\d,) [1-9]\d{0,2} (?:,\d{3})+ (?!,?\d) )
    | (?P<opener> [(\[{（] ) | (?P<closer> [)\]}）] )
    | (?P<semicolon> [;；] ) | (?P<comma> [,，、] ) | (?P<word> (?<=\s) (?:and|&|or) (?=\s) )
    """,
    re.VERBOSE,
)
_WRAPPERS = [("**", "**"), ("__", "__"), ("*", "*"), ("`", "`"), ("$", "$"), (r"\text{", "}")]
_QUOTES = [('"', '"'), ("'", "'"), ("“", "”"), ("‘", "’")]
_APOSTROPHE = regex(r"(?<=\w)['’](?=\w)|\\'")
_SPACED_COMMA = regex(r",\s")
HEDGE = NoAnswer('the items are joined by "or"')


def unwrapped(item: str) -> str:
    """An item without the white space, emphasis or quotes around it.

    >>> unwrapped(' **"Up"** '), unwrapped("**a** or **b**")
    ('Up', '**a** or **b**')
    """
    item = item.strip()
    for opener, closer in (*_WRAPPERS, *_QUOTES):
        if len(item) >= len(opener + closer) and item.startswith(opener) and item.endswith(closer):
            inside = item[len(opener) : -len(closer)]
            if opener == '"' and "\\" in inside:
                with suppress(ValueError):
                    return str(json.loads(item)).strip()
            if (inside.strip() or (opener, closer) in _QUOTES) and closer not in _APOSTROPHE.sub(
                "", inside
            ):
                item = inside.strip()
    return item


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
    marks: dict[str, list[Span]] = {"semicolon": [], "comma": [], "word": []}
    # In "[100,200]" the commas are all that can part the items.
    for kind, span in _top_level(text, is_bracketed and not _SPACED_COMMA.search(text)):
        marks[kind].append(span)
    joints = marks["semicolon"] or marks["comma"]
    last_start = joints[-1][1] if joints else 0
    words = [] if is_bracketed else [span for span in marks["word"] if span[0] >= last_start]
    if any(text[start:end] == "or" for start, end in words):
        return HEDGE
    if words and (joints or is_plural):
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
        elif not depth and kind in ("semicolon", "comma", "word"):
            yield kind, piece.span()
        elif not depth and kind == "number" and commas_part_digits:
            yield from (("comma", (at, at + 1)) for at in range(*piece.span()) if text[at] == ",")
