"""The page of `audit`: each sign over the steps, above its examples."""

from collections.abc import Callable, Iterator
from pathlib import Path

from toolz import interleave

from ...runs._audit import Audit
from ...runs._grader import SampleGrader
from ...runs._groups import short_labels, steps_in
from ...runs._signs import SIGNS
from . import _html
from ._cards import Card, card_of
from ._charts import Chart, chart


def write_audit(path: Path, audit: Audit, grader: SampleGrader, by: str | None = None) -> None:
    def examples(rank: int, name: str) -> Iterator[Card]:
        for order, (_, detail, sample, outcome) in enumerate(audit.signs[name].examples):
            own = {"sign": name, "detail": detail, "order": order * len(SIGNS) + rank}
            yield card_of(sample, outcome, grader) | own

    rows = _html.packed(interleave(examples(*ranked) for ranked in enumerate(audit.signs)))
    groups = dict(zip(audit.by, short_labels(audit.by), strict=True))
    facts = {
        "groups": list(groups.items()),
        "signs": {name: SIGNS[name] for name in audit.signs},
        "counts": [
            {"sign": name, "group": group, "count": sign.count}
            for group, part in (audit.by or {"": audit}).items()
            for name, sign in part.signs.items()
        ],
        "isSample": rows.items < sum(sign.count for sign in audit.signs.values()),
    }
    charts = _charts(audit, groups) if len(groups) > 1 else []
    table = audit._groups() if groups else None
    _html.write(path, "audit.html", rows, facts, result=audit, by=by, charts=charts, table=table)


def _charts(audit: Audit, groups: dict[str, str]) -> list[Chart]:
    steps = steps_in(groups)
    labels = {name: groups[name] for name in steps or groups}

    def plot(title: str, value: Callable[[Audit], float | None], sign: str = "") -> Chart:
        values = [value(audit.by[name]) for name in labels]
        return chart(title, labels, values, bool(steps), is_share="length" not in title, sign=sign)

    def plot_of(sign: str) -> Chart:
        return plot(SIGNS[sign], lambda part: part.signs[sign].share, sign)

    return [
        plot("Accuracy", lambda part: part.summary.accuracy),
        plot("Median length in characters", lambda part: part.length.median),
        *map(plot_of, audit.signs),
    ]
