"""Moved."""

from ...text._reply import Reply

__all__ = ["Reply"]
