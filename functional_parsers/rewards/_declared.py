"""What an extractor's steps declare of the model's reasoning. It is read when a reward is built."""

from typing import Literal

from toolz import unique

from ..core._combinators import Ensure
from ..core._kinds import AnyStep, all_steps, is_a_chain, kind_of, labels_of, parts_of
from ..core._record import short_name
from ..extractors._after import After
from ..extractors._pattern import Pattern
from ..turns._cut_off import unless_cut_off
from ..turns._dialects import THINK, dialect_named_in
from ..turns._select import select_last_assistant
from ..turns._split import SplitThink
from ..turns._steps import LastTurn
from ..turns._strip import StripThink
from ..turns._text import all_replies, join_text_parts

RAW = ("completion", "message", "text", "texts")  # What a step gives so may still hold reasoning.
_OURS = (select_last_assistant, join_text_parts, unless_cut_off, all_replies)
Stage = Literal["turn", "plain", "answer"]  # "plain" is what a plain function made of the reply.


class Unreachable(ValueError):
    """A step of a reward needs markers of reasoning that would never reach it."""


def declared_reading(extractor: AnyStep) -> LastTurn:
    """How to read the turn. What one branch says of the model's reasoning holds for them all.

    >>> from functional_parsers import boxed, pipe
    >>> declared_reading(pipe(StripThink(prefilled=True), boxed))
    LastTurn(prefilled=True)
    """
    steps = [
        one for one in all_steps(extractor) if isinstance(one, StripThink | SplitThink | LastTurn)
    ]
    named = (one.dialect if isinstance(one, LastTurn) else (one.dialect,) for one in steps)
    return LastTurn(
        prefilled=any(one.prefilled for one in steps),
        dialect=tuple(unique(name for names in named for name in names)),
        # This one shows more of the text, so it counts only before the branches part.
        leading=any(one.leading for one in steps if _leads_to_all(one, extractor)),
    )


def _leads_to_all(step: AnyStep, extractor: AnyStep) -> bool:
    parts = parts_of(extractor)
    if is_a_chain(extractor) or len(parts) == 1:
        return any(_leads_to_all(step, part) for part in parts)
    return step is extractor


def mends_the_text(extractor: AnyStep) -> bool:
    """Whether a user's step gives text that is then read again, and so may close the reasoning."""
    own = (one for one in all_steps(extractor) if not isinstance(one, LastTurn))
    return any(labels_of(one)[1] in RAW and one not in _OURS for one in own)


def check_reachable(extractor: AnyStep) -> None:
    """Raise if a step needs markers of reasoning that would never reach it."""
    _stage_after(extractor, "turn")


def _stage_after(step: AnyStep, stage: Stage) -> Stage:
    parts = parts_of(step)
    if is_a_chain(step):
        for part in parts:
            stage = _stage_after(part, stage)
        return stage
    if parts:
        stages = [_stage_after(part, stage) for part in parts]
        if isinstance(step, Ensure):
            return stage
        return "plain" if "plain" in stages else stages[0]
    if stage == "plain" and getattr(kind_of(step), "_needs_markers", False):
        raise _unreachable(step, "a plain function stands before it, and that gets only the reply")
    if stage == "turn" and _is_a_pattern_for_reasoning(step):
        raise _unreachable(step, "it gets only the reply")
    takes, gives = labels_of(step)
    if stage != "turn":
        return "answer" if gives == "answer" and takes != "value" else stage
    if takes in (None, "value"):
        return "plain"
    return "answer" if gives == "answer" else "turn"


def _is_a_pattern_for_reasoning(step: AnyStep) -> bool:
    if not isinstance(step, Pattern | After):
        return False
    # It may well name `<think>` only to find the reply after it.
    return dialect_named_in(repr(step).replace("\\", "")) not in (None, THINK)


def _unreachable(step: AnyStep, why: str) -> Unreachable:
    return Unreachable(
        f"{short_name(step)} needs the markers of the reasoning, but in a Reward {why}. To hand it "
        "the text yourself, pass read=, as in read=pipe(reply_text, your_function, strip_think)."
    )
