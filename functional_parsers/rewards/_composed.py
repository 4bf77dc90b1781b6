"""Rewards that are made of others: a weighted sum, and a gate."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from attrs import evolve, field, frozen

from ..core._checks import a_number, describe
from ..core._frozen import FrozenDict
from ..core._record import Record, builder, record
from ._columns import Row
from ._functions import as_grader, as_reward
from ._grade import Grade
from ._protocol import AnyReward, Grader

_OPENS = 1 - 1e-9  # Weights that add up to 1 may fall a rounding short of it.
Change = Callable[[Grader], Grader]


def scores_of_parts(grade: Grade, names: Iterable[str] = ()) -> dict[str, float]:
    """Each part's score, with "outer/inner" for a part of a part, and 0.0 for the other `names`."""
    scores = dict.fromkeys(names, 0.0)
    for name, part in grade.parts.items():
        scores[name] = part.score
        scores |= {f"{name}/{inner}": score for inner, score in scores_of_parts(part).items()}
    return scores


def apart(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat.

    >>> apart(["tag", "tag", "tag_2"])
    ['tag', 'tag_2', 'tag_2_2']
    """
    taken: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in range(2, len(taken) + 2))
        taken.append(next(one for one in (name, *numbered) if one not in taken))
    return taken


class Composed(Grader):
    """A subclass gives its named `_graders`. The first leads: it has the status and the answer."""

    __slots__ = ()

    @property
    def _graders(self) -> Mapping[str, Grader]:
        raise NotImplementedError

    @property
    def _lead(self) -> Grader:
        return next(iter(self._graders.values()))

    @property
    def _extracts(self) -> bool:  # type: ignore[override]
        return any(grader._extracts for grader in self._graders.values())

    @property
    def _asks_a_judge(self) -> bool:
        return any(grader._asks_a_judge for grader in self._graders.values())

    @property
    def _reads_only_the_completion(self) -> bool:
        return all(grader._reads_only_the_completion for grader in self._graders.values())

    @property
    def _part_names(self) -> tuple[str, ...]:
        inside = ((n, *(f"{n}/{one}" for one in g._part_names)) for n, g in self._graders.items())
        return tuple(name for names in inside for name in names)

    def _needs_no_reference(self, row: Row) -> bool:
        return all(grader._needs_no_reference(row) for grader in self._graders.values())

    def _rules(self, row: Row | None = None) -> Any:
        return self._lead._rules(row)


class Sum(Composed):
    """A subclass gives `_terms`: each part's grader and weight."""

    __slots__ = ()
    _terms: Mapping[str, tuple[Grader, float]]

    @property
    def _graders(self) -> Mapping[str, Grader]:
        return {name: grader for name, (grader, _) in self._terms.items()}

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The total, with the grade of each part."""
        return self._total([g.grade(completion, answer, **row) for g in self._graders.values()])

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        graders = self._graders.values()
        return self._total([await grader._agrade(completion, answer, row) for grader in graders])

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        columns = [grader._grade_batch(rows) for grader in self._graders.values()]
        return list(map(self._total, zip(*columns, strict=True)))

    def _with_lead(self, change: Change) -> Grader:
        name, (lead, weight) = next(iter(self._terms.items()))
        return _Terms({**self._terms, name: (change(lead), weight)})

    def _total(self, grades: Sequence[Grade]) -> Grade:
        terms = self._terms
        weights = (weight for _, weight in terms.values())
        score = math.fsum(
            grade.score * weight for grade, weight in zip(grades, weights, strict=True)
        )
        return evolve(grades[0], score=score, parts=dict(zip(terms, grades, strict=True)))


@frozen
class _Terms(Sum):
    _terms: Mapping[str, tuple[Grader, float]]


@record
class Weighted(Record, Sum):
    parts: Mapping[str, tuple[AnyReward, float]]
    _terms: Mapping[str, tuple[Grader, float]] = field(init=False)

    def __attrs_post_init__(self) -> None:
        terms = {name: (as_grader(reward), weight) for name, (reward, weight) in self.parts.items()}
        object.__setattr__(self, "_terms", terms)

    def _maker(self) -> Callable[..., Any]:
        return weighted

    @property
    def __name__(self) -> str:
        return "_".join(["weighted", *self.parts])


@builder
def weighted(**parts: tuple[AnyReward, float]) -> Weighted:
    r"""The sum of named rewards, each times its weight. The status and the answer are the first's.

    >>> from functional_parsers import Reward, boxed, think_format
    >>> both = weighted(accuracy=(Reward(boxed), 1.0), format=(think_format, 0.25))
    >>> grade = both.grade(r"<think>a</think>\boxed{4}", "3")
    >>> grade.score, grade.status, grade.parts["format"].score
    (0.25, 'wrong', 1.0)

    See also: `gated`, `Rubric`.
    """
    if not parts:
        raise ValueError("weighted needs at least one part, as in weighted(accuracy=(reward, 1)).")
    return Weighted(FrozenDict({name: _term(name, part) for name, part in parts.items()}))


def _term(name: str, part: Any) -> tuple[AnyReward, float]:
    is_a_pair = isinstance(part, tuple | list) and len(part) == 2
    if not (is_a_pair and isinstance(part[1], Real) and math.isfinite(part[1])):
        raise TypeError(
            f"weighted's {name} must be a reward and a finite weight, as in {name}=(reward, 0.5), "
            f"but got {describe(part)}."
        )
    return as_reward(part[0]), float(part[1])


@record
class Gated(Record, Composed):
    reward: AnyReward = field(converter=as_reward)
    by: AnyReward = field(converter=as_reward)
    otherwise: float = field(default=0.0, validator=a_number)
    _paid: Grader = field(init=False)
    _gate: Grader = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_paid", as_grader(self.reward))
        object.__setattr__(self, "_gate", as_grader(self.by))

    def _maker(self) -> Callable[..., Any]:
        return gated

    @property
    def __name__(self) -> str:
        return f"gated_{self._paid.__name__}"

    @property
    def _graders(self) -> Mapping[str, Grader]:
        return {"reward": self._paid, "gate": self._gate}

    @property
    def _gate_leads(self) -> bool:
        """As where a bonus is paid only for a right answer."""
        return self._gate._extracts and not self._paid._extracts

    @property
    def _lead(self) -> Grader:
        return self._gate if self._gate_leads else self._paid

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The reward's grade if the gate lets it through. Otherwise the reward is not asked."""
        gate = self._gate.grade(completion, answer, **row)
        paid = self._paid.grade(completion, answer, **row) if gate.score >= _OPENS else None
        return self._joined(paid, gate)

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        gate = await self._gate._agrade(completion, answer, row)
        paid = await self._paid._agrade(completion, answer, row) if gate.score >= _OPENS else None
        return self._joined(paid, gate)

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        gates = self._gate._grade_batch(rows)
        through = [row for row, gate in zip(rows, gates, strict=True) if gate.score >= _OPENS]
        paid = iter(self._paid._grade_batch(through))
        return [self._joined(next(paid) if gate.score >= _OPENS else None, gate) for gate in gates]

    def _with_lead(self, change: Change) -> Grader:
        if self._gate_leads:
            return evolve(self, by=change(self._gate))
        return evolve(self, reward=change(self._paid))

    def _joined(self, paid: Grade | None, gate: Grade) -> Grade:
        if paid is not None:
            lead = gate if self._gate_leads else paid
            return evolve(lead, score=paid.score, parts={"reward": paid, "gate": gate})
        shut = evolve(gate, score=float(self.otherwise), parts={"gate": gate})
        if gate.status == "failed" or self._gate_leads:
            return shut
        reason = gate.reason or f"{self._gate.__name__} did not earn 1"
        return evolve(shut, answer=None, status="no_answer", reason=f"the gate is shut: {reason}")


@builder
def gated(reward: AnyReward, by: AnyReward, otherwise: float = 0.0) -> Gated:
    r"""The reward where `by` earns 1, and else `otherwise`.

    >>> from functional_parsers import Reward, boxed, think_format
    >>> strict = gated(Reward(boxed), by=think_format, otherwise=-1)
    >>> strict(r"<think>a</think>\boxed{3}", "3"), strict(r"\boxed{3}", "3")
    (1.0, -1.0)

    See also: `weighted`.
    """
    return Gated(reward, by, otherwise)
