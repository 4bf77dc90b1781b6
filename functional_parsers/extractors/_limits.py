"""The old home of the limits."""

from ..text._literals import MAX_DIGITS, MAX_EXPONENT, TOO_LARGE

__all__ = ["MAX_DIGITS", "MAX_EXPONENT", "TOO_LARGE"]
