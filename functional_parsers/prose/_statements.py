"""Where a reply says outright what its answer is."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..core._regex import regex
from ..extractors._boxed import boxes
from ..text._lexicon import phrase, word
from ..text._reply import Reply
from ..text._sentences import NEW_CLAUSE
from ..text._voice import MAX_STATEMENTS

BOX, TAG, HASHES = "a box", "an answer tag", "the #### marker"
PHRASE, PHRASE_AFTER = "a phrase such as 'the answer is'", "a phrase such as 'is the answer'"
MARK, NAMED = "a mark such as [[7]] or [[A>B]]", "a phrase such as 'Score:' or 'the label is'"

_ANSWER_TAG = regex(r"<(/?)(?:final[_ -]?)?answer>|<\|(begin|end)_of_box\|>")
_HASHES = regex(r"####(?<!#####)(?!#)[ :]*([^\n]*)")
_HEADING = regex(rf"{phrase('heading')}|\d+\. +\S")
_SHORT_VALUE = regex(r"[-+(]?(?:[a-z]|[\d.,/]+ ?%?)[).]? *")
_LAST_LINE_A = regex(r"\nA: ?(?= ?-? ?\.?\d)")  # GSM8K's own marker
EMOJI = "(?:[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)"
_JSON_VALUE = regex(r'"((?:[^"\\]|\\.){0,6000})"|([-\w.]+)(?=\s*[,}])')
_LEAD_IN = regex(rf"(?:[\s:]|{EMOJI}(?=\s+\S)|(?<=\n)>(?= )|[-*•](?= {{1,3}}[^\d\s\\.]))*")
_WOULD, _CONCLUDES = (
    regex(phrase("would", "second best")),
    regex(word("therefore", "so", "finally")),
)
_SUMS_UP = regex(phrase("sums up"))
_PRESENTS = regex(rf"(?!.*{word('is', 'are', 'of', 'as')})")
_HEADING_LENGTH = 40
_ONLY_PARTLY = regex(r"[ ,]{0,12}" + phrase("only partly"))
_LABELLED = regex(
    r"(?<![A-Za-z])(?:[A-Z]|\([A-Za-z]\)[^.,()\n]{0,40}|(?i:option|choice) +\w)"
    rf"[ )\]]*{phrase('after a label')}?\Z"
)
_CLAUSE_BREAK = regex(rf"(?!\(| [-–] )(?:{NEW_CLAUSE})|{word('that')}")  # "B (red) is the answer"
_WORD, _FILLER = regex(r"\w+"), regex(rf"\s*(?:{phrase('filler')}\s*)?")
_WORKING = regex(r"\n1[.)] +[a-z]+ [a-z]| [^\n]{12,200}\n[-*•] ")  # a list of steps, not a value


class Statement(NamedTuple):
    """It begins at `at`, and `start:end` holds its value, perhaps with more words.

    Of several, the last of the greatest `strength` decides.
    """

    at: int
    start: int
    end: int
    rule: str
    strength: int = 0

    @property
    def is_enclosed(self) -> bool:
        return self.rule in (BOX, TAG, MARK)

    def is_field(self, reply: Reply) -> bool:
        """Whether it presents its value without a verb, as "Answer:" and a box do."""
        return bool(_PRESENTS.match(reply.lower, self.at, self.start))


def statements(reply: Reply) -> list[Statement]:
    r"""The statements that serve every kind of answer.

    >>> reply = Reply(r"The answer is 4. No: \boxed{5}")
    >>> [reply.raw[s.start : s.end] for s in statements(reply)]
    ['4.', '5']
    """
    found: list[Statement] = []
    if "states" in reply.cues:
        found += _phrases_before(reply)
    if "follows" in reply.cues or "follows a label" in reply.cues:
        found += _phrases_after(reply)
    if "box" in reply.raw:
        last = islice(boxes(reply.raw), MAX_STATEMENTS)
        found += [Statement(box.start, box.start, box.end, BOX) for box in last]
    if "<" in reply.raw:
        found += _tags(reply)
    if "####" in reply.raw or "\nA:" in reply.raw:
        found += _markers(reply)
    return found


def after(reply: Reply, at: int, start: int, rule: str, strength: int = 0) -> Statement:
    """The statement whose value follows a cue that spans `at:start`, to the end of its sentence."""
    lead_in = _LEAD_IN.match(reply.lower, start, start + 200)
    assert lead_in
    return Statement(at, lead_in.end(), reply.rest_of_sentence(lead_in.end()), rule, strength)


def cued(reply: Reply, cue: re.Pattern[str], rule: str, strength: int = 0) -> list[Statement]:
    """The statements of a kind's own cue. It holds its value as a group `value`, or leads to it."""
    return [
        Statement(one.start(), *one.span("value"), rule, strength)
        if one.groupdict().get("value")
        else after(reply, *one.span(), rule, strength)
        for one in list(cue.finditer(reply.lower))[-MAX_STATEMENTS:]
    ]


def sums_up(reply: Reply, position: int) -> bool:
    """Whether words such as "overall" lead up to a position, in its sentence or a heading above."""
    index = reply.index_at(position)
    start, above = reply.sentence(index).start, reply.sentence(max(index - 1, 0))
    heading = reply.lower[above.start : above.end].rstrip()
    is_heading = heading.endswith(":") or (
        len(heading) < _HEADING_LENGTH and heading[-1:].isalpha()
    )
    lead = reply.lower[max(start, position - 200) : position].lstrip("\"' ")
    return bool(_SUMS_UP.search(lead) or (index and is_heading and _SUMS_UP.search(heading)))


def _tags(reply: Reply) -> Iterator[Statement]:
    opener = None
    for tag in _ANSWER_TAG.finditer(reply.lower):
        if not tag[1] and tag[2] != "end":
            opener = tag
        elif opener:
            yield Statement(opener.start(), opener.end(), tag.start(), TAG)
            opener = None


def _markers(reply: Reply) -> Iterator[Statement]:
    """`####` is also a Markdown heading, so it counts on the last line or before a bare value."""
    for line in _HASHES.finditer(reply.lower):
        is_last = line.end() == len(reply.raw) and not _HEADING.match(line[1])
        is_phrase = reply.cues_in("states", *line.span())
        if line[1] and not is_phrase and (is_last or _SHORT_VALUE.fullmatch(line[1])):
            start = reply.raw.rfind("####", line.start(), line.end()) + 4
            yield Statement(line.start(), start, line.end(), HASHES)
    if marker := _LAST_LINE_A.match(reply.plain, max(reply.raw.rfind("\n"), 0)):
        yield Statement(marker.start() + 1, marker.end(), len(reply.raw), PHRASE)


def _phrases_before(reply: Reply) -> Iterator[Statement]:
    own = [cue for cue in reply.cues["states"][-MAX_STATEMENTS:] if _introduces(reply, *cue)]
    # A value stops at the next phrase, so no text is read twice.
    for (at, start), (limit, _) in zip(own, [*own[1:], (len(reply.raw), 0)], strict=False):
        said = after(reply, at, start, PHRASE, -is_tentative(reply, at, start))
        is_member = reply.plain.startswith('":', start - 2)
        if member := is_member and _JSON_VALUE.match(reply.plain, said.start):
            yield Statement(at, *member.span(member.lastindex or 0), PHRASE)
            continue
        is_below = "\n" in reply.lower[start : said.start]
        is_empty = _FILLER.fullmatch(reply.lower, min(said.start, limit), limit)
        if not is_empty and not (is_below and _WORKING.match(reply.lower, said.start - 1)):
            yield said._replace(end=min(said.end, limit))


def _introduces(reply: Reply, start: int, end: int) -> bool:
    """Whether a phrase leads to a value, unlike "…how we get the answer" at the end of a line."""
    cue = reply.lower[start:end]
    if cue.endswith(":") and any(
        start < to + 8 for _, to in reply.cues_in("checks", start - 40, start)
    ):
        return False  # "We can verify our answer:"
    if not reply.lower.startswith("\n", end) or cue.rstrip().endswith(":") or cue.split()[1:]:
        return True
    return len(_WORD.findall(reply.lower[max(start - 40, 0) : start].split("\n")[-1])) <= 2


def is_tentative(reply: Reply, start: int, end: int) -> bool:
    """Whether a phrase says what "would be" or is "possible", and concludes nothing."""
    if not _WOULD.search(reply.lower, max(start - 10, 0), end):
        return False
    opening = reply.sentence(reply.index_at(start)).start
    return not _CONCLUDES.search(reply.lower, max(opening, start - 200), start)


def _phrases_after(reply: Reply) -> Iterator[Statement]:
    after_labels = reply.cues.get("follows a label", [])[-MAX_STATEMENTS:]
    start = 0
    for at, end in sorted(after_labels + reply.cues.get("follows", [])[-MAX_STATEMENTS:]):
        start = max(start, at - 200, reply.sentence(reply.index_at(at)).start)
        for clause_break in _CLAUSE_BREAK.finditer(reply.lower, start, at):
            if reply.lower[clause_break.end() : at].strip() not in ("", "which", "this"):
                start = clause_break.end()
        subject = reply.plain[max(start, at - 60) : at]
        is_labelled = (at, end) not in after_labels or _LABELLED.search(subject)
        if subject.strip() and is_labelled and not _ONLY_PARTLY.match(reply.lower, end):
            yield Statement(start, start, at, PHRASE_AFTER)
        start = end
