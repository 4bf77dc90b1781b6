"""The self-contained HTML pages of `score`, `diff` and `audit`."""

from ._audit import AuditPage
from ._pages import Page, write_diff

__all__ = ["AuditPage", "Page", "write_diff"]
