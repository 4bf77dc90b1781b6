"""Reasons that differ only in a position or a value are one reason."""

import re
from functools import lru_cache

from ..core._rendering import shortened

OTHER = "other reasons"
_MAX_KINDS = 500
_LONGEST = 300
_QUOTED = r"""'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*\"?"""
_AFTER = "|".join(
    f"(?<={lead})" for lead in ("is ", "are ", "found ", "got ", "reply ", ": ", r"\(")
)
_VARIES = re.compile(rf"((?:{_AFTER})(?:{_QUOTED})|(?<![\w'])-?\d+(?:[.,/]\d+)*)")

Kind = tuple[str, ...]


class Reasons:
    """Sorts reasons into kinds.

    >>> reasons = Reasons()
    >>> one, other = (reasons.kind(f"the score {n} is not from 1 to 5") for n in (7, 9))
    >>> one == other, reasons.wording(one)
    (True, 'the score … is not from 1 to 5')
    """

    def __init__(self) -> None:
        self._shared: dict[Kind, tuple[str, ...]] = {}

    def kind(self, reason: str) -> Kind:
        kind, values = _parted(reason)
        if (shared := self._shared.get(kind)) is None:
            if len(self._shared) >= _MAX_KINDS:
                return (OTHER,)
            self._shared[kind] = values
        elif shared != values:
            self._shared[kind] = tuple(
                a if a == b else "…" for a, b in zip(shared, values, strict=True)
            )
        return kind

    def wording(self, kind: Kind) -> str:
        """What the reasons of a kind have had in common."""
        return "".join(map(str.__add__, kind, (*self._shared.get(kind, ()), "")))


@lru_cache(1024)
def _parted(reason: str) -> tuple[Kind, tuple[str, ...]]:
    pieces = _VARIES.split(shortened(reason, _LONGEST))
    return tuple(pieces[::2]), tuple(pieces[1::2])
