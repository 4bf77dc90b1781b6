"""What several samples of each question show: pass@k, the majority's vote, and the real error."""

import marshal
import math
import tempfile
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from toolz import groupby

# Samples wait on disk, filed by question, so that memory doesn't grow with the file.
_FILES = 64
_IN_MEMORY = 20_000

Vote = tuple[int, bool, str | None]  # the question's hash, whether it is correct, and the answer


class Sampling(NamedTuple):
    questions: int
    pass_at: dict[int, float]
    majority_vote: float
    variance: float  # of the accuracy, with each question's samples taken together


class Questions:
    def __init__(self, same_answer: Callable[[str], Hashable]) -> None:
        self._same_answer = same_answer
        self._waiting: list[Vote] = []
        self._files: list[Any] = []

    def add(self, votes: list[Vote]) -> None:
        self._waiting += votes
        if len(self._waiting) >= _IN_MEMORY:
            self._file_away()

    def _file_away(self) -> None:
        self._files = self._files or [tempfile.TemporaryFile() for _ in range(_FILES)]
        parts = groupby(lambda vote: vote[0] % _FILES, self._waiting)
        for index, file in enumerate(self._files):
            data = marshal.dumps(parts.get(index, []))
            file.write(len(data).to_bytes(8, "big") + data)
        self._waiting = []

    def _parts(self) -> Iterator[list[Vote]]:
        """All the votes, in parts that each hold whole questions."""
        if not self._files:
            yield self._waiting
            return
        self._file_away()
        for file in self._files:
            with file:
                file.seek(0)
                part = []
                while size := file.read(8):
                    part += marshal.loads(file.read(int.from_bytes(size, "big")))
            yield part

    def summary(self) -> Sampling | None:
        """`None` unless some question has several samples."""
        shapes: Counter[tuple[int, int]] = Counter()  # questions by samples and correct samples
        majority = 0.0
        for part in self._parts():
            if len({vote[0] for vote in part}) == len(part):
                correct = sum([vote[1] for vote in part])
                shapes.update({(1, 1): correct, (1, 0): len(part) - correct})
                majority += correct
                continue
            for votes in groupby(0, part).values():
                correct = sum([vote[1] for vote in votes])
                shapes[len(votes), correct] += 1
                majority += self._majority(votes) if 0 < correct < len(votes) else correct > 0
        return _sampling(+shapes, majority)

    def _majority(self, votes: list[Vote]) -> float:
        """Whether the commonest answer is correct. A tie counts as a draw by lot."""
        counts: dict[Hashable, int] = {}
        is_correct = {}
        for _, correct, answer in votes:
            if answer is not None:
                key = self._same_answer(answer)
                counts[key], is_correct[key] = counts.get(key, 0) + 1, correct
        most = max(counts.values())
        winners = [is_correct[key] for key, count in counts.items() if count == most]
        return sum(winners) / len(winners)


def _sampling(shapes: Counter[tuple[int, int]], majority: float) -> Sampling | None:
    if all(samples == 1 for samples, _ in shapes):
        return None
    questions = shapes.total()
    fewest = min(samples for samples, _ in shapes)
    rows = sum(samples * count for (samples, _), count in shapes.items())
    accuracy = sum(correct * count for (_, correct), count in shapes.items()) / rows
    pass_at = {
        k: sum(count * pass_at_k(*shape, k) for shape, count in sorted(shapes.items())) / questions
        for k in sorted({fewest, *(2**power for power in range(fewest.bit_length()))})
    }
    spread = sum(count * (c - n * accuracy) ** 2 for (n, c), count in sorted(shapes.items()))
    return Sampling(questions, pass_at, round(majority / questions, 12), spread / rows**2)


def pass_at_k(samples: int, correct: int, k: int) -> float:
    """The chance that `k` of a question's samples, drawn at random, hold a correct one.

    >>> pass_at_k(4, 1, 2)
    0.5
    """
    return 1 - math.comb(samples - correct, k) / math.comb(samples, k)
