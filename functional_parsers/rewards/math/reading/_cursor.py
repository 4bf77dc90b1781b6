"""A parser's place among the tokens."""

from collections.abc import Container

from ..._matcher import Undecided
from .._budget import MAX_NESTING
from .._tree import Unreadable

OPENERS = frozenset(["(", "[", "{", "\\{", "\\langle"])
CLOSERS = frozenset([")", "]", "}", "\\}", "\\rangle"])
_MAX_LOOKAHEAD = 200


class Cursor:
    """`next` is the token to read, and "" at the end. Nothing is ever read twice."""

    def __init__(self, tokens: list[str]) -> None:
        self._rest = ["", *reversed(tokens)]
        self.next = self._rest.pop()
        self.last = ""
        self.depth = 0

    def take(self) -> str:
        if not self._rest:
            raise Unreadable
        self.last, self.next = self.next, self._rest.pop()
        return self.last

    def accept(self, *wanted: str) -> str:
        return self.take() if self.next in wanted else ""

    def expect(self, wanted: str) -> None:
        if self.take() != wanted:
            raise Unreadable

    def peek(self, ahead: int) -> str:
        return self._rest[-ahead] if ahead <= len(self._rest) else ""

    def split_next(self, at: int = 1) -> None:
        r"""Part the next token, as `\frac12` and `2ab` need."""
        if len(self.next) > at:
            self._rest.append(self.next[at:])
            self.next = self.next[:at]

    def deeper(self) -> int:
        """Go down a level of the tree, and give the depth to come back to."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Undecided(f"the maths is more than {MAX_NESTING} levels deep")
        return self.depth - 1

    def end_of_group(self, start: int) -> int:
        """How far ahead the group that opens at `start` closes. A lone token is its own end."""
        depth = 0
        for ahead in range(start, min(len(self._rest), _MAX_LOOKAHEAD)):
            token = self._rest[-ahead] if ahead else self.next
            if not (depth := depth + (token in OPENERS) - (token in CLOSERS)):
                return ahead
        return start

    def first_in_group(self, wanted: Container[str], start: int = 0) -> str:
        """The first of some tokens from `start` on, before the group closes and in no other."""
        depth = 0
        for ahead in range(start, min(len(self._rest), _MAX_LOOKAHEAD)):
            token = self._rest[-ahead] if ahead else self.next
            if not depth and token in wanted:
                return token
            depth += (token in OPENERS) - (token in CLOSERS)
            if depth < 0:
                break
        return ""
