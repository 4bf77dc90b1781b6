"""How far each place in a reply is to be trusted as its JSON."""

import re

from ...core._regex import regex
from ._candidates import Candidate

# A value of an earlier rank outranks any of a later one.
RANKS = FENCED, _BARE, _SLIGHT, _ASIDE = (
    "a fenced value",
    "a value amid prose",
    "a value that may be part of the prose",
    "a value that may be an index or a citation",
)
_FENCE_BEFORE = regex(r"(?:```|~~~)[ ]*(json\w?)?\s*\Z", re.IGNORECASE)
_FENCE_AFTER = regex(r"\s*(?:```|~~~)")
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
_LOOKBACK = 40


def ranks_of(text: str, places: list[Candidate], wants_all: bool) -> list[str]:
    """The rank of each place. Where all the values are wanted, fewer are taken for prose."""
    ranks: list[str] = []
    explains = False  # An object has stood on lines of its own, so Python after it is prose.
    for index, place in enumerate(places):
        before, earlier = text[max(place.start - _LOOKBACK, 0) : place.start], places[index - 1]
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
