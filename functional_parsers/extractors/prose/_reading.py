"""The one order in which every prose step looks for its answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from ...core._regex import regex
from ...core._step import Reading, no_answer
from ...think._strip import strip_think
from . import _phrases as phrases
from ._reply import Reply, is_stressed
from ._sentences import Sentence, is_cut_off, sentence_end, sentences
from ._statements import MAX_STATEMENTS, Statement, statements

T = TypeVar("T")
Found = Reading[T] | None  # None: nothing of this kind is here, so look elsewhere.

HEDGE = no_answer("the reply offers more than one answer")
REFUSAL = no_answer("the reply declines to answer")
CUT_OFF = no_answer("the reply was cut off before it gave an answer")
RETRACTED = no_answer("the reply takes its answer back and gives no other")

_BETWEEN_ALTERNATIVES = regex(
    rf"[\s}},.;(]*(?:{phrases.OR}|and\b|,|/|alternatively)[\s,]*"
    r"(?:(?:maybe|perhaps|possibly|else|it is|it could be|it might be|the)\s+)*"
    r"(?:\\boxed|\\fbox)?\s*\{?\s*"
)
_BETWEEN_BOXES = regex(r"[\s}]*\\boxed\s*\{\s*")
_FILLER = regex(r"[\s}.,;(]*(?:</answer>\s*)?")
_BEFORE_DISOWNING = regex(r"[^.,!。\n—]{0,24}[.,!。\n—][\s.}]*")
_INTERJECTS = regex(r"(?:(?:no|wait|but|sorry|hmm|oh|actually|等等)[,.! ]{1,3})*")
_LAST_LINE_STATES = regex(r"\\boxed|nswer|A:|####")
_SHORT = 80
_CLOSING_DELIMITER = 3  # A line that only closes a formula belongs to the one before.
_MAX_GAP = 60
_OPENING = "the reply opens with it"
_CONCLUSION = "the conclusion"
_DESPITE_DOUBT = "the choice made despite a doubt"
_OPENING_SENTENCES = 2
_CALCULATES = regex(r"\d ?= {0,4}-?\d")


class Kind(Generic[T]):
    """What one prose step knows: how a value of its kind is written."""

    missing: str
    reach = 8  # how many sentences from the end an answer may be

    def may_be_in(self, reply: Reply) -> bool:
        """A quick test that spares reading a reply with no such value in it."""
        return True

    def stated(self, reply: Reply, statement: Statement) -> Found[T]:
        """The value that a statement gives."""
        raise NotImplementedError

    def marked(self, reply: Reply, start: int, end: int) -> list[Statement]:
        """Statements that only this kind has."""
        return []

    def alone(self, reply: Reply, start: int, end: int) -> Found[T]:
        """The value, if the stretch holds nothing else."""
        raise NotImplementedError

    def within(self, reply: Reply, start: int, end: int) -> Found[T]:
        """The value that a sentence asserts."""
        return None

    def rivals(self, reply: Reply, found: Reading[T], start: int, end: int) -> bool:
        """Whether the words after an "or" give a different value."""
        other = self.within(reply, start, end) or self.alone(reply, start, end)
        return other is not None and other[0] != found[0]

    def opening(self, reply: Reply, said: list[Sentence]) -> Found[T]:
        """The value with which the reply begins, if that is plainly its answer."""
        return self.alone(reply, said[0].start, said[0].end)

    def considered(self, reply: Reply, said: list[Sentence]) -> list[Sentence]:
        """The sentences that could hold the answer."""
        return said

    def leads(self, reply: Reply, first: Reading[T], said: list[Sentence]) -> bool:
        """Whether the value in the first of these sentences is the answer, and not a step."""
        return False

    def goes_on(self, reply: Reply, concluded: Reading[T], later: list[Sentence]) -> bool:
        """Whether a "so…" was only a step, and the sentences after it reach the answer."""
        return False

    def refused(self, reply: Reply, start: int, end: int) -> Reading[T]:
        """What the reply comes to from words such as "cannot be determined" onwards."""
        return REFUSAL


def read(kind: Kind[T], text: str, explaining: bool = True) -> Reading[T]:
    """A reply's answer: the one it states, else the one it concludes or opens with.

    Unless `explaining`, the reason for no answer may be a vaguer one that is quicker to find.
    """
    start, end = 0, len(text)
    if "<" in text:
        after_reasoning = strip_think._read(text)
        if after_reasoning[0] is None:
            return CUT_OFF
        _, start, end, _ = after_reasoning
        if token := phrases.END_OF_TEXT.search(text, start, end):
            end = token.start()
    # A model that runs on into a new question has answered before it.
    run_on = phrases.NEXT_QUESTION.search(text, start, end)
    found = _read_between(
        kind, text, start, run_on.start() if run_on else end, explaining or bool(run_on)
    )
    if run_on and found in (None, CUT_OFF):  # It was only repeating the question that it was asked.
        again = phrases.NEXT_QUESTION.search(text, run_on.end(), end)
        found = _read_between(kind, text, run_on.end(), again.start() if again else end, True)
    return found or no_answer(kind.missing)


def _read_between(kind: Kind[T], text: str, start: int, end: int, explaining: bool) -> Found[T]:
    text = text[start:end].rstrip()
    # The last statement wins, so one on the last line spares us all that comes before.
    line = text.rfind("\n", 0, -_CLOSING_DELIMITER) if len(text) > _SHORT else -1
    if line > 0 and _LAST_LINE_STATES.search(text, line) and not _may_have_rival(text, line):
        ending = Reply(text[line:])
        if found := _stated(kind, ending, len(ending.raw)):
            return _shifted(found, start + line)
    reply = Reply(text)
    if not explaining and not kind.may_be_in(reply):
        return None
    found = _stated(kind, reply, len(text)) or _unstated(kind, reply, 0, len(text))
    return found and _shifted(found, start)


def _may_have_rival(text: str, line: int) -> bool:
    before = text[max(line - _MAX_GAP, 0) : line]
    return "box" in before or "nswer" in before


def _shifted(found: Reading[T], by: int) -> Reading[T]:
    return (
        (found[0], found[1] + by, found[2] + by, found[3]) if by and found[0] is not None else found
    )


def _ruled(found: Reading[T], rule: str) -> Reading[T]:
    return found if found[0] is None else (found[0], found[1], found[2], rule)


def _stated(kind: Kind[T], reply: Reply, end: int) -> Found[T]:
    said = statements(reply, 0, end) + kind.marked(reply, 0, end)
    if not said:
        return None
    said.sort()
    for index in reversed(range(len(said))[-MAX_STATEMENTS:]):
        statement = said[index]
        found = kind.stated(reply, statement)
        if found is None:
            if _abstains(reply, statement):
                return REFUSAL
            continue
        if found[0] is None:
            return found
        if statement.end == end and not statement.is_enclosed and _dangles(reply, found, end):
            return CUT_OFF
        if _has_rival(kind, reply, found, said[max(index - 2, 0) : index + 1], end):
            return HEDGE
        return _second_thoughts(kind, reply, found, end) or _ruled(found, statement.rule)
    return None


def _abstains(reply: Reply, statement: Statement) -> bool:
    _, start, end, _ = statement
    return bool(
        phrases.ABSTAINS.match(reply.lower, start, end) or phrases.REFUSES.find(reply, start, end)
    )


def _dangles(reply: Reply, found: Reading[Any], end: int) -> bool:
    """Whether the text stops just as the value was about to go on: "the answer is 12 or"."""
    return reply.lower[found[2] : end].strip() in ("or", "+", "-", "*", "/", "=", "times", "×")


def _has_rival(
    kind: Kind[T], reply: Reply, found: Reading[T], said: list[Statement], end: int
) -> bool:
    r"""Whether another answer is offered beside this one: "\boxed{1} or \boxed{2}"."""
    *earlier, statement = said
    if earlier and (rival := kind.stated(reply, earlier[-1])) and rival[0] not in (None, found[0]):
        gap = (earlier[-1].end if earlier[-1].is_enclosed else rival[2], statement.at)
        if 0 <= gap[1] - gap[0] < _MAX_GAP:
            if _BETWEEN_ALTERNATIVES.fullmatch(reply.lower, *gap):
                return True
            if len(earlier) > 1 and _BETWEEN_BOXES.fullmatch(reply.lower, *gap):
                return True
    filler = _FILLER.match(reply.lower, statement.end, end)
    if filler and (other := phrases.ALTERNATIVELY.match(reply.lower, filler.end(), end)):
        stop = sentence_end(reply, other.end(), min(end, other.end() + _MAX_GAP))
        if not phrases.DISOWNS.match(reply.lower, other.start()):
            return kind.rivals(reply, found, other.end(), stop)
    return False


def _second_thoughts(kind: Kind[T], reply: Reply, found: Reading[T], end: int) -> Found[T]:
    """What becomes of an answer that the reply goes on to question."""
    if end - found[2] < 8:
        return None
    retraction = _last(phrases.RETRACTS.find(reply, found[2], end))
    is_outright = retraction is not None
    if not retraction and (lead := _BEFORE_DISOWNING.match(reply.lower, found[2], end)):
        retraction = phrases.DISOWNS.search(reply.lower, lead.end(), min(end, lead.end() + 40))
        if retraction and not _INTERJECTS.fullmatch(reply.lower, lead.end(), retraction.start()):
            retraction = None
        is_outright = bool(retraction and retraction["outright"])
    if retraction:
        start = retraction.end()
        rest = Statement(start, start, sentence_end(reply, start, end), "")
        corrected = _unstated(kind, reply, start, end) or kind.stated(reply, rest)
        if corrected or is_outright:
            return _ruled(corrected, "a correction") if corrected else RETRACTED
    if is_cut_off(reply, found[2], end) and phrases.DOUBTS.search(reply.lower, found[2], end):
        return CUT_OFF
    return None


def _unstated(kind: Kind[T], reply: Reply, start: int, end: int) -> Found[T]:
    said = kind.considered(reply, sentences(reply, start, end))
    if not said:
        return None
    for found, rule in (_candidates if said[1:] else _candidates_in_one)(kind, reply, said, end):
        if found and found[0] is not None and rule == _OPENING:
            return _second_thoughts(kind, reply, found, end) or _ruled(found, rule)
        if found:
            return _ruled(found, rule)
    return None


def _candidates_in_one(
    kind: Kind[T], reply: Reply, said: list[Sentence], end: int
) -> Iterator[tuple[Found[T], str]]:
    """The same as `_candidates`, for a reply of one sentence."""
    ((start, stop, _),) = said
    yield kind.opening(reply, said), "an answer on its own"
    if refusal := _last(phrases.REFUSES.find(reply, start, stop)):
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
    yield kind.opening(reply, said), _OPENING

    prose = _prose(reply, said)
    refusal = _last(phrases.REFUSES.find(reply, said[0].start, last.end))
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
        yield first, _OPENING
    if concluded and conclusion:
        later = prose[prose.index(conclusion) + 1 :]
        if not (later and kind.goes_on(reply, concluded, later)):
            yield concluded, _CONCLUSION
    is_explained = rest and phrases.EXPLAINS.match(lower, rest[0].start)
    if stands and is_explained and "=" not in lower[opening.start : opening.end]:
        yield first, _OPENING
    if refusal:
        yield kind.refused(reply, refusal.start(), end), _DESPITE_DOUBT
    if cut_off or (said[2:] and _trails_off(kind, reply, last, end)):
        yield CUT_OFF, ""
    if first and (not rest or kind.leads(reply, first, prose[index:])):
        yield first, _OPENING if rest else _CONCLUSION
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


def _last(matches: list[re.Match[str]]) -> re.Match[str] | None:
    return matches[-1] if matches else None


def _first_value(kind: Kind[T], reply: Reply, said: list[Sentence]) -> tuple[int, Found[T]]:
    for index, sentence in enumerate(said):
        if found := kind.within(reply, sentence.start, sentence.end):
            return index, found
    return 0, None


def _trails_off(kind: Kind[T], reply: Reply, last: Sentence, end: int) -> bool:
    """Whether the reply ends with neither a full stop nor a value."""
    is_open = last.end == end and reply.lower[end - 1].isalnum() and not last.listed
    return is_open and not kind.within(reply, last.start, last.end)
