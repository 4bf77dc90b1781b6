"""A reply that gives several different answers."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from attrs import evolve
from toolz import unique, valfilter

from ..core._combinators import FirstOf, attempt
from ..core._explain import candidates, explain
from ..core._found import Found, NoAnswer, Span
from ..core._kinds import AnyStep, is_a_chain, labels_of, parts_of
from ..core._pipeline import pipe
from ..core._regex import regex
from ..core._trace import Trace
from ..extractors._boxed import boxed
from ..prose._final_answer import _TEXTS, final_answer
from ..prose._kind import Kind
from ..prose._number import number
from ..prose._reading import ProseStep
from ..text._reply import Reply
from ..text._voice import HEDGE, MAX_STATEMENTS
from ._votes import Voting

_WORD = regex(r"-?\w+(?:[./]\d+)?")
_SHORT = 3  # words
_COUNTER = regex(
    r"(?i)\A\(?[a-z]\) |\d\d?[:.)](?= )"
    r"|\b(?:one|two|three|four|five|first|second|third|fourth|fifth)\b"
)
_TOKEN = regex(r"\w+|=")
_BEFORE_AN_ITEM = regex(r"(?<=\d) (?=\d\d?\) )")
_LONGEST_SENTENCE = 200  # characters

Steps = tuple[AnyStep, ...]


def different_answers(trace: Trace, reply: str, voting: Voting) -> tuple[list[Any], list[Span]]:
    """The answers among which a step had to pick, if they differ, and their places in the reply."""
    for found in _answers_given(trace, reply):
        if len(found) > 1 and len(different := voting.blocs([one.value for one in found])) > 1:
            return list(different), [one.span for one in found if one.span]
    return [], []


def hedges(trace: Trace, expects_a_number: bool) -> bool:
    """Whether the reply offers alternatives in one breath, or its answer does: "3 or 4"."""
    if expects_a_number and isinstance(trace.value, str):
        words = trace.value.replace("\\text{", " ").replace("}", " ")
        if " or " in words and number.read(" ".join(words.split())) == HEDGE:
            return True
    return trace.value is None and any(part.reason == HEDGE.reason for part, _ in _leaves(trace))


def hedged_in(trace: Trace, text: str) -> list[Span]:
    """Where the alternatives stand: in the answer, or in the sentences that have some."""
    if span := _place_in(trace, text):
        return [span]
    reply = Reply(text)
    last = [reply.sentence(index)[:2] for index in range(reply.length)[-MAX_STATEMENTS:]]
    hedged = [one for one in last if hedges(explain(trace.step, text[slice(*one)]), False)]
    return hedged or last[-1:]


def _answers_given(trace: Trace, reply: str) -> Iterator[list[Found[Any]]]:
    """Each step's candidates, as the steps after it would have finished them."""
    for part, rest in _leaves(trace):
        if len(found := _picked_from(part, reply)[-MAX_STATEMENTS:]) > 1:
            if rest:
                finish = attempt(pipe(*rest), Exception)
                found = [evolve(one, value=finish(one.value)) for one in found]
            yield [one for one in found if one.value is not None]
    yield list(candidates(boxed, reply)[-MAX_STATEMENTS:])
    yield _in_like_sentences(trace, reply)


def _in_like_sentences(trace: Trace, text: str) -> list[Found[Any]]:
    """What the extractor reads in each sentence that differs from the answer's only in its value.

    A list's marks, punctuation and a counter, as in "Guess 2:", are no difference.
    """
    if not (span := _place_in(trace, text)):
        return []
    reply = Reply(_BEFORE_AN_ITEM.sub("\n", text))
    index = reply.index_at(span[0])
    start, end, _ = reply.sentence(index)
    if not start <= span[0] <= span[1] <= end < start + _LONGEST_SENTENCE:
        return []
    lead, tail = _wording(text[start : span[0]]), _wording(text[span[1] : end])

    def read(index: int) -> Found[Any] | None:
        start, end, _ = reply.sentence(index)
        sentence = text[start:end]
        if not (_wording(sentence).startswith(lead) and _wording(sentence).endswith(tail)):
            return None
        at = _place_in(its := explain(trace.step, sentence), sentence)
        if not at or (_wording(sentence[: at[0]]), _wording(sentence[at[1] :])) != (lead, tail):
            return None
        is_working = "=" in sentence and not _WORD.fullmatch(sentence[slice(*at)])
        return None if is_working else Found(its.value, (start + at[0], start + at[1]))

    def along(indices: range) -> list[Found[Any]]:
        found = map(read, indices[:MAX_STATEMENTS])
        # A bare value may be a line of the working, unless it stands in one list with the answer.
        return list(filter(None, found if lead or tail else takewhile(bool, found)))

    return [*reversed(along(range(index, -1, -1))), *along(range(index + 1, reply.length))]


def _wording(text: str) -> str:
    return " ".join(_TOKEN.findall(_COUNTER.sub("", text)))


def _place_in(trace: Trace, text: str) -> Span | None:
    """The answer's place in the reply or the reasoning, if it is there."""
    at = (trace.text or "").rfind(text)
    if trace.value is None or not trace.span or at < 0:
        return None
    start, end = trace.span[0] - at, trace.span[1] - at
    return (start, end) if 0 <= start <= end <= len(text) else None


def _picked_from(part: Trace, reply: str) -> list[Found[Any]]:
    if isinstance(part.step, ProseStep):
        return _stated(part.step._kind, reply)
    if part.step is final_answer:
        stated = {one.value: one for one in _stated(_TEXTS, reply)}
        return [stated[text] for text in _without_rewordings(list(stated))]
    if labels_of(part.step)[1] != "answer" or getattr(part.step, "pick", "all") == "all":
        return []
    at = (part.text or "").rfind(reply)
    return [
        Found(
            one.value,
            (one.span[0] - at, one.span[1] - at) if one.span and 0 <= at <= one.span[0] else None,
        )
        for one in part.candidates
    ]


def _stated(kind: Kind[Any], text: str) -> list[Found[Any]]:
    """What each statement gives. A value that the reply only mentions on the way is no answer."""
    reply = Reply(text)
    own = [said for said in kind.statements(reply) if not reply.quotation_at(said.at)]
    mentions = filter(None, (kind.stated(reply, said) for said in sorted(own)[-MAX_STATEMENTS:]))
    return [Found(m.value, (m.start, m.end)) for m in mentions if not isinstance(m.value, NoAnswer)]


def _without_rewordings(texts: list[str]) -> list[str]:
    """Stated texts, less those that only spell another out, and long ones, which are remarks.

    >>> _without_rewordings(["4 Apples", "4", "14", "found by adding them up"])
    ['4', '14']
    """
    words = {text: frozenset(_WORD.findall(text.casefold())) - {"the"} for text in texts}
    words = valfilter(bool, words)
    short = unique((text for text in words if len(text.split()) <= _SHORT), key=words.get)
    return [text for text in short if not any(other < words[text] for other in words.values())]


def _leaves(trace: Trace, rest: Steps = ()) -> Iterator[tuple[Trace, Steps]]:
    """The trace of each innermost step, and the steps that its result goes through."""
    if not trace.steps:
        yield trace, rest
    for index, part in enumerate(trace.steps):
        if is_a_chain(trace.step):
            yield from _leaves(part, (*parts_of(trace.step)[index + 1 :], *rest))
        else:
            is_handed_on = isinstance(trace.step, FirstOf) or part.value is trace.value
            yield from _leaves(part, rest if is_handed_on else ())
