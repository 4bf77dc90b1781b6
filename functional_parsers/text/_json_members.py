"""The members of the JSON objects in a text, with their places."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core._found import Span
from ..core._regex import regex
from ._json import extent
from ._json_escapes import unescaped
from ._literals import OverLimit

_OPENS = regex(r"""\{\s*["'](?:[^"'\n]|'\w){1,200}["']\s{0,8}:""")
_TOKEN = regex(
    r"""(?s)"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|[\[\]{},:]|[^\s\[\]{},:]+"""
)
_NULL = ("null", "None")


class Member(NamedTuple):
    """A key, the span of its value, and how many brackets it is inside."""

    key: str
    start: int
    end: int
    depth: int


class Object(NamedTuple):
    """What was written as an object. One that was never closed has no members."""

    start: int
    end: int
    members: list[Member]


def objects(text: str) -> Iterator[Object]:
    """The outermost objects, in order. Python's quotes and a trailing comma are let pass.

    >>> [found.members for found in objects("{'a': 1,} and {'b': 2")]
    [[Member(key='a', start=6, end=7, depth=1)], []]
    """
    end = 0
    while opener := _OPENS.search(text, end):
        try:
            end, is_whole, _ = extent(text, opener.start())
        except OverLimit:
            end, is_whole = len(text), False
        members = list(_members(text, opener.start(), end)) if is_whole else []
        yield Object(opener.start(), end, members)


def member_text(text: str, member: Member) -> str | None:
    """A string's contents, or any other value as it was written; `None` for null."""
    written = text[member.start : member.end]
    if written in _NULL:
        return None
    if written[0] not in "\"'" or written[-1] != written[0]:
        return written
    return unescaped(written[1:-1], quote=written[0])


def _members(text: str, start: int, end: int) -> Iterator[Member]:
    # For each open bracket: the key whose value is being read, and where that value began.
    reading: list[tuple[str | None, int | None]] = []
    previous, previous_end = "", start
    for token in _TOKEN.finditer(text, start, end):
        mark = token[0]
        key, first = reading[-1] if reading else (None, None)
        if mark in (",", "]", "}") and reading:
            if key is not None and first is not None:
                yield Member(key, first, previous_end, len(reading))
            reading[-1:] = [(None, None)] * (mark == ",")
        elif mark == ":" and key is None and reading:
            reading[-1] = previous.strip("\"'"), None
        elif key is not None and first is None:
            reading[-1] = key, token.start()
        if mark in ("[", "{"):
            reading.append((None, None))
        previous, previous_end = mark, token.end()


def place_of(text: str, span: Span, key: str | int) -> Span | None:
    """Where the JSON at a span has the value of a key or an index, without a string's quotes.

    >>> place_of('{"a": [1], "b": "x"}', (0, 20), "b"), place_of("[1, [2]]", (0, 8), -1)
    ((17, 18), (4, 7))
    """
    items: list[list[re.Match[str]]] = [[]]
    depth = 0
    for token in _TOKEN.finditer(text, *span) if text.startswith(("[", "{"), span[0]) else ():
        depth -= token[0] in ("]", "}")
        if depth == 1 and token[0] == ",":
            items.append([])
        elif depth > 0:
            items[-1].append(token)
        depth += token[0] in ("[", "{")
    if isinstance(key, str):
        items, key = [one[2:] for one in items if one and one[0][0].strip("\"'") == key], -1
    items = list(filter(None, items))
    if not -len(items) <= key < len(items):
        return None
    first, last = items[key][0], items[key][-1]
    is_quoted = first is last and len(first[0]) > 1 and first[0][0] == first[0][-1] in "\"'"
    return first.start() + is_quoted, last.end() - is_quoted
