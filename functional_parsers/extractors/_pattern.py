"""What a user's regex matches."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from attrs import field

from ..core._checks import describe, flag
from ..core._found import Found, NoAnswer
from ..core._record import builder
from ..core._step import Extractor, P, step

_INLINE_FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.X}


def _source(regex: str | re.Pattern[str]) -> str:
    """A pattern as text with its flags inline, so that it prints and loads."""
    if isinstance(regex, str):
        return regex
    if isinstance(regex, re.Pattern) and isinstance(regex.pattern, str):
        flags = "".join(letter for letter, flag in _INLINE_FLAGS.items() if regex.flags & flag)
        return f"(?{flags}){regex.pattern}" if flags else regex.pattern
    raise TypeError(f"Pattern takes a regex, as text or compiled, but got {describe(regex)}.")


@builder
@step
class Pattern(Extractor[str, P]):
    r"""The first group of your regex that took part in a match, or the whole match if it has none.

    With `groups`, it gives a dict of the named groups. It is as fast as the regex: this is the one
    step that can take more than linear time.

    >>> Pattern(r"score=(\d+)")("score=3, then score=5")
    '5'
    >>> Pattern(r"(?P<x>\d), (?P<y>\d)", groups=True)("at 3, 4")
    {'x': '3', 'y': '4'}
    """

    regex: str = field(converter=_source)  # type: ignore[misc]
    pick: P = "last"  # type: ignore[assignment]
    groups: bool = field(default=False, validator=flag)
    _compiled: re.Pattern[str] = field(init=False)

    if TYPE_CHECKING:  # Type checkers would put `pick` first, where the parent has it.

        def __init__(
            self, regex: str | re.Pattern[str], pick: P = ..., groups: bool = False
        ) -> None: ...

    def __attrs_post_init__(self) -> None:
        try:
            object.__setattr__(self, "_compiled", re.compile(self.regex))
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"Pattern's regex {self.regex!r} is not valid: {error}.") from None
        if self.groups and not self._compiled.groupindex:
            raise ValueError(f"Pattern's groups needs a group like (?P<name>…) in {self.regex!r}.")

    def find(self, text: str) -> Iterator[Found[Any] | NoAnswer]:
        numbers = range(1, self._compiled.groups + 1) or [0]
        for match in self._compiled.finditer(text):
            if self.groups:
                yield Found(match.groupdict(), match.span(), "a match")
            elif taken := [number for number in numbers if match[number] is not None]:
                yield Found(match[taken[0]], match.span(taken[0]), "a match")
        yield NoAnswer("the regex does not match")
