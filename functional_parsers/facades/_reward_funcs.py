"""Calling a user's reward function with the arguments that it names."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_origin

from ..core._checks import describe
from ..rewards._protocol import Grader

RewardFunc = Callable[..., Any]
_GROUP_ARGUMENTS = frozenset({"states", "prompts", "completions", "answers", "tasks", "infos"})


class Needs(NamedTuple):
    """What a function's signature says of how to call it."""

    names: tuple[str, ...] | None  # None if it takes **kwargs
    is_group: bool
    is_async: bool

    def among(self, offered: Mapping[str, Any]) -> Mapping[str, Any]:
        if self.names is None:
            return offered
        return {name: offered[name] for name in self.names if name in offered}


def needs_of(func: RewardFunc) -> Needs:
    """Read a signature, which is slow enough that callers keep the result."""
    import inspect

    if not callable(func):
        raise TypeError(f"A reward function must be callable, but got {describe(func)}.")
    signature = inspect.signature(func)
    takes_all = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    returns = signature.return_annotation
    return Needs(
        names=None if takes_all else tuple(signature.parameters),
        is_group=list in (returns, get_origin(returns))
        or not _GROUP_ARGUMENTS.isdisjoint(signature.parameters),
        is_async=any(map(inspect.iscoroutinefunction, (func, type(func).__call__))),
    )


def name_of(func: RewardFunc) -> str:
    """The key of a function's metric."""
    name = getattr(func, "__name__", None)
    if name is None and hasattr(func, "func"):  # a partial, whose repr holds an address
        return name_of(func.func)
    return type(func).__name__ if name is None else str(name)


def on_a_loop(func: RewardFunc) -> RewardFunc:
    """The function, or a form of it that doesn't stall the event loop while a judge replies."""
    # An inherited `agrade` would pass over a subclass's own `grade`.
    if not isinstance(func, Grader) or "agrade" not in vars(type(func)):
        return func

    async def score(**arguments: Any) -> Any:
        return (await func.agrade(**arguments)).score  # type: ignore[attr-defined]

    return score
