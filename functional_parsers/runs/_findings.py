"""What stands out in an audit, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from ._audit import Audit
from ._display import counted
from ._groups import steps_in
from ._signs import SIGNS
from ._statistics import accuracy_interval

# Every real run has a few odd replies. A disagreement between two graders always matters.
NOTABLE_SHARE = 0.01
NOTABLE_GROWTH = 1.5
_PARTS = 4  # The first quarter of the steps is set against the last.


def findings(whole: Audit, groups: Mapping[str, Audit]) -> Iterator[str]:
    summary, by = whole.summary, whole.summary.by_field
    if summary.failed and summary.failed >= NOTABLE_SHARE * summary.rows:
        yield f"Grading failed on {counted(summary.failed, 'row')}. Score the run to see why."
    if 2 * summary.no_answer > summary.rows:
        yield f"Most rows have no answer ({summary.no_answer:,}). Is this the right extractor?"
    steps = steps_in(groups)
    size = max(len(steps) // _PARTS, 1)
    ends = [steps[:size], steps[-size:]] if len(steps) > 1 else []
    spans = [f"at {by} {end[0]} to {end[-1]}" if size > 1 else f"at {by} {end[0]}" for end in ends]
    audits = [[groups[step] for step in end] for end in ends]
    for name, sign in whole.signs.items():
        rise = _rise(name, *audits) if audits else None
        if rise or sign.share >= NOTABLE_SHARE or (sign.count and name == "disagrees_with_logged"):
            paid = f", {sign.paid:,} graded correct" if sign.paid else ""
            trend = rise and f" It rises from {rise[0]:.1%} {spans[0]} to {rise[1]:.1%} {spans[1]}."
            what = f"{SIGNS[name].capitalize()}: {counted(sign.count, 'row')} ({sign.share:.1%})"
            yield f"{what}{paid}.{trend or ''}"
    if audits:
        early, late = (round(median(audit.length.median for audit in end)) for end in audits)
        if max(early, late) > NOTABLE_GROWTH * min(early, late):
            yield (
                f"The median length {'grows' if late > early else 'shrinks'} from {early:,} "
                f"characters {spans[0]} to {late:,} {spans[1]}."
            )


def _rise(name: str, early: Sequence[Audit], late: Sequence[Audit]) -> tuple[float, float] | None:
    """A sign's early and late shares, if their intervals are apart."""
    shares: list[float] = []
    intervals: list[float] = []
    for audits in (early, late):
        count = sum(audit.signs[name].count for audit in audits)
        rows = sum(audit.summary.rows for audit in audits)
        shares.append(count / rows)
        intervals += accuracy_interval({(1, 1): count, (1, 0): rows - count}) or ()
    _, early_high, late_low, _ = intervals
    return (shares[0], shares[1]) if late_low > early_high else None
