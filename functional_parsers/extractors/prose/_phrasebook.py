"""Finding any of many phrases without trying each at every position."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ...core._regex import regex
from ._reply import Reply

GAP = r"[ \t]{1,12}"


def either(*patterns: str) -> str:
    """A pattern for any of some others, in which `~` is the gap between two words."""
    return "(?:" + "|".join(patterns).replace("~", GAP) + ")"


class Phrasebook:
    """Phrases filed under the word that they begin with.

    A row is some first words and the pattern for what follows any of them. It is tried only where
    the reply has that word, which is many times quicker than one search for all. `other_scripts`
    has the phrases that begin with no ASCII word.

    >>> [m[0] for m in Phrasebook([("so thus", "~it")]).find(Reply("Also it; so it."), 0, 15)]
    ['so it']
    """

    def __init__(self, rows: Iterable[tuple[str, str]], other_scripts: Iterable[str] = ()) -> None:
        endings = defaultdict(list)
        for first_words, rest in rows:
            for word in first_words.split():
                endings[word].append(rest)
        self._by_word = {w.encode(): regex(w + either(*rests)) for w, rests in endings.items()}
        self._first_words = frozenset(self._by_word)
        self._other_scripts = regex(either(*other_scripts or ["(?!)"]))

    def find(self, reply: Reply, start: int, end: int) -> list[re.Match[str]]:
        """The phrases between two positions, in order, none overlapping another."""
        lower = reply.lower
        found = [] if lower.isascii() else list(self._other_scripts.finditer(lower, start, end))
        for word in self._first_words & reply.words:
            for place in reply.places(word, start, end):
                if match := self._by_word[word].match(lower, place, end):
                    found.append(match)
        if len(found) < 2:
            return found
        found.sort(key=re.Match.start)
        apart = found[:1]
        for match in found[1:]:
            if match.start() >= apart[-1].end():
                apart.append(match)
        return apart

    def last(self, reply: Reply, start: int, end: int) -> re.Match[str] | None:
        """The last phrase between two positions."""
        found = self.find(reply, start, end)
        return found[-1] if found else None
