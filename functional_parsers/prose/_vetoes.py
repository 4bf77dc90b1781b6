"""What rules out the likeliest mention, whatever its score: a refusal, a hedge or a denial."""

from collections.abc import Callable
from typing import Any

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._lexicon import phrase, word
from ..text._reply import Reply
from ..text._voice import (
    DENIED,
    HEDGE,
    MAX_GAP,
    MAX_STATEMENTS,
    REFUSAL,
    SPEAKERS,
    alternative_after,
)
from ._features import ALONE, HEADS, PUT_FORWARD, STRESSED
from ._kind import Kind
from ._ranking import Candidate
from ._stated import offers_another

_OR = regex(word("or"))
_TURN = regex(rf"(?!{phrase('although')}){word('but', 'so', 'therefore', ';')}")
_REASON, _SPEAKER = regex(word("because")), regex(phrase("the speaker"))
_SET_APART = frozenset([ALONE, STRESSED, HEADS, SPEAKERS])


def _is_refused(kind: Kind[Any], reply: Reply, start: int, ranking: list[Candidate]) -> bool:
    refusals = reply.cues_in("refuses", start, reply.end)[-MAX_STATEMENTS:]
    return any(_overrules(kind, reply, at, end, ranking[0]) for at, end in refusals)


def _overrules(kind: Kind[Any], reply: Reply, at: int, end: int, best: Candidate) -> bool:
    """Whether the refusal that spans `at:end` stands, rather than a mention."""
    (_, mention, features), sentence = best, reply.sentence(reply.index_at(end - 1))
    if isinstance(mention.value, NoAnswer):
        return True
    if mention.start >= sentence.end:  # What comes after it must be put forward as the answer.
        return kind.is_common and PUT_FORWARD.isdisjoint(features)
    if mention.end > at:  # It may be an option, as "cannot be determined" is.
        return mention.start >= end and not _TURN.search(reply.lower, end, mention.start)
    clause = reply.lower[max(sentence.start, end - 200) : end].rpartition(",")[2]
    if _SET_APART.intersection(features) or reply.quotation_at(end - 1) or _REASON.search(clause):
        return False
    return bool(_SPEAKER.search(clause)) or (kind.runs_on and not kind.judges)


def _is_hedged(kind: Kind[Any], reply: Reply, start: int, ranking: list[Candidate]) -> bool:
    """Whether the reply offers its answer beside another, in the sentence before or later on."""
    mention = ranking[0].mention
    for _, other, _ in ranking:
        if other.value is HEDGE and other.start > mention.start:
            hedge = reply.lower[other.start : other.end]
            if reply.lower[mention.start : mention.end] in hedge.split() and _OR.search(hedge):
                return True
        elif 0 < other.end < mention.start < other.end + MAX_GAP:
            offer = alternative_after(reply, reply.rest_of_sentence(other.end))
            if offer and 0 <= mention.start - offer < 3 and kind.differ(reply, other, mention):
                return True
    if reply.end - mention.end <= 3:
        return False
    return offers_another(kind, reply, mention, reply.rest_of_sentence(mention.end))


def _is_denied(kind: Kind[Any], reply: Reply, start: int, ranking: list[Candidate]) -> bool:
    mention = ranking[0].mention
    return not isinstance(mention.value, NoAnswer) and kind.is_denied(reply, mention)


# Each is given where the reading began, and the candidates with the likeliest first.
VETOES: list[tuple[NoAnswer, Callable[[Kind[Any], Reply, int, list[Candidate]], bool]]] = [
    (REFUSAL, _is_refused),
    (HEDGE, _is_hedged),
    (DENIED, _is_denied),
]
