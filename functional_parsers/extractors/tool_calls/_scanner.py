"""One pass over a text, for the calls in every format that is asked for."""

import re
from functools import cache
from typing import NamedTuple

from ...core._regex import any_of, regex
from ...think._dialects import DIALECTS, IN_CHANNELS, PLAIN_ENGLISH
from ._call import Call
from ._formats import FORMATS, Format

_DIALECT_OF = {
    marker: name
    for name, dialect in DIALECTS.items()
    if dialect is not PLAIN_ENGLISH
    for marker in dialect.opener + dialect.closer
}
_MARKER = regex(any_of(_DIALECT_OF))
_MAY_START = regex(r"[<\[{◁]|to=|assistant[af]")
# The start of a message of its own that is addressed to someone, as a call in Harmony is.
_NEXT_ADDRESS = r"(?:<\|end\|>|<\|start\|>assistant)\s*(?=(?:<\|channel\|>\w{1,16} ?)?to=)"


class Placed(NamedTuple):
    call: Call
    start: int
    end: int
    dialect: str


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


@cache
def _end_of_reasoning(name: str) -> re.Pattern[str]:
    """A dialect's own closer, since another's is only text in its reasoning."""
    closer = any_of(DIALECTS[name].closer)
    return re.compile(f"{closer}|{_NEXT_ADDRESS}" if name == "harmony" else closer)


def scan(text: str, dialect: str) -> tuple[list[Placed], bool]:
    """The whole calls outside the reasoning, and whether any other call was begun."""
    anything, rows = _compiled(dialect)
    found: list[Placed] = []
    addressed = (
        0  # How many of them are messages of their own, which a later reply leaves standing.
    )
    is_harmony = "<|channel|>" in text
    begun, position, broken_until = False, 0, 0
    while place := _MAY_START.search(text, position):
        start, position = place.span()
        if not anything.match(text, start):
            continue
        # In a call that is broken only markers count. In a whole one, which is read past, none do.
        for row, opener, closer in rows if start >= broken_until else ():
            if opening := opener.match(text, start):
                calls, end = row.read(text, opening)
                if closing := calls and closer.match(text, end):
                    position = closing.end()
                    found += [Placed(call, start, position, row.dialect) for call in calls]
                else:
                    begun, broken_until = True, end
                break
        else:
            marker = _MARKER.match(text, start)
            if not marker or (is_harmony and marker[0] in DIALECTS["harmony"].drop):
                continue
            name, position = _DIALECT_OF[marker[0]], marker.end()
            if marker[0] in DIALECTS[name].opener:
                resumes = _end_of_reasoning(name).search(text, position)
                position = resumes.end() if resumes else len(text)
            elif name in IN_CHANNELS:
                found[addressed:] = [call for call in found[addressed:] if call.dialect == name]
                addressed = len(found)
            else:  # The prompt opened the reasoning, so all before its closer was a draft.
                found, addressed = [], 0
    return found, begun
