"""The page of `diff`: the verdict, and the changed questions side by side."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from ...runs._diff import Change, Diff
from ...runs._grader import SampleGrader
from ...runs._groups import group_label, short_labels
from . import _html
from ._cards import card_of
from ._charts import intervals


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

    rows = _html.packed(item(*numbered) for numbered in enumerate(diff.changes))
    groups = dict(zip(diff.by, short_labels(diff.by), strict=True))
    facts = {
        "groups": list(groups.items()),
        "names": short_labels(list(map(str, names))),
        "counts": [
            {"status": status, "group": group, "count": getattr(part, status)}
            for group, part in (diff.by or {"": diff}).items()
            for status in ("won", "lost")
        ],
        "isSample": rows.items < diff.won + diff.lost,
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
