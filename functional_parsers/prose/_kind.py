"""What a kind of answer supplies, which is its mentions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from ..core._found import NoAnswer, Span
from ..core._regex import regex
from ..text._forms import MAX_FORM, Doubt, form, lead_doubt, rest_doubt
from ..text._reply import MAX_SENTENCE, Reply
from ..text._voice import HEDGE, are_linked, is_denied_after, is_negated, voice
from ._statements import PHRASE_AFTER, Statement, statements

T = TypeVar("T")

_NEXT_MEMBER = regex(r'"?,\s{0,40}"[\w ]{1,60}" ?:')  # of a JSON object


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
    is_common = False  # Such values turn up in passing, even in a refusal, and words alter them.
    table = "label"  # the name of its weights
    sure = float("inf")  # a score past which the earlier sentences of a long reply aren't weighed

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """The weight of each feature, and of each of the kind's own traits."""
        return weights(self.table)

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        """Every value between two positions, in order. `stated` is true inside a statement."""
        raise NotImplementedError

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        """The mentions that are not denied, with those that are offered together as one."""
        offered = []
        for group in linked(reply, self.mentions(reply, start, end, stated)):
            first, last = group[0], group[-1]
            is_rejected = not stated and self.is_rejected(reply, last, end)
            if not is_rejected and not self.is_denied(reply, first):
                one = self.together(reply, group) if group[1:] else first
                offered.append(one._replace(traits=(*voice(reply, one.start), *one.traits)))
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
        _, start, end, rule, _ = statement
        offered = self.offers(reply, start, min(end, start + MAX_SENTENCE), stated=True)
        if not offered:
            return None
        return offered[-1] if rule == PHRASE_AFTER else offered[0]

    def doubt(self, reply: Reply, statement: Statement, mention: Mention) -> Doubt:
        """What the other words of a statement leave in doubt about its value."""
        lower, doubt = reply.lower, Doubt.NONE
        if statement.rule != PHRASE_AFTER and statement.start < mention.start:
            lead = form(lower, max(statement.start, mention.start - MAX_FORM), mention.start)
            doubt = lead_doubt(lead, statement.is_field(reply), self.is_common)
        end = min(statement.end, mention.end + MAX_FORM)
        if next_member := _NEXT_MEMBER.match(lower, mention.end, end):
            end = next_member.start()
        if not lower[mention.end : end].strip(" .\n") or isinstance(mention.value, NoAnswer):
            return doubt
        if doubt and self.is_common:  # The ranking will tell which of its values is the one.
            return doubt
        rest = form(lower, mention.end, end, self.rivals(reply, mention, end))
        return max(doubt, rest_doubt(rest, self.is_common, self.is_common or self.judges))

    def rivals(self, reply: Reply, mention: Mention, end: int) -> list[Span]:
        """Where other answers stand, between a stated one and the `end` of its statement."""
        later = self.offers(reply, mention.end, end, stated=True)
        return [
            (one.start, one.end)
            for one in later
            if self.differ(reply, mention, one) and not self.is_rejected(reply, one, end)
        ]

    def is_denied(self, reply: Reply, mention: Mention) -> bool:
        """Whether the words that lead up to a mention deny it."""
        return is_negated(reply, mention.start)

    def is_rejected(self, reply: Reply, mention: Mention, end: int) -> bool:
        """Whether the words after a mention, and before `end`, rule it out."""
        return is_denied_after(reply, mention.end, end)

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
