"""A reply, made ready for reading: its sentences, cues, quotations and listed options."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..core._found import Span
from ..core._regex import regex
from ._fences import code_spans
from ._lexicon import apart, cues, phrase, word
from ._sentences import breaks
from ._wrappers import plain, respelt

# A longer stretch is a flood, and only this much of it is read. It has room for the longest number.
MAX_SENTENCE = 6000

_CHATTER = regex(phrase("chatter"))
_MAX_CHATTER, _MAX_CHECK = 6, 12  # in sentences
_CONCLUDES = regex(word("therefore", "finally"))
_QUOTATION = regex(
    r"""["'\n](?:
      (?<=\\") [^"]+ \\"
    | (?<=")(?<![A-Za-z\d\\]") (?=\S) [^"\\]* (?:(?:\\.|(?<=[ ])"[^"\s][^"]*(?<=\S)")[^"\\]*)*
      (?:(?<=\S)"|"(?![^\s.,}]))
    | (?<=[\s(:]') (?=\S) (?:[^'\n]|'(?=[a-z])){1,300} '(?![a-z])
    | (?<=\n) [ ]{0,3}>[^\n]* (?:\n[ ]{0,3}>[^\n]*)*
    )""",
    re.VERBOSE,
)
# A tag such as `<response>` holds the text that a judge grades.
_QUOTING_TAG = rf"((?:\w{{1,20}}_)?{phrase('a reply')}(?:_\w{{1,20}})?)"
_OPENS_A_TAG = regex(rf"<{_QUOTING_TAG}(?: \w+=[^<>\n]{{1,80}})?>")
_CLOSES_A_TAG = regex(f"</{_QUOTING_TAG}>")
_SPOKEN_OF = regex(r"(?<=[a-z] )<\w+>[ .,;]")
_OPTION_LINE = (
    r"[ \t]{0,8}(?:[-*•] |\d[.)] )?[ \"]{0,6}(?:(?i:option|choice) {1,4}\(?|[(\[] {0,8})?"
)
_LABEL = _OPTION_LINE + r"([A-Z]|[a-z](?=\)))(?: {0,8}[).:\]、]| {1,4}[-–] |(?<=tion [A-Z]) )"
OPTION_LABEL, _LABELLED_LINE = regex(_LABEL), regex(rf"\n{_LABEL}[^\n]*")
_NO_STOP = regex(r"(?<=\.\.\.)|(?<=\n\d\.)|(?<=\n\d\d\.)")
_UNFINISHED = regex(rf"(?:[-+*/×÷=≈,:;(\[{{\\^]|\\[a-z]+|{phrase('unfinished')})(?:\.\.\.)?\Z")
_SPELLED = bytes(b if chr(b).isalnum() and not 127 < b < 192 else 32 for b in range(256))


class Sentence(NamedTuple):
    """A sentence without its bullet or number. `marker` is that, if it had one."""

    start: int
    end: int
    marker: str = ""


class Reply:
    """One text in three views of equal length (`raw`, `plain` and `lower`), and its parts.

    >>> reply = Reply('1. Add 2.5 to it. It says "stop". Done!\\nI hope this helps.')
    >>> [reply.raw[slice(*reply.sentence(n)[:2])] for n in range(reply.length)]
    ['Add 2.5 to it.', 'It says "stop".', 'Done!']
    >>> reply.quotation_at(28)
    (26, 32)
    """

    __slots__ = (
        *("raw", "plain", "lower", "spelled", "cues", "length", "end"),
        *("clauses", "_breaks", "_starts", "_sentences", "_quotations", "_listing"),
    )

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.plain = plain(raw)
        self.lower = self.plain.lower()
        # Only letters and digits, one place to the right. Bytes are quicker to split and search.
        self.spelled = f" {self.lower} ".encode("latin-1", "replace").translate(_SPELLED)
        self.cues = cues(self.lower, self.spelled)
        self.end = len(self.plain.rstrip())
        self._breaks = breaks(self.plain, self.end)
        self._starts = list(map(re.Match.end, self._breaks))
        self.length = len(self._starts) - (self._starts[-1] >= self.end)  # in sentences
        for _ in range(min(_MAX_CHATTER, self.length - 1)):
            if not _CHATTER.match(self.lower, self._starts[self.length - 1], self.end):
                break
            self.length -= 1
            self.end = self._breaks[self.length].start("gap")
        self.clauses: dict[int, str] = {}  # those that were read, by the position that they lead to
        self._sentences: dict[int, Sentence] = {}
        self._quotations: list[Span] | None = None
        self._listing: list[Span] | None = None

    def sentence(self, index: int) -> Sentence:
        """A sentence by its number. Closing pleasantries come after the first `length`."""
        if index not in self._sentences:
            self._sentences[index] = self._sentence(index)
        return self._sentences[index]

    def _sentence(self, index: int) -> Sentence:
        start = self._starts[index]
        if index + 1 < len(self._breaks):
            end = self._breaks[index + 1].start("gap")
            end -= self.plain[end - 1] == "\n"
        elif (end := self.plain.find("\n", start, start + MAX_SENTENCE)) < 0:
            end = len(self.raw)
        return Sentence(start, min(end, start + MAX_SENTENCE), self._breaks[index]["marker"] or "")

    def index_at(self, position: int) -> int:
        """The number of the sentence that holds a position."""
        return max(bisect_right(self._starts, position) - 1, 0)

    def rest_of_sentence(self, position: int) -> int:
        """Where the sentence that goes on at a position ends."""
        return max(self.sentence(self.index_at(position)).end, position)

    def first_said(self) -> int:
        """The number of the first sentence that is no greeting."""
        index = 0
        while index + 1 < min(self.length, _MAX_CHATTER) and _CHATTER.match(
            self.lower, self._starts[index], self._breaks[index + 1].start("gap")
        ):
            index += 1
        return index

    def cues_in(self, name: str, start: int, end: int) -> list[Span]:
        """The phrases of one key of the language tables that begin between two positions."""
        spans = self.cues.get(name, [])
        return spans and spans[bisect_right(spans, (start,)) : bisect_right(spans, (end,))]

    def quotation_at(self, position: int) -> Span | None:
        """The quotation marks, block quote, code or quoting tag around a position."""
        if self._quotations is None:
            self._quotations = _quotations(self.raw, self.lower)
        return _span_at(self._quotations, position) if self._quotations else None

    def check(self) -> range:
        """The sentences from the last "let me verify" on, up to one that concludes."""
        if "checks" not in self.cues or not (first := self.index_at(self.cues["checks"][-1][0])):
            return range(0)
        later = range(first + 1, min(self.length, first + _MAX_CHECK))
        ends = (index for index in later if _CONCLUDES.match(self.lower, self._starts[index]))
        return range(first, next(ends, later.stop))

    def lacks_its_stop(self) -> bool:
        """Whether the text ends in neither a full stop nor a pleasantry."""
        has_stop = self.lower[self.end - 1] in ".!?。" and not _NO_STOP.match(self.lower, self.end)
        return not has_stop and not self.lower[self.end : self.end + 80].strip()

    def is_cut_off(self) -> bool:
        """Whether the text stops where no sentence or formula can.

        >>> [Reply(text).is_cut_off() for text in ("We have 12, and the", "We have 12")]
        [True, False]
        """
        if not self.lacks_its_stop():
            return False
        *above, line = self.lower[max(self.end - 400, 0) : self.end].rsplit("\n", 2)
        if line[:-1].isdecimal() and len(line) < 4:  # the number of a list's next item
            return f"\n{int(line[:-1]) - 1}{line[-1]} " in f"\n{self.lower}"
        if line.startswith("|") and above:
            return line.count("|") < above[-1].count("|")
        half_open = max(line.count("]") - line.count("["), 0)  # intervals, as in (0, 1]
        is_open = line.count("{") > line.count("}") or line.count("(") > line.count(")") + half_open
        return is_open or bool(_UNFINISHED.search(line[-16:]) and self.plain[self.end - 1] != "A")

    def listing(self) -> list[Span]:
        r"""The lines that list the options: two or more in a row, with their labels in order.

        >>> Reply("(A) 1\n(B) 2\n(A) 1").listing()
        [(0, 5), (6, 11)]
        """
        if self._listing is None:
            text = f"\n{self.plain}"
            listed = {
                (line.start(), line.end() - 1)
                for one, other in pairwise(_LABELLED_LINE.finditer(text))
                if ord(other[1]) == ord(one[1]) + 1 and not text[one.end() : other.start()].strip()
                for line in (one, other)
            }
            self._listing = sorted(listed)
        return self._listing

    def is_listed(self, position: int) -> bool:
        """Whether a position is on one of those lines."""
        line = self.plain.rfind("\n", max(position - MAX_SENTENCE, 0), position) + 1
        if not OPTION_LABEL.match(self.plain, line):
            return False
        return _span_at(self.listing(), position) is not None


def _span_at(spans: list[Span], position: int) -> Span | None:
    index = bisect_right(spans, (position + 1,))
    return spans[index - 1] if index and position < spans[index - 1][1] else None


def _in_tags(lower: str) -> Iterator[Span]:
    """The quoting tags. One left open runs to the next tag, unless a sentence only names it."""
    last_closer = {tag[1]: tag.start() for tag in _CLOSES_A_TAG.finditer(lower)}
    end = 0
    while tag := _OPENS_A_TAG.search(lower, end):
        end, closer = tag.end(), f"</{tag[1]}>"
        if last_closer.get(tag[1], 0) >= end:
            end = lower.index(closer, end) + len(closer)
        elif _SPOKEN_OF.match(lower, tag.start()):
            continue
        elif (end := lower.find("<", end)) < 0:
            end = len(lower)
        yield tag.start(), end


def _quotations(raw: str, lower: str) -> list[Span]:
    text = respelt(raw)
    spans = code_spans(raw)
    if "<" in lower:
        spans += _in_tags(lower)
    if '"' in text or " '" in text or ">" in text:
        spans += [(max(m.start() - 1, 0), m.end() - 1) for m in _QUOTATION.finditer(f"\n{text}")]
    return spans and apart(spans)
