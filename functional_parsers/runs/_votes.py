"""The samples of each question, brought together: their pass@k, and their majority's vote."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from attrs import define, field
from toolz import concat, groupby

from ..core._frozen import freeze
from ..core._regex import regex
from ..matchers._exact import exact_match
from ..matchers._matcher import scorer_of
from ..matchers._number import number_match
from ..matchers.math._match import MathMatch
from ._statistics import pass_at_k
from .files._spool import Spool

# An answer is compared with this many of the commonest others, so that a vote has a bounded cost.
MAX_RIVALS = 16
MAX_VOTED_LENGTH = 500
_PAIRS_REMEMBERED = 1 << 14
_WHOLE_NUMBER = regex(r"0|-?[1-9][0-9]*")

# Samples wait on disk, filed by question.
_FILES = 64
_IN_MEMORY = 20_000

Vote = tuple[int, str, bool, Any]  # the question's hash, its group, whether it is correct, a ballot


def ballot(answer: Any) -> Any:
    """An answer as it waits on disk. A long one becomes bytes, and votes only with its copies."""
    text = answer if type(answer) is str else repr(answer)
    return answer if len(text) <= MAX_VOTED_LENGTH else hash(text).to_bytes(8, "big", signed=True)


class Voting:
    """Answers vote together when the matcher takes each for the other.

    >>> Voting(number_match).blocs(["10/2", "5", "5", "6", "many"])
    {'5': 3, '6': 1, 'many': 1}
    """

    def __init__(self, matcher: Callable[[Any, Any], Any]) -> None:
        self._matches = scorer_of(matcher, alternatives=False).best
        self._same = lru_cache(_PAIRS_REMEMBERED)(self._match_each_other)
        self._is_exact = matcher in (exact_match, number_match) or isinstance(matcher, MathMatch)
        self._is_literal = matcher == exact_match

    def _match_each_other(self, one: Any, other: Any) -> bool:
        if bytes in (type(one), type(other)):
            return False
        # A matcher may be undecided, or want a reference of a kind that no answer is.
        with suppress(Exception):
            results = map(self._matches, (one, other), (other, one))
            return all(result >= 1 for result in results)
        return False

    def _plain(self, answers: Collection[Any]) -> set[Any]:
        """Answers that are known not to match one another, which spares most comparisons."""
        if not self._is_exact:
            return set()
        return {answer for answer in answers if type(answer) is int} or {
            answer
            for answer in answers
            if type(answer) is str and (self._is_literal or _WHOLE_NUMBER.fullmatch(answer))
        }

    def blocs(self, answers: list[Any]) -> dict[Any, int]:
        """The votes for each different answer, under its commonest form."""
        counts = Counter([answer if type(answer) is str else freeze(answer) for answer in answers])
        plain = self._plain(counts)
        votes: dict[Any, int] = {}
        odd: list[Any] = []
        for answer, count in counts.most_common():
            is_plain = answer in plain
            leader = answer
            for rival in islice(odd if is_plain else votes, MAX_RIVALS):
                if self._same(answer, rival):
                    leader = rival
                    break
            if leader is answer and not is_plain:
                odd.append(answer)
            votes[leader] = votes.get(leader, 0) + count
        return votes

    def majority(self, right: list[Any], wrong: list[Any]) -> float:
        """The chance that the commonest answer is a right one. A tie is a draw by lot.

        >>> Voting(exact_match).majority(["5", "5"], ["6", "6", "7"])
        0.5
        """
        # Most votes are settled before the matcher, which may be slow, is asked anything.
        if not right or not wrong:
            return float(bool(right))
        ayes, noes = right.count(right[0]), wrong.count(wrong[0])
        if ayes > len(wrong) or noes > len(right):
            return float(ayes > noes)
        if ayes + noes == len(right) + len(wrong):
            return 0.5
        winners = [ayes] if ayes == len(right) else list(self.blocs(right).values())
        losers = [] if max(winners) > len(wrong) else list(self.blocs(wrong).values())
        most = max(winners + losers)
        return winners.count(most) / (winners.count(most) + losers.count(most))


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
