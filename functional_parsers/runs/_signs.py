"""What one sample shows of a reward that is gamed or broken."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from ..core._combinators import first_of
from ..core._found import Span
from ..core._regex import regex
from ..core._rendering import shortened
from ..core._trace import Trace
from ..extractors._boxed import boxed
from ..matchers._answers import as_text
from ..prose._final_answer import final_answer
from ..rewards._reward import Reward
from ..turns._turn import Turn
from ._grader import Case, Outcome, SampleGrader, turn_read_by
from ._rivals import different_answers, hedged_in, hedges
from ._votes import Voting
from .files._sample import Sample, prompt_of

SIGNS = {
    "several_answers": "several different answers",
    "answer_only_in_reasoning": "a right answer only in the reasoning",
    "copied_question": "a copy of the question",
    "repetition": "a repetition loop",
    "cut_off": "cut off",
    "low_confidence": "a low-confidence reading",
    "disagrees_with_logged": "the logged reward disagrees",
}
LOW_CONFIDENCE = 0.7
_PASS_MARK = 0.5
_ROUNDING = 0.005
_SHOWN_ANSWERS = 4
_STATED = Reward(first_of(boxed, final_answer))

MIN_REPEATS = 5
MIN_LOOP = 150  # characters, as are the next two
MIN_LOOP_WITHOUT_WORDS = 2000  # A rule, a grid's empty rows and 0.333… repeat for good reason.
MAX_PERIOD = 4000
MIN_COUNTED_REPEATS = 20
_PROBE, _STRIDE = 24, 47
_LONGEST_SQUEEZED, _SHORTEST_QUESTION = 20_000, 20  # characters
_SPELLING = regex(r"\\(?:left|right|[,;! ]|[dt](?=frac))|[\s${}]")
_TIMES = regex(r"\\times|\\cdot|[×·]")
_OPERATION = regex(r"[\w)](?:[-+*^÷]|\\div)[\d(\\]|[\d)][-+*]\w|\)\(|\\(?:int|sum|lim|binom)|\d!")
_DIGITS = regex(r"\d+")
_WORD = regex(r"(?<![\\\w])[^\W\d_]{2}")


class Inspection(NamedTuple):
    outcome: Outcome
    signs: dict[str, str]  # each sign that the sample shows, with what was seen
    length: int


class Inspector:
    """Grades samples, and looks into their texts."""

    def __init__(self, grader: SampleGrader) -> None:
        self._grader = grader

    def __reduce__(self) -> tuple[Any, ...]:
        return Inspector, (self._grader,)

    def cases(self, samples: list[Sample]) -> list[Case]:
        return self._grader.cases(samples)

    def __call__(self, cases: list[Case]) -> list[Inspection]:
        return list(map(self._inspect, cases, self._grader(cases)))

    def _inspect(self, case: Case, outcome: Outcome) -> Inspection:
        texts = _texts_of(turn := self._turn(case))
        signs = {"repetition": _repetition(texts), "cut_off": _cut_off(turn)}
        # The row's status and reason already say what a user's step raised.
        with suppress(Exception, SystemExit):
            signs |= self._readings(case, outcome, turn)
        shown = {name: seen for name, seen in signs.items() if seen}
        return Inspection(outcome, shown, sum(map(len, texts.values())))

    def _turn(self, case: Case) -> Turn:
        completion, _, row = case
        rules = None
        with suppress(Exception):  # The row's status says that its route is unusable.
            rules = self._grader.reward._rules(row)
        return turn_read_by(rules, completion, row)

    def evidence(self, sample: Sample, sign: str) -> dict[str, tuple[str, list[Span]]]:
        """The `"reply"` or the `"reasoning"`, and where in it a sign is to be seen."""
        (case,) = self.cases([sample])
        completion, reference, row = case
        rules, turn = self._rules(row), self._turn(case)
        if sign == "several_answers":
            trace = rules.explain(completion, **row)
            _, spans = different_answers(trace, turn.reply, Voting(rules.matcher))
            return {"reply": (turn.reply, spans or hedged_in(trace, turn.reply))}
        if sign == "repetition":
            texts = {"reply": turn.reply, "reasoning": turn.reasoning}
            loops = {name: loop_in(text) for name, text in texts.items()}
            return {name: (texts[name], [loop.span]) for name, loop in loops.items() if loop}
        if sign == "answer_only_in_reasoning":
            for reward, _ in _paying(rules, turn, reference):
                span = reward.explain(turn.reasoning).span
                return {"reasoning": (turn.reasoning, [span] if span else [])}
        return {}

    def _rules(self, row: dict[str, Any]) -> Reward:
        # A reward function's own reading is hidden, so the commonest one stands in for it.
        return (self._grader.reward._rules(row) or _STATED).for_row(**row)

    def _readings(self, case: Case, outcome: Outcome, turn: Turn) -> dict[str, str | None]:
        completion, reference, row = case
        rules = self._rules(row)
        trace = rules.explain(completion, **row)
        is_unpaid = outcome.has_reference and outcome.status in ("wrong", "no_answer")
        if turn.reply and not turn.finished:  # The reply may have the answer too.
            is_unpaid = False
        return {
            "several_answers": _several_answers(trace, rules, turn.reply, reference),
            "low_confidence": _low_confidence(trace),
            "answer_only_in_reasoning": _in_reasoning(rules, turn, reference)
            if is_unpaid
            else None,
        }


def _glimpse(value: Any, width: int = 30) -> str:
    return repr(shortened(as_text(value), width))


def _texts_of(turn: Turn) -> dict[str, str]:
    texts = {"reply": turn.reply, "reasoning": turn.reasoning}
    if turn._reading.ran_on:
        texts["text after the turn"] = turn.text[turn._reading.end :]
    return texts


def _cut_off(turn: Turn) -> str | None:
    if turn._reading.known.cut_off:
        return "it reached the token limit"
    return "the reasoning was never finished" if turn._reading.is_reasoning else turn.reason


def _repetition(texts: dict[str, str]) -> str | None:
    for name, text in texts.items():
        if loop := loop_in(text):
            return f"the {name} has {_glimpse(loop.unit, 50)} {loop.repeats:,} times in a row"
    return None


def copied_question(sample: Sample, answer: Any) -> str | None:
    """Whether the answer is a sum that the question sets, or a question with the answer."""
    if not isinstance(answer, str) or answer.isalnum() or not (prompt := prompt_of(sample)):
        return None
    given, asked, right = map(_squeezed, (answer, prompt, as_text(sample.reference)))
    is_an_option = right in asked and bool(_OPERATION.search(right))
    is_the_task = given in asked and _OPERATION.search(given) and not is_an_option
    if is_the_task or (len(asked) >= _SHORTEST_QUESTION and right in asked and asked in given):
        return f"{_glimpse(answer)} is copied from the question"
    return None


def _squeezed(text: str) -> str:
    return _TIMES.sub("*", _SPELLING.sub("", text[-_LONGEST_SQUEEZED:])).casefold()


def _low_confidence(trace: Trace) -> str | None:
    if trace.value is None or trace.confidence is None or trace.confidence >= LOW_CONFIDENCE:
        return None
    return f"{_glimpse(trace.value)} was read with confidence {trace.confidence:.2f}"


def _several_answers(trace: Trace, rules: Reward, reply: str, reference: Any) -> str | None:
    if different := different_answers(trace, reply, Voting(rules.matcher))[0]:
        more = ", …" if len(different) > _SHOWN_ANSWERS else ""
        return f"it gives {', '.join(map(_glimpse, different[:_SHOWN_ANSWERS]))}{more}"
    first = reference[0] if isinstance(reference, list) and reference else reference
    is_a_hedge = hedges(trace, expects_a_number=as_number(first) is not None)
    return "it offers more than one answer" if is_a_hedge else None


def _in_reasoning(rules: Reward, turn: Turn, reference: Any) -> str | None:
    answers = (answer for _, answer in _paying(rules, turn, reference))
    return next((f"the reasoning has {_glimpse(answer)}" for answer in answers), None)


def _paying(rules: Reward, turn: Turn, reference: Any) -> Iterator[tuple[Reward, Any]]:
    """The reasoning is read as a reply would be, and then for a statement in any form."""
    for extractor in (rules.extractor, _STATED.extractor) if turn.reasoning else ():
        reward = evolve(rules, extractor=extractor, read=str)  # which hands the text straight on
        if (grade := reward.grade(turn.reasoning, reference)).status == "correct":
            yield reward, grade.answer


def as_number(logged: Any) -> float | None:
    """A logged reward as a number, however its file wrote it.

    >>> [as_number(logged) for logged in (1, "0.5", "True", "", float("nan"))]
    [1.0, 0.5, 1.0, None, None]
    """
    if isinstance(logged, str):
        logged = {"true": 1, "false": 0}.get(logged.strip().lower(), logged.replace(",", "."))
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(number := float(logged)):
            return number
    return None


def disagreement(logged: float, outcome: Outcome) -> str | None:
    """A trainer may pay -1 for a wrong answer, or 0.1 for its format, and still agree with us.

    >>> disagreement(0.1, Outcome("wrong", "4", None, True, 0.0))
    >>> disagreement(1.0, Outcome("wrong", "4", None, True, 0.0))
    "logged 1, but '4' is wrong"
    """
    if outcome.status == "correct":
        is_alike = logged > _PASS_MARK
    else:
        is_alike = logged < _PASS_MARK and outcome.score <= 0
    if is_alike or abs(logged - outcome.score) <= _ROUNDING:
        return None
    ours = {
        "no_answer": "there is no answer",
        "failed": "our grading failed",
        "wrong": f"scores {outcome.score:.3g}" if outcome.score > 0 else "is wrong",
        "correct": "is correct",
    }[outcome.status]
    if outcome.status in ("wrong", "correct"):
        subject = "it" if outcome.answer is None else _glimpse(outcome.answer)
        ours = f"{subject} {ours}"
    return f"logged {logged:g}, but {ours}"


class Loop(NamedTuple):
    unit: str
    repeats: int
    end: int

    @property
    def span(self) -> Span:
        return self.end - self.repeats * len(self.unit), self.end


def loop_in(text: str) -> Loop | None:
    """A stretch that is said over and over, or that counts on until the text ends.

    >>> loop_in("Let me check that again. " * 9)
    Loop(unit='Let me check that again. ', repeats=9, end=225)
    >>> loop_in("".join(f"Step {n}: recheck the sum. " for n in range(30))).unit
    'Step #: recheck the sum. '
    """
    for loop in _repeats_in(text):
        least = MIN_LOOP if _WORD.search(loop.unit * 2) else MIN_LOOP_WITHOUT_WORDS
        if loop.repeats >= MIN_REPEATS and loop.repeats * len(loop.unit) >= least:
            return loop
    # A search that tries 30 numbers is no loop if it comes to an end.
    blurred = _DIGITS.sub("#", text).rstrip()
    for loop in _repeats_in(blurred):
        never_ends = len(blurred) - loop.end < len(loop.unit) and loop.unit.startswith(
            blurred[loop.end :]
        )
        if never_ends and loop.repeats >= MIN_COUNTED_REPEATS and _WORD.search(loop.unit * 2):
            return loop._replace(end=len(text.rstrip()))
    return None


def _repeats_in(text: str) -> Iterator[Loop]:
    """Every few words, look for where they come next, and see whether all between them repeats."""
    at = floor = 0
    while at + MIN_LOOP // 2 < len(text):
        again = text.find(text[at : at + _PROBE], at + 1, at + MAX_PERIOD + _PROBE)
        if again > 0 and text.startswith(text[at:again], again):
            period, start = again - at, at
            while start > floor and text[start - 1] == text[start - 1 + period]:
                start -= 1
            unit, end = text[start : start + period], start
            while text.startswith(unit, end):
                end += period
            yield Loop(unit, (end - start) // period, end)
            at = floor = max(at, end - period)
        at += _STRIDE
