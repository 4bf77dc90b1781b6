"""The one order in which every prose step looks for its answer."""

from __future__ import annotations

from typing import Any

from ...core._regex import regex
from ...core._step import Reading, no_answer
from ...think._strip import strip_think
from . import _phrases as phrases
from ._kind import CUT_OFF, HEDGE, REFUSAL, RETRACTED, Found, Kind, T, ruled
from ._reply import Reply
from ._sentences import is_cut_off, sentence_end
from ._statements import MAX_STATEMENTS, Statement, statements
from ._unstated import OPENING, unstated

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
        return _second_thoughts(kind, reply, found, end) or ruled(found, statement.rule)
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
    retraction = phrases.RETRACTS.last(reply, found[2], end)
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
            return ruled(corrected, "a correction") if corrected else RETRACTED
    if is_cut_off(reply, found[2], end) and phrases.DOUBTS.search(reply.lower, found[2], end):
        return CUT_OFF
    return None


def _unstated(kind: Kind[T], reply: Reply, start: int, end: int) -> Found[T]:
    found = unstated(kind, reply, start, end)
    if found and found[3] == OPENING:
        return _second_thoughts(kind, reply, found, end) or found
    return found
