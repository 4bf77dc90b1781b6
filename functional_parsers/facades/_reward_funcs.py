"""Calling a user's reward function with the arguments that it names."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, get_origin

from ..core._checks import describe
from ..core._record import Record
from ..rewards._composed import deduplicate
from ..rewards._protocol import Grader
from ..rewards._waiting import in_thread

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


def names_of(funcs: Sequence[RewardFunc]) -> list[str]:
    """Each function's key. As in `verifiers`, those that the user named alike share one."""
    names = list(map(name_of, funcs))
    if len(set(names)) == len(names):
        return names
    pairs = zip(funcs, names, deduplicate(names), strict=True)
    return [own if isinstance(func, Record) else name for func, name, own in pairs]


def on_a_loop(func: RewardFunc) -> RewardFunc:
    """The function, or a form of it that doesn't stall the event loop for maths or a judge."""
    if not isinstance(func, Grader):
        return func

    async def score(**arguments: Any) -> Any:
        # An inherited `agrade` would pass over a subclass's own `grade`.
        if "agrade" in vars(type(func)):
            return (await func.agrade(**arguments)).score
        return await in_thread(partial(func, **arguments))

    return score
