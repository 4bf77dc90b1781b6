"""What the results of runs share: how they print, and how they count."""

from typing import Any

from ._blocks import Block, html_of, line, text_of


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


class Shown:
    """A result that prints as the command line shows it."""

    __slots__ = ()
    heading: tuple[str, ...]
    warnings: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return text_of([*self._blocks(), *self._warnings()])

    def _repr_html_(self) -> str:
        return html_of([*self._blocks(), *self._warnings()])

    def _warnings(self) -> list[Block]:
        return [line(f"Warning: {warning}", "bold") for warning in self.warnings]
