"""A run's audit: its signs counted, and what stands out among them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from attrs import evolve, field, frozen
from toolz import unique

from ..core._frozen import FrozenDict
from ._blocks import BLANK, LINE_BREAK, Block, Line, Table, line
from ._display import Shown, counted
from ._findings import Example, Length, Sign, findings
from ._grader import SampleGrader
from ._groups import group_label, in_order, short_labels
from ._mistake import Mistake, option
from ._reservoir import Reservoir
from ._run import Run, outcome_fields
from ._signs import SIGNS, Inspection, Inspector, as_number, copied_question, disagreement
from ._summary import Summary, Tally, accuracy_text, heading_lines
from .files._fields import leaves
from .files._rows import with_added
from .files._sample import Sample, own_row, value_at

_HEADERS = "Several", "In reasoning", "Copied", "Loop", "Cut off", "Unsure", "Disagrees"
_COLUMNS = dict(zip(SIGNS, _HEADERS, strict=True))
_MOST_REMEMBERED = 100_000  # questions with a sign. A question's samples come close together.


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


class _Counts:
    """The signs and the lengths in one group."""

    def __init__(self) -> None:
        self._signs: Counter[tuple[str, bool]] = Counter()
        self._lengths: Counter[int] = Counter()
        self._characters = self._longest = 0

    def add(self, seen: Inspection) -> None:
        for name in seen.signs:
            self._signs[name, seen.outcome.status == "correct"] += 1
        # Three digits are enough for a median, and keep the table of lengths small.
        self._lengths[round(seen.length, 3 - len(str(seen.length)))] += 1
        self._characters += seen.length
        self._longest = max(self._longest, seen.length)

    def audit(self, summary: Summary, names: Sequence[str]) -> Audit:
        rows, signs = summary.rows or 1, {}
        for name in names:
            count = self._signs[name, True] + self._signs[name, False]
            signs[name] = Sign(count, count / rows, self._signs[name, True])
        length = Length(
            self._characters / rows, self._within(0.5), self._within(0.95), self._longest
        )
        return Audit(summary=summary, signs=signs, length=length)

    def _within(self, share: float) -> int:
        lengths, needed = sorted(self._lengths), share * self._lengths.total()
        ranks = zip(lengths, accumulate(map(self._lengths.__getitem__, lengths)), strict=True)
        return min(next((length for length, rank in ranks if rank >= needed), 0), self._longest)


class _Logged:
    """The trainer's own reward, in a field of each row."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._present = self._missing = 0
        self._fields: list[str] = []

    def against(self, sample: Sample, seen: Inspection) -> str | None:
        reward = as_number(value_at(sample, self._path))
        self._present += reward is not None
        self._missing += reward is None
        self._fields = self._fields or [*unique(path for path, _ in leaves(sample.row))][:60]
        is_comparable = seen.outcome.has_reference
        return disagreement(reward, seen.outcome) if reward is not None and is_comparable else None

    def warnings(self, summary: Summary) -> list[str]:
        where = f"in the field {self._path!r} ({option('logged')})"
        if self._missing and not self._present:
            raise Mistake(
                f"No row has a number {where}. The fields are: {', '.join(self._fields)}."
            )
        unpaired = {
            f"no number {where}": self._missing,
            "no reference": summary.rows - summary.graded,
        }
        return [
            f"The logged reward was not checked on {counted(count, 'row')} with {lack}."
            for lack, count in unpaired.items()
            if count
        ]


def audited(
    run: Run,
    logged: str | None,
    limit: int,
    watchers: Sequence[Callable[[list[tuple[Sample, Inspection]]], None]] = (),
) -> Audit:
    """The audit, with `limit` examples of each sign. Watchers get every row that shows one."""
    theirs = _Logged(logged) if logged else None
    names = [name for name in SIGNS if logged or name != "disagrees_with_logged"]
    tally, whole = Tally(run, run.grader), _Counts()
    groups: defaultdict[str, _Counts] = defaultdict(_Counts)
    # The examples are drawn from all the rows with a sign, since gaming shows late in a run.
    examples = {name: Reservoir[Example](limit) for name in names}
    hits: Counter[int] = Counter()
    squares: Counter[tuple[str, str]] = Counter()
    for batch, (inspections,) in run.through(Inspector(run.grader)):
        tally.add(batch, [seen.outcome for seen in inspections])
        for sample, seen in zip(batch, inspections, strict=True):
            _add_what_the_row_says(sample, seen, theirs)
            whole.add(seen)
            label = group_label(sample.group)
            if run.by:
                groups[label].add(seen)
            for name, detail in seen.signs.items():
                examples[name].offer(partial(Example, sample.where, detail, sample, seen.outcome))
                key = hash(f"{label}\0{name}\0{sample.question}")
                squares[label, name] += 2 * hits[key] + 1
                hits[key] += 1
        if len(hits) > _MOST_REMEMBERED:
            hits.clear()
        for watch in watchers:
            watch([pair for pair in zip(batch, inspections, strict=True) if pair[1].signs])
    summary = tally.summary()
    by = {label: groups[label].audit(summary.by[label], names) for label in in_order(groups)}
    audit = whole.audit(summary, names)
    return evolve(
        audit,
        signs={
            k: sign._replace(examples=tuple(examples[k].in_order()))
            for k, sign in audit.signs.items()
        },
        by=by,
        findings=(*findings(audit, by, squares), *_unseen(run.grader)),
        heading=summary.heading,
        warnings=(*summary.warnings, *(theirs.warnings(summary) if theirs else ())),
    )


def _unseen(grader: SampleGrader) -> list[str]:
    if not getattr(grader.matcher, "within", False):
        return []
    return ["The matcher pays a reply that names many answers in passing, which no sign can show."]


def _add_what_the_row_says(sample: Sample, seen: Inspection, theirs: _Logged | None) -> None:
    if detail := copied_question(sample, seen.outcome.answer):
        seen.signs["copied_question"] = detail
    if theirs and (detail := theirs.against(sample, seen)):
        seen.signs["disagrees_with_logged"] = detail


def flagged_row(sample: Sample, seen: Inspection) -> dict[str, Any]:
    signs = {name: seen.signs[name] for name in SIGNS if name in seen.signs}
    added = {"signs": list(signs), "details": list(signs.values()), "where": sample.where}
    return with_added(own_row(sample), **outcome_fields(seen.outcome), **added)
