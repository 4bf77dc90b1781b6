"""One pass over a text, for the calls in every format that is asked for."""

import re
from functools import cache

from ...core._regex import any_of, regex
from ...think._dialects import DIALECTS
from ._formats import FORMATS, Call, Format

# Harmony's calls are inside its channels, and Granite's markers are plain English.
_REASONING = [dialect for name, dialect in DIALECTS.items() if name not in ("harmony", "granite")]
_OPENERS = frozenset(marker for dialect in _REASONING for marker in dialect.opener)
_CLOSERS = frozenset(marker for dialect in _REASONING for marker in dialect.closer)
_MARKER = regex(any_of(_OPENERS | _CLOSERS))
_MAY_START = regex(r"[<\[{◁]|to=")

Placed = tuple[Call, int, int, str]  # with its span and its dialect


@cache
def _compiled(
    dialect: str,
) -> tuple[re.Pattern[str], list[tuple[Format, re.Pattern[str], re.Pattern[str]]]]:
    rows = [row for row in FORMATS if dialect in ("auto", row.dialect)]
    anything = re.compile("|".join([_MARKER.pattern, *(row.opener for row in rows)]))
    return anything, [
        (row, re.compile(row.opener), re.compile(row.closer and rf"\s*{row.closer}"))
        for row in rows
    ]


def scan(text: str, dialect: str) -> tuple[list[Placed], bool]:
    """The whole calls outside the reasoning, and whether any other call was begun."""
    anything, rows = _compiled(dialect)
    found: list[Placed] = []
    begun, position = False, 0
    opened_after: int | None = None  # how many calls came before the reasoning that is open
    while place := _MAY_START.search(text, position):
        start, position = place.span()
        if not anything.match(text, start):
            continue
        # A marker inside a call's arguments is never met here, since the call is read past it.
        if marker := _MARKER.match(text, start):
            if marker[0] in _CLOSERS:
                del found[opened_after or 0 :]
                opened_after = None
            elif opened_after is None:
                opened_after = len(found)
            continue
        for row, opener, closer in rows:
            if opening := opener.match(text, start):
                calls, end = row.read(text, opening)
                closing = closer.match(text, end) if calls else None
                position = max(position, closing.end() if closing else end)
                found += [(call, start, position, row.dialect) for call in calls if closing]
                begun = begun or not closing
                break
    return found[:opened_after], begun
