"""A text's lines, each with its place."""

from typing import NamedTuple

from ..core._regex import regex

_LINE = regex(r"(?m)^([^\S\n]*)(.*)")


class Line(NamedTuple):
    """A line's `text` without the white space around it, where that starts, and its `indent`."""

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def lines_of(text: str) -> list[Line]:
    r"""Every line, blank ones too.

    >>> lines_of("a\r\n  b ")
    [Line(text='a', start=0, indent=0), Line(text='b', start=5, indent=2)]
    """
    return [Line(line[2].rstrip(), line.start(2), len(line[1])) for line in _LINE.finditer(text)]
