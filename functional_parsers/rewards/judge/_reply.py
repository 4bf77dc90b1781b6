"""The part of a completion that a judge may see."""

from typing import Any

from ...core._kinds import all_steps, labels_of
from ...core._pipeline import pipe
from ...turns._turn import Turn
from .._columns import Row
from .._declared import declared_reading
from .._on_turn import on_turn
from .._reward import Reward


def reply_of(rules: Reward, completion: Any, row: Row) -> str | None:
    """The reply of the turn that the rules read, and `None` if they refuse that turn."""
    turn = _turn_of(rules, completion, row)
    if not isinstance(turn, Turn) or turn._reading.is_reasoning:
        return None
    if not (turn.finished or rules.keep_unfinished):
        return None
    strippers = [step for step in all_steps(rules.extractor) if labels_of(step)[1] == "reply"]
    replies = [turn.reply, *(on_turn(step, keep_unfinished=True)(turn) for step in strippers)]
    # Each gives what follows its own markers, so the shortest follows them all.
    return None if None in replies else min(replies, key=len)


def _turn_of(rules: Reward, completion: Any, row: Row) -> Any:
    given = rules._given(completion, row)
    if not rules.read or given is not completion:
        return given
    text = rules.read(completion)
    if isinstance(text, str | Turn | None):
        # Not with the prompt, since `read` may have taken off the reasoning that it opened.
        return declared_reading(rules.extractor)(text)
    try:
        return declared_reading(pipe(rules.read, rules.extractor))(completion, **row)
    except TypeError:  # `read` takes a shape of the user's own.
        return None
