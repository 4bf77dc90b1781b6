"""Stage two: what a kind of answer supplies, which is its mentions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from ...text._reply import Reply
from ...text._voice import HEDGE, are_linked, is_denied_after, is_denied_before, is_negated
from ._statements import PHRASE_AFTER, Statement, statements

T = TypeVar("T")


@cache
def weights(name: str) -> Mapping[str, float]:
    """A table whose lines are a feature, a tab and its weight. Lines that begin `#` are notes.

    >>> weights("stated")["in a question"] < 0
    True
    """
    from importlib.resources import files

    table = files(__package__).joinpath("weights").joinpath(f"{name}.tsv").read_text("utf-8")
    lines = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {feature: float(weight) for feature, weight in lines}


class Mention(NamedTuple):
    """A value and its span. `traits` are named features for the ranking.

    The value is a `NoAnswer` for what stands where an answer would and is none, such as a hedge.
    """

    value: Any
    start: int
    end: int
    traits: tuple[str, ...] = ()


class Kind(Generic[T]):
    """How one kind of value is written. A kind must supply `missing` and `mentions`."""

    missing: str  # the reason when the reply has no such value
    runs_on = True  # A new "Question:" ends the reply. Not so for a judge, who may repeat one.
    judges = False  # It speaks of another text, whose refusals are not its own.
    is_common = False  # Such values turn up in passing, even in a refusal.
    sure = float("inf")  # a score past which the earlier sentences of a long reply aren't weighed

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """The weight of each feature, and of each of the kind's own traits."""
        return weights("stated")

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        """Every value between two positions, in order. `stated` is true inside a statement."""
        raise NotImplementedError

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        """The mentions that are not denied, with those that are offered together as one."""
        offered = []
        for group in linked(reply, self.mentions(reply, start, end, stated)):
            first, last = group[0], group[-1]
            is_denied = not stated and is_denied_after(reply, last.end, end)
            if not is_denied and not is_denied_before(reply, first.start, start):
                offered.append(self.together(reply, group) if group[1:] else first)
        return offered

    def together(self, reply: Reply, group: list[Mention]) -> Mention:
        """What "A or B" and "A, B and C" come to."""
        is_one = all(mention.value == group[0].value for mention in group)
        return group[0] if is_one else Mention(HEDGE, group[0].start, group[-1].end)

    def statements(self, reply: Reply) -> list[Statement]:
        """Where the reply states an answer. A kind with marks of its own adds them here."""
        return statements(reply)

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        """The value that a statement gives, or `None` if it is about something else."""
        offered = self.offers(reply, statement.start, statement.end, stated=True)
        return offered[-(statement.rule == PHRASE_AFTER)] if offered else None

    def is_denied(self, reply: Reply, mention: Mention) -> bool:
        """Whether the words that lead up to a mention deny it."""
        return is_negated(reply, mention.start)

    def differ(self, reply: Reply, one: Mention, other: Mention) -> bool:
        """Whether two mentions are different answers."""
        return bool(one.value != other.value)


def linked(reply: Reply, mentions: list[Mention]) -> list[list[Mention]]:
    """Mentions in groups, each joined only by commas, "and" or "or".

    >>> mentions = [Mention(label, at, at + 1) for label, at in [("A", 0), ("B", 6), ("C", 22)]]
    >>> [len(group) for group in linked(Reply("A and B are wrong, so C."), mentions)]
    [2, 1]
    """
    groups: list[list[Mention]] = []
    for mention in mentions:
        if groups and are_linked(reply, groups[-1][-1].end, mention.start):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups
