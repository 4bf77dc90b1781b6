"""An answer or a reference as a value: whether it is there, what shape it has, and its text."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..extractors.tool_calls._step import ToolCall


def are_calls(answer: Any) -> bool:
    """Whether an answer is what `tool_calls` gives."""
    is_filled = isinstance(answer, list | tuple) and bool(answer)
    return is_filled and all(isinstance(call, ToolCall) for call in answer)


def is_target(reference: Any) -> bool:
    """Whether this is how verl's question-answering data holds its references."""
    return isinstance(reference, Mapping) and list(reference) == ["target"]


def is_missing(value: object) -> bool:
    """Whether a cell is empty. pandas has NaN there."""
    return value is None or (isinstance(value, float) and value != value)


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
