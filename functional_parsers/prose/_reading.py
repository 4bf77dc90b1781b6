"""The four stages in a row, and the parent of the steps that run them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from attrs import Attribute, field

from ..core._checks import a_number
from ..core._found import Found, NoAnswer, Span
from ..core._regex import regex
from ..core._step import Extractor
from ..text._lexicon import phrase
from ..text._noise import END_TOKEN, span_in, trimmed, visible
from ..text._reply import Reply
from ..text._voice import CUT_OFF, without_struck
from ..turns._strip import Stripped, strip_think
from ._kind import Kind, Mention
from ._rules import Ruling, ruling

T = TypeVar("T")

_END_OF_TEXT = regex(END_TOKEN)
_NEW_QUESTION = regex(rf"\n[ #*]{{0,8}}{phrase('new question')}")
_QUOTED = regex(r'"(?<![\w"]")(?=\S)[^"\n]{1,300}"|`[^`\n]{1,300}`|\n>[^\n]*')
_SPOKEN_OF = regex(r"([A-Za-z] )<(?=think>)")  # by a judge, in mid-sentence
_FEATURES_SHOWN = 3
_RIVALS_NAMED = 3


class Part(NamedTuple):
    """The `said` part of a `text`. It begins `at` a position among the visible characters."""

    text: str
    said: str
    at: int

    def placed(self, start: int, end: int) -> Span:
        """Where a span of what was said stands in the text."""
        return span_in(self.text, (start + self.at, end + self.at))


def answering_part(text: str, runs_on: bool = True) -> Part | None:
    """The text after its reasoning and, if it `runs_on`, before an end-of-text token.

    It is `None` if the reasoning never ends. A marker that is quoted is only text.

    >>> answering_part('<think>a</think>It says "</s>".</s> More').said
    'It says "</s>".'
    """
    seen = without_struck(visible(text))
    if "<" not in seen and "EOS]" not in seen:
        return Part(text, seen, 0)
    bare = _QUOTED.sub(lambda quoted: quoted[0].replace("<", " ").replace("[", " "), seen)
    start, end = 0, len(seen)
    if not isinstance(text, Stripped):
        said = strip_think.read(bare if runs_on else _SPOKEN_OF.sub(r"\1 ", bare))
        if isinstance(said, NoAnswer) or not said.span:
            return None
        start, end = said.span
    start, end = trimmed(seen, start, end)
    if runs_on and (token := _END_OF_TEXT.search(bare, start, end)):
        end = token.start()
    return Part(text, seen[start:end], start)


def reading(kind: Kind[Any], text: str) -> tuple[Ruling, Part]:
    """What the part of a text that answers comes to, and that part."""
    if not (part := answering_part(text, kind.runs_on)):
        return Ruling(Mention(CUT_OFF, 0, 0)), Part(text, "", 0)
    # A model that runs on into a new question has answered before it.
    run_on = _NEW_QUESTION.search(part.said) if kind.runs_on else None
    found = ruling(kind, Reply(part.said[: run_on and run_on.start()].rstrip()))
    if run_on and found.mention.value in (CUT_OFF, NoAnswer(kind.missing)):
        # It was only repeating the question that it was asked.
        again = _NEW_QUESTION.search(part.said, run_on.end())
        said = part.said[run_on.end() : again and again.start()].rstrip()
        return ruling(kind, Reply(said)), Part(text, said, part.at + run_on.end())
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

    def _given(self, value: Any, text: str, end: int) -> T | NoAnswer:
        """What the step gives for a mention's value, which ends at `end`."""
        return value  # type: ignore[no-any-return]

    def read(self, text: str) -> Found[T] | NoAnswer:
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
        return NoAnswer(f"no answer is as sure as min_confidence asks; the likeliest are {named}")

    def find(self, text: str) -> Iterator[Found[T]]:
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
