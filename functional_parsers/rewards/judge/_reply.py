"""The part of a completion that a judge may see."""

from contextlib import suppress
from typing import Any

from ...core._kinds import AnyStep, all_steps, labels_of
from ...core._pipeline import pipe
from ...turns._turn import Turn
from .._columns import Row
from .._declared import declared_reading
from .._on_turn import on_turn
from .._reward import Reward


def reply_of(rules: Reward, completion: Any, row: Row) -> str | None:
    """The reply of the turn that the rules read, and `None` if they refuse that turn."""
    turn = rules._given(completion, row)
    if rules.read and turn is completion:
        turn = _turn_of_read(rules.read, rules.extractor, completion, row)
    if not isinstance(turn, Turn) or turn._reading.is_reasoning:
        return None
    if not (turn.finished or rules.keep_unfinished):
        return None
    replies: list[str] = [turn.reply]
    for step in all_steps(rules.extractor):
        takes, gives = labels_of(step)
        if gives == "reply" or takes == gives == "completion":
            kept = on_turn(step, keep_unfinished=True)(turn)
            if kept is None:
                return None
            if gives == "reply":
                replies.append(kept)
    # Each gives what follows its own markers, so the shortest follows them all.
    return min(replies, key=len)


def _turn_of_read(read: AnyStep, extractor: AnyStep, completion: Any, row: Row) -> Turn | None:
    """The turn in what `read` gives, or the completion's own if that is no text."""
    whole = None
    with suppress(TypeError):  # `read` may take a shape of the user's own.
        whole = declared_reading(pipe(read, extractor))(completion, **row)
    given = read(completion)
    if not isinstance(given, str | Turn | None):
        return whole
    # Not with the prompt, since `read` may have taken off the reasoning that it opened.
    turn = declared_reading(extractor)(given)
    if turn and whole and whole._reading.is_reasoning and not turn._reading.closed:
        return None
    return turn
