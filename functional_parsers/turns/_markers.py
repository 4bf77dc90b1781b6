"""A dialect's markers, made ready for searching."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from ..core._regex import any_of, regex
from ..text._noise import trim
from ._dialects import DIALECTS, PLAIN_ENGLISH, Dialect


class Markers:
    """The markers of one dialect, or of all those that a text may yet turn out to use."""

    def __init__(self, dialects: Sequence[Dialect]) -> None:
        self.openers = tuple(marker for dialect in dialects for marker in dialect.opener)
        self.closers = tuple(marker for dialect in dialects for marker in dialect.closer)
        # A token that one dialect drops may open reasoning in another. Until the dialect is known
        # it opens reasoning, which is the safer, and it settles nothing.
        drops = [marker for dialect in dialects for marker in dialect.drop]
        self.dropped = tuple(marker for marker in drops if marker not in self.openers)
        self.all = (*self.openers, *self.closers, *self.dropped)
        self.any = regex(any_of(self.all))
        self.any_dropped = regex(any_of(self.dropped))
        self.longest = max(map(len, self.all))
        # The markers that settle which dialect a text is in.
        self.deciding: dict[str, Dialect] = {
            marker: dialect
            for dialect in (dialects if len(dialects) > 1 else ())
            if dialect is not PLAIN_ENGLISH
            for marker in dialect.opener + dialect.closer
            if marker not in drops
        }
        self._any_deciding = regex(any_of(self.deciding))

    @cached_property
    def _unfinished(self) -> re.Pattern[str]:
        beginnings = {marker[:size] for marker in self.all for size in range(1, len(marker))}
        return re.compile(rf"(?:{any_of(beginnings)})\Z")

    def unsure_from(self, text: str, start: int) -> int:
        """Where the end of a text could still grow into a marker; its length if it couldn't."""
        beginning = self._unfinished.search(text, max(start, len(text) - self.longest))
        return beginning.start() if beginning else len(text)

    def narrowed(self, text: str) -> "Markers":
        """The markers of the dialect that `text` uses first."""
        first = self._any_deciding.search(text) if self.deciding else None
        return markers_of(self.deciding[first[0]]) if first else self


@cache
def markers_of(dialect: str | Dialect) -> Markers:
    """The markers for a `dialect` option."""
    if dialect == "auto":
        return Markers(tuple(DIALECTS.values()))
    return Markers([DIALECTS[dialect] if isinstance(dialect, str) else dialect])


def flaw_of_reasoning(text: str, markers: Markers, prefilled: bool = False) -> str | None:
    """Why a text is not one block of reasoning and then a reply, if it isn't.

    With `prefilled` the prompt holds the opener, so the text needs none.

    >>> [flaw_of_reasoning(text, markers_of("think")) for text in ("<think>a</think>b", "b")]
    [None, 'expected `<think>` at the start']
    """
    markers = markers.narrowed(text)
    if markers.dropped:
        text = markers.any_dropped.sub("", text)
    text = trim(text)
    found = markers.any.findall(text)
    if found and found[0] in markers.openers and text.startswith(found[0]):
        del found[0]
    elif not prefilled:
        return f"expected `{markers.openers[0]}` at the start"
    if not found or found[0] not in markers.closers:
        return f"expected `{markers.closers[0]}` after the reasoning"
    if found[1:]:
        return f"the reply holds `{found[1]}`"
    return "nothing follows the reasoning" if text.endswith(found[0]) else None
