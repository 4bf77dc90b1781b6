"""Patterns that compile on first use, so that importing the package stays quick."""

import re
from collections.abc import Iterable
from typing import Any, cast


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


def matches_at(
    sign: str, pattern: re.Pattern[str], text: str, before: int = 0
) -> list[re.Match[str]]:
    """The matches that begin at a sign, or so many characters `before` one.

    Where the sign is rare, this is many times as fast as a search by the pattern itself.

    >>> [found[0] for found in matches_at("<", re.compile("<a>"), "1 < 2 <a>")]
    ['<a>']
    """
    found = []
    at = text.find(sign, before)
    while at >= 0:
        if match := pattern.match(text, at - before):
            found.append(match)
        at = text.find(sign, at + 1)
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
