"""The rows on which two extractors differ."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from attrs import frozen

from ..core._record import short_name
from ..core._rendering import shortened
from ..matchers._exact import exact_match
from ._blocks import BLANK, Block, Line, Table, line
from ._display import Shown
from ._grader import Outcome, SampleGrader
from ._mistake import option
from ._run import Run, outcome_fields
from ._summary import Summary, Tally, accuracy_text, ending_of, heading_lines
from .files._output import as_json
from .files._rows import with_added
from .files._sample import Sample, own_row

_SIDES = ("old", "new")


@frozen(repr=False)
class Comparison(Shown):
    extractors: tuple[str, ...]  # the old and the new
    summaries: tuple[Summary, ...]
    moves: dict[str, int]
    examples: list[dict[str, Any]]
    warnings: tuple[str, ...]
    heading: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        sides = zip(_SIDES, self.summaries, self.extractors, strict=True)
        return {
            "rows": self.summaries[0].rows,
            "different": sum(self.moves.values()),
            "change": self._change(),
            "moves": self.moves,
            **{side: summary.as_dict() | {"extractor": name} for side, summary, name in sides},
            "examples": self.examples,
        }

    def _change(self) -> float | None:
        before, after = (summary.accuracy for summary in self.summaries)
        return None if before is None or after is None else after - before

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [*heading_lines(self.heading)]
        for side, summary, name in zip(_SIDES, self.summaries, self.extractors, strict=True):
            counts = f"{summary.correct:,} correct, {summary.no_answer:,} no answer"
            blocks += (
                line(f"{side.title()}: {name}"),
                line(f"     {accuracy_text(summary)}, {counts}"),
            )
        different, change = sum(self.moves.values()), self._change()
        moved = "" if change is None else f"; accuracy moves by {change * 100:+.1f} points"
        blocks += (
            BLANK,
            line(f"{different:,} of {self.summaries[0].rows:,} rows differ{moved}.", "bold"),
        )
        blocks += [line(f"{n:>8,}  {move.replace('_', ' ')}") for move, n in self.moves.items()]
        if self.examples:
            headers = "Where", "Old", "New", "Reference", "End of the reply"
            blocks += BLANK, Table(headers, list(map(_example_row, self.examples)))
        if hidden := different - len(self.examples):
            blocks.append(
                line(
                    f"{hidden:,} more are not shown: raise {option('limit')}, "
                    f"or write them with {option('output')}."
                )
            )
        return blocks


def _example_row(example: dict[str, Any]) -> list[Line]:
    sides = (example[side] for side in _SIDES)
    return [
        line(example["where"], "dim"),
        *(line(shortened(repr(side["answer"]), 40), side["status"]) for side in sides),
        line(shortened(str(example["reference"]), 30)),
        line(example["ending"][-90:]),
    ]


def _differ(old: Outcome, new: Outcome) -> bool:
    """Whether the grade or the answer differs. "42" and 42 are the same answer."""
    is_the_same = old.answer == new.answer or exact_match(old.answer, new.answer)
    return old.status != new.status or not is_the_same


def _example(sample: Sample, old: Outcome, new: Outcome) -> dict[str, Any]:
    return {
        "where": sample.where,
        "reference": as_json(sample.reference),
        "ending": ending_of(sample.completion),
        "old": {"answer": old.answer, "status": old.status},
        "new": {"answer": new.answer, "status": new.status},
    }


def compared(
    run: Run, new: SampleGrader, limit: int, write: Callable[[list[dict[str, Any]]], None] | None
) -> Comparison:
    """The run's own grader against a new one. `write` gets every row that differs."""
    graders = run.grader, new
    tallies = [Tally(run, grader) for grader in graders]
    moves: Counter[str] = Counter()
    examples: list[dict[str, Any]] = []
    for batch, outcomes in run.through(*graders):
        for tally, its_own in zip(tallies, outcomes, strict=True):
            tally.add(batch, its_own)
        different = [row for row in zip(batch, *outcomes, strict=True) if _differ(*row[1:])]
        moves.update(f"{before.status} -> {after.status}" for _, before, after in different)
        examples += [_example(*row) for row in different[: limit - len(examples)]]
        if write:
            write(
                [
                    with_added(
                        own_row(s), **outcome_fields(one, "old_"), **outcome_fields(other, "new_")
                    )
                    for s, one, other in different
                ]
            )
    return Comparison(
        tuple(short_name(grader.extractor) for grader in graders),
        tuple(tally.summary() for tally in tallies),
        dict(moves.most_common()),
        examples,
        run.warnings(),
        run.grader.heading()[:-1],
    )
