"""Where the answer is, in a reply that states none."""

from __future__ import annotations

from collections.abc import Iterator

from ...core._regex import regex
from . import _phrases as phrases
from ._kind import CUT_OFF, Found, Kind, T, ruled
from ._reply import Reply, is_stressed
from ._sentences import Sentence, is_cut_off, sentences

OPENING = "the reply opens with it"
_CONCLUSION = "the conclusion"
_DESPITE_DOUBT = "the choice made despite a doubt"
_OPENING_SENTENCES = 2
_CALCULATES = regex(r"\d ?= {0,4}-?\d")


def unstated(kind: Kind[T], reply: Reply, start: int, end: int) -> Found[T]:
    """The answer that stands alone, concludes or opens the reply, or comes last in it."""
    said = kind.considered(reply, sentences(reply, start, end))
    if not said:
        return None
    for found, rule in (_candidates if said[1:] else _candidates_in_one)(kind, reply, said, end):
        if found:
            return ruled(found, rule)
    return None


def _candidates_in_one(
    kind: Kind[T], reply: Reply, said: list[Sentence], end: int
) -> Iterator[tuple[Found[T], str]]:
    """The same as `_candidates`, for a reply of one sentence."""
    ((start, stop, _),) = said
    yield kind.opening(reply, said), "an answer on its own"
    if refusal := phrases.REFUSES.last(reply, start, stop):
        yield kind.refused(reply, refusal.start(), end), _DESPITE_DOUBT
    yield CUT_OFF if is_cut_off(reply, start, end) else kind.within(reply, start, stop), _CONCLUSION


def _candidates(
    kind: Kind[T], reply: Reply, said: list[Sentence], end: int
) -> Iterator[tuple[Found[T], str]]:
    """The places where an unstated answer may be, the surest first."""
    lower, last = reply.lower, said[-1]
    cut_off = is_cut_off(reply, said[0].start, end)
    alone = None if cut_off or last.listed else kind.alone(reply, last.start, last.end)
    if alone and not kind.alone(reply, said[-2].start, said[-2].end):  # Two are rows of a list.
        yield alone, "an answer on its own"
    yield kind.opening(reply, said), OPENING

    prose = _prose(reply, said)
    refusal = phrases.REFUSES.last(reply, said[0].start, last.end)
    if refusal and _CALCULATES.search(lower, refusal.end(), last.end):
        refusal = None  # It was someone in the story who "can't find" a thing.
    conclusion = next((s for s in reversed(prose) if phrases.CONCLUDES.match(lower, s.start)), None)
    concluded = None
    if conclusion and not cut_off and not (refusal and refusal.end() > conclusion.start):
        concluded = kind.within(reply, conclusion.start, conclusion.end)
    is_last_word = conclusion is prose[-1] and "**" not in reply.raw
    if concluded and (is_last_word or is_stressed(reply, concluded[1])):
        yield concluded, _CONCLUSION

    index, first = _first_value(kind, reply, prose[:_OPENING_SENTENCES])
    opening, *rest = prose[index:]
    stands = first is not None and first[0] is not None
    if refusal:  # It overrules an opening answer that it comes before, or if it is the conclusion.
        stands &= opening.end <= refusal.start() < (conclusion.start if conclusion else end)
    if first and stands and not cut_off and is_stressed(reply, first[1]):
        yield first, OPENING
    if concluded and conclusion:
        later = prose[prose.index(conclusion) + 1 :]
        if not (later and kind.goes_on(reply, concluded, later)):
            yield concluded, _CONCLUSION
    is_explained = rest and phrases.EXPLAINS.match(lower, rest[0].start)
    if stands and is_explained and "=" not in lower[opening.start : opening.end]:
        yield first, OPENING
    if refusal:
        yield kind.refused(reply, refusal.start(), end), _DESPITE_DOUBT
    if cut_off or (said[2:] and _trails_off(kind, reply, last, end)):
        if first and rest and kind.survives_a_cut(reply, first, prose[index:]):
            yield first, OPENING
        yield CUT_OFF, ""
    if first and (not rest or kind.leads(reply, first, prose[index:])):
        yield first, OPENING if rest else _CONCLUSION
    for sentence in reversed([last, *prose[-kind.reach :]]):
        yield kind.within(reply, sentence.start, sentence.end), "the last answer in the reply"


def _prose(reply: Reply, said: list[Sentence]) -> list[Sentence]:
    """The sentences outside lists, tables and code; and a list's last step, if it concludes."""
    prose = [sentence for sentence in said if not sentence.listed]
    start, end, listed = said[-1]
    if prose and listed and phrases.CONCLUDES.match(reply.lower, start):
        return [*prose, said[-1]]
    is_last_step = "```" not in reply.raw[end:] and _CALCULATES.search(reply.lower, start, end)
    return [*prose, said[-1]] if prose and listed and is_last_step else prose or said


def _first_value(kind: Kind[T], reply: Reply, said: list[Sentence]) -> tuple[int, Found[T]]:
    for index, sentence in enumerate(said):
        if found := kind.within(reply, sentence.start, sentence.end):
            return index, found
    return 0, None


def _trails_off(kind: Kind[T], reply: Reply, last: Sentence, end: int) -> bool:
    """Whether the reply ends with neither a full stop nor a value."""
    is_open = last.end == end and reply.lower[end - 1].isalnum() and not last.listed
    return is_open and not kind.within(reply, last.start, last.end)
