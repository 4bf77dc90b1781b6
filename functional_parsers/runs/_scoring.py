"""A run to its summary, and to its graded rows."""

from collections.abc import Callable, Iterable
from typing import Any

from ._grader import Outcome
from ._run import Run, outcome_fields
from ._summary import Summary
from ._tally import Tally
from .files._rows import with_added
from .files._sample import Sample, own_row

Watcher = Callable[[list[Sample], list[Outcome]], None]


def scored(run: Run, watchers: Iterable[Watcher] = ()) -> Summary:
    """The summary. Each watcher sees every batch, with its outcomes."""
    tally = Tally(run, run.grader)
    for batch, (outcomes,) in run.through(run.grader):
        for watch in (tally.add, *watchers):
            watch(batch, outcomes)
    return tally.summary()


def graded_rows(samples: list[Sample], outcomes: list[Outcome]) -> list[dict[str, Any]]:
    """Each sample's own row, with its outcome added."""
    return [
        with_added(own_row(sample), **outcome_fields(outcome))
        for sample, outcome in zip(samples, outcomes, strict=True)
    ]
