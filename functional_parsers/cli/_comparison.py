"""The rows on which two extractors differ."""

from collections import Counter
from typing import Any

from ..core._record import short_name
from ..rewards._exact import exact_match
from ..runs.files._output import Output
from ..runs.files._values import as_json
from ._grader import Outcome
from ._run import Run, with_outcome
from ._tally import ending_of


def _differ(old: Outcome, new: Outcome) -> bool:
    """Whether the grade or the answer differs. "42" and 42 are the same answer."""
    return old[0] != new[0] or not (old[1] == new[1] or exact_match(old[1], new[1]))


def compare(run: Run, limit: int, output: Output | None) -> dict[str, Any]:
    moves: Counter[str] = Counter()
    examples: list[dict[str, Any]] = []
    for batch, (olds, news) in run:
        different = [row for row in zip(batch, olds, news, strict=True) if _differ(*row[1:])]
        moves.update(f"{old[0]} -> {new[0]}" for _, old, new in different)
        examples += [
            {
                "where": sample.where,
                "reference": as_json(sample.reference),
                "ending": ending_of(sample.completion),
                "old": {"answer": old[1], "status": old[0]},
                "new": {"answer": new[1], "status": new[0]},
            }
            for sample, old, new in different[: limit - len(examples)]
        ]
        if output:
            output.add(
                [
                    with_outcome(with_outcome(s.row, old, "old_"), new, "new_")
                    for s, old, new in different
                ]
            )
    before: dict[str, Any]
    after: dict[str, Any]
    before, after = (
        summary | {"extractor": short_name(grader.reward.extractor)}
        for summary, grader in zip(run.summaries(), run.graders, strict=True)
    )
    return {
        "rows": before["rows"],
        "different": moves.total(),
        "change": None if before["accuracy"] is None else after["accuracy"] - before["accuracy"],
        "moves": dict(moves.most_common()),
        "old": before,
        "new": after,
        "examples": examples,
    }
