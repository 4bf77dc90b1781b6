"""Patterns that compile on first use, so that importing the package stays quick."""

import re
from collections.abc import Iterable
from typing import Any, cast

_FEW = 3
_SPARSE = 500  # A search passes so many characters in the time that one more sign takes to try.


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        # Once stored, the compiled pattern's own method is found without coming through here.
        found = self.__dict__[name] = getattr(re.compile(self._source, self._flags), name)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, put off until the pattern is used."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))


class AtSigns:
    """A pattern whose matches begin at a `sign`, or so many characters `before` one.

    >>> [found[0] for found in AtSigns("<", "<a>").all_in("1 < 2 <a>")]
    ['<a>']
    """

    def __init__(self, sign: str, source: str, before: int = 0) -> None:
        self.sign, self._before, self._pattern = sign, before, regex(source)
        self._signs = regex(f"{re.escape(sign)}(?<=(?={source})(?s:.){{{before + len(sign)}}})")

    def all_in(self, text: str) -> list[re.Match[str]]:
        """`str.find` is many times as fast as a pattern's search, until signs come thick."""
        found, tried = [], 0
        at = text.find(self.sign, self._before)
        while at >= 0:
            if match := self._pattern.match(text, at - self._before):
                found.append(match)
            elif (tried := tried + 1) > _FEW + at // _SPARSE:
                later = [one.start() - self._before for one in self._signs.finditer(text, at)]
                return found + [one for at in later if (one := self._pattern.match(text, at))]
            at = text.find(self.sign, at + 1)
        return found


def cases_of(character: str) -> list[str]:
    """The character in each of its cases."""
    return sorted({one for one in (character, character.lower(), character.upper()) if not one[1:]})


def any_case(literal: str) -> str:
    """A pattern for a text in any case. Unlike `re.IGNORECASE`, it takes no look-alike letters.

    >>> any_case("a.")
    '[Aa][\\\\.]'
    """
    return "".join(f"[{re.escape(''.join(cases_of(character)))}]" for character in literal)


def any_of(literals: Iterable[str]) -> str:
    """A pattern for the longest of some literal texts; with none, one that never matches.

    >>> any_of(["a", "a.b"])
    'a\\\\.b|a'
    """
    return "|".join(map(re.escape, sorted(literals, key=lambda s: (-len(s), s)))) or "(?!)"
