"""The limits on what one comparison may do in the caller's process."""

from .._matcher import Undecided

MAX_STEPS = 200_000
MAX_NESTING = 32
MAX_LENGTH = 50_000


class Budget:
    """The steps that are left. A step is about the work of reading a token or adding two numbers.

    >>> Budget().spend(MAX_STEPS + 1)
    Traceback (most recent call last):
    functional_parsers...Undecided: the maths check passed its budget of 200,000 steps
    """

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise Undecided(f"the maths check passed its budget of {MAX_STEPS:,} steps")
