"""Rewards that are made of others: a weighted sum, and a gate."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import optional
from toolz import unique

from ..core._checks import a_number, describe
from ..core._frozen import FrozenDict
from ..core._record import Record, builder, record
from ._columns import Row
from ._functions import as_grader, as_stored
from ._grade import Grade
from ._protocol import AnyReward, Grader, Reads
from ._reward import Reward

_OPENS = 1 - 1e-9  # Weights that add up to 1 may fall a rounding short of it.
Change = Callable[[Grader], Grader]


def scores_of_parts(grade: Grade, names: Iterable[str] = ()) -> dict[str, float]:
    """Each part's score, with "outer/inner" for a part of a part, and 0.0 for the other `names`."""
    scores = dict.fromkeys(names, 0.0)
    for name, part in grade.parts.items():
        scores[name] = part.score
        scores |= {f"{name}/{inner}": score for inner, score in scores_of_parts(part).items()}
    return scores


def deduplicate(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat.

    >>> deduplicate(["tag", "tag", "tag_2"])
    ['tag', 'tag_2', 'tag_2_2']
    """
    taken: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in range(2, len(taken) + 2))
        taken.append(next(one for one in (name, *numbered) if one not in taken))
    return taken


class Composed(Grader):
    """A reward that is made of others. A subclass gives `_inside` and `_with_lead`."""

    __slots__ = ()

    @property
    def _inside(self) -> Sequence[tuple[str | None, Grader]]:
        """Each of the others, with its name if it is one of a grade's `parts`."""
        raise NotImplementedError

    def _with_lead(self, change: Change) -> Grader:
        """This, with a change to the part that gives its status and its answer."""
        raise NotImplementedError

    @property
    def _lead(self) -> Grader:
        return max((grader for _, grader in self._inside), key=lambda grader: grader._reads)

    @property
    def _reads(self) -> Reads:
        return max(grader._reads for _, grader in self._inside)

    def _penalty(self, row: Row) -> float:
        return penalty_of(self._lead, row)

    def _needs_no_reference(self, row: Row) -> bool:
        return all(grader._needs_no_reference(row) for _, grader in self._inside)

    def _rules(self, row: Row | None = None) -> Any:
        return self._lead._rules(row)


def graders_inside(grader: Grader) -> Sequence[tuple[str | None, Grader]]:
    """The rewards that this one is made of, if any."""
    return grader._inside if isinstance(grader, Composed) else ()


def part_names(grader: Grader) -> tuple[str, ...]:
    """Every key that `scores_of_parts` can have for its grades."""
    names: list[str] = []
    for name, inner in graders_inside(grader):
        if name is None:
            names += part_names(inner)
        else:
            names += [name, *(f"{name}/{one}" for one in part_names(inner))]
    return tuple(unique(names))


def weights_of_parts(grader: Grader, outer: str = "") -> Iterator[tuple[str, float]]:
    """The weight of each part of a sum, by its name in `scores_of_parts`."""
    for name, inner in graders_inside(grader):
        if name and isinstance(grader, Sum):
            yield outer + name, grader._terms[name][1]
        yield from weights_of_parts(inner, f"{outer}{name}/" if name else outer)


def penalty_of(grader: Grader, row: Row) -> float:
    """The least that a wrong or a missing answer earns on this row, or 0 if neither is punished."""
    grader = grader._for_row(row)
    if isinstance(grader, Composed):
        return grader._penalty(row)
    scores = grader.scores if isinstance(grader, Reward) and grader.scores else {}
    return float(min(0, scores.get("wrong", 0), scores.get("no_answer", 0)))


class Sum(Composed):
    """A subclass gives `_terms`: each part's grader and weight."""

    __slots__ = ()
    _terms: Mapping[str, tuple[Grader, float]]

    @property
    def _inside(self) -> Sequence[tuple[str, Grader]]:
        return [(name, grader) for name, (grader, _) in self._terms.items()]

    @property
    def _lead(self) -> Grader:
        terms = self._terms
        return terms[_leading(terms)][0]

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The total, with the grade of each part."""
        return self._total([one.grade(completion, answer, **row) for _, one in self._inside])

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        return self._total([await one.agrade(completion, answer, **row) for _, one in self._inside])

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        columns = [grader._grade_batch(rows) for _, grader in self._inside]
        return list(map(self._total, zip(*columns, strict=True)))

    def _with_lead(self, change: Change) -> Grader:
        name = _leading(self._terms)
        lead, weight = self._terms[name]
        return _Terms({**self._terms, name: (change(lead), weight)})

    def _penalty(self, row: Row) -> float:
        terms = self._terms.values()
        return math.fsum(penalty_of(one, row) * weight for one, weight in terms if weight > 0)

    def _total(self, grades: Sequence[Grade]) -> Grade:
        terms = self._terms
        parts = dict(zip(terms, grades, strict=True))
        score = math.fsum(parts[name].score * weight for name, (_, weight) in terms.items())
        return evolve(parts[_leading(terms)], score=score, parts=parts)


def _leading(terms: Mapping[str, tuple[Grader, float]]) -> str:
    """The first part that reads an answer, or comes nearest to it. One that is paid goes first."""
    ranks = {name: (grader._reads, weight > 0) for name, (grader, weight) in terms.items()}
    return max(ranks, key=ranks.__getitem__)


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
    r"""The sum of named rewards, each times its weight. The part that reads an answer leads.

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
    return as_stored(part[0]), float(part[1])


@record
class Gated(Record, Composed):
    reward: AnyReward = field(converter=as_stored)
    by: AnyReward = field(converter=as_stored)
    otherwise: float | None = field(default=None, validator=optional(a_number))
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
    def _inside(self) -> Sequence[tuple[str, Grader]]:
        return [("reward", self._paid), ("gate", self._gate)]

    @property
    def _gate_leads(self) -> bool:
        """As where a bonus is paid only for a right answer."""
        return self._gate._reads is Reads.ANSWER and self._paid._reads is not Reads.ANSWER

    @property
    def _lead(self) -> Grader:
        return self._gate if self._gate_leads else self._paid

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The reward's grade if the gate lets it through. Otherwise the reward is not asked."""
        gate = self._gate.grade(completion, answer, **row)
        paid = self._paid.grade(completion, answer, **row) if gate.score >= _OPENS else None
        return self._joined(paid, gate, row)

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        gate = await self._gate.agrade(completion, answer, **row)
        paid = await self._paid.agrade(completion, answer, **row) if gate.score >= _OPENS else None
        return self._joined(paid, gate, row)

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        gates = self._gate._grade_batch(rows)
        through = [row for row, gate in zip(rows, gates, strict=True) if gate.score >= _OPENS]
        paid = iter(self._paid._grade_batch(through))
        return [
            self._joined(next(paid) if gate.score >= _OPENS else None, gate, row)
            for row, gate in zip(rows, gates, strict=True)
        ]

    def _with_lead(self, change: Change) -> Grader:
        if self._gate_leads:
            return evolve(self, by=change(self._gate))
        return evolve(self, reward=change(self._paid))

    def _penalty(self, row: Row) -> float:
        return min(penalty_of(self._paid, row), self.otherwise or 0.0)

    def _price_when_shut(self, gate: Grade, row: Row) -> float:
        if self.otherwise is not None:
            return float(self.otherwise)
        if gate.status == "failed" and not gate.caused_by_reply:
            return 0.0
        return penalty_of(self._paid, row)

    def _joined(self, paid: Grade | None, gate: Grade, row: Row) -> Grade:
        if paid is not None:
            lead = gate if self._gate_leads else paid
            return evolve(lead, score=paid.score, parts={"reward": paid, "gate": gate})
        shut = evolve(gate, score=self._price_when_shut(gate, row), parts={"gate": gate})
        if gate.status == "failed" or self._gate_leads:
            return shut
        reason = gate.reason or f"{self._gate.__name__} did not earn 1"
        return evolve(shut, answer=None, status="no_answer", reason=f"the gate is shut: {reason}")


@builder
def gated(reward: AnyReward, by: AnyReward, otherwise: float | None = None) -> Gated:
    r"""The reward where `by` earns 1, and else `otherwise`.

    By default that is the reward's penalty for a wrong or a missing answer, or 0 if it has none.

    >>> from functional_parsers import Reward, boxed, think_format
    >>> strict = gated(Reward(boxed), by=think_format, otherwise=-1)
    >>> strict(r"<think>a</think>\boxed{3}", "3"), strict(r"\boxed{3}", "3")
    (1.0, -1.0)

    See also: `weighted`.
    """
    return Gated(reward, by, otherwise)
