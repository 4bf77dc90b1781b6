"""Lines that only list the options, as a question does."""

import re

from ...core._regex import regex
from ._reply import Reply
from ._sentences import Sentence

OPTION_LINE = regex(
    r"""
    [ "]{0,6} (?:(?i:option|choice)[ ]{1,4}\(? | [(\[][ ]{0,8})?
    ([A-Z] | [a-z](?=\)))
    (?:[ ]{0,8}[).:\]、] | [ ]{1,4}[-–][ ] | (?<=tion[ ][A-Z])[ ])
    """,
    re.VERBOSE,
)
_AFFIRMED = regex(
    r"""
      (?:\b(?:is|are)|[-–—:.,(]) [ ]{0,8} (?:the[ ])? (?:correct|true)
      (?:[ ](?:answer|option|choice))? [ ]{0,4} (?:[.!,)]|\Z|because)
    | [✓✔✅]
    """,
    re.VERBOSE,
)
_BULLET = regex(r"[ \t]{0,8}(?:[-*•] |\d[.)] )?")
_REST_OF_LINE = regex(r"([^\n]*)\s*")
_MAX_INDENT = 16


def is_listed(reply: Reply, position: int) -> bool:
    r"""Whether this starts one of several lines in a row that have the labels in order.

    >>> [is_listed(Reply("(A) 1\n(B) 2\n(A) 1"), position) for position in (0, 6, 12)]
    [True, True, False]
    """
    start = reply.raw.rfind("\n", max(position - _MAX_INDENT, 0), position) + 1
    if position - start > _MAX_INDENT or not (label := _label(reply, start)):
        return False
    before, after = chr(ord(label) - 1), chr(ord(label) + 1)
    if _label(reply, _line(reply, start).end()) == after:
        return True
    while start and reply.plain[start - 1].isspace():
        start -= 1
    return start > 0 and _label(reply, reply.raw.rfind("\n", 0, start) + 1) == before


def without_option_lists(reply: Reply, said: list[Sentence]) -> list[Sentence]:
    """The sentences outside such lists; or the label of the one line that is marked correct."""
    kept, affirmed, listed_until = [], [], -1
    for sentence in said:
        if sentence.start >= listed_until and is_listed(reply, sentence.start):
            listed_until = _line(reply, sentence.start).end(1)
            if _AFFIRMED.search(reply.lower, sentence.start, listed_until):
                affirmed.append(sentence)
        if sentence.start >= listed_until:
            kept.append(sentence)
    if len(affirmed) == 1 and (line := OPTION_LINE.match(reply.plain, affirmed[0].start)):
        return [Sentence(*line.span(1), listed=False)]
    return kept


def _line(reply: Reply, start: int) -> re.Match[str]:
    line = _REST_OF_LINE.match(reply.plain, start)
    assert line
    return line


def _label(reply: Reply, start: int) -> str:
    bullet = _BULLET.match(reply.plain, start)
    line = bullet and OPTION_LINE.match(reply.plain, bullet.end())
    return line[1].upper() if line else ""
