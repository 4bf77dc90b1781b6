"""Whatever a user gives as a reward, as something that has `grade`."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from inspect import Parameter, signature
from numbers import Number
from typing import Any, Protocol, cast

from attrs import frozen
from toolz import curry, excepts, juxt
from toolz.functoolz import Compose

from ..core._checks import check_step, describe
from ..core._record import short_name
from ._matcher import Undecided
from ._reward import Grade, Reward
from ._waiting import called, in_thread, waited

AnyReward = Callable[..., Any]
Row = Mapping[str, Any]

# What reward functions call these two: in `verifiers`, and in verl.
_COMPLETION = ("completion", "solution_str")
_REFERENCE = ("answer", "ground_truth")
_BATCHES = ("completions", "solution_strs")
_ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class Grader(Protocol):
    """A `Reward`, a `Route`, a `Judged`, or a reward function in a `FunctionGrader`."""

    @property
    def __name__(self) -> str: ...
    def __call__(self, completion: Any, answer: Any, **row: Any) -> float: ...
    def grade(self, completion: Any, answer: Any, **row: Any) -> Grade: ...


def as_reward(given: AnyReward) -> AnyReward:
    """A reward as it is, and an extractor as the reward for an exact match.

    >>> as_reward(str.strip), as_reward(lambda completion, answer: 1.0).__name__
    (Reward(str.strip), '<lambda>')
    """
    return given if is_reward(given) else Reward(given)


def as_grader(given: AnyReward) -> Grader:
    """`as_reward`, with `grade` added to a plain function."""
    reward: Any = as_reward(given)
    if _grades(reward):
        return reward  # type: ignore[no-any-return]
    function = reward
    # A partial that only supplies columns would otherwise hide the status.
    if isinstance(reward, curry | partial) and _grades(reward.func) and not reward.args:
        function = partial(cast(Grader, reward.func).grade, **reward.keywords or {})
    return FunctionGrader(function, _parameters(reward), name_of(reward))


def _grades(given: object) -> bool:
    return callable(getattr(given, "grade", None))


def is_reward(given: AnyReward) -> bool:
    """Whether its signature is a reward's. An extractor needs one argument, and no reference."""
    if not callable(given):
        raise TypeError(
            "A reward is a Reward, an extractor, or a function of a completion and an answer, "
            f"but got {describe(given)}."
        )
    check_step(given, "A reward")
    if _grades(given):
        return True
    parameters = _parameters(given)
    named = [p.name for p in parameters if p.kind not in _ANY_NUMBER]
    required = [p for p in parameters if p.name in named and p.default is p.empty]
    takes_more = any(p.kind is p.VAR_KEYWORD for p in parameters)
    if any(name in _BATCHES for name in named):
        raise TypeError(
            f"{name_of(given)} takes a whole batch, as its host would call it. Give it to the host "
            "as it is, or rewrite it for one completion."
        )
    if any(name in _COMPLETION for name in named):
        return takes_more or len(required) > 1 or any(name in _REFERENCE for name in named)
    if named[:2] == ["answer", "reference"]:
        raise TypeError(
            f"{name_of(given)} is a matcher, and needs an extractor before it: "
            f"Reward(final_answer, {name_of(given)})."
        )
    if not parameters:
        raise TypeError(f"{name_of(given)} takes no argument, so it can't read a completion.")
    if not named:
        return takes_more
    return len(required) > 1 or any(name in _REFERENCE for name in named[1:])


def _parameters(function: Any) -> tuple[Parameter, ...]:
    """What a callable still takes. toolz's objects take what their first function takes."""
    if isinstance(function, Compose):
        return _parameters(function.first)
    if isinstance(function, juxt) and function.funcs:
        return _parameters(function.funcs[0])
    if isinstance(function, excepts):
        return _parameters(function.func)
    if isinstance(function, curry | partial):
        left = _parameters(function.func)
        bound = [p for p in left if p.kind < p.VAR_POSITIONAL][: len(function.args)]
        return tuple(p for p in left if p not in bound and p.name not in (function.keywords or ()))
    try:
        return tuple(signature(function).parameters.values())
    except (TypeError, ValueError):  # Built-in types such as int have no signature.
        return (Parameter("value", Parameter.POSITIONAL_ONLY),)


def with_info(row: Row) -> Row:
    """The row with the columns that a `Rubric` passes inside `info`."""
    if not isinstance(info := row.get("info"), Mapping):
        return row
    return {**row, **{name: info[name] for name in info if row.get(name) is None}}


def name_of(reward: AnyReward) -> str:
    """The name that a host logs."""
    return getattr(reward, "__name__", None) or short_name(reward)


@frozen
class FunctionGrader:
    """A reward function, called with the arguments that it names. `None` is a failed grade."""

    function: AnyReward
    parameters: tuple[Parameter, ...]
    name: str

    @property
    def __name__(self) -> str:
        return self.name

    @property
    def needs_one_argument(self) -> bool:
        """Whether a text alone is enough to call it, so that it could be an extractor too."""
        return sum(p.kind not in _ANY_NUMBER and p.default is p.empty for p in self.parameters) <= 1

    @property
    def reads_only_the_completion(self) -> bool:
        """Whether it names no other argument, as a reward for the format doesn't."""
        return sum(p.kind not in _ANY_NUMBER for p in self.parameters) == 1

    def __call__(self, /, completion: Any, answer: Any, **row: Any) -> float:
        return self.grade(completion, answer, **row).score

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        try:
            return self._graded(waited(self._call(completion, answer, row)))
        except Undecided as undecided:
            return Grade(0.0, None, "failed", str(undecided))

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        try:
            return self._graded(await called(self._call, completion, answer, row))
        except Undecided as undecided:
            return Grade(0.0, None, "failed", str(undecided))

    def _call(self, completion: Any, answer: Any, row: Row) -> Any:
        named = {p.name: p for p in self.parameters if p.kind not in _ANY_NUMBER}
        offered = {**row, **dict.fromkeys(_COMPLETION, completion)}
        offered |= dict.fromkeys(_REFERENCE, answer)
        # Under other names, the completion comes first and the reference next.
        if named and named.keys().isdisjoint(_COMPLETION):
            offered[next(iter(named))] = completion
        lacking = [
            name for name, p in named.items() if name not in offered and p.default is p.empty
        ]
        if named.keys().isdisjoint(_REFERENCE) and lacking and lacking[0] != "prompt":
            offered[lacking.pop(0)] = answer
        if lacking:
            raise TypeError(
                f"{self.__name__} takes {lacking[0]!r}, but the row has only {sorted(row)}."
            )
        given = {name: offered[name] for name in named if name in offered}
        if any(p.kind is p.VAR_KEYWORD for p in self.parameters):
            bound = getattr(self.function, "keywords", None) or ()
            extras = {**row, "answer": answer} | ({} if named else {"completion": completion})
            given = {name: extras[name] for name in extras if name not in bound} | given
        places = [name for name in named if named[name].kind is Parameter.POSITIONAL_ONLY]
        return self.function(*[given.pop(name) for name in places if name in given], **given)

    def _graded(self, result: Any) -> Grade:
        if isinstance(result, Grade):
            return result
        score = result.get("score", result) if isinstance(result, Mapping) else result
        if not (score is None or isinstance(score, Number) or hasattr(score, "__float__")):
            raise TypeError(
                f"{self.__name__} has a reward's signature, so it must give a number, but it gave "
                f"{describe(result)}. If it is an extractor, write Reward({self.__name__})."
            )
        if score is None or not math.isfinite(score := float(score)):
            raise Undecided(f"{self.__name__} gave {score}, which is not a score")
        return Grade(score, None, "correct" if score >= 1 else "wrong")


async def graded_async(grader: Grader, completion: Any, answer: Any, row: Row) -> Grade:
    """Any grader's grade, without stalling the event loop for a maths check or a judge."""
    if agrade := getattr(grader, "agrade", None):
        return await agrade(completion, answer, **row)  # type: ignore[no-any-return]
    return await in_thread(partial(grader.grade, completion, answer, **row))
