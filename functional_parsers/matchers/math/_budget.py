"""What the matchers may spend on one grade, however many pairs they compare for it."""

from collections.abc import Callable, Hashable
from contextvars import Context, ContextVar
from functools import lru_cache
from typing import Any, TypeVar

from .._undecided import Undecided

T = TypeVar("T")
MAX_STEPS = 200_000
_REMEMBERED = 64  # The samples of one question come together.

_OPEN: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Budget:
    """The steps that are left. A step is about the work of reading a token or adding two numbers.

    Within `with Budget():` every matcher draws on that one. An outer one that is open is kept.

    >>> with Budget():
    ...     budget().spend(MAX_STEPS)
    ...     with Budget():
    ...         budget().spend()
    Traceback (most recent call last):
    functional_parsers...Undecided: the maths check passed its budget of 200,000 steps
    """

    __slots__ = ("_known", "_token", "left")

    def __init__(self) -> None:
        self.left = MAX_STEPS
        self._known: dict[Hashable, Any] = {}

    def __enter__(self) -> None:
        self._token = _OPEN.set(_OPEN.get() or self)

    def __exit__(self, *raised: object) -> None:
        _OPEN.reset(self._token)

    def apart(self) -> Context:
        """A context in which matchers draw on this budget, whichever one is open outside it."""
        context = Context()
        context.run(_OPEN.set, self)
        return context

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise Undecided(f"the maths check passed its budget of {MAX_STEPS:,} steps")

    def once(self, read: Callable[..., T], *args: Hashable) -> T:
        """`read(*args)`, which is worked out only once however many pairs need it."""
        if (key := (read, args)) not in self._known:
            self._known[key] = read(*args)
        found: T = self._known[key]
        return found

    def shared(self, read: Callable[..., T], *args: Hashable) -> T:
        """`once`, for what other grades need too. Each of them pays the same steps for it."""
        if (key := (read, args)) not in self._known:
            self._known[key], steps = _worked_out(read, args)
            self.spend(steps)
        found: T = self._known[key]
        return found


@lru_cache(_REMEMBERED)
def _worked_out(read: Callable[..., Any], args: tuple[Hashable, ...]) -> tuple[Any, int]:
    own = Budget()
    try:
        return own.apart().run(read, *args), MAX_STEPS - own.left
    except Undecided:
        budget().spend(MAX_STEPS - own.left)  # A reading that fails is paid for too.
        raise


def budget() -> Budget:
    """That of the grade in progress, or a new one for a comparison that stands alone."""
    return _OPEN.get() or Budget()
