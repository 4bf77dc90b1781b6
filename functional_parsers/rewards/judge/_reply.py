"""The part of a completion that a judge may see."""

from typing import Any

from ...turns._steps import last_turn
from .._columns import Row
from .._reward import Reward


def reply_of(rules: Reward, completion: Any, row: Row) -> str | None:
    """The reply as the rules would see it: without reasoning, and `None` if they refuse it."""
    turn = last_turn(rules._given(completion, row), **row)
    return turn.reply if turn and turn.finished else None
