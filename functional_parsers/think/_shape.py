"""Moved."""

from ._markers import reasons_then_replies

__all__ = ["reasons_then_replies"]
