"""What the pages of `score`, `diff` and `audit` show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve
from toolz import groupby, interleave

from ...runs._diff import Change, Diff
from ...runs._grader import STATUSES, Outcome, SampleGrader
from ...runs._groups import group_label, short_labels
from ...runs._reasons import Kind, Reasons
from ...runs._reservoir import Reservoir
from ...runs._summary import SHOWN_REASONS, Summary
from ...runs.files._sample import Sample
from ...runs.files._spool import Spool
from . import _html
from ._cards import Card, card, card_of, kept, rules_of
from ._charts import intervals

ROWS_OF_EACH_STATUS = 5000


class Page:
    """Keeps an even sample of each status."""

    def __init__(self, grader: SampleGrader, rows: int | None = None) -> None:
        self._grader, self._asked_for = grader, rows
        self._most = ROWS_OF_EACH_STATUS if rows is None else rows
        # Each row's place in the run, where it waits on disk, and its reward.
        self._kept = {status: Reservoir[tuple[int, int, Any]](self._most) for status in STATUSES}
        self._waiting: Spool[Any] = Spool()
        self._counts: Counter[tuple[str, Kind, str]] = Counter()  # by status, reason and group
        self._kinds = Reasons()
        self._seen = self._last = 0

    def add(self, samples: list[Sample], outcomes: list[Outcome]) -> None:
        for sample, outcome in zip(samples, outcomes, strict=True):
            kind = self._kinds.kind(outcome.reason or "")
            self._counts[outcome.status, kind, group_label(sample.group)] += 1
            self._seen, self._last = self._seen + 1, max(self._last, sample.number)
            self._kept[outcome.status].offer(partial(self._put_aside, sample, outcome))

    def _put_aside(self, sample: Sample, outcome: Outcome) -> tuple[int, int, Any]:
        row = kept(sample, outcome)
        try:
            place = self._waiting.add(row)
        except RecursionError:
            words = "(nested too deeply to show)"
            shallow = row.sample._replace(completion=words, reference=words, options=None)
            place = self._waiting.add(row._replace(sample=shallow._replace(question=None)))
        return self._seen, place, rules_of(self._grader, sample)

    def _cards(self) -> Iterator[Card]:
        """In an order in which any first few are an even sample of each status."""
        for order, place, rules in interleave(one.by_lot() for one in self._kept.values()):
            shown = card(row := self._waiting.at(place), rules, self._grader)
            kind = self._kinds.wording(self._kinds.kind(row.outcome.reason or ""))
            yield shown | {"order": order, "note": kind or shown["said"]}

    def _reasons(self) -> list[tuple[tuple[str, str], int]]:
        reasons: Counter[tuple[str, str]] = Counter()
        for (status, kind, _), count in self._counts.items():
            if (note := self._kinds.wording(kind)) and status in ("no_answer", "failed"):
                reasons[status, note] += count
        return reasons.most_common(SHOWN_REASONS)

    def write(self, path: Path, summary: Summary, by: str | None) -> None:
        with closing(self._waiting):
            rows = _html.packed(self._cards(), asked_for=self._asked_for is not None)
        reasons = self._reasons()
        groups = dict(zip(summary.by, short_labels(summary.by), strict=True))
        facts = {
            "groups": list(groups.items()),
            "reasons": [note for (_, note), _ in reasons],
            "counts": [
                {
                    "status": status,
                    "note": self._kinds.wording(kind),
                    "group": group,
                    "count": count,
                }
                for (status, kind, group), count in self._counts.items()
            ],
            "isSample": rows.items < summary.rows,
            "last": self._last,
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


def write_diff(
    path: Path, diff: Diff, grader: SampleGrader, names: Sequence[str], by: str | None = None
) -> None:
    def item(order: int, change: Change) -> dict[str, Any]:
        return {
            "order": order,
            "status": "won" if change.share_b > change.share_a else "lost",
            "group": group_label(change.group),
            "shares": [change.share_a, change.share_b],
            "sides": [[card_of(*one, grader) for one in side] for side in (change.a, change.b)],
        }

    def kind(numbered: tuple[int, Change]) -> tuple[str, bool]:
        return group_label(numbered[1].group), numbered[1].share_b > numbered[1].share_a

    # If they don't all fit, those that do are still from every group.
    evenly = interleave(groupby(kind, enumerate(diff.changes)).values())
    rows = _html.packed(item(*numbered) for numbered in evenly)
    groups = dict(zip(diff.by, short_labels(diff.by), strict=True))
    facts = {
        "groups": list(groups.items()),
        "names": short_labels(list(map(str, names))),
        "counts": [
            {"status": status, "group": group, "count": getattr(part, status)}
            for group, part in (diff.by or {"": diff}).items()
            for status in ("won", "lost")
        ],
        "isSample": rows.items < diff._changed(),
    }
    parts = [("all", diff), *((groups[name], part) for name, part in diff.by.items())]
    _html.write(
        path,
        "diff.html",
        rows,
        facts,
        result=diff,
        by=by,
        # Below the verdict, the page says just what the terminal does.
        blocks=evolve(diff, heading=(), changes=())._blocks()[1:],
        intervals=intervals([(label, part.difference, *part.interval) for label, part in parts]),
    )
