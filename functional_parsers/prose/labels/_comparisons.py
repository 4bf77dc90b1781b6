"""Sentences that say which of two replies is the better."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core._regex import regex
from ...text._lexicon import phrase, word
from ...text._quoting import is_reported
from ...text._reply import Reply
from ...text._voice import is_conditional, is_meant
from .._kind import Mention
from ._preference_marks import OTHER, SIDES, TIE, A, B, mark_at

IN_ONE_RESPECT = "in one respect"

_CONTESTANT = phrase("contestant")
_ORDINAL = rf"(?:the )?(?:(?P<first>{phrase('the first')})|{phrase('the second')})"
_SIDE = regex(
    rf"""(?<![a-z\d_])(?<![a-z]')(?:{_CONTESTANT}[ _#]{{0,3}}[(\["]?(?P<named>[ab12])[)\]"]?"""
    rf"|{_ORDINAL}(?: (?:{_CONTESTANT}|one)|(?<=er))|\((?P<bracketed>[ab])\)|(?P<bare>[ab]))"
    r"(?![a-z\d_]|\.\d)"
)
_OF_IT = rf"(?:'s)?(?: {{1,4}}{_CONTESTANT})?(?:, [^,.\n]{{1,60}},| \([^()\n]{{1,60}}\))? {{0,6}}"
_COMPARES = regex(
    rf"{_OF_IT}(?:{phrase('wins')}|(?P<loses>{phrase('loses')})|(?P<more>{phrase('is more')}))"
)
_THAN = regex(rf" {{1,4}}(?:\w{{2,4}} {{1,4}})?(?={_CONTESTANT}|[ab]\b)")
_PREFERS = regex(rf"""{phrase("prefers")}[ "']{{1,6}}\Z""")
_TIES = regex(phrase("ties"))
_IN_ONE_RESPECT = regex(rf" {{1,4}}{phrase('in one respect')}")
_CONCEDES = regex(phrase("concedes"))
_BUT = regex(rf"[^.!?]{{0,60}}?{word('but')}")
_ONE_OF_TWO = regex(rf"(?:{word('or', 'and')}|\bnor|\bneither|/) {{0,4}}\Z")
_FIRST_OF_TWO = regex(rf"{_CONTESTANT}s? \(?[ab12]\)? \w+ *\Z|\b[ab]\)? \w+ *\Z")
_TIE = regex(phrase("tie"))
_NUMBERED = regex(r"[12c](?![\w/]|[.,]\d)")
_DRESS = regex(r"""[\s"'(\[{]{0,12}""")
_CLOSES = regex(
    rf"""(?:'s \w+)?[ "')\]}}]{{0,12}}(?:[.,;:!。\n(<]|[-–—] |\Z"""
    rf"""|{phrase("after a label")}|{word("or")}|/)"""
)


def comparisons(reply: Reply, start: int, end: int) -> list[Mention]:
    """The preferences that a stretch puts into words.

    >>> reply = Reply("Response 1 is worse at maths, so I prefer the second one.")
    >>> [(one.value, one.traits) for one in comparisons(reply, 0, reply.end)]
    [('B', ('in one respect',)), ('B', ())]
    """
    found = sorted([*_wins(reply, start, end), *_ties(reply, start, end)], key=lambda m: m.start)
    return [
        one for one in found if is_meant(reply, one.start) and not is_reported(reply, one.start)
    ]


def outcome_at(reply: Reply, start: int, end: int) -> Mention | None:
    """The side, mark or tie that a stretch begins with, if nothing more is said of it.

    >>> [outcome_at(Reply(text), 0, 10) for text in ("Output (b)", "A long one")]
    [Mention(value='B', start=0, end=10, traits=()), None]
    """
    dress = _DRESS.match(reply.lower, start, end)
    at = dress.end() if dress else start
    if mark := mark_at(reply, at):
        return mark
    if side := _SIDE.match(reply.lower, at, end):
        found = Mention(_side(side), *side.span())
    elif other := _TIE.match(reply.lower, at, end) or _NUMBERED.match(reply.lower, at, end):
        found = Mention(SIDES.get(other[0], TIE), *other.span())
    else:
        return None
    return found if _CLOSES.match(reply.lower, found.end, end) else None


def _side(side: re.Match[str]) -> str:
    letter = side["named"] or side["bracketed"] or side["bare"]
    return SIDES[letter] if letter else A if side["first"] else B


def _wins(reply: Reply, start: int, end: int) -> Iterator[Mention]:
    lower = reply.lower
    sides = _SIDE.finditer(lower, start, end)
    named = [side for side in sides if not side["bare"] or reply.plain[side.start()].isupper()]
    for side, following in pairwise([*named, None]):
        assert side
        before = lower[max(start, side.start() - 40) : side.start()]
        said = _COMPARES.match(lower, side.end(), end)
        if said and following and following.start() < said.end() and "it " in said[0]:
            continue  # "…making it the better one" is about the later side
        if said and not (_ONE_OF_TWO.search(before) and _FIRST_OF_TWO.search(before)):
            value = OTHER[_side(side)] if said["loses"] else _side(side)
            stop = said.end()
            if following and (than := _THAN.match(lower, stop)) and than.end() == following.start():
                stop = following.end()
            if is_conditional(reply, stop):
                continue
            is_limited = said["more"] or _is_limited(reply, side.start(), stop)
            yield Mention(value, side.start(), stop, (IN_ONE_RESPECT,) * bool(is_limited))
        elif _PREFERS.search(before):
            is_limited = _is_limited(reply, *side.span())
            yield Mention(_side(side), *side.span(), (IN_ONE_RESPECT,) * is_limited)


def _ties(reply: Reply, start: int, end: int) -> Iterator[Mention]:
    for tie in _TIES.finditer(reply.lower, start, end):
        if not _is_limited(reply, *tie.span()) and not _BUT.match(reply.lower, tie.end(), end):
            yield Mention(TIE, *tie.span())


def _is_limited(reply: Reply, start: int, end: int) -> bool:
    """Whether a comparison is only of one quality, or is conceded before the real one."""
    opening = reply.sentence(reply.index_at(start)).start
    before = reply.lower[max(opening, start - 200) : start]
    conceded = _CONCEDES.match(before)
    is_conceded = conceded and before.count(",") < 1 + (" " in conceded[0] or "ing" in conceded[0])
    return bool(is_conceded or _IN_ONE_RESPECT.match(reply.lower, end))
