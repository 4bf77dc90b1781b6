"""What a prose step must know of its own kind of value, and the ways of having no answer."""

from __future__ import annotations

from typing import Generic, TypeVar

from ...core._step import Reading, no_answer
from ._reply import Reply
from ._sentences import Sentence
from ._statements import Statement

T = TypeVar("T")
Found = Reading[T] | None  # None: nothing of this kind is here, so look elsewhere.

HEDGE = no_answer("the reply offers more than one answer")
REFUSAL = no_answer("the reply declines to answer")
CUT_OFF = no_answer("the reply was cut off before it gave an answer")
RETRACTED = no_answer("the reply takes its answer back and gives no other")


class Kind(Generic[T]):
    """What one prose step knows: how a value of its kind is written."""

    missing: str
    reach = 8  # how many sentences from the end an answer may be

    def may_be_in(self, reply: Reply) -> bool:
        """A quick test that spares reading a reply with no such value in it."""
        return True

    def stated(self, reply: Reply, statement: Statement) -> Found[T]:
        """The value that a statement gives."""
        raise NotImplementedError

    def marked(self, reply: Reply, start: int, end: int) -> list[Statement]:
        """Statements that only this kind has."""
        return []

    def alone(self, reply: Reply, start: int, end: int) -> Found[T]:
        """The value, if the stretch holds nothing else."""
        raise NotImplementedError

    def within(self, reply: Reply, start: int, end: int) -> Found[T]:
        """The value that a sentence asserts."""
        return None

    def rivals(self, reply: Reply, found: Reading[T], start: int, end: int) -> bool:
        """Whether the words after an "or" give a different value."""
        other = self.within(reply, start, end) or self.alone(reply, start, end)
        return other is not None and other[0] != found[0]

    def opening(self, reply: Reply, said: list[Sentence]) -> Found[T]:
        """The value with which the reply begins, if that is plainly its answer."""
        return self.alone(reply, said[0].start, said[0].end)

    def considered(self, reply: Reply, said: list[Sentence]) -> list[Sentence]:
        """The sentences that could hold the answer."""
        return said

    def leads(self, reply: Reply, first: Reading[T], said: list[Sentence]) -> bool:
        """Whether the value in the first of these sentences is the answer, and not a step."""
        return False

    def survives_a_cut(self, reply: Reply, first: Reading[T], said: list[Sentence]) -> bool:
        """Whether the first value is the answer, and only its explanation was cut off."""
        return False

    def goes_on(self, reply: Reply, concluded: Reading[T], later: list[Sentence]) -> bool:
        """Whether a "so…" was only a step, and the sentences after it reach the answer."""
        return False

    def refused(self, reply: Reply, start: int, end: int) -> Reading[T]:
        """What the reply comes to from words such as "cannot be determined" onwards."""
        return REFUSAL


def ruled(found: Reading[T], rule: str) -> Reading[T]:
    return found if found[0] is None else (found[0], found[1], found[2], rule)
