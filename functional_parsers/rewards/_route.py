"""One reward for a dataset that mixes tasks."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import attrs
from attrs.converters import optional
from toolz import groupby, valmap

from ..core._checks import describe, non_empty
from ..core._frozen import FrozenDict
from ..core._record import Record, builder, record
from ._columns import Row, with_info
from ._composed import Change, Composed
from ._functions import as_given, as_grader, as_stored
from ._grade import Grade
from ._judged import asks_a_judge
from ._protocol import AnyReward, Grader
from ._reward import Reward

_NAMES_SHOWN = 20


def _rewards(rewards: Mapping[Any, AnyReward]) -> Mapping[Any, AnyReward]:
    if not isinstance(rewards, Mapping) or not rewards:
        raise (ValueError if isinstance(rewards, Mapping) else TypeError)(
            "Route's rewards must be a dict with a reward for each value of the field, such as "
            f"{{'maths': Reward(boxed, math_match)}}, but got {describe(rewards)}."
        )
    return FrozenDict(valmap(as_stored, rewards))


@builder
@record
class Route(Record, Composed):
    """The reward that the row's `field` names. An unknown value is an error, without a `default`.

    >>> from functional_parsers import Reward, boxed, choice, math_match
    >>> reward = Route("data_source", {"maths": Reward(boxed, math_match), "quiz": choice})
    >>> reward(r"\\boxed{1/2}", "0.5", data_source="maths"), reward("(B)", "B", data_source="quiz")
    (1.0, 1.0)

    See also: `Reward`, `hosts`.
    """

    field: str = attrs.field(validator=non_empty)
    rewards: Mapping[Any, AnyReward] = attrs.field(converter=_rewards)
    default: AnyReward | None = attrs.field(default=None, converter=optional(as_stored))
    name: str | None = attrs.field(default=None, validator=attrs.validators.optional(non_empty))
    _graders: Mapping[Any, Grader] = attrs.field(init=False)
    _otherwise: Grader | None = attrs.field(init=False)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_graders", valmap(as_grader, self.rewards))
        object.__setattr__(self, "_otherwise", optional(as_grader)(self.default))

    @property
    def __name__(self) -> str:
        return self.name or f"route_by_{self.field}"

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The grade that this row's reward gives."""
        return self._for_row(row).grade(completion, answer, **row)

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        return await self._for_row(row).agrade(completion, answer, **row)

    def for_row(self, /, **row: Any) -> Any:
        """The reward for this row, through any `Route` inside this one."""
        return as_given(self._chosen(row))

    def _for_row(self, row: Row) -> Grader:
        return as_grader(self.for_row(**row))  # A subclass may choose in its own way.

    def _chosen(self, row: Row) -> Grader:
        columns = with_info(row)
        if self.field not in columns:
            raise TypeError(
                f"This Route chooses by {self.field!r}, but the row has only {sorted(row)}. "
                f"Pass it by name, as in reward(completion, answer, {self.field}=…)."
            )
        value = columns[self.field]
        key = value if isinstance(value, Hashable) else object()
        chosen = self._graders.get(key, self._otherwise)
        if chosen is None:
            known = [*map(repr, self.rewards)]
            shown = known if len(known) <= _NAMES_SHOWN else [*known[:_NAMES_SHOWN], "…"]
            raise ValueError(
                f"This Route has no reward for the {self.field} {value!r}. It knows "
                f"{', '.join(shown)}. Add it, or give a default."
            )
        return chosen._for_row(row)

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        """The rows that reach one reward go to it together."""
        chosen = list(map(self._for_row, rows))
        batches = groupby(lambda at: id(chosen[at]), range(len(rows))).values()
        grades: dict[int, Grade] = {}
        # Judges come last, so that none is paid for a batch that another reward then raises on.
        for places in sorted(batches, key=lambda places: asks_a_judge(chosen[places[0]])):
            its_own = chosen[places[0]]._grade_batch([rows[at] for at in places])
            grades.update(zip(places, its_own, strict=True))
        return [grades[at] for at in range(len(rows))]

    def _rules(self, row: Row | None = None) -> Reward | None:
        return None if row is None else self._for_row(row)._rules(row)

    def _with_lead(self, change: Change) -> Grader:
        default = self._otherwise and change(self._otherwise)
        return attrs.evolve(self, rewards=valmap(change, self._graders), default=default)

    @property
    def _inside(self) -> Sequence[tuple[None, Grader]]:
        return [(None, one) for one in (*self._graders.values(), self._otherwise) if one]
