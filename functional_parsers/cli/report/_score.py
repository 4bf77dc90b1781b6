"""The page of `score`: the figures of the whole run, above as many of its rows as fit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from toolz import interleave

from ...runs._grader import STATUSES, Outcome, SampleGrader
from ...runs._groups import group_label, short_labels
from ...runs._reservoir import Reservoir
from ...runs._summary import Summary
from ...runs.files._sample import Sample
from ...runs.files._spool import Spool
from . import _html
from ._cards import Card, card, kept, note_of, pipeline_of

ROWS_OF_EACH_STATUS = 5000
_REASONS_COUNTED = 500
_REASONS_SHOWN = 8


class Page:
    """Keeps an even sample of each status."""

    def __init__(self, grader: SampleGrader, rows: int | None = None) -> None:
        self._grader, self._asked_for = grader, rows
        self._most = ROWS_OF_EACH_STATUS if rows is None else rows
        # Each row's place in the run, where it waits on disk, and its pipeline.
        self._kept = {status: Reservoir[tuple[int, int, Any]](self._most) for status in STATUSES}
        self._waiting: Spool[Any] = Spool()
        self._counts: Counter[tuple[str, str, str]] = Counter()  # by status, reason and group
        self._notes: dict[str | None, str] = {}
        self._seen = 0

    def add(self, samples: list[Sample], outcomes: list[Outcome]) -> None:
        for sample, outcome in zip(samples, outcomes, strict=True):
            if outcome.reason not in self._notes and len(self._notes) < _REASONS_COUNTED:
                self._notes[outcome.reason] = note_of(outcome.reason)
            note = self._notes.get(outcome.reason, "")
            self._counts[outcome.status, note, group_label(sample.group)] += 1
            self._seen += 1
            self._kept[outcome.status].offer(partial(self._put_aside, sample, outcome))

    def _put_aside(self, sample: Sample, outcome: Outcome) -> tuple[int, int, Any]:
        row = kept(sample, outcome)
        try:
            place = self._waiting.add(row)
        except RecursionError:
            words = "(nested too deeply to show)"
            shallow = row.sample._replace(completion=words, reference=words, options=None)
            place = self._waiting.add(row._replace(sample=shallow._replace(question=None)))
        return self._seen, place, pipeline_of(self._grader, sample)

    def _cards(self) -> Iterator[Card]:
        """In an order in which any first few are an even sample of each status."""
        for order, place, pipeline in interleave(one.by_lot() for one in self._kept.values()):
            yield card(self._waiting.at(place), pipeline, self._grader) | {"order": order}

    def _reasons(self) -> list[tuple[tuple[str, str], int]]:
        reasons: Counter[tuple[str, str]] = Counter()
        for (status, note, _), count in self._counts.items():
            if note and status in ("no_answer", "failed"):
                reasons[status, note] += count
        return reasons.most_common(_REASONS_SHOWN)

    def write(self, path: Path, summary: Summary, by: str | None) -> None:
        with closing(self._waiting):
            rows = _html.packed(self._cards(), asked_for=self._asked_for is not None)
        reasons = self._reasons()
        groups = dict(zip(summary.by, short_labels(summary.by), strict=True))
        facts = {
            "groups": list(groups.items()),
            "reasons": [note for (_, note), _ in reasons],
            "counts": [
                {"status": status, "note": note, "group": group, "count": count}
                for (status, note, group), count in self._counts.items()
            ],
            "isSample": rows.items < summary.rows,
        }
        _html.write(
            path,
            "score.html",
            rows,
            facts,
            result=summary,
            by=by,
            groups=groups,
            statuses=[status for status in STATUSES if getattr(summary, status)],
            reasons=reasons,
            of_each_status=self._most,
        )
