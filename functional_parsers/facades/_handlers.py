"""Marking a rubric's methods, to be run after a rollout or at the very end."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

from ._reward_funcs import RewardFunc

F = TypeVar("F", bound=Callable[..., Any])


def _marker(mark: str, func: F | None, priority: int) -> Any:
    def apply(method: F) -> F:
        method.__dict__.update({mark: True, f"{mark}_priority": priority})
        return method

    return apply if func is None else apply(func)


@overload
def cleanup(func: F, priority: int = 0) -> F: ...
@overload
def cleanup(func: None = None, priority: int = 0) -> Callable[[F], F]: ...
def cleanup(func: F | None = None, priority: int = 0) -> Any:
    """Have a rubric's `cleanup` call this method. Higher priorities go first.

    >>> import asyncio
    >>> from functional_parsers import Rubric
    >>> class Tidy(Rubric):
    ...     @cleanup
    ...     def note(self, answer):
    ...         print("done with", answer)
    >>> asyncio.run(Tidy().cleanup({"answer": "42"}))
    done with 42
    """
    return _marker("cleanup", func, priority)


@overload
def teardown(func: F, priority: int = 0) -> F: ...
@overload
def teardown(func: None = None, priority: int = 0) -> Callable[[F], F]: ...
def teardown(func: F | None = None, priority: int = 0) -> Any:
    """Have a rubric's `teardown` call this method. Higher priorities go first.

    >>> import asyncio
    >>> from functional_parsers import Rubric
    >>> class Tidy(Rubric):
    ...     @teardown(priority=1)
    ...     async def close(self):
    ...         print("closed")
    >>> asyncio.run(Tidy().teardown())
    closed
    """
    return _marker("teardown", func, priority)


def by_priority(handlers: list[RewardFunc], mark: str) -> list[RewardFunc]:
    """Handlers in the order in which they run."""
    return sorted(
        handlers, key=lambda h: (-getattr(h, f"{mark}_priority", 0), getattr(h, "__name__", ""))
    )


def marked_methods(owner: object, mark: str) -> list[RewardFunc]:
    """The methods that `@cleanup` or `@teardown`, ours or `verifiers`', has marked."""
    members = {name: m for cls in type(owner).__mro__[::-1] for name, m in vars(cls).items()}
    marked = [n for n, m in members.items() if hasattr(getattr(m, "__func__", m), mark)]
    methods = [getattr(owner, name) for name in marked]
    return by_priority([method for method in methods if hasattr(method, "__self__")], mark)
