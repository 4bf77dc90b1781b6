"""Matching a whole collection."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from attrs import field

from ..core._checks import describe, flag
from ..core._record import builder, named, record
from ..core._regex import regex
from ..extractors._items import items
from ..turns._select import is_list
from ._answers import as_text
from ._exact import exact_match
from ._f1 import f1
from ._matcher import Matcher, check_matcher, part_scorer
from ._pairing import best_total, best_total_in_order
from ._undecided import Undecided, UndecidedAnswer

# Each pair is a call of the item's matcher. Items that are spelt alike need none.
MAX_PAIRS = 100_000

_LABELS = regex(r"[A-Z](?:(?: | and )?[A-Z]){1,25}")


@builder
@record
class SetMatch(Matcher):
    """Whether a collection has just the reference's items, each as often, by the matcher `item`.

    Either side may be text, which `items` reads. With `ordered` the order counts too, and with
    `partial` the result is the F1 of the items, paired for the best total of their scores.

    >>> set_match(("C", "A"), ["A", "C"]), set_match("C, A", "AC"), set_match(("A",), ["A", "C"])
    (True, True, False)
    >>> SetMatch(partial=True)("red, green", ["red", "blue"])
    0.5

    See also: `Items`, `MultiSelect`.
    """

    item: Callable[[Any, Any], Any] = field(default=exact_match)
    ordered: bool = field(default=False, validator=flag)
    partial: bool = field(default=False, validator=flag)
    _positional = 1
    _takes_whole_reference = True

    def __attrs_post_init__(self) -> None:
        check_matcher(self.item, "SetMatch's item")

    @property
    def _parts(self) -> tuple[Callable[..., Any], ...]:
        return (self.item,)

    def _matches(self, answer: Any, reference: Any) -> bool | float:
        given, expected = _members(answer), _members(reference)
        if expected is None:
            raise Undecided(f"the reference is not a list of items, but {describe(reference)}")
        if self.ordered and isinstance(reference, Set):
            raise Undecided("the reference is a set, which has no order")
        if given is None or (self.ordered and isinstance(answer, Set)):
            return 0.0 if self.partial else False
        if isinstance(reference, str):
            expected = _as_labels(expected, given)
        if self.partial:
            return f1(self._shared(given, expected), len(given), len(expected))
        if len(given) != len(expected):
            return False
        if self.ordered:
            return all(score >= 1 for score in map(part_scorer(self.item), given, expected))
        return self._shared(given, expected) == len(expected)

    def _shared(self, given: list[Any], expected: list[Any]) -> float:
        """The best total of the pairs. An item has one partner, so a repeat earns nothing."""
        alike = 0
        if len(given) * len(expected) > MAX_PAIRS and not self.ordered:
            alike = len(given)
            given, expected = _without(given, expected), _without(expected, given)
            alike -= len(given)
        if len(given) * len(expected) > MAX_PAIRS:
            raise UndecidedAnswer(f"there are over {MAX_PAIRS:,} pairs of items to compare")
        if self.ordered:
            return best_total_in_order(given, expected, part_scorer(self.item))
        # Sorted, items that are spelt alike meet first, and few other pairs need a score.
        given, expected = sorted(given, key=as_text), sorted(expected, key=as_text)
        return alike + best_total(given, expected, part_scorer(self.item))


def _members(value: Any) -> list[Any] | None:
    if isinstance(value, str):
        listed = items(value)
        return None if listed is None else list(listed)
    if isinstance(value, Mapping | bytes):
        return None
    return list(value) if is_list(value) else [value]


def _as_labels(expected: list[Any], given: Sequence[Any]) -> list[Any]:
    """A reference such as "ACD" as its letters, where the answer is letters too."""
    are_letters = all(isinstance(one, str) and len(one) == 1 for one in given)
    if not (are_letters and len(expected) == 1 and _LABELS.fullmatch(expected[0])):
        return expected
    letters = list(filter(str.isupper, expected[0]))
    return letters if len(given) > 1 or letters == sorted(set(letters)) else expected


def _without(listed: list[Any], others: list[Any]) -> list[Any]:
    """The items that are left when each of the others has taken one that is spelt like it."""
    unused, left = Counter(map(as_text, others)), []
    for item in listed:
        unused[text := as_text(item)] -= 1
        if unused[text] < 0:
            left.append(item)
    return left


set_match = named("set_match", SetMatch())
