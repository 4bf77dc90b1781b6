"""The `logger` attribute of every facade."""

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import logging


class HasLogger:
    @cached_property
    def logger(self) -> "logging.Logger":
        """A logger named for the class, made on first use: `logging` is slow to import."""
        import logging

        return logging.getLogger(f"functional_parsers.{type(self).__name__}")
