"""Answers as JSON can hold them."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import attrs

from ...rewards._answers import as_text

_EXACT_IN_JSON = 2**53


def as_json(value: Any) -> Any:
    """An answer as JSON can hold it. An exact number that it can't hold is written as text.

    >>> as_json([Decimal("2.5"), Decimal("0.1234567890123456789"), Fraction(1, 3), 10**20])
    [2.5, '0.1234567890123456789', '1/3', '100000000000000000000']
    """
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, int | Decimal | Fraction):
        if -_EXACT_IN_JSON <= value <= _EXACT_IN_JSON and value == int(value):
            return int(value)
        is_a_float = isinstance(value, Decimal) and Decimal(repr(float(value))) == value
        return float(value) if is_a_float else as_text(value)
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if attrs.has(type(value)):
        return as_json(attrs.asdict(value, recurse=False))
    return (
        as_json(vars(value)) if hasattr(value, "__dict__") and not callable(value) else str(value)
    )
