"""Moved to `_columns`."""

from ._columns import with_info as with_info
