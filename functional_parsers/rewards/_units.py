"""The unit that stood beside a number in prose, which `number` itself leaves aside."""

from typing import Any

from ..core._regex import regex
from ..core._run import Run
from ..matchers.math._plain_number import amount_in
from ..matchers.math.reading._units import same_units
from ..prose._number import Number

_REST_OF_CLAUSE = regex(r"(?:(?! in [a-z])[^\n.,;:!?()]){0,40}")  # "12 in total" is no length.


def clashing_units(ran: Run, reference: Any) -> str | None:
    """Why a number that matched is wrong all the same: the reference has another unit."""
    while ran.inner:
        ran = ran.inner[-1]
    if not isinstance(ran.step, Number) or not getattr(ran.outcome, "span", None):
        return None
    wanted = amount_in(reference)
    if not wanted or not wanted.unit:
        return None
    text, (start, end) = getattr(ran.given, "text", ran.given), ran.outcome.span
    rest = _REST_OF_CLAUSE.match(text, end)
    assert rest
    given = amount_in(f"It is {text[start : rest.end()]}.")
    if given and given.unit and not same_units(given.unit, wanted.unit):
        return f"the answer is in {given.unit}, and the reference in {wanted.unit}"
    return None
