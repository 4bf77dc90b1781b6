"""What a reply comes to: its stated answer, or else its likeliest mention, unless vetoed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._lexicon import phrase
from ..text._reply import Reply
from ..text._voice import CUT_OFF, RETRACTED, retraction_after
from ._features import ALONE, PUT_FORWARD
from ._kind import Kind, Mention
from ._ranking import Candidate, candidates, ranked
from ._stated import SAYS_MORE, stated_answer
from ._statements import after
from ._vetoes import VETOES

CERTAIN = 0.99  # the confidence of a stated answer
_SUPPOSED = 0.8  # and of one that is drawn from a premise
_ROOM_FOR_MORE = 8  # Fewer characters after an answer change nothing.
_DOUBTS = regex(phrase("doubts"))


class Ruling(NamedTuple):
    """What a reply comes to, and the mentions that were ranked on the way, with their shares."""

    mention: Mention
    rule: str = ""
    confidence: float = CERTAIN
    weighed: Sequence[tuple[float, Candidate]] = ()

    @property
    def is_an_answer(self) -> bool:
        return not isinstance(self.mention.value, NoAnswer)


def ruling(kind: Kind[Any], reply: Reply) -> Ruling:
    """The answer that a reply states, or else the likeliest one that it mentions.

    >>> from ._number import Numbers
    >>> ruling(Numbers(), Reply("The answer is 4. No, wait, it is 5."))[:2]
    (Mention(value=5, start=33, end=34, ...), 'a correction')
    """
    if not reply.length:
        return _no_answer(NoAnswer(kind.missing))
    mention, rule, is_supposed, marked = stated_answer(kind, reply)
    if mention is None:
        found = _likeliest(kind, reply, 0, marked)
    elif mention.value is SAYS_MORE:
        found = _concluded_after(kind, reply, mention.end, marked) or _no_answer(SAYS_MORE)
    else:
        found = Ruling(mention, rule, _SUPPOSED if is_supposed else CERTAIN)
    if found.is_an_answer and found.mention.end + _ROOM_FOR_MORE <= reply.end:
        return _second_thoughts(kind, reply, found.mention.end, marked) or found
    return found


def _no_answer(reason: NoAnswer) -> Ruling:
    return Ruling(Mention(reason, 0, 0))


def _likeliest(kind: Kind[Any], reply: Reply, start: int, marked: list[Mention]) -> Ruling:
    """The best of the mentions from `start` on, or the first veto that holds against it."""
    weighed = ranked(candidates(kind, reply, start, marked))
    share, (_, mention, features) = weighed[0]
    for reason, holds in VETOES:
        if holds(kind, reply, start, [candidate for _, candidate in weighed]):
            return Ruling(Mention(reason, 0, 0), weighed=weighed)
    if ALONE in features:
        rule = "an answer on its own"
    elif "first sentence" in features:
        rule = "the reply opens with it"
    else:
        rule = "the conclusion"
    return Ruling(mention, rule, share, weighed)


def _concluded_after(
    kind: Kind[Any], reply: Reply, end: int, marked: list[Mention]
) -> Ruling | None:
    """The answer that the reply goes on to, after a statement that gave none."""
    if end + _ROOM_FOR_MORE >= reply.end:
        return None
    later = _likeliest(kind, reply, end, marked)
    _, best = later.weighed[0]
    is_in_passing = kind.is_common and PUT_FORWARD.isdisjoint(best.features)
    return later if later.is_an_answer and not is_in_passing else None


def _second_thoughts(
    kind: Kind[Any], reply: Reply, end: int, marked: list[Mention]
) -> Ruling | None:
    """What becomes of an answer that ends at `end`, if the reply goes on to question it."""
    retraction = retraction_after(reply, end)
    if not retraction:
        is_in_doubt = reply.is_cut_off() and _DOUBTS.search(reply.lower, end)
        return _no_answer(CUT_OFF) if is_in_doubt else None
    start = retraction.end
    corrected = _likeliest(kind, reply, start, marked)
    if len(corrected.weighed) > 1 and corrected.mention.value != NoAnswer(kind.missing):
        return corrected._replace(rule="a correction")
    if mention := kind.stated(reply, after(reply, start, start, "")):
        return Ruling(mention, "a correction")
    return _no_answer(RETRACTED) if retraction.outright else None
