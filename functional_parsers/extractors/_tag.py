"""The text between two tags."""

from collections.abc import Iterator
from typing import Any

from attrs import Attribute, field, frozen

from ..core._checks import non_empty
from ..core._record import builder
from ..core._step import Reading
from ._pick import Extractor, P, pick_option, stripped


def a_tag_name(record: object, option: "Attribute[Any]", name: str) -> None:
    """A validator for a tag's name."""
    non_empty(record, option, name)
    if "<" in name or ">" in name:
        raise ValueError(
            f"{type(record).__name__} takes a name without angle brackets, but got {name!r}. "
            f"Write {name.strip('</>')!r}."
        )


@builder
@frozen(eq=False, repr=False)
class Tag(Extractor[str, P]):
    """The text in `<name>…</name>`, stripped. It is not XML: nothing is unescaped.

    >>> Tag("answer")("I will use <answer> tags. <answer> x < 3 </answer>")
    'x < 3'

    See also: `TagFormat`.
    """

    name: str = field(validator=a_tag_name)
    pick: P = pick_option()
    _positional = 1

    def _answers(self, text: str) -> Iterator[Reading[str]]:
        opener, closer = f"<{self.name}>", f"</{self.name}>"
        limit = len(text)
        while (position := text.rfind(opener, 0, limit)) >= 0:
            start = position + len(opener)
            if (end := text.find(closer, start, limit)) >= 0:
                yield stripped(text, start, end, "a tag")
            limit = position

    def _why_none(self, text: str) -> str:
        if f"<{self.name}>" in text:
            return f"<{self.name}> was never closed"
        return f"there is no <{self.name}> tag"
