"""What matchers share: a list of accepted references, and a way to say that they can't decide."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..core._record import Record
from ..messages._select import is_list


class Undecided(Exception):
    """Raise this in a matcher that can't decide. The grade is then `"failed"`, with your reason.

    >>> from functional_parsers import Reward, boxed
    >>> def same_length(answer, reference):
    ...     if not isinstance(reference, str):
    ...         raise Undecided("the reference is not text")
    ...     return len(answer) == len(reference)
    >>> Reward(boxed, same_length).grade(r"\\boxed{4}", 7).reason
    'the reference is not text'
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Matcher(Record):
    """`(answer, reference) -> bool`. A subclass compares one answer with one reference."""

    __slots__ = ()

    def _matches(self, answer: Any, reference: Any) -> bool:
        """Whether they match. Raises `Undecided`."""
        raise NotImplementedError

    def __call__(self, answer: Any, reference: Any) -> bool:
        try:
            return answer is not None and matches_any(self._matches, answer, reference)
        except Undecided:
            return False


def matches_any(matches: Callable[[Any, Any], Any], answer: Any, reference: Any) -> bool:
    """Whether the answer matches the reference, or one in a list of them. Raises `Undecided`."""
    if type(reference) is str:
        return bool(matches(answer, reference))
    accepted = [reference]
    if is_list(reference):
        accepted = list(reference)
        # A list is also what an answer that is itself a list should equal.
        accepted += [list(accepted)] * isinstance(answer, list | tuple)
    # pandas has NaN where a value is missing.
    accepted = [one for one in accepted if one is not None and not _is_nan(one)]
    doubt = None if accepted else Undecided("there is no reference")
    for one in accepted:
        try:
            if matches(answer, one):
                return True
        except Undecided as undecided:
            doubt = undecided
    if doubt:
        raise doubt
    return False


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and value != value


def as_text(value: Any) -> str:
    """An answer or a reference as text, with numbers written out in full.

    >>> as_text(1e-7), as_text(Fraction(1, 3)), as_text((1, "a"))
    ('0.0000001', '1/3', '1, a')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, float | Decimal):
        return f"{Decimal(str(value)):f}"
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        # Decimal has no limit on the digits that it prints, and int has.
        above, below = (f"{Decimal(part):f}" for part in (value.numerator, value.denominator))
        return above if below == "1" else f"{above}/{below}"
    if isinstance(value, list | tuple) and not any(isinstance(v, list | Mapping) for v in value):
        return ", ".join(map(as_text, value))
    return str(value)
