"""The `functional-parsers` command. Needs the `cli` extra."""

from ._main import main

__all__ = ["main"]
