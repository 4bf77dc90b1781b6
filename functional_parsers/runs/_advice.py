"""Whether one of the usual recipes would read a run far better than the one in use."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ..rewards._reward import Reward
from ..stored._load import load
from ._grader import Outcome, SampleGrader
from ._mistake import recipe
from ._reservoir import Reservoir
from .files._sample import Sample

# Each extractor with its matcher. Of those that do about as well, the first is advised.
_RECIPES = (
    ("boxed", "exact"),
    ('Tag("answer")', "exact"),
    ("choice", "exact"),
    ("multi_select", "exact"),
    ("verdict", "exact"),
    ("number", "number"),
    ("final_answer", "exact"),
    ("final_answer", "phrase"),
    ("boxed", "math"),
    ("expression", "math"),
)
_ROWS_TRIED = 100
_ROWS_OF_A_BATCH = 128
_LONGEST_TRIED = 100_000  # characters
_LEAST_GAIN, _LEAST_ROWS = 0.2, 5
_ABOUT_AS_WELL = 0.95


class Advice:
    """Keeps a sample of the rows, and tries the recipes on it at the end."""

    def __init__(self, keep_unfinished: bool) -> None:
        self._keep_unfinished = keep_unfinished
        self._kept = Reservoir[tuple[Sample, bool]](_ROWS_TRIED)

    def add(self, samples: list[Sample], outcomes: list[Outcome]) -> None:
        stride = len(samples) // _ROWS_OF_A_BATCH * 2 + 1
        for sample, outcome in zip(samples[::stride], outcomes[::stride], strict=True):
            is_long = type(sample.completion) is str and len(sample.completion) > _LONGEST_TRIED
            if outcome.has_reference and not is_long:
                self._kept.offer(partial(_kept, sample, outcome))

    def warnings(self) -> Iterator[str]:
        kept = self._kept.in_order()
        samples, now = [sample for sample, _ in kept], sum(is_right for _, is_right in kept)
        needed = now + max(_LEAST_GAIN * len(kept), _LEAST_ROWS)
        if needed > len(kept):
            return
        counts: dict[tuple[str, str], int] = {}
        for extract, match in _RECIPES:
            if max(counts.values(), default=0) < _ABOUT_AS_WELL * len(kept):
                counts[extract, match] = _correct(extract, match, samples, self._keep_unfinished)
        if (most := max(counts.values())) >= needed:
            best = next(
                one for one, count in counts.items() if count >= max(_ABOUT_AS_WELL * most, needed)
            )
            yield (
                f"This may be the wrong recipe. On a sample of {len(kept)} rows it finds {now} "
                f"correct, and this one finds {counts[best]}: {recipe(*best)}"
            )


def _kept(sample: Sample, outcome: Outcome) -> tuple[Sample, bool]:
    return sample._replace(row={}), outcome.status == "correct"


def _correct(extract: str, match: str, samples: list[Sample], keep_unfinished: bool) -> int:
    with suppress(ImportError):  # Maths needs an extra.
        grader = SampleGrader(
            Reward(load(extract), load(f"{match}_match"), keep_unfinished=keep_unfinished)
        )
        return sum(outcome.status == "correct" for outcome in grader(grader.cases(samples)))
    return 0
