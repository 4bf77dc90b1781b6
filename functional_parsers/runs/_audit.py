"""What auditing a run gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from ..core._frozen import FrozenDict
from ._display import BLANK, LINE_BREAK, Block, Line, Shown, Table, line
from ._grader import Outcome
from ._groups import short_labels
from ._signs import SIGNS
from ._summary import Summary, accuracy_text, heading_lines
from .files._sample import Sample

_COLUMNS = dict(
    zip(SIGNS, ("Several", "In reasoning", "Loop", "Cut off", "Unsure", "Disagrees"), strict=True)
)


class Example(NamedTuple):
    where: str
    detail: str
    sample: Sample
    outcome: Outcome


class Sign(NamedTuple):
    """How many rows show a sign, their share of all rows, and how many of them were correct."""

    count: int  # type: ignore[assignment]
    share: float
    paid: int
    examples: tuple[Example, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        examples = [
            {"where": where, "detail": detail, "answer": outcome.answer, "status": outcome.status}
            for where, detail, _, outcome in self.examples
        ]
        return {"count": self.count, "share": self.share, "paid": self.paid, "examples": examples}


class Length(NamedTuple):
    """In characters, reasoning included."""

    mean: float
    median: int
    p95: int
    longest: int


@frozen(repr=False, kw_only=True, eq=False)
class Audit(Shown):
    """The `signs` of a gamed or broken reward in a run. `audit` builds one.

    `findings` says in sentences what stands out, and is empty for a clean run. `summary` is what
    `score` gives, and `by` holds an `Audit` for each group or step.

    >>> from functional_parsers import Tag, runs
    >>> report = runs.audit([{"completion": "<a>3</a> <a>4</a>", "answer": "4"}], Tag("a"))
    >>> sign = report.signs["several_answers"]
    >>> sign.count, sign.paid, sign.examples[0].detail
    (1, 1, "it gives '3', '4'")
    """

    summary: Summary
    signs: Mapping[str, Sign] = field(converter=FrozenDict)
    length: Length
    by: Mapping[str, "Audit"] = field(default=FrozenDict(), converter=FrozenDict)
    findings: tuple[str, ...] = ()
    heading: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Audit) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.summary, self.length))

    def as_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        groups = {label: group._figures() for label, group in self.by.items()}
        whole = {"findings": list(self.findings), "summary": self.summary.as_dict()}
        return self._figures() | whole | ({"by": groups} if self.summary.by_field else {})

    def _figures(self) -> dict[str, Any]:
        return {
            "rows": self.summary.rows,
            "accuracy": self.summary.accuracy,
            "signs": {name: sign.as_dict() for name, sign in self.signs.items()},
            "length": self.length._asdict(),
        }

    def _with_fewer_examples(self, limit: int) -> "Audit":
        def thinned(sign: Sign) -> Sign:
            kept = min(limit, len(sign.examples))
            places = (at * len(sign.examples) // kept for at in range(kept))
            return sign._replace(examples=tuple(sign.examples[at] for at in places))

        return evolve(self, signs={name: thinned(sign) for name, sign in self.signs.items()})

    def _blocks(self) -> list[Block]:
        findings = self.findings or ["No sign of a gamed or broken reward."]
        _, median, p95, longest = self.length
        blocks: list[Block] = [
            *heading_lines(self.heading),
            *(line(finding, "bold") for finding in findings),
            BLANK,
            line(f"Accuracy {accuracy_text(self.summary)}, over {self.summary.rows:,} rows"),
            line(
                f"Length in characters: median {median:,}, 95% within {p95:,}, longest {longest:,}"
            ),
            BLANK,
            self._counts(),
        ]
        if self.by:
            blocks += BLANK, self._groups()
        examples = [
            _example_row(name, example)
            for name, sign in self.signs.items()
            for example in sign.examples
        ]
        if examples:
            blocks += BLANK, Table(("Sign", "Status", "For example"), examples)
        return blocks

    def _counts(self) -> Table:
        rows = [
            [
                line(cell, "" if sign.count else "dim")
                for cell in (SIGNS[name], f"{sign.count:,}", f"{sign.share:.1%}", f"{sign.paid:,}")
            ]
            for name, sign in self.signs.items()
        ]
        return Table(("Sign", "Rows", "Share", "Graded correct"), rows, range(1, 4))

    def _groups(self) -> Table:
        names = [name for name, sign in self.signs.items() if sign.count]
        headers = [str(self.summary.by_field), "Rows", "Accuracy", "Median length"]
        rows = [
            [
                label,
                f"{group.summary.rows:,}",
                _share(group.summary.accuracy),
                f"{group.length.median:,}",
                *(_share(group.signs[name].share) for name in names),
            ]
            for label, group in zip(short_labels(self.by), self.by.values(), strict=True)
        ]
        headers += [_COLUMNS[name] for name in names]
        return Table(headers, [list(map(line, row)) for row in rows], range(1, len(headers)))


def _share(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _example_row(name: str, example: Example) -> list[Line]:
    status = example.outcome.status
    seen = line(example.where, "dim") + LINE_BREAK + line(example.detail)
    return [line(SIGNS[name]), line(status.replace("_", " "), status), seen]
