"""Putting before each branch of an extractor what takes a completion to that branch's input.

A value on its way through a pipeline is at a *stage*, which is what the last step gave. Each step
declares the stage that it takes. Where the two differ, the steps between them are put in.
"""

from collections.abc import Sequence
from typing import Any

from attrs import frozen
from toolz import unique

from ..core._combinators import each, or_else
from ..core._parts import AnyStep, all_steps, described, with_parts
from ..core._pipeline import Pipeline, pipe
from ..messages._select import select_last_assistant
from ..messages._text import join_text_parts
from ..think._split import SplitThink
from ..think._strip import StripThink, strip_think

# The stages that may still hold reasoning, in order. From "reply" on, none does.
_RAW = ("completion", "message", "text")
_ANYTHING = (None, "value")  # What a plain function takes, or a step such as `Key`.


def reading(extractor: AnyStep, read: AnyStep | None = None) -> Pipeline[Any, Any]:
    """The pipeline from a completion to the answer, in which no branch sees reasoning unasked.

    >>> from functional_parsers import boxed, first_of, tool_calls
    >>> reading(first_of(tool_calls, boxed))
    pipe(first_of(ToolCalls(), pipe(select_last_assistant, join_text_parts, StripThink(), Boxed())))
    """
    if read is not None:
        return pipe(read, extractor)
    # A branch that names a dialect tells us how the model marks its reasoning in every branch.
    named = (s.dialect for s in all_steps(extractor) if isinstance(s, StripThink | SplitThink))
    strips = unique([strip_think, *(StripThink(dialect=dialect) for dialect in named)])
    return pipe(_Reader(tuple(strips)).finished(extractor, "completion"))


def _strips(steps: Sequence[AnyStep], later: bool) -> bool:
    """Whether these steps, or `later` ones, deal with the reasoning before any extractor reads."""
    for step in reversed(steps):
        own = described(step)
        if own._flow == "in turn":
            later = _strips(own._parts, later)
        elif own._parts:
            later = all(_strips([part], later) for part in own._parts)
        elif own._takes not in _ANYTHING and own._gives not in (*_RAW, "texts"):
            later = own._takes == "text" or isinstance(step, SplitThink)
    return later


def _wanted(step: AnyStep, later: bool) -> str:
    """The earliest stage that any branch of the step takes."""
    own = described(step)
    if own._parts and own._flow == "in turn":
        return _wanted(own._parts[0], _strips(own._parts[1:], later))
    # A plain function before the user's own `StripThink` prepares the text for it.
    takes = "text" if later and own._takes in _ANYTHING else own._takes or "reply"
    wanted = [_wanted(part, later) for part in own._parts] or [takes]
    return next((stage for stage in _RAW if stage in wanted), "reply")


@frozen
class _Reader:
    strips: tuple[AnyStep, ...]

    def between(self, stage: str, wanted: str) -> list[AnyStep]:
        """The steps that lead from one stage to another."""
        if stage == "texts":
            return [] if wanted in _RAW else [each(or_else(_joined(*self.strips), ""))]
        leads_on = ((select_last_assistant,), (join_text_parts,), self.strips)
        first, last = (_RAW.index(one) if one in _RAW else len(_RAW) for one in (stage, wanted))
        return [step for steps in leads_on[first:last] for step in steps]

    def finished(self, step: AnyStep, stage: str) -> AnyStep:
        """The step, such that its result holds no reasoning that it didn't ask for."""
        step, stage = self.placed(step, stage, later=False)
        return _joined(step, *self.between(stage, "reply"))

    def placed(self, step: AnyStep, stage: str, later: bool) -> tuple[AnyStep, str]:
        """The step behind what it lacks, and the stage that it gives."""
        own = described(step)
        if stage in ("reply", "answer"):
            return step, stage
        if own._flow == "in turn":
            return self.in_turn(step, stage, later)
        if own._flow == "each item":
            return self.each_item(step, stage, later)
        wanted = _wanted(step, later)
        if lacking := self.between(stage, wanted):
            step, stage = self.placed(step, wanted, later)
            return _joined(*lacking, step), stage
        return self.side_by_side(step, stage, later) if own._parts else (step, own._gives or stage)

    def in_turn(self, step: AnyStep, stage: str, later: bool) -> tuple[AnyStep, str]:
        parts, steps = described(step)._parts, []
        for number, part in enumerate(parts, 1):
            part, stage = self.placed(part, stage, _strips(parts[number:], later))
            steps.append(part)
        # What we put in may give None, at which only our own `pipe` stops.
        return step if with_parts(step, steps) is step else pipe(*steps), stage

    def side_by_side(self, step: AnyStep, stage: str, later: bool) -> tuple[AnyStep, str]:
        own = described(step)
        parts, stages = zip(*(self.placed(part, stage, later) for part in own._parts), strict=True)
        if own._flow == "one of" and len(set(stages)) == 1:
            return with_parts(step, parts), stages[0]
        return with_parts(step, (self.finished(part, stage) for part in own._parts)), "answer"

    def each_item(self, step: AnyStep, stage: str, later: bool) -> tuple[AnyStep, str]:
        # The items of a completion are messages, and each of those is a completion too.
        item = "text" if stage in ("texts", "text") else "completion"
        part, reached = self.placed(described(step)._parts[0], item, later)
        if reached == "text":
            return with_parts(step, [part]), "texts"
        return with_parts(step, [_joined(part, *self.between(reached, "reply"))]), "answer"


def _joined(*steps: AnyStep) -> AnyStep:
    return pipe(*steps) if steps[1:] else steps[0]
