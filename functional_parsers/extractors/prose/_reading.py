"""The four stages in a row, and the parent of the steps that run them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar

from attrs import Attribute, field

from ...core._checks import a_number
from ...core._found import Found, NoAnswer, Span
from ...core._regex import regex
from ...core._step import Extractor
from ...text._lexicon import phrase
from ...text._reply import Reply
from ...text._voice import CUT_OFF
from ...think._strip import strip_think
from ._kind import Kind, Mention
from ._rules import Ruling, ruling

T = TypeVar("T")

# Where the model's own answer has ended, though its text goes on.
_END_OF_TEXT = regex(
    r"</s>|<\|(?:im_end|endoftext|end_of_text|eot_id|eom_id|eot|end|return|END_RESPONSE)\|>"
    r"|<eos>|<end_of_turn>|<end_of_utterance>|<turn\|>|<｜end▁of▁sentence｜>"
)
_NEW_QUESTION = regex(rf"\n[ #*]{{0,8}}{phrase('new question')}")
_QUOTED = regex(r'"(?<![\w"]")(?=\S)[^"\n]{1,300}"|`[^`\n]{1,300}`|\n>[^\n]*')
_SPOKEN_OF = regex(r"([A-Za-z] )<(?=think>)")  # by a judge, in mid-sentence
_FEATURES_SHOWN = 3
_RIVALS_NAMED = 3


def answering_part(text: str, runs_on: bool = True) -> Span | None:
    """The text after its reasoning and, if it `runs_on`, before an end-of-text token.

    It is `None` if the reasoning never ends. A marker that is quoted is only text.

    >>> answering_part('<think>a</think>It says "</s>".</s> More')
    (16, 31)
    """
    if "<" not in text:
        return 0, len(text)
    text = _QUOTED.sub(lambda quoted: quoted[0].replace("<", " "), text)
    said = strip_think.read(text if runs_on else _SPOKEN_OF.sub(r"\1 ", text))
    if isinstance(said, NoAnswer) or not said.span:
        return None
    start, end = said.span
    for token in _END_OF_TEXT.finditer(text, start, end):
        if runs_on or token.end() == end:
            return start, token.start()
    return start, end


def reading(kind: Kind[Any], text: str) -> tuple[Ruling, int]:
    """What the part of a text that answers comes to, and where that part begins."""
    if not (part := answering_part(text, kind.runs_on)):
        return Ruling(Mention(CUT_OFF, 0, 0)), 0
    start, end = part
    # A model that runs on into a new question has answered before it.
    run_on = kind.runs_on and _NEW_QUESTION.search(text, start, end)
    found = ruling(kind, Reply(text[start : run_on.start() if run_on else end].rstrip()))
    if run_on and found.mention.value in (CUT_OFF, NoAnswer(kind.missing)):
        # It was only repeating the question that it was asked.
        start, again = run_on.end(), _NEW_QUESTION.search(text, run_on.end(), end)
        found = ruling(kind, Reply(text[start : again.start() if again else end].rstrip()))
    return found, start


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
        (mention, rule, confidence, _), offset = reading(self._kind, text)
        found = self._found(text, mention, offset, rule, confidence)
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
        (mention, rule, confidence, weighed), offset = reading(self._kind, text)
        found = [] if weighed else [self._found(text, mention, offset, rule, confidence)]
        for share, (_, mention, features) in sorted(weighed, key=lambda one: one[1].mention.start):
            weight = {name: self._kind.weights.get(name, 0) for name in features[1:]}
            weightiest = sorted(weight, key=lambda name: (-abs(weight[name]), name))
            rule = "; ".join(
                f"{n} {weight[n]:+.1f}" for n in weightiest[:_FEATURES_SHOWN] if weight[n]
            )
            found.append(self._found(text, mention, offset, rule, share))
        return (one for one in found if isinstance(one, Found))

    def _found(
        self, text: str, mention: Mention, offset: int, rule: str, confidence: float
    ) -> Found[T] | NoAnswer:
        value, start, end = mention.value, mention.start + offset, mention.end + offset
        if not isinstance(value, NoAnswer):
            value = self._given(value, text, end)
        if isinstance(value, NoAnswer):
            return value
        return Found(value, (start, end), rule, round(confidence, 6))
