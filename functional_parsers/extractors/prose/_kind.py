"""Stage two: what a kind of answer supplies, which is its mentions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from ...core._found import NoAnswer
from ...core._regex import regex
from ._lexicon import phrase, word
from ._segments import Reply
from ._statements import PHRASE_AFTER, Statement, statements
from ._weights import weights

T = TypeVar("T")

HEDGE = NoAnswer("the reply offers more than one answer")

_CLOSERS, _OPENERS = r"""[ )\]"']{0,8}""", r"""[ (\["']{0,8}"""
_PERHAPS = rf"(?: {{0,3}}{phrase('perhaps')}\b){{0,3}}{_OPENERS}"
_LINK = regex(rf"{_CLOSERS}(?:[,/]|,? {{0,3}}(?:{word('or', 'and')}|nor\b))?{_PERHAPS}")
_OR = regex(rf"[^.;!?。]{{0,60}}?{word('or')}{_PERHAPS}")
_DENIED_BEFORE = regex(rf"{phrase('denied before')}{_OPENERS}\Z")
DENIED_AFTER = regex(_CLOSERS + phrase("denied after"))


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
            denied = _DENIED_BEFORE.search(reply.lower, max(start, first.start - 40), first.start)
            if not denied and (stated or not DENIED_AFTER.match(reply.lower, last.end, end)):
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


def are_linked(reply: Reply, end: int, start: int) -> bool:
    """Whether what lies between two mentions only joins them, or ends in an "or"."""
    return bool(_LINK.fullmatch(reply.lower, end, start) or _OR.fullmatch(reply.lower, end, start))
