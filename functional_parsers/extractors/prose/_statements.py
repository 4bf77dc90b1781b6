"""Where a reply says outright what its answer is."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...core._regex import regex
from .._boxed import boxed
from . import _phrases as phrases
from ._reply import Reply
from ._sentences import MAX_SENTENCE, clause_start, sentence_end

BOX, TAG, HASHES = "a box", "an answer tag", "the #### marker"
PHRASE, PHRASE_AFTER = "a phrase such as 'the answer is'", "a phrase such as 'is the answer'"

_ANSWER_TAG = regex(r"<(/?)(?:final[_ -]?)?answer>|<\|(begin|end)_of_box\|>")
_HASHES = regex(r"####(?<!#####)(?!#)[ :]*([^\n]*)")
_HEADING = regex(r"(?:step|part|case|solution|explanation|method|summary|conclusion)\b|\d+\. +\S")
_SHORT_VALUE = regex(r"[-+(]?(?:[a-z]|[\d.,/]+ ?%?)[).]? *")
_LAST_LINE_A = regex(r"\nA: ?(?= ?-? ?\.?\d)")  # GSM8K's own marker
_LEAD_IN = regex(r"""(?:[\s:]|(?<=[は은]),|(?<=\n)>(?= )|[-*•](?= [^\d\s]))*""")
_LABELLED = regex(
    r"""
    (?<![A-Za-z]) (?:[A-Z] | \([A-Za-z]\)[^.,()\n]{0,40} | (?i:option|choice)[ ]+\w)
    [ )\]]* (?:选项)? \Z
    """,
    re.VERBOSE,
)
_WORKING = regex(r"\n1[.)] +[a-z]+ [a-z]| [^\n]{12,200}\n[-*•] ")  # a list of steps, not a value
_LOOKBACK = 40
MAX_STATEMENTS = 50  # Only so many of the last are tried.


class Statement(NamedTuple):
    """`start:end` holds the value, perhaps with more words; `at` is where the statement begins."""

    at: int
    start: int
    end: int
    rule: str

    @property
    def is_enclosed(self) -> bool:
        return self.rule in (BOX, TAG)

    def clipped(self) -> "Statement":
        """The statement, no longer than a sentence may be."""
        limit = self.start + MAX_SENTENCE
        return self if self.end <= limit else self._replace(end=limit)


def statements(reply: Reply, start: int, end: int) -> list[Statement]:
    r"""Every statement between two positions.

    >>> reply = Reply(r"The answer is 4. No: \boxed{5}")
    >>> [reply.raw[s.start : s.end] for s in statements(reply, 0, 30)]
    ['4.', '5']
    """
    found: list[Statement] = []
    if cues := phrases.LEADS_IN.find(reply, start, end):
        found += _phrases_before(reply, cues, end)
    if not reply.lower.isascii() or not phrases.FOLLOWS_NEEDS.isdisjoint(reply.words):
        found += _phrases_after(reply, start, end)
    if "box" in reply.raw:
        found += _boxes(reply, start, end)
    if "<" in reply.raw:
        found += _tags(reply, start, end)
    if "####" in reply.raw or "\nA:" in reply.raw:
        found += _markers(reply, start, end)
    return found


def _boxes(reply: Reply, start: int, end: int) -> Iterator[Statement]:
    boxes = (box.span for box in boxed.find_backwards(reply.raw[start:end]) if hasattr(box, "span"))
    for first, last in islice(boxes, MAX_STATEMENTS):
        yield Statement(start + first, start + first, start + last, BOX)


def _tags(reply: Reply, start: int, end: int) -> Iterator[Statement]:
    opener = None
    for tag in _ANSWER_TAG.finditer(reply.lower, start, end):
        if not tag[1] and tag[2] != "end":
            opener = tag
        elif opener:
            yield Statement(opener.start(), opener.end(), tag.start(), TAG)
            opener = None


def _markers(reply: Reply, start: int, end: int) -> Iterator[Statement]:
    """`####` is also a Markdown heading, so it counts on the last line or before a bare value."""
    for line in _HASHES.finditer(reply.lower, start, end):
        is_last = line.end() == end and not _HEADING.match(line[1])
        if line[1] and "answer" not in line[1] and (is_last or _SHORT_VALUE.fullmatch(line[1])):
            after = reply.raw.rfind("####", line.start(), line.end()) + 4
            yield Statement(line.start(), after, line.end(), HASHES)
    last_line = reply.raw.rfind("\n", start, end)
    if last_line >= 0 and (marker := _LAST_LINE_A.match(reply.plain, last_line, end)):
        yield Statement(marker.start(), marker.end(), end, PHRASE)


def _phrases_before(reply: Reply, cues: list[re.Match[str]], end: int) -> Iterator[Statement]:
    cues = [cue for cue in cues[-MAX_STATEMENTS:] if _is_own(reply, cue)]
    # A value stops at the next phrase, so no text is read twice.
    for cue, limit in zip(cues, [*(cue.start() for cue in cues[1:]), end], strict=False):
        lead_in = _LEAD_IN.match(reply.lower, cue.end(), limit)
        assert lead_in
        is_working = "\n" in lead_in[0] and _WORKING.match(reply.lower, lead_in.end() - 1)
        if lead_in.end() < limit and not is_working:
            value_end = sentence_end(reply, lead_in.end(), limit)
            yield Statement(cue.start(), lead_in.end(), value_end, PHRASE)


def _is_own(reply: Reply, cue: re.Match[str]) -> bool:
    """Whether a phrase introduces the reply's own answer, unlike "if the answer is"."""
    before = reply.lower[max(cue.start() - _LOOKBACK, 0) : cue.start()]
    is_bare = cue[0].startswith(phrases.QUALIFIED) and "letter" not in cue[0][1:]
    if is_bare and not phrases.QUALIFIER.search(before):
        return False
    is_heading = reply.lower.startswith("\n", cue.end()) and not cue[0].rstrip().endswith(":")
    if is_heading and len(cue[0].split()) == 1 and len(before.rpartition("\n")[2].split()) > 2:
        return False  # "…and that is how we get the answer" at the end of a line
    return not phrases.NOT_ITS_OWN.search(before)


def _phrases_after(reply: Reply, start: int, end: int) -> Iterator[Statement]:
    after_labels = phrases.FOLLOWS_A_LABEL.find(reply, start, end)[-MAX_STATEMENTS:]
    after_anything = phrases.FOLLOWS.find(reply, start, end)[-MAX_STATEMENTS:]
    for cue in sorted(after_labels + after_anything, key=re.Match.start):
        first = clause_start(reply, start, cue.start())
        start = cue.end()
        subject = reply.plain[max(first, cue.start() - 60) : cue.start()]
        if cue in after_labels and not _LABELLED.search(subject):
            continue
        if not phrases.ONLY_PARTLY.match(reply.lower, cue.end()) and subject.strip():
            yield Statement(first, first, cue.start(), PHRASE_AFTER)
