"""A weighted sum of reward functions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..rewards._composed import deduplicate
from ..rewards._protocol import Grader
from ..rewards._waiting import is_awaitable, running_loop, settled, waited
from ._as_grader import RubricGrader
from ._parser import HasLogger, Parser
from ._reward_funcs import Needs, RewardFunc, name_of, names_of, needs_of, on_a_loop
from ._rollout import RolloutContext, State, note_the_opener
from ._score import Score

Term = tuple["Rubric", RewardFunc, float]  # who calls a function, the function, and its weight
_USE_ASCORE = (
    "score can't wait for an async reward function inside a running event loop. "
    "Use `await rubric.ascore(…)`."
)


class Rubric(RolloutContext, HasLogger):
    """Reward functions and their weights.

    A function may be sync or async. It gets the arguments that it names (`completion`, `answer`,
    `prompt`, `info`, `state`, `parser`…), or all of them with `**kwargs`. One that raises scores
    0.0, and is logged.

    >>> def correct(parser, completion, answer):
    ...     return parser.parse_answer(completion) == answer
    >>> Rubric([correct], parser=Parser(str.strip)).score(" 42 ", "42").reward
    1.0
    """

    def __init__(
        self,
        funcs: list[RewardFunc] | None = None,
        weights: list[float] | None = None,
        parser: Any = None,
    ) -> None:
        self.funcs = funcs or []
        self.weights = weights or [1.0] * len(self.funcs)
        if len(self.weights) != len(self.funcs):
            raise ValueError(
                f"A Rubric needs one weight for each function, but got {len(self.weights)} "
                f"weights for {len(self.funcs)} functions."
            )
        self.parser = parser or Parser()
        self._signatures: dict[int, tuple[RewardFunc, Needs]] = {}
        for func in self.funcs:
            self._needs(func)
        super().__init__(parser=self.parser)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_signatures": {}}

    def add_reward_func(self, func: RewardFunc, weight: float = 1.0) -> None:
        """Add a function that counts towards the reward."""
        self._needs(func)
        self.funcs.append(func)
        self.weights.append(weight)

    def add_metric(self, func: RewardFunc, weight: float = 0.0) -> None:
        """Add a function that is only reported."""
        Rubric.add_reward_func(self, func, weight)

    @property
    def has_group_rewards(self) -> bool:
        """Whether any function scores a whole group at once."""
        return bool(self._get_group_reward_funcs())

    @property
    def has_advantages(self) -> bool:
        """Whether the rubric computes advantages of its own kind. `verifiers` asks."""
        return False

    def score(self, completion: Any, answer: Any = "", **context: Any) -> Score:
        """Score one completion. `context` holds more arguments for the reward functions."""
        if running_loop() and any(self._needs(f).is_async for f in self._get_reward_funcs()):
            raise RuntimeError(_USE_ASCORE)
        return _run_now(self._score_alone(completion, answer, context, blocking=True))

    async def ascore(self, completion: Any, answer: Any = "", **context: Any) -> Score:
        """`score`, for use inside an event loop."""
        return await self._score_alone(completion, answer, context, blocking=False)

    async def score_rollout(self, state: State) -> None:
        """Write a rollout's `reward` and `metrics` into its state."""
        if not self.funcs or any(map(self._is_group_func, self.funcs)):
            raise AssertionError(
                "score_rollout needs at least one reward function, and none that scores a group. "
                "For group rewards use score_group."
            )
        scores = [await self._call_individual_reward_func(func, state) for func in self.funcs]
        state["reward"], state["metrics"] = self._weigh(scores)

    async def score_group(self, states: list[State]) -> None:
        """Write `reward`, `metrics` and `advantage` into the state of each rollout of a group."""
        import asyncio

        if not states:
            self.logger.warning("score_group was given no states.")
            return
        if any(isinstance(func, Grader) for func in self.funcs):
            note_the_opener(states)
        columns: list[Sequence[float]] = []
        for func in self.funcs:
            if self._is_group_func(func):
                columns.append(await self._call_group_reward_func(func, states))
            else:
                calls = (self._call_individual_reward_func(func, state) for state in states)
                columns.append(await asyncio.gather(*calls))
        results = [self._weigh([column[row] for column in columns]) for row in range(len(states))]
        mean = sum(reward for reward, _ in results) / len(states)
        for state, (reward, metrics) in zip(states, results, strict=True):
            state["reward"], state["advantage"], state["metrics"] = reward, reward - mean, metrics
            for step in state.get("trajectory", ()):
                for key in ("advantage", "reward"):
                    if step[key] is None:
                        step[key] = state[key]

    async def dummy_score_rollout(self, state: State) -> None:
        """Write a reward of 0.0 without calling anything."""
        state["reward"], state["metrics"] = 0.0, {}

    async def dummy_score_group(self, states: list[State]) -> None:
        """`dummy_score_rollout` for each state."""
        for state in states:
            await self.dummy_score_rollout(state)

    # The environments and subclasses of `verifiers` call the next seven by these names.
    def _get_reward_func_names(self) -> list[str]:
        return names_of(self.funcs)

    def _get_reward_funcs(self) -> list[RewardFunc]:
        return list(self.funcs)

    def _get_reward_weights(self) -> list[float]:
        return self.weights

    def _get_group_reward_funcs(self) -> list[RewardFunc]:
        return [func for func in self.funcs if self._is_group_func(func)]

    def _is_group_func(self, func: RewardFunc) -> bool:
        return self._needs(func).is_group

    async def _call_individual_reward_func(self, func: RewardFunc, state: State) -> float:
        arguments = self._needs(func).among(self.score_objects(state))
        try:
            result = on_a_loop(func)(**arguments)
            return float(await result if is_awaitable(result) else result)
        except Exception as error:
            self._report(func, error)
            return 0.0

    async def _call_group_reward_func(self, func: RewardFunc, states: list[State]) -> list[float]:
        arguments = self._needs(func).among(self.group_score_objects(states))
        try:
            return await settled(func(**arguments))  # type: ignore[no-any-return]
        except Exception as error:
            self._report(func, error)
            return [0.0] * len(states)

    def _needs(self, func: RewardFunc) -> Needs:
        # Keyed by identity, since users change `funcs` in place and not every callable hashes.
        known = self._signatures.get(id(func))
        if known is None or known[0] is not func:
            known = self._signatures[id(func)] = func, needs_of(func)
        return known[1]

    def _weigh(self, scores: Sequence[float]) -> tuple[float, dict[str, float]]:
        reward = sum([s * weight for s, weight in zip(scores, self.weights, strict=False)], 0.0)
        return reward, dict(zip(names_of(self.funcs), scores, strict=True))

    def _report(self, func: RewardFunc, error: Exception) -> str:
        message = f"{type(error).__name__}: {error}"
        self.logger.error("The reward function %s scores 0.0: it raised %r", name_of(func), error)
        return message

    def _check_no_groups(self) -> None:
        if group := self._get_group_reward_funcs():
            raise ValueError(
                f"{name_of(group[0])} scores a group, not one completion. Use score_group."
            )

    def _offered(self, completion: Any, answer: Any, context: dict[str, Any]) -> dict[str, Any]:
        given = {"completion": completion, "answer": answer, **context}
        state = {"prompt": "", **given.pop("state", {}), **given}
        return self.score_objects(state) | context

    def _as_grader(self) -> Grader:
        self._check_no_groups()
        return RubricGrader(self)

    def _terms(self) -> list[Term]:
        return [(self, *pair) for pair in zip(self.funcs, self.weights, strict=False)]

    def _named_terms(self) -> dict[str, Term]:
        terms = self._terms()
        return dict(zip(deduplicate(name_of(func) for _, func, _ in terms), terms, strict=True))

    async def _score_alone(
        self, completion: Any, answer: Any, context: dict[str, Any], blocking: bool
    ) -> Score:
        self._check_no_groups()
        offered = self._offered(completion, answer, context)
        scores, errors = [], {}
        for func, name in zip(self.funcs, names_of(self.funcs), strict=True):
            try:
                result = (func if blocking else on_a_loop(func))(**self._needs(func).among(offered))
                if is_awaitable(result):
                    result = _wait_for(result) if blocking else await result
                scores.append(float(result))
            except _NeedsLoop:
                raise RuntimeError(_USE_ASCORE) from None
            except Exception as error:
                errors[name] = self._report(func, error)
                scores.append(0.0)
        return Score(*self._weigh(scores), errors)


class _NeedsLoop(Exception):
    """A plain function gave an awaitable, in a thread whose loop `score` is blocking."""


def _wait_for(awaitable: Any) -> Any:
    if running_loop():
        getattr(awaitable, "close", bool)()
        raise _NeedsLoop
    return waited(awaitable)


def _run_now(coroutine: Any) -> Score:
    """The result of a coroutine that never suspends, without the cost of an event loop."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value  # type: ignore[no-any-return]
    coroutine.close()
    raise RuntimeError(_USE_ASCORE)
