"""Moved."""

from ..text._sentences import Line, lines_of

__all__ = ["Line", "lines_of"]
