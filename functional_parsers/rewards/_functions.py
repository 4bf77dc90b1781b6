"""A user's reward function: how to tell one, how to call it, and how to read its result."""

import math
from collections.abc import Mapping
from functools import partial
from inspect import Parameter, signature
from numbers import Number
from typing import Any

from attrs import field, frozen
from toolz import curry, excepts, juxt, keyfilter
from toolz.functoolz import Compose

from ..core._checks import check_step, describe
from ..core._kinds import kind_of
from ..core._record import short_name
from ..matchers._exact import exact_match
from ..matchers._undecided import Undecided
from ._columns import Row
from ._grade import Grade
from ._protocol import AnyReward, Grader, Reads
from ._reward import Reward
from ._waiting import called, waited

# What reward functions call their arguments: in `verifiers`, in verl, and in TRL.
_COMPLETION = ("completion", "solution_str")
_REFERENCE = ("answer", "ground_truth")
_BATCHES = ("completions", "solution_strs")
_ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)

Arguments = tuple[tuple[Any, ...], dict[str, Any]]


@frozen
class Signature:
    """What a function still takes, and the arguments that it gets for a row."""

    named: Mapping[str, Parameter]
    takes_more: bool  # by keyword
    bound: tuple[str, ...] = ()  # the keywords that a partial has already been given

    @classmethod
    def of(cls, function: AnyReward) -> "Signature":
        parameters = _parameters(function)
        return cls(
            {p.name: p for p in parameters if p.kind not in _ANY_NUMBER},
            any(p.kind is p.VAR_KEYWORD for p in parameters),
            tuple(getattr(function, "keywords", None) or ()),
        )

    @property
    def required(self) -> list[str]:
        return [name for name, p in self.named.items() if p.default is p.empty]

    def names_any(self, names: tuple[str, ...]) -> bool:
        return not self.named.keys().isdisjoint(names)

    def accepted(self, offered: Row) -> dict[str, Any]:
        """Those of some keyword arguments that it takes."""
        return {name: offered[name] for name in offered if self.takes_more or name in self.named}

    def arguments(self, completion: Any, answer: Any, row: Row, caller: str) -> Arguments:
        """What to call it with. Raises `TypeError`, naming the `caller`, if the row lacks any."""
        named, replies = self.named, (*_COMPLETION, "completions")
        offered = {**row, **dict.fromkeys(replies, completion), **dict.fromkeys(_REFERENCE, answer)}
        # Under other names, the completion comes first and the reference next.
        if named and not self.names_any(replies):
            offered[next(iter(named))] = completion
        lacking = [name for name in self.required if name not in offered]
        if lacking and lacking[0] != "prompt" and not self.names_any(_REFERENCE):
            offered[lacking.pop(0)] = answer
        if lacking:
            raise TypeError(f"{caller} takes {lacking[0]!r}, but the row has only {sorted(row)}.")
        given = {name: offered[name] for name in named if name in offered}
        if self.takes_more:
            extras = {**row, "answer": answer} | ({} if named else {"completion": completion})
            given |= keyfilter(lambda name: name not in given and name not in self.bound, extras)
        places = [name for name in named if named[name].kind is Parameter.POSITIONAL_ONLY]
        return tuple(given.pop(name) for name in places if name in given), given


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


def score_in(result: Any) -> Any:
    """The part of a function's result that should be its score."""
    if isinstance(result, Grade):
        return result.score
    if isinstance(result, Mapping):  # as verl's functions give
        return result.get("score", result)
    return getattr(result, "reward", result)  # as a rubric's `score` gives


def grade_from(result: Any, name: str) -> Grade:
    """A function's result as a grade. `None` and NaN are failed grades.

    >>> grade_from({"score": 0.5}, "f").score, grade_from(None, "f").reason
    (0.5, 'f gave None, which is not a score')
    """
    if isinstance(result, Grade):
        return result
    score = score_in(result)
    if not (score is None or isinstance(score, Number) or hasattr(score, "__float__")):
        raise TypeError(
            f"{name} has a reward's signature, so it must give a number, but it gave "
            f"{describe(result)}. If it is an extractor, write Reward({name})."
        )
    if score is None or not math.isfinite(score := float(score)):
        return Grade(0.0, None, "failed", f"{name} gave {score}, which is not a score")
    grade = Grade(score, None, "correct" if score >= 1 else "wrong")
    if isinstance(result, Mapping):
        object.__setattr__(grade, "_details", dict(result))
    return grade


@frozen
class _FunctionGrader(Grader):
    """A reward function, called with the arguments that it names."""

    function: AnyReward
    signature: Signature = field(eq=False)
    name: str

    @property
    def __name__(self) -> str:
        return self.name

    @property
    def _reads(self) -> Reads:
        takes = self.signature
        if len(takes.named) == 1:
            return Reads.FORM
        is_by_place = not takes.names_any(_COMPLETION)
        return Reads.REFERENCE if is_by_place or takes.names_any(_REFERENCE) else Reads.ROW

    def _needs_no_reference(self, row: Row) -> bool:
        """It may grade by the completion's form, or by tests in another column."""
        others = [name for name in self.signature.named if name not in _COMPLETION]
        has_the_others = all(row.get(name) is not None for name in others)
        return has_the_others and self.signature.names_any(_COMPLETION)

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        try:
            return grade_from(waited(self._call(completion, answer, row)), self.name)
        except Undecided as undecided:
            return Grade(0.0, None, "failed", str(undecided))

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        try:
            return grade_from(await called(self._call, completion, answer, row), self.name)
        except Undecided as undecided:
            return Grade(0.0, None, "failed", str(undecided))

    def _call(self, completion: Any, answer: Any, row: Row) -> Any:
        args, keywords = self.signature.arguments(completion, answer, row, self.name)
        return self.function(*args, **keywords)


@frozen
class _UsersGrader(Grader):
    """A user's own object that has `grade`, and perhaps `agrade`."""

    theirs: Any

    @property
    def __name__(self) -> str:
        return name_of(self.theirs)

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        grade: Grade = self.theirs.grade(completion, answer, **row)
        return grade

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        if not hasattr(self.theirs, "agrade"):
            return await super().agrade(completion, answer, **row)
        grade: Grade = await self.theirs.agrade(completion, answer, **row)
        return grade


def as_reward(given: AnyReward, matcher: Any = exact_match) -> AnyReward:
    """A reward as it is, and an extractor as the reward for a match.

    >>> as_reward(str.strip), as_reward(lambda completion, answer: 1.0).__name__
    (Reward(str.strip), '<lambda>')
    """
    if is_reward(given):
        return given
    reward = Reward(given, matcher)
    object.__setattr__(reward, "_was_a_bare_function", kind_of(given) is None)
    return reward


def as_stored(given: AnyReward) -> AnyReward:
    """`as_reward`, but a bare function stays bare: stored as `Reward(f)`, it could give numbers."""
    reward = as_reward(given)
    return given if kind_of(given) is None else reward


def as_grader(given: AnyReward) -> Grader:
    """Whatever a user gives as a reward, as a `Grader`."""
    reward: Any = given if isinstance(given, Grader) else as_reward(given)
    if isinstance(reward, Grader):
        return reward
    if is_a_rubric(reward):
        return reward._as_grader()  # type: ignore[no-any-return]
    if _grades(reward):
        return _UsersGrader(reward)
    function = reward
    # A partial that only supplies columns would otherwise hide the status.
    if isinstance(reward, curry | partial) and _grades(reward.func) and not reward.args:
        function = partial(as_grader(reward.func).grade, **reward.keywords or {})
    return _FunctionGrader(function, Signature.of(reward), name_of(reward))


def as_given(grader: Grader) -> Any:
    """A user's own object in place of the `Grader` around it."""
    return getattr(grader, "theirs", grader)


def is_a_rubric(given: object) -> bool:
    """Whether this is a `Rubric`, which is no function, and makes a grader of itself."""
    return hasattr(given, "_as_grader") and not isinstance(given, type)


def _grades(given: object) -> bool:
    return callable(getattr(given, "grade", None))


def is_reward(given: AnyReward) -> bool:
    """Whether its signature is a reward's. An extractor needs one argument, and no reference."""
    if is_a_rubric(given):
        return True
    if not callable(given):
        raise TypeError(
            "A reward is a Reward, an extractor, a Rubric, or a function of a completion and an "
            f"answer, but got {describe(given)}."
        )
    check_step(given, "A reward")
    if _grades(given):
        return True
    takes, name = Signature.of(given), name_of(given)
    named, needs_several = list(takes.named), len(takes.required) > 1
    if takes.names_any(_BATCHES):
        raise TypeError(
            f"{name} takes a whole batch, as its host would call it. Give it to the host "
            "as it is, or rewrite it for one completion."
        )
    if takes.names_any(_COMPLETION):
        return takes.takes_more or needs_several or takes.names_any(_REFERENCE)
    if named[:2] == ["answer", "reference"]:
        raise TypeError(
            f"{name} is a matcher, and needs an extractor before it: Reward(final_answer, {name})."
        )
    if not _parameters(given):
        raise TypeError(f"{name} takes no argument, so it can't read a completion.")
    if not named:
        return takes.takes_more
    return needs_several or any(later in _REFERENCE for later in named[1:])


def name_of(reward: AnyReward) -> str:
    """The name that a host logs."""
    return getattr(reward, "__name__", None) or short_name(reward)
