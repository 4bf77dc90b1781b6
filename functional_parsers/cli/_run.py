"""One pass over the files, which `score` and `compare` share."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from ..core._record import short_name
from ..runs._mistake import Mistake
from ..runs.files._open import Source
from ..runs.files._samples import Fields, batches
from ._grader import Outcome, Recipe
from ._jobs import Graded, graded, grader_of
from ._tally import Tally
from ._terminal import progress, warn

_SHOWN_UNREADABLE = 20


class Run:
    def __init__(
        self, files: Sequence[str], recipes: Sequence[Recipe], fields: Fields, jobs: int
    ) -> None:
        for path in files:
            if path != "-" and (os.path.isdir(path) or not os.path.exists(path)):
                raise Mistake(
                    f"{path} is a folder. Name its files."
                    if os.path.isdir(path)
                    else f"There is no file {path}."
                )
        self.sources = [Source(path) for path in files]
        self.graders = [grader_of(recipe) for recipe in recipes]
        self.unreadable = 0
        self._recipes, self._fields, self._jobs = recipes, fields, jobs
        self._tallies = [Tally(grader.reward.matcher, fields.by) for grader in self.graders]
        self._complaints: list[str] = []

    def __iter__(self) -> Iterator[Graded]:
        samples = batches(self.sources, self._fields, self._note_unreadable)
        rows = 0
        with (
            progress(self.sources) as advance,
            closing(graded(samples, self._recipes, self._jobs)) as results,
        ):
            for batch, outcomes in results:
                for tally, its_own in zip(self._tallies, outcomes, strict=True):
                    tally.add(batch, its_own)
                rows += len(batch)
                advance(len(batch))
                yield batch, outcomes
        if self.unreadable > _SHOWN_UNREADABLE:
            self._complaints.append(
                f"…and {self.unreadable - _SHOWN_UNREADABLE:,} more unreadable rows."
            )
        for message in (
            *self._complaints,
            *(note for source in self.sources for note in source.notes),
        ):
            warn(message)
        if not rows and not self.unreadable:
            raise Mistake(
                f"There are no rows in {', '.join(source.name for source in self.sources)}."
            )

    def _note_unreadable(self, where: str, why: str) -> None:
        self.unreadable += 1
        if self.unreadable <= _SHOWN_UNREADABLE:
            self._complaints.append(f"{where} is unreadable: {why}.")

    def summaries(self) -> list[dict[str, Any]]:
        return [tally.summary(self.unreadable) for tally in self._tallies]

    def heading(self) -> list[str]:
        reward = self.graders[0].reward
        extractor, matcher = short_name(reward.extractor), short_name(reward.matcher)
        how = f"Extracted with {extractor}, and graded with {matcher}"
        return [
            *(f"{source.name}: {source.layout or 'no rows'}" for source in self.sources[:5]),
            how,
        ]


def with_outcome(row: dict[str, Any], outcome: Outcome, prefix: str = "") -> dict[str, Any]:
    """A row with its outcome added, under names that hide none of its own fields.

    >>> with_outcome({"status": "done"}, ("wrong", 4, None, True))
    {'status': 'done', 'parsed_answer': 4, 'fp_status': 'wrong', 'reason': None}
    """
    row = dict(row)
    for name, value in (
        ("parsed_answer", outcome[1]),
        ("status", outcome[0]),
        ("reason", outcome[2]),
    ):
        name = prefix + name
        while name in row:
            name = f"fp_{name}"
        row[name] = value
    return row
