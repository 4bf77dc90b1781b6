"""The text between two tags."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from attrs import Attribute, field

from ..core._checks import flag, non_empty
from ..core._found import Found, NoAnswer
from ..core._record import builder
from ..core._step import Extractor, P, step
from ..turns._dialects import TOOL_OUTPUT, Dialect, dialect_named_in
from ..turns._turn import Turn
from ._stripped import stripped

# Each attribute needs a value, so that "<a and b>" in prose or maths opens nothing. No piece can
# hold a "<", so the next attempt starts beyond this one.
_ATTRIBUTE = r"""\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>=]*[^\s"'<>=/])"""
_MAX_ATTRIBUTES = 64
_ATTRIBUTES = rf"(?:{_ATTRIBUTE}){{0,{_MAX_ATTRIBUTES}}}\s*"


def a_tag_name(record: object, option: "Attribute[Any]", name: str) -> None:
    """A validator for a tag's name."""
    non_empty(record, option, name)
    if "<" in name or ">" in name:
        raise ValueError(
            f"{type(record).__name__} takes a name without angle brackets, but got {name!r}. "
            f"Write {name.strip('</>')!r}."
        )


@cache
def _dialect_of(name: str) -> Dialect | None:
    return dialect_named_in(f"<{name}>")


@builder
@step
class Tag(Extractor[str, P]):
    """The text in `<name>…</name>`, stripped. It is not XML: nothing is unescaped.

    `ignore_case` accepts the name in any letter case, and `attributes` an opener that has some.
    In a `Turn` it reads the reply, unless it is a tag of reasoning or of a tool's output.

    >>> Tag("answer")("I will use <answer> tags. <answer> x < 3 </answer>")
    'x < 3'
    >>> Tag("guess", ignore_case=True, attributes=True)('<GUESS turn="2">moth</GUESS>')
    'moth'

    See also: `TagFormat`.
    """

    name: str = field(validator=a_tag_name)  # type: ignore[misc]
    pick: P = "last"  # type: ignore[assignment]
    ignore_case: bool = field(default=False, validator=flag)
    attributes: bool = field(default=False, validator=flag)

    if TYPE_CHECKING:  # Type checkers would put `pick` first, where the parent has it.

        def __init__(
            self, name: str, pick: P = ..., ignore_case: bool = ..., attributes: bool = ...
        ) -> None: ...

    @property
    def _instruction(self) -> str:
        return f"Put your answer between <{self.name}> and </{self.name}>."

    @property
    def _needs_markers(self) -> bool:
        return _dialect_of(self.name) is not None

    def _input(self, value: Any) -> Any:
        if isinstance(value, Turn) and (dialect := _dialect_of(self.name)):
            return value.text if dialect is TOOL_OUTPUT else value.written(dialect)
        return Extractor._input(self, value)

    def find_backwards(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        limit = len(text)
        for position, start in self._openers(text):
            if (end := self._closer(text, start, limit)) >= 0:
                yield stripped(text, start, end, "a tag")
            limit = position
        opener = f"<{self.name}>"
        yield NoAnswer(
            f"{opener} was never closed" if limit < len(text) else f"there is no {opener} tag"
        )

    def _openers(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each opener is, the last one first."""
        if self.ignore_case or self.attributes:
            pattern = f"<{re.escape(self.name)}{_ATTRIBUTES * self.attributes}>"
            openers = re.finditer(pattern, text, re.IGNORECASE * self.ignore_case)
            yield from reversed([opener.span() for opener in openers])
            return
        opener, position = f"<{self.name}>", len(text)
        while (position := text.rfind(opener, 0, position)) >= 0:
            yield position, position + len(opener)

    def _closer(self, text: str, start: int, limit: int) -> int:
        if not self.ignore_case:
            return text.find(f"</{self.name}>", start, limit)
        closer = re.compile(f"</{re.escape(self.name)}>", re.IGNORECASE).search(text, start, limit)
        return closer.start() if closer else -1
