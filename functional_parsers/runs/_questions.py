"""The samples of each question, brought together in memory that doesn't grow with the run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from attrs import define, field
from toolz import concat, groupby

from ._statistics import pass_at_k
from ._votes import Voting
from .files._spool import Spool

# Samples wait on disk, filed by question.
_FILES = 64
_IN_MEMORY = 20_000

Vote = tuple[int, str, bool, Any]  # the question's hash, its group, whether it is correct, a ballot


@define
class Sampling:
    """How many questions have (samples, correct samples), and how many a majority gets right."""

    shapes: Counter[tuple[int, int]] = field(factory=Counter)
    majorities: float = 0.0

    def figures(self) -> dict[str, Any]:
        """Nothing, unless some question has several samples."""
        shapes = sorted((+self.shapes).items())
        if all(samples == 1 for (samples, _), _ in shapes):
            return {}
        questions, fewest = self.shapes.total(), shapes[0][0][0]
        return {
            "questions": questions,
            "pass_at": {
                k: sum(count * pass_at_k(*shape, k) for shape, count in shapes) / questions
                for k in sorted({fewest, *(2**power for power in range(fewest.bit_length()))})
            },
            "majority_vote": round(self.majorities / questions, 12),
        }


class Questions:
    def __init__(self, voting: Voting) -> None:
        self._voting = voting
        self._waiting: list[Vote] = []
        self._files: list[Spool[list[Vote]]] = []

    def add(self, votes: list[Vote]) -> None:
        self._waiting += votes
        if len(self._waiting) >= _IN_MEMORY:
            self._file_away()

    def _file_away(self) -> None:
        self._files = self._files or [Spool() for _ in range(_FILES)]
        parts: list[list[Vote]] = [[] for _ in self._files]
        for vote in self._waiting:
            parts[vote[0] % _FILES].append(vote)
        for part, file in zip(parts, self._files, strict=True):
            file.add(part)
        self._waiting = []

    def _parts(self) -> Iterator[list[Vote]]:
        """All the votes, in parts that each hold whole questions."""
        if not self._files:
            yield self._waiting
            return
        self._file_away()
        for file in self._files:
            with closing(file):
                yield list(concat(file))

    def gathered(self) -> tuple[dict[str, Sampling], Counter[tuple[int, int]]]:
        """Each group's sampling, and the shapes of the questions with all their groups together."""
        groups: defaultdict[str, Sampling] = defaultdict(Sampling)
        pooled: Counter[tuple[int, int]] = Counter()
        for part in self._parts():
            if len({vote[0] for vote in part}) == len(part):
                for (label, correct), count in Counter([vote[1:3] for vote in part]).items():
                    groups[label].shapes[1, correct] += count
                    groups[label].majorities += correct * count
                    pooled[1, correct] += count
                continue
            is_grouped = len({vote[1] for vote in part}) > 1
            for votes in groupby(0, part).values():
                hits = 0
                for its_own in groupby(1, votes).values() if is_grouped else [votes]:
                    hits += self._count(its_own, groups[its_own[0][1]])
                pooled[len(votes), hits] += 1
        return groups, pooled

    def _count(self, votes: list[Vote], sampling: Sampling) -> int:
        right: list[Any] = []
        wrong: list[Any] = []
        for _, _, is_correct, answer in votes:
            if is_correct or answer is not None:
                (right if is_correct else wrong).append(answer)
        sampling.shapes[len(votes), len(right)] += 1
        sampling.majorities += self._voting.majority(right, wrong)
        return len(right)
