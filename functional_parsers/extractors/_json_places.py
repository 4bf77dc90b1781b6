"""The places in a reply that may be JSON, and how far each is to be trusted."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core._regex import regex
from ..text._fences import FENCE
from ..text._json import decode_at, extent
from ..text._json_escapes import MAY_HOLD_LATEX
from ..text._json_repair import CLOSED_TOO_SOON, CutOff, Damaged, LooseReader

# What JSON begins with, or what was meant as JSON. Other brackets are prose.
_OPENS = regex(
    r"""
      \{ \s* (?: ["'“}] | \w+"?\s*: | /[/*] | \Z )
    | \[ (?: [\s\d,.eE+-] | (?<=\d)_ | [tT]rue | [fF]alse | null | None | NaN | Infinity )*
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
_BEFORE_A_MEMBER = regex(
    r"""(?: ["']\s*: | [{,]\s*\w+: | [\]}"'\d]\s*, | (?:true|false|null), | [\[{] ) \Z""",
    re.VERBOSE,
)
_AFTER_A_KEY = regex(r"""["']\s*:\s*\Z""")
_AFTER_AN_ITEM = regex(r"""(?:["'\d]|true|false|null),\s*\Z""")
_GOES_ON = regex(r"\s*[,\]}]")
_NEXT_MARK = regex(
    r"""(?: [\s\d:.eE+-] | [tT]rue | [fF]alse | null | None
          | "[^"\\\n]*(?:\\.[^"\\\n]*)*" | '[^'\n]*' )* (?P<mark>[,\[\]{}])?""",
    re.VERBOSE,
)
_IS_LAST_ITEM = regex(r"\s*\]")
_SUBSCRIPT = regex(r"""(?<=[A-Za-z\d_)\]])(?<!json)(?:\{\}|\[(?:-?\d*|"\w*")\])|\[\d+\]\(""")
_LOOKBACK = 200
# A try of the C decoder costs time in proportion to the whole text, so there are only so many.
_QUICK_TRIES = 8

# A value of an earlier rank outranks any of a later one.
RANKS = FENCED, _BARE, _SLIGHT, _ASIDE = (
    "a fenced value",
    "a value amid prose",
    "a value that may be part of the prose",
    "a value that may be an index or a citation",
)
_FENCE_BEFORE = regex(rf"{FENCE}[ ]*(json\w?)?\s*\Z", re.IGNORECASE)
_FENCE_AFTER = regex(rf"\s*{FENCE}")
# What prose writes for a citation, an index, an interval or nothing.
_MAY_BE_PROSE = regex(r"\[(?:(?P<index>-?\d{1,3})|\d{1,3}(?P<more>, ?\d{1,3}){1,3}| ?)\]|\{\}")
_OBJECT = regex(r"""\{\s*["“]""")
_PYTHON = regex(r"[\[{(\d\s,.-]{1,40}(?:'|True|False|None)|\{\s*\w")
_QUOTELESS = regex(r"""\{\s*(?:\w|\Z)""")
_OFFERS = regex(r"(?::|\b(?:answer|output|result)[ ]is)[\s*`$]*\Z", re.IGNORECASE)
_CITES = regex(r"\b(?:sources?|ref\w*|see(?: also)?|cf|note|citations?|index)\W*\Z", re.IGNORECASE)
_LEADS_TO = regex(r"(?:\A|\n|=|\b(?:is|are|be|gets?|gives|returns))[ *`$]*\Z")
_ENDS_ITS_LINE = regex(r"[ .*`$\r]*(?:\n|</\w|\Z)")
_ENDS_THE_REPLY = regex(r"[\s.*`$]*\Z")
_FOOTNOTE = regex(r":|[ ]+[A-Z]|[ ]+http")
_LEAD = 40


class Candidate(NamedTuple):
    start: int
    end: int
    whole: bool
    value: Any = None  # if it is known already
    in_broken: bool = False  # It follows an object that broke, so it may be in one of its strings.


def candidates(text: str, loosely: bool) -> Iterator[Candidate]:
    """Every value, and every start of one that is broken, in reading order."""
    position = tries = followed = 0
    after_break = in_broken = False
    reader = LooseReader(text) if loosely else None
    while opener := _OPENS.search(text, position):
        start, tries = opener.start(), tries + 1
        found, cut_off = decode_at(text, start) if tries <= _QUICK_TRIES else None, False
        if not found and _is_stray(text, start):
            position = start + 1
            continue
        if start >= followed and (not found or _GOES_ON.match(text, found[1])):
            followed, is_inner = _follow(text, start)
            if is_inner:
                yield Candidate(start, position := followed, False)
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
            goes_on = cut_off or (loosely and CLOSED_TOO_SOON.match(text, position))
            pieces = [Candidate(start, position, True)] if whole and not goes_on else []
            if not pieces:
                yield Candidate(start, position, False)
                after_break, in_broken = True, in_broken or bool(_KEYED.match(text, start))
                pieces = [Candidate(*span, True) for span in inside if _OPENS.match(text, *span)]
        # Past a break, only its place tells a value of its own from a piece of the broken one.
        for piece in pieces:
            is_member = after_break and _is_member(text, piece)
            if not is_member and not _SUBSCRIPT.match(text, piece.start):
                yield piece._replace(in_broken=True) if in_broken else piece


def _follow(text: str, start: int) -> tuple[int, bool]:
    """How far JSON goes on from a bracket, and whether it closes a value that was never opened.

    >>> _follow('"a": [1], "b": 2} etc.', 5), _follow("[1], [2]", 0)
    ((17, True), (8, False))
    """
    near, end, depth, has_comma = max(start - _LOOKBACK, 0), start, 0, False
    while (token := _NEXT_MARK.match(text, end)) and (mark := token["mark"]):
        end = token.end()
        depth += (mark in "[{") - (mark in "]}")
        has_comma |= mark == "," and not depth
        if depth < 0 and mark == "}":
            return end, bool(_AFTER_A_KEY.search(text, near, start))
        if depth < 0:
            return end, has_comma or bool(_AFTER_AN_ITEM.search(text, near, start))
    return end, False


def _is_member(text: str, piece: Candidate) -> bool:
    before = text[max(piece.start - _LOOKBACK, 0) : piece.start].rstrip()
    is_led_in = before.endswith((":", ",", "[", "{")) and _BEFORE_A_MEMBER.search(before)
    return bool(is_led_in or _IS_LAST_ITEM.match(text, piece.end))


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


def ranks_of(text: str, places: list[Candidate], wants_all: bool) -> list[str]:
    """The rank of each place. Where all the values are wanted, fewer are taken for prose."""
    ranks: list[str] = []
    explains = False  # An object has stood on lines of its own, so Python after it is prose.
    for index, place in enumerate(places):
        before, earlier = text[max(place.start - _LEAD, 0) : place.start], places[index - 1]
        fence, starts_its_line = _FENCE_BEFORE.search(before), not before.split("\n")[-1].strip()
        shares_a_fence = (
            ranks[-1:] == [FENCED] and earlier.whole and not text[earlier.end : place.start].strip()
        )
        if shares_a_fence or (fence and (fence[1] or _FENCE_AFTER.match(text, place.end))):
            ranks.append(FENCED)
        elif not place.whole:
            ranks.append(_SLIGHT if _QUOTELESS.match(text, place.start) else _BARE)
        elif place.in_broken:
            ranks.append(_rank_after_a_break(text, place, before))
        elif _OBJECT.match(text, place.start):
            ranks.append(_BARE)
            explains = not wants_all and starts_its_line and _ends_its_line(text, place)
        elif explains and not starts_its_line and _PYTHON.match(text, place.start):
            ranks.append(_SLIGHT)
        else:
            ranks.append(_rank_amid_prose(text, place, before, wants_all))
    return ranks


def _ends_its_line(text: str, place: Candidate) -> bool:
    return bool(_ENDS_ITS_LINE.match(text, place.end))


def _rank_after_a_break(text: str, place: Candidate, before: str) -> str:
    """Only its place tells a value of its own from one that a broken object's text quotes."""
    if _OBJECT.match(text, place.start) and _ends_its_line(text, place):
        return _BARE
    return _BARE if _OFFERS.search(before) and _ENDS_THE_REPLY.match(text, place.end) else _ASIDE


def _rank_amid_prose(text: str, place: Candidate, before: str, wants_all: bool) -> str:
    slight = _MAY_BE_PROSE.match(text, place.start)
    if not slight or (slight["more"] and wants_all):
        return _BARE
    is_index = bool(slight and slight["index"])
    if is_index and _CITES.search(before):
        return _ASIDE
    if _ends_its_line(text, place):
        starts_its_line = before.rstrip(" ").endswith("\n") and (wants_all or not is_index)
        if starts_its_line or _OFFERS.search(before):
            return _BARE
    is_aside = is_index and (_FOOTNOTE.match(text, place.end) or not _LEADS_TO.search(before))
    return _ASIDE if is_aside else _SLIGHT
