"""Several rubrics as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._reward_funcs import RewardFunc
from ._rollout import State
from ._rubric import Rubric, Term
from ._score import Score


class RubricGroup(Rubric):
    """Adds up the rewards and the metrics of several rubrics.

    >>> def length(completion):
    ...     return len(completion)
    >>> RubricGroup([Rubric([length]), Rubric([length], [0.5])]).score("abcd")
    Score(reward=6.0, metrics={'length': 8.0})
    """

    def __init__(self, rubrics: list[Any], **kwargs: Any) -> None:
        if not rubrics:
            raise ValueError("A RubricGroup needs at least one rubric, but got none.")
        super().__init__(**kwargs)
        self.rubrics = rubrics

    def add_reward_func(self, func: RewardFunc, weight: float = 1.0) -> None:
        """Add a reward function to the first rubric."""
        self._first("reward function").add_reward_func(func, weight)

    def add_metric(self, func: RewardFunc, weight: float = 0.0) -> None:
        """Add a metric to the first rubric."""
        self._first("metric").add_metric(func, weight)

    def add_class_object(self, name: str, obj: Any) -> None:
        """Offer an argument to the first rubric's functions."""
        self._first("class object").add_class_object(name, obj)

    def add_score_object_provider(self, provider: Callable[[Any], Mapping[str, Any]]) -> None:
        super().add_score_object_provider(provider)
        for rubric in self.rubrics:
            rubric.add_score_object_provider(provider)

    def add_group_score_object_provider(self, provider: Callable[[Any], Mapping[str, Any]]) -> None:
        super().add_group_score_object_provider(provider)
        for rubric in self.rubrics:
            rubric.add_group_score_object_provider(provider)

    @property
    def has_group_rewards(self) -> bool:
        return any(rubric.has_group_rewards for rubric in self.rubrics)

    @property
    def has_advantages(self) -> bool:
        return any(rubric.has_advantages for rubric in self.rubrics)

    async def score_rollout(self, state: State) -> None:
        await self._add_up([state], lambda rubric: rubric.score_rollout(state))

    async def score_group(self, states: list[State]) -> None:
        # As in 0.3.1, the advantage is the last rubric's, and earlier metrics are kept.
        earlier = [dict(state.get("metrics") or {}) for state in states]
        await self._add_up(states, lambda rubric: rubric.score_group(states))
        names = {name: 0.0 for state in states for name in state["metrics"]}
        for state, metrics in zip(states, earlier, strict=True):
            state["metrics"] = metrics | names | state["metrics"]

    async def cleanup(self, state: State) -> None:
        await super().cleanup(state)
        for rubric in self.rubrics:
            await rubric.cleanup(state)

    async def teardown(self) -> None:
        await super().teardown()
        for rubric in self.rubrics:
            await rubric.teardown()

    def _get_reward_func_names(self) -> list[str]:
        return [name for rubric in self.rubrics for name in rubric._get_reward_func_names()]

    def _get_reward_funcs(self) -> list[RewardFunc]:
        return [func for rubric in self.rubrics for func in rubric._get_reward_funcs()]

    def _get_reward_weights(self) -> list[float]:
        return [weight for rubric in self.rubrics for weight in rubric._get_reward_weights()]

    def _terms(self) -> list[Term]:
        return [term for rubric in self.rubrics for term in rubric._terms()]

    def _first(self, added: str) -> Any:
        self.logger.warning("The %s goes to the group's first rubric only.", added)
        return self.rubrics[0]

    async def _add_up(self, states: list[State], score_with: Callable[[Any], Any]) -> None:
        """Let each rubric write into the states as it found them, then write the totals."""
        before = [(state.get("reward", 0.0), dict(state.get("metrics") or {})) for state in states]
        parts: list[list[Score]] = [[] for _ in states]
        for rubric in self.rubrics:
            await score_with(rubric)
            for state, (reward, metrics), scores in zip(states, before, parts, strict=True):
                scores.append(Score(state.get("reward", 0.0), state.get("metrics") or {}))
                state["reward"], state["metrics"] = reward, dict(metrics)
        for state, total in zip(states, map(_total, parts), strict=True):
            state["reward"], state["metrics"] = total.reward, dict(total.metrics)

    async def _score_alone(
        self, completion: Any, answer: Any, context: dict[str, Any], blocking: bool
    ) -> Score:
        scores = []
        for rubric in self.rubrics:
            if not isinstance(rubric, Rubric):
                raise TypeError(
                    f"score needs this package's rubrics, but the group holds a "
                    f"{type(rubric).__module__}.{type(rubric).__name__}. Use score_rollout."
                )
            scores.append(await rubric._score_alone(completion, answer, context, blocking))
        return _total(scores)


def _total(scores: Iterable[Score]) -> Score:
    reward = 0.0
    errors: dict[str, str] = {}
    metrics: dict[str, float] = {}
    for score in scores:
        reward += score.reward
        errors.update(score.errors)
        for name, value in score.metrics.items():
            metrics[name] = metrics.get(name, 0.0) + value
    return Score(reward, metrics, errors)
