"""What a user's regex matches."""

import re

from attrs import field, frozen

from ..core._checks import describe
from ..core._record import builder
from ..core._step import Reading
from ._pick import Extractor, P, pick_option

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
@frozen(eq=False, repr=False)
class Pattern(Extractor[str, P]):
    r"""Group 1 of your regex, or the whole match if it has no groups.

    It is as fast as the regex: this is the one step that can take more than linear time.

    >>> Pattern(r"score=(\d+)")("score=3, then score=5")
    '5'
    """

    regex: str = field(converter=_source)
    pick: P = pick_option()
    _compiled: re.Pattern[str] = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        try:
            object.__setattr__(self, "_compiled", re.compile(self.regex))
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"Pattern's regex {self.regex!r} is not valid: {error}.") from None

    def _answers(self, text: str) -> list[Reading[str]]:
        group = min(self._compiled.groups, 1)
        found: list[Reading[str]] = [
            (match[group], *match.span(group), "a match")
            for match in self._compiled.finditer(text)
            if match[group] is not None
        ]
        return found[::-1]

    def _why_none(self, text: str) -> str:
        return "the regex does not match"
