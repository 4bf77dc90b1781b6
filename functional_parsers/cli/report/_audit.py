"""What the page of `audit` shows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from toolz import interleave, unique

from ...runs._audit import Audit
from ...runs._findings import Example
from ...runs._grader import SampleGrader
from ...runs._groups import group_label, short_labels, steps_in
from ...runs._signs import SIGNS, Inspection, Inspector
from ...runs.files._sample import Sample
from . import _html
from ._cards import Card, card_of, marks
from ._charts import Chart, chart

MAX_FIRST_EXAMPLES = 5000


class AuditPage:
    """Keeps the first example of each sign in each group, so that any point of a plot has one."""

    def __init__(self, grader: SampleGrader, is_of_each_group: bool) -> None:
        self._grader = grader
        self._most = MAX_FIRST_EXAMPLES if is_of_each_group else 0
        self._firsts: dict[tuple[str, str], Example] = {}

    def add(self, flagged: list[tuple[Sample, Inspection]]) -> None:
        for sample, seen in flagged:
            for name, detail in seen.signs.items():
                if len(self._firsts) < self._most:
                    example = Example(sample.where, detail, sample, seen.outcome)
                    self._firsts.setdefault((name, group_label(sample.group)), example)

    def _cards(self, audit: Audit, name: str) -> Iterator[Card]:
        firsts = [one for (sign, _), one in self._firsts.items() if sign == name]
        examples = unique([*firsts, *audit.signs[name].examples], key=lambda one: one.where)
        for _, detail, sample, outcome in examples:
            own = {"sign": name, "detail": detail, "order": sample.number}
            shown = card_of(sample, outcome, self._grader) | own
            with suppress(Exception, SystemExit):  # The row's reason says what a step raised.
                shown |= marks(Inspector(self._grader).evidence(sample, name))
            yield shown

    def write(self, path: Path, audit: Audit, by: str | None) -> None:
        rows = _html.packed(interleave(self._cards(audit, name) for name in audit.signs))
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
        shown = [{"sign": name} for name, sign in audit.signs.items() if sign.count]
        _html.write(
            path,
            "audit.html",
            rows,
            facts,
            result=audit,
            by=by,
            findings=[(finding, _filter_of(finding)) for finding in audit.findings],
            charts=_charts(audit, groups) if len(groups) > 1 else [],
            table=audit._groups() if groups else None,
            columns=[{}, None, None, None, *shown],
        )


def _filter_of(finding: str) -> dict[str, str]:
    if finding.startswith("Grading failed"):
        return {"status": "failed"}
    return next(({"sign": name} for name in SIGNS if finding.lower().startswith(SIGNS[name])), {})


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
