"""The marks with which a judge names the better of two replies: `[[A>B]]`, `[[A]]`, `A++`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core._regex import regex
from ...text._lexicon import phrase
from ...text._quoting import is_own
from ...text._reply import Reply
from ...text._voice import HEDGE, are_linked, clause_before, is_conditional, is_denied_before
from .._kind import Mention

A, B, TIE = "A", "B", "tie"
OTHER = {A: B, B: A}
SIDES = {"a": A, "1": A, "b": B, "2": B}
MAX_MARKS = 200  # Only so many of the last are weighed.

_NAMED = rf"(?:{phrase('contestant')}[ _]?)?"
_MORE, _LESS = r"(?:\\?>|&gt;|≫|\\gg?t?\b)", r"(?:\\?<|&lt;|≪|\\l[lt]\b)"
_COMPARED = (
    rf"{_NAMED}(?P<left>[ab]) {{0,4}}(?:(?P<more>(?:{_MORE} ?){{1,3}})"
    rf"|(?P<less>(?:{_LESS} ?){{1,3}})"
    rf"|==?|[≈~]=?) {{0,4}}{_NAMED}(?!(?P=left))[ab]"
)
_ONE = rf"{_NAMED}(?P<side>[ab])(?:\+\+?)?|c|{phrase('tie')}"
_BRACKETED = regex(
    rf"\[(?P<double> {{0,4}}\[)? {{0,4}}(?P<mark>{_COMPARED}|{_ONE}) {{0,4}}\](?: {{0,4}}\])?"
)
_BARE = regex(rf"(?P<mark>{_COMPARED}|(?P<side>[ab])\+\+?)(?![\w+]| ?[<>=])")
_SUPPOSES = regex(phrase("supposes"))
_ONLY_JOINS = regex(r"""[\s,;/|"'()]*""")
_ENDS_A_MENU = regex(rf"(?<!\d)[.!?。]\s(?!\s*(?:\d[.)]|[-*•]))|{phrase('sums up')}")
_MENU_GAP = 100


def mark_at(reply: Reply, position: int) -> Mention | None:
    """The mark that begins at a position, with brackets or without: `A>B`, WildBench's `B++`."""
    mark = _BRACKETED.match(reply.lower, position) or _BARE.match(reply.lower, position)
    return Mention(_value(mark), *mark.span()) if mark else None


def marks(reply: Reply) -> list[Mention]:
    """The marks in brackets that the judge gives as its own. Two offered together are a hedge.

    >>> [mark.value for mark in marks(Reply('B says "[[B]]". Not [[A>>B]], but [[B<A]].'))]
    ['A']
    """
    found = list(_BRACKETED.finditer(reply.lower))[-MAX_MARKS:]
    own = [
        Mention(_value(mark), *mark.span())
        for mark in found
        if _is_a_mark(reply, mark) and is_own(reply, mark.start())
    ]
    offered: list[Mention] = []
    for mark in _outside_menus(reply, own):
        if offered and _are_offered_together(reply, offered[-1], mark):
            first = offered.pop()
            mark = Mention(
                mark.value if mark.value == first.value else HEDGE, first.start, mark.end
            )
        offered.append(mark)
    given = [one for one in offered if not _is_denied(reply, one)]
    return [mark for mark in given if not _is_supposed(reply, mark)] or given


def _value(mark: re.Match[str]) -> str:
    if mark["side"]:
        return SIDES[mark["side"]]
    if mark["more"] or mark["less"]:
        return SIDES[mark["left"]] if mark["more"] else OTHER[SIDES[mark["left"]]]
    return TIE


def _is_a_mark(reply: Reply, mark: re.Match[str]) -> bool:
    """Whether brackets are neither code, as in `x[[a]]`, nor a concentration such as `[A]`."""
    start, end = mark.span()
    written = reply.plain[slice(*mark.span("mark"))]
    if reply.lower[max(start - 3, 0) : start].rstrip().endswith("=") and not mark["left"]:
        return False
    if mark["double"] and mark[0].count("]") == 2:
        return bool(mark["left"]) or not (
            written.islower() and reply.lower[start - 1 : start].isalnum()
        )
    sentence = reply.sentence(reply.index_at(start))
    before = reply.lower[max(sentence.start, start - 8) : start].rstrip(" \"'")
    is_last = sentence.end - end < 8 and not reply.lower[end : sentence.end].strip(" \"'.。")
    is_apart = is_last and (not before or end + 8 > reply.end)
    return not written.islower() and bool(mark["left"] or is_apart)


def _outside_menus(reply: Reply, found: list[Mention]) -> Iterator[Mention]:
    """The marks that are not in a list of all three outcomes, such as the prompt's own."""
    runs = [found[:1]]
    for previous, mark in pairwise(found):
        is_repeat = _spelling(reply, mark) in [_spelling(reply, one) for one in runs[-1]]
        if is_repeat or not _are_neighbours(reply, previous, mark):
            runs.append([])
        runs[-1].append(mark)
    return (mark for run in runs if len({one.value for one in run}) < 3 for mark in run)


def _spelling(reply: Reply, mark: Mention) -> str:
    return reply.lower[mark.start : mark.end].replace(" ", "")


def _are_neighbours(reply: Reply, one: Mention, other: Mention) -> bool:
    markers = {bool(reply.sentence(reply.index_at(mark.start)).marker) for mark in (one, other)}
    is_near = other.start - one.end < _MENU_GAP and len(markers) == 1
    return is_near and not _ENDS_A_MENU.search(reply.lower, one.end, other.start)


def _are_offered_together(reply: Reply, one: Mention, other: Mention) -> bool:
    gap = one.end, other.start
    return bool(are_linked(reply, *gap) or _ONLY_JOINS.fullmatch(reply.lower, *gap))


def _is_denied(reply: Reply, mark: Mention) -> bool:
    """As in "not [[A]]". In "A is right, B isn't [[A]]" the verb ends its own sentence."""
    is_elided = reply.lower[max(mark.start - 16, 0) : mark.start].rstrip(" \"'").endswith("n't")
    return not is_elided and is_denied_before(reply, mark.start)


def _is_supposed(reply: Reply, mark: Mention) -> bool:
    """Whether a mark hangs on a condition, as the prompt's do: "[[A]] if A is better"."""
    opening = reply.sentence(reply.index_at(mark.start)).start
    is_led_in = _SUPPOSES.match(reply.lower, opening) or _SUPPOSES.search(
        clause_before(reply, mark.start)
    )
    return bool(is_conditional(reply, mark.end) or (is_led_in and mark.end + 4 < reply.end))
