"""The places in a reply that may be JSON."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core._regex import regex
from .._json_text import decode_at, extent
from ._escapes import MAY_HOLD_LATEX
from ._loose import CLOSED_TOO_SOON, CutOff, Damaged, LooseReader

# What JSON begins with, or what was meant as JSON. Other brackets are prose.
_OPENS = regex(
    r"""
      \{ \s* (?: ["'“}] | \w+"?\s*: | /[/*] | \Z )
    | \[ (?: [\s\d,.eE+-] | true | false | null | True | False | None | NaN | Infinity )*
         (?: [\[\]{"'] | [tfn]?\w{0,4}\Z )
    """,
    re.VERBOSE,
)
_IN_QUOTES = regex(r"""(?<=")[\[{]{1,4}"(?!\w)|(?<=')[\[{]{1,4}'(?!\w)""")
_BARE_BRACE = regex(r"""\{\s*\w""")
_AFTER_LATEX = regex(r"(?:\\(?!boxed)[A-Za-z]*|[_^])\Z")
_KEYED = regex(r"""\{\s*["'][^"'\n]{1,80}["']\s*:""")
# The "string" after a stray bracket ends at the opening quote of a real one.
_FALSE_START = regex(r"""[\[{]\s*(?:"[^"\\]*[\[{]\s*"|'[^'"\\]*[\[{]\s*["'])\w""")
# What stands before a member or an item, written backwards so that one match can tell.
_BEFORE_A_MEMBER = regex(
    r"""\s*(?::\s*["']|,\s*[\]}"'\d]|,(?:eurt|eslaf|llun)|[\[{]|:\w+\s*[{,])"""
)
_IS_LAST_ITEM = regex(r"\s*\]")
_SUBSCRIPT = regex(r"""(?<=[A-Za-z\d_)\]])(?<!json)(?:\{\}|\[(?:-?\d*|"\w*")\])|\[\d+\]\(""")
_LOOKBACK = 200
# A try of the C decoder costs time in proportion to the whole text, so there are only so many.
_QUICK_TRIES = 8


class Candidate(NamedTuple):
    start: int
    end: int
    whole: bool
    value: Any = None  # if it is known already
    in_broken: bool = False  # It follows an object that broke, so it may be in one of its strings.


def candidates(text: str, loosely: bool) -> Iterator[Candidate]:
    """Every value, and every start of one that is broken, in reading order."""
    position = tries = 0
    after_break = in_broken = False
    reader = LooseReader(text) if loosely else None
    while opener := _OPENS.search(text, position):
        start, tries = opener.start(), tries + 1
        found, cut_off = decode_at(text, start) if tries <= _QUICK_TRIES else None, False
        if not found and _is_stray(text, start):
            position = start + 1
            continue
        if reader and not (found and _is_sound(text, start, found[1])):
            try:
                found = reader.value(start)
            except (CutOff, Damaged) as fault:
                cut_off = isinstance(fault, CutOff) and not found
                found = found and (None, found[1])
        if found:
            position, pieces = found[1], [Candidate(start, found[1], True, found[0])]
        else:
            position, whole, inside = extent(text, start)
            pieces = [Candidate(start, position, True)] if whole and not cut_off else []
            if not pieces:
                yield Candidate(start, position, False)
                after_break, in_broken = True, in_broken or bool(_KEYED.match(text, start))
                pieces = [Candidate(*span, True) for span in inside if _OPENS.match(text, *span)]
        # Past a break, only its place tells a value of its own from a piece of the broken one.
        for piece in pieces:
            is_member = after_break and _is_member(text, piece)
            if not is_member and not _SUBSCRIPT.match(text, piece.start):
                yield piece._replace(in_broken=True) if in_broken else piece


def _is_member(text: str, piece: Candidate) -> bool:
    backwards = text[max(piece.start - _LOOKBACK, 0) : piece.start][::-1]
    return bool(_BEFORE_A_MEMBER.match(backwards) or _IS_LAST_ITEM.match(text, piece.end))


def _is_stray(text: str, start: int) -> bool:
    r"""Whether a bracket is one that the prose speaks of, or LaTeX's.

    >>> _is_stray('Type "{" first', 6), _is_stray(r"\{x: x > 0", 1), _is_stray("{x: 0", 0)
    (True, True, False)
    """
    if _BARE_BRACE.match(text, start):
        return bool(_AFTER_LATEX.search(text, max(start - 20, 0), start))
    quoted = (_IN_QUOTES.match(text, at) for at in range(max(start - 3, 0), start + 1))
    return any(q and q.end() > start for q in quoted) or bool(_FALSE_START.match(text, start))


def _is_sound(text: str, start: int, end: int) -> bool:
    """Whether valid JSON needs no repair: it holds no LaTeX, and its last brace is its own."""
    is_quoted = text.startswith('"', end) and text[start - 1 : start] != '"'
    goes_on = is_quoted or CLOSED_TOO_SOON.match(text, end)
    return not goes_on and not MAY_HOLD_LATEX.search(text, start, end)
