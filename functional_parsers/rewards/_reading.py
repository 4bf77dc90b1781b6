"""Putting before each branch of an extractor what takes a completion to that branch's input.

A value on its way through a pipeline is at a *stage*, which is what the last step gave. Each step
declares the stage that it takes. Where the two differ, the steps between them are put in.
"""

import re
from collections.abc import Iterator, Sequence
from inspect import isfunction
from typing import Any

from attrs import frozen
from toolz import unique

from ..core._combinators import each, or_else
from ..core._found import NoAnswer
from ..core._parts import AnyStep, all_steps, described, with_parts
from ..core._pipeline import Pipeline, pipe
from ..core._record import loadable
from ..core._step import step as as_step
from ..extractors._after import After
from ..extractors._pattern import Pattern
from ..extractors._tag import Tag
from ..turns._dialects import DIALECTS
from ..turns._every import MARKED, NOT_THE_REPLY, StripEveryDialect, strip_every_dialect
from ..turns._select import select_last_assistant
from ..turns._split import SplitThink
from ..turns._strip import StripThink
from ..turns._text import SplitOff, join_text_parts

# The stages that may still hold reasoning, in order. From "reply" on, none does.
_RAW = ("completion", "message", "text")
_ANYTHING = (None, "value")  # What a plain function takes, or a step such as `Key`.


def reading(extractor: AnyStep, read: AnyStep | None = None) -> Pipeline[Any, Any]:
    """The pipeline from a completion to the answer, in which no branch sees reasoning unasked.

    >>> from functional_parsers import boxed, first_of, tool_calls
    >>> reading(first_of(tool_calls, boxed))
    pipe(first_of(ToolCalls(), pipe(select_last_assistant, join_text_parts, StripEveryDialect(), Boxed())))
    """  # noqa: E501
    if read is not None:
        return pipe(read, extractor)
    steps = list(all_steps(extractor))
    # A branch that names a dialect tells us how the model marks its reasoning in every branch.
    named = unique(step.dialect for step in steps if isinstance(step, StripThink | SplitThink))
    strips = [StripThink(dialect=dialect) for dialect in named if dialect not in MARKED]
    asked = tuple(unique(name for step in steps for name in _asked_for(step)))
    return pipe(_Reader((strip_every_dialect, *strips), asked).finished(extractor, "completion"))


def _asked_for(step: AnyStep) -> tuple[str, ...]:
    """The dialects whose markers a step is written to read, as `Tag("thinking")` is."""
    if isinstance(step, Tag):
        return tuple(name for name, its in NOT_THE_REPLY.items() if f"<{step.name}>" in its.opener)
    written = " ".join(_texts_of(step)).replace("\\", "")
    # A pattern may well name `</think>` only to find the reply after it.
    others = {n: its.opener + its.closer for n, its in NOT_THE_REPLY.items() if n != "think"}
    return tuple(name for name in others if any(marker in written for marker in others[name]))


def _texts_of(step: AnyStep) -> Iterator[str]:
    """What a step looks for: its pattern, its parser's tags, or the strings in its own code."""
    if isinstance(step, Pattern | After):
        yield repr(step)
    fields = getattr(getattr(step, "__self__", None), "_fields", ())
    yield from (f"<{name}>" for field in fields if field[1:] for name in field[1])
    if isfunction(step) and not hasattr(step, "_description"):
        used = (*step.__code__.co_consts, *map(step.__globals__.get, step.__code__.co_names))
        texts = (getattr(one, "pattern", one) for one in used if isinstance(one, str | re.Pattern))
        yield from (text for text in texts if isinstance(text, str) and text != step.__doc__)


def _needs_think_tags(step: AnyStep) -> bool:
    """Whether this is a method of a `ThinkParser`, which finds nothing without `</think>`."""
    return bool(getattr(getattr(step, "__self__", None), "_needs_think_tags", False))


@loadable
@as_step(takes="text", gives="reply")
def empty_reasoning(text: str) -> str | NoAnswer:
    """The reply, behind an empty block if it had reasoning."""
    reply = strip_every_dialect.read(text)
    if isinstance(reply, NoAnswer):
        return reply
    return "<think></think>" * ("</think>" in text or isinstance(text, SplitOff)) + reply.value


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
    if _asked_for(step) or _needs_think_tags(step):
        takes = "text"
    wanted = [_wanted(part, later) for part in own._parts] or [takes]
    return next((stage for stage in _RAW if stage in wanted), "reply")


@frozen
class _Reader:
    strips: tuple[Any, ...]
    asked: tuple[str, ...]  # the dialects that some step reads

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
        return (
            self.side_by_side(step, stage, later) if own._parts else self.alone(step, stage, later)
        )

    def alone(self, step: AnyStep, stage: str, later: bool) -> tuple[AnyStep, str]:
        """A step that deals with some dialect itself is still kept from the others."""
        if (asked := _asked_for(step)) and not later:
            return pipe(StripEveryDialect(but=asked), step), "reply"
        if _needs_think_tags(step):
            return pipe(empty_reasoning, step), "answer"
        if self.strips[1:] and (minding := getattr(step, "_minding", None)):
            step = minding(DIALECTS.get(self.strips[1].dialect, self.strips[1].dialect))
        if isinstance(step, StripThink):
            own = tuple(name for name in MARKED if step.dialect in (name, MARKED[name]))
            if not (step.dialect == "auto" and step.keep_unfinished):
                step = pipe(step, StripEveryDialect(own + self.asked, step.leading))
            return step, "reply"
        return step, described(step)._gives or stage

    def in_turn(self, step: AnyStep, stage: str, later: bool) -> tuple[AnyStep, str]:
        parts, steps = described(step)._parts, list[AnyStep]()
        for number, part in enumerate(parts, 1):
            part, stage = self.placed(part, stage, _strips(parts[number:], later))
            # A reward's own pipeline has this step already, and may be given to another reward.
            if not (isinstance(part, StripEveryDialect) and pipe(*steps).steps[-1:] == (part,)):
                steps.append(part)
        # What we put in may give None, at which only our own `pipe` stops.
        is_as_given = len(steps) == len(parts) and with_parts(step, steps) is step
        return step if is_as_given else pipe(*steps), stage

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
