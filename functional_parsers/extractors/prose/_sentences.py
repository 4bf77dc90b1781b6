"""A reply's sentences, and whether the last one was finished."""

import re
from typing import NamedTuple

from ...core._regex import regex
from ._reply import Reply

_ABBREVIATIONS = ["dr|mr|ms|st|vs|jr|mt|rs", r"mrs|fig|e\.g|i\.e", "approx"]  # by length
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?:{words})\.)" for words in _ABBREVIATIONS)
_END = regex(rf"""[.!?。\n](?:(?<=[。\n])|(?=["')]?\s){_NOT_ABBREVIATED}["')]?)""")
_START = regex(r"\s*(?P<listed>(?:\d{1,2}[.)]|[-*•+]|step \d{1,2}[:.])[ \t]{1,8}(?=\S)|#+ )?")
_CLAUSE_BREAK = regex(
    r"[.!?,;:]\s|[。\n]|,(?=\D)|\b(?:so|thus|therefore|hence|that|think|believe|and|but|only)\s"
)
_NEEDS_MORE = regex(
    r"""(?:
        [-+*/×÷=≈,:;(\[{\\^]
        | \b(?:the|an|of|to|and|or|but|is|are|was|be|we|by|with|for|from|that|which|if|so|then|
            than|as|at|into|because|since|has|have|get|gives|will|would|should|can|need|let|me|
            let's|about|approximately|equals|plus|minus|each|its|their|therefore|now|next)
        | [a-z][ ]a | \\[a-z]+ | [是为的和]
    )\Z""",
    re.VERBOSE,
)
_CHATTER = regex(
    r"i hope|hope (?:this|that)|(?:please )?let me know|is there any|do you have|feel free"
    r"|if you have|(?:sure|okay|ok|of course|certainly)\b[^\d\n]{0,50}\Z"
    r"|i see the image\.|i understand\.|希望"
)


# A longer stretch is a flood, not a sentence, and only this much of it is weighed. It has room for
# the longest number that is read.
MAX_SENTENCE = 6000
# An answer that is not stated is near one end of the reply, so the middle of a huge one is skipped.
_REACH = 20_000


class Sentence(NamedTuple):
    start: int
    end: int
    listed: bool  # It is in a list, a table or a code block. A number or bullet is left out.


def sentence_end(reply: Reply, start: int, limit: int) -> int:
    """Where the sentence that holds `start` ends."""
    stop = _END.search(reply.lower, start, limit)
    return limit if not stop else stop.start() if stop[0] == "\n" else stop.end()


def clause_start(reply: Reply, earliest: int, position: int) -> int:
    """Where the clause that ends at `position` begins."""
    start = max(earliest, position - 200)
    for clause_break in _CLAUSE_BREAK.finditer(reply.lower, start, position):
        if reply.lower[clause_break.end() : position].strip() not in ("", "which", "this"):
            start = clause_break.end()
    return start


def sentences(reply: Reply, start: int, end: int) -> list[Sentence]:
    """The sentences that say something: no greetings, and no offers of more help.

    >>> reply = Reply("1. Add 2.5 to it. Done!\\nI hope this helps.")
    >>> [reply.raw[s.start : s.end] for s in sentences(reply, 0, 42)]
    ['Add 2.5 to it.', 'Done!']
    """
    found = []
    lower, first = reply.lower, start
    has_fences = "```" in reply.raw
    listed = fenced = False
    while start < end:
        if first + _REACH < start < end - _REACH:
            start = sentence_end(reply, end - _REACH, end)
        opening = _START.match(lower, start, end)
        assert opening
        begin = opening.end()
        if start == first or "\n" in opening[0]:
            listed = opening["listed"] is not None
        elif opening["listed"]:  # Only at the start of a line is "5. " the number of an item.
            begin = opening.start("listed")
        if has_fences:
            fenced ^= reply.raw.count("```", start, begin) % 2 == 1
        start = sentence_end(reply, begin, end)
        if start > begin and not _CHATTER.match(lower, begin, start):
            in_table = lower.find(" | ", begin, start) >= 0
            found.append(
                Sentence(max(begin, start - MAX_SENTENCE), start, listed or fenced or in_table)
            )
    return found


def is_cut_off(reply: Reply, start: int, end: int) -> bool:
    """Whether the text stops in the middle of a sentence or a formula.

    >>> [is_cut_off(Reply(t), 0, len(t)) for t in ("We have 12, and the", "We have 12")]
    [True, False]
    """
    if reply.lower[end - 1] == "." != reply.lower[end - 2]:
        return False
    tail = max(start, end - 300)
    tail = max(tail, reply.raw.rfind("\n", tail, end) + 1)
    line = reply.lower[tail:end].rstrip()
    if line.endswith((".", "!", "?", "。")):
        return line.endswith("...") and bool(_NEEDS_MORE.search(line[-20:].rstrip(". ")))
    if line.startswith("|") and reply.raw.find("\n|", start, tail) >= 0:
        return line.count("|") < reply.raw[:tail].rstrip().rpartition("\n")[2].count("|")
    if line.count("{") > line.count("}") or line.count("(") > line.count(")"):
        return True
    return bool(_NEEDS_MORE.search(line, max(len(line) - 16, 0))) and not reply.plain.endswith(
        " A", start, tail + len(line)
    )
