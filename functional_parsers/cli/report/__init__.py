"""The self-contained HTML pages of `score`, `diff` and `audit`."""

from ._pages import Page, write_audit, write_diff

__all__ = ["Page", "write_audit", "write_diff"]
