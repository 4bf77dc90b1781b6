"""The part of `Rubric` that deals with a `verifiers` rollout: its state, and cleaning up."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from ..rewards._waiting import settled
from ..turns._known import INFERRED, inferred_opener
from ._handlers import by_priority, marked_methods
from ._reward_funcs import RewardFunc, needs_of

State = MutableMapping[str, Any]
_INPUT_FIELDS = ("prompt", "answer", "info", "example_id")


def note_the_opener(states: list[State]) -> None:
    """If one prompt's rollouts show that its template opens the reasoning, each state says so."""
    completions = [state.get("completion") for state in states]
    if opener := inferred_opener(completions, states[0].get("prompt")):
        for state in states:
            state[INFERRED] = opener


class RolloutContext:
    """Builds the arguments that reward functions and cleanup handlers may ask for."""

    def __init__(self, **class_objects: Any) -> None:
        self.class_objects = class_objects
        self.score_object_providers: list[Callable[[Any], Mapping[str, Any]]] = []
        self.group_score_object_providers: list[Callable[[Any], Mapping[str, Any]]] = []
        self._cleanup_handlers = marked_methods(self, "cleanup")
        self._teardown_handlers = marked_methods(self, "teardown")

    def add_class_object(self, name: str, obj: Any) -> None:
        """Offer `obj` to every reward function, as the argument `name`."""
        self.class_objects[name] = obj

    def add_score_object_provider(self, provider: Callable[[Any], Mapping[str, Any]]) -> None:
        """Offer more arguments, computed from each rollout's state."""
        self.score_object_providers.append(provider)

    def add_group_score_object_provider(self, provider: Callable[[Any], Mapping[str, Any]]) -> None:
        """Offer more arguments to group rewards, computed from the list of states."""
        self.group_score_object_providers.append(provider)

    def add_cleanup_handler(self, handler: RewardFunc) -> None:
        """Have `cleanup` call a function too."""
        self._cleanup_handlers = by_priority([*self._cleanup_handlers, handler], "cleanup")

    def task_for_state(self, state: State, resources: object) -> Any:
        """The rollout's task, if it has one."""
        if "task" in state:
            return state["task"]
        to_task = getattr(getattr(resources, "taskset", None), "to_task", None)
        return to_task(state["input"]) if callable(to_task) and "input" in state else None

    def task_score_fields(self, state: State, task: object) -> dict[str, Any]:
        """The dataset row's other columns, and the task's."""
        row = state.get("input")
        columns = row.items() if row is not None and isinstance(row, Mapping) else ()
        found = {name: value for name, value in columns if name not in _INPUT_FIELDS}
        if task is not None and isinstance(task, Mapping):
            found.update(task)
        return found

    def score_objects(self, state: State) -> dict[str, Any]:
        """Every argument on offer to a reward function."""
        task = self.task_for_state(state, self.class_objects.get("resources"))
        offered = {
            **self.task_score_fields(state, task),
            "prompt": state["prompt"],
            "completion": state["completion"],
            "answer": state.get("answer", ""),
            "state": state,
            "info": state.get("info", {}),
            **self.class_objects,
            "task": task,
        }
        if INFERRED in state:
            offered[INFERRED] = state[INFERRED]
        for provider in self.score_object_providers:
            offered.update(provider(state))
        return offered

    def group_score_objects(self, states: list[State]) -> dict[str, Any]:
        """Every argument on offer to a group reward."""
        each = [self.score_objects(state) for state in states]
        offered = {
            "prompts": [state["prompt"] for state in states],
            "completions": [state["completion"] for state in states],
            "answers": [state.get("answer", "") for state in states],
            "states": states,
            "tasks": [objects.get("task") for objects in each],
            "infos": [objects.get("info", {}) for objects in each],
            **self.class_objects,
        }
        for provider in self.group_score_object_providers:
            offered.update(provider(states))
        return offered

    def cleanup_objects(self, handler: RewardFunc, state: State) -> dict[str, Any]:
        """The arguments on offer to a cleanup handler. A failed rollout may lack any of them."""
        offered = {
            "state": state,
            **self.class_objects,
            "prompt": state.get("prompt"),
            "completion": state.get("completion"),
            "answer": state.get("answer", ""),
            "info": state.get("info", {}),
        }
        names = needs_of(handler).names
        # Tasks and providers run users' code on that state, so they wait to be asked for.
        if names is None or "task" in names:
            offered["task"] = self.task_for_state(state, offered.get("resources"))
        if names is None or not offered.keys() >= set(names):
            offered = self.task_score_fields(state, offered.get("task")) | offered
            for provider in self.score_object_providers:
                offered.update(provider(state))
        return offered

    async def cleanup(self, state: State) -> None:
        """Run the cleanup handlers, after one rollout."""
        for handler in self._cleanup_handlers:
            await settled(handler(**needs_of(handler).among(self.cleanup_objects(handler, state))))

    async def teardown(self) -> None:
        """Run the teardown handlers, when the environment closes."""
        for handler in self._teardown_handlers:
            await settled(handler())
