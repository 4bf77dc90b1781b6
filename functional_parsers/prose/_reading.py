"""The part of a text that answers, and the parent of the steps that read it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from attrs import Attribute, field

from ..core._checks import a_number
from ..core._found import Found, NoAnswer, Span
from ..core._regex import regex
from ..core._step import Extractor, not_text
from ..text._lexicon import phrase
from ..text._noise import span_in, trimmed, visible
from ..text._reply import Reply
from ..text._voice import CUT_OFF, without_struck
from ..turns._open_ends import closing_calls_at
from ..turns._steps import last_turn
from ..turns._strip import strip_think
from ..turns._turn import Turn
from ._kind import Kind, Mention
from ._rules import Ruling, ruling

T = TypeVar("T")

_NEW_QUESTION = regex(rf"\n[ #*]{{0,8}}{phrase('new question')}")
_SPOKEN_OF = regex(r"([A-Za-z] )<(?=think>)")  # by a judge, in mid-sentence
_FEATURES_SHOWN = 3
_RIVALS_NAMED = 3


class Part(NamedTuple):
    """What is `said` in a `reply`, `at` a position among its visible characters."""

    reply: str
    said: str
    at: int
    origin: int = 0  # of the reply, in the text

    def placed(self, start: int, end: int) -> Span:
        """Where a span of what was said stands in the text."""
        start, end = span_in(self.reply, (start + self.at, end + self.at))
        return self.origin + start, self.origin + end


def answering_part(text: str | Turn, runs_on: bool = True) -> Part | None:
    """What the reply says, or `None` if the reasoning never ends.

    A judge's text may repeat another's turn, so only a text that `runs_on` ends where a turn does.

    >>> answering_part('<think>a</think>It says "</s>".</s> More').said
    'It says "</s>".'
    """
    if isinstance(text, str) and not runs_on:
        found = strip_think.read(_SPOKEN_OF.sub(r"\1 ", text) if "<think>" in text else text)
        if isinstance(found, NoAnswer):
            return None
        reply, origin = found.value, found.span[0] if found.span else 0
    else:
        turn = last_turn(text)
        if turn is None or not (turn.finished or turn.reply):
            return None
        reply, origin = turn.reply, turn._reading.reply_at or 0
        if "</" in reply or "<|" in reply:  # What a tool is asked is no answer.
            reply = reply[: closing_calls_at(reply)]
    seen = without_struck(visible(reply))
    start, end = trimmed(seen)
    return Part(reply, seen[start:end], start, origin)


def text_or_turn(step: Any, value: Any) -> str | Turn:
    """The input of a step that reads the reply of either."""
    if not isinstance(value, (str, Turn)):
        raise not_text(step, value)
    return value


def reading(kind: Kind[Any], text: str | Turn) -> tuple[Ruling, Part]:
    """What the part of a text that answers comes to, and that part."""
    if not (part := answering_part(text, kind.runs_on)):
        return Ruling(Mention(CUT_OFF, 0, 0)), Part("", "", 0)
    # A model that runs on into a new question has answered before it.
    run_on = _NEW_QUESTION.search(part.said) if kind.runs_on else None
    found = ruling(kind, Reply(part.said[: run_on and run_on.start()].rstrip()))
    if run_on and found.mention.value in (CUT_OFF, NoAnswer(kind.missing)):
        # It was only repeating the question that it was asked.
        again = _NEW_QUESTION.search(part.said, run_on.end())
        said = part.said[run_on.end() : again and again.start()].rstrip()
        return ruling(kind, Reply(said)), part._replace(said=said, at=part.at + run_on.end())
    return found, part


def confidence_option() -> Any:
    """The field `min_confidence`."""

    def check(record: object, option: Attribute[Any], value: Any) -> None:
        a_number(record, option, value)
        if not 0 <= value <= 1:
            name = type(record).__name__
            raise ValueError(f"{name}'s min_confidence must be from 0 to 1, but got {value!r}.")

    return field(default=0, validator=check)


class ProseStep(Extractor[T]):
    """A step that reads prose. It has a `_kind`, and may have the field `min_confidence`."""

    __slots__ = ()
    _kind: Kind[Any]

    _input = text_or_turn

    def _given(self, value: Any, text: str, end: int) -> T | NoAnswer:
        """What the step gives for a mention's value, which ends at `end`."""
        return value  # type: ignore[no-any-return]

    def read(self, text: str | Turn) -> Found[T] | NoAnswer:
        """The reply's answer."""
        (mention, rule, confidence, _), part = reading(self._kind, text)
        found = self._found(part, mention, rule, confidence)
        if isinstance(found, NoAnswer) or (found.confidence or 0) >= getattr(
            self, "min_confidence", 0
        ):
            return found
        shares = {str(one.value): one.confidence or 0 for one in self.find(text)}
        rivals = sorted(shares, key=lambda value: -shares[value])[:_RIVALS_NAMED]
        named = ", ".join(f"{value[:20]} ({shares[value]:.2f})" for value in rivals)
        reason = f"no answer is as sure as min_confidence asks; the likeliest are {named}"
        return NoAnswer(reason, feedback="it is not clear which answer is the final one")

    def find(self, text: str | Turn) -> Iterator[Found[T]]:
        """Every answer that was weighed, with its confidence and its weightiest features."""
        (mention, rule, confidence, weighed), part = reading(self._kind, text)
        found = [] if weighed else [self._found(part, mention, rule, confidence)]
        for share, (_, mention, features) in sorted(weighed, key=lambda one: one[1].mention.start):
            weight = {name: self._kind.weights.get(name, 0) for name in features[1:]}
            weightiest = sorted(weight, key=lambda name: (-abs(weight[name]), name))
            rule = "; ".join(
                f"{n} {weight[n]:+.1f}" for n in weightiest[:_FEATURES_SHOWN] if weight[n]
            )
            found.append(self._found(part, mention, rule, share))
        return (one for one in found if isinstance(one, Found))

    def _found(
        self, part: Part, mention: Mention, rule: str, confidence: float
    ) -> Found[T] | NoAnswer:
        value, start, end, _ = mention
        if not isinstance(value, NoAnswer):
            value = self._given(value, part.said, end)
        if isinstance(value, NoAnswer):
            return value
        return Found(value, part.placed(start, end), rule, round(confidence, 6))
