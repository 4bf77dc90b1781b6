"""The majority's vote among the samples of one question."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from ..core._frozen import freeze
from ..core._regex import regex
from ..rewards._exact import exact_match
from ..rewards._matcher import deciding
from ..rewards._number import number_match
from ..rewards.math._match import MathMatch

# An answer is compared with this many of the commonest others, so that a vote has a bounded cost.
MAX_RIVALS = 16
MAX_VOTED_LENGTH = 500
_PAIRS_REMEMBERED = 1 << 14
_WHOLE_NUMBER = regex(r"0|-?[1-9][0-9]*")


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
        self._matches = deciding(matcher)
        self._same = lru_cache(_PAIRS_REMEMBERED)(self._match_each_other)
        self._is_exact = matcher in (exact_match, number_match) or isinstance(matcher, MathMatch)
        self._is_literal = matcher == exact_match

    def _match_each_other(self, one: Any, other: Any) -> bool:
        if bytes in (type(one), type(other)):
            return False
        # A matcher may be undecided, or want a reference of a kind that no answer is.
        with suppress(Exception):
            results = map(self._matches, (one, other), (other, one))
            return all(result >= 1 if isinstance(result, float) else result for result in results)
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
