"""The self-contained HTML pages of `score`, `diff` and `audit`."""

from ._audit import write_audit
from ._diff import write_diff
from ._score import Page

__all__ = ["Page", "write_audit", "write_diff"]
