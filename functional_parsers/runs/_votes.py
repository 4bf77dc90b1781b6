"""The majority's vote among the samples of one question."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from ..core._frozen import freeze
from ..rewards._matcher import deciding

# An answer is compared with this many of the commonest others, so that a vote has a bounded cost.
MAX_RIVALS = 32
MAX_VOTED_LENGTH = 500

Same = Callable[[Any, Any], bool]


def ballot(answer: Any) -> Any:
    """An answer as it waits on disk. A long one becomes bytes, and votes only with its copies."""
    text = answer if type(answer) is str else repr(answer)
    return answer if len(text) <= MAX_VOTED_LENGTH else hash(text).to_bytes(8, "big", signed=True)


def sameness(matcher: Callable[[Any, Any], Any]) -> Same:
    """Whether the matcher takes each of two answers for the other.

    >>> from functional_parsers import number_match
    >>> same = sameness(number_match)
    >>> same("5", "10/2"), same("5", "6"), same("5", "many")
    (True, False, False)
    """
    matches = deciding(matcher)

    def accepts(one: Any, other: Any) -> bool:
        result = matches(one, other)
        return bool(result >= 1 if isinstance(result, float) else result)

    @lru_cache(1 << 14)
    def same(one: Any, other: Any) -> bool:
        # A matcher may be undecided, or want a reference of a kind that no answer is.
        with suppress(Exception):
            return bytes not in (type(one), type(other)) and (
                accepts(one, other) and accepts(other, one)
            )
        return False

    return same


def blocs(answers: list[Any], same: Same) -> dict[Any, int]:
    """The votes for each different answer, under its commonest form."""
    votes: dict[Any, int] = {}
    for answer, count in Counter(map(freeze, answers)).most_common():
        leader = next((rival for rival in islice(votes, MAX_RIVALS) if same(answer, rival)), answer)
        votes[leader] = votes.get(leader, 0) + count
    return votes


def majority(right: list[Any], wrong: list[Any], same: Same) -> float:
    """The chance that the commonest answer is a right one. A tie is a draw by lot.

    >>> majority(["5", "5"], ["6", "6", "7"], str.__eq__)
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
    winners = list(blocs(right, same).values())
    losers = [] if max(winners) > len(wrong) else list(blocs(wrong, same).values())
    most = max(winners + losers)
    return winners.count(most) / (winners.count(most) + losers.count(most))
