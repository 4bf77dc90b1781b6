"""The one scanner of reasoning: it cuts a text into sections at the markers that count.

All that comes before the last marker is reasoning, and the last section is the reply unless a
block is still open there. A marker in quotes or in code is text, and so is one dialect's marker in
another's block.
"""

import re
from operator import attrgetter
from typing import NamedTuple

from ..text._noise import opening
from ..text._quoted import Quoted
from ._arguments import Verbatim
from ._dialects import HEADERS, PLAIN_ENGLISH, THINK, Dialect
from ._markers import Markers

BETWEEN_BLOCKS = "\n\n"
_words = attrgetter("words")
UNFINISHED = "the reasoning was never finished, so there is no reply"


class Section(NamedTuple):
    """The `words` in `start:end` of a text, the `marker` before them, and the block they are in."""

    words: str
    start: int
    end: int
    marker: str
    block: Dialect | None


class Split(NamedTuple):
    """A text's sections, and the dialect of the last block that was `closed`, if one was."""

    sections: list[Section]
    closed: Dialect | None

    @property
    def is_open(self) -> bool:
        return self.sections[-1].block is not None

    @property
    def reply(self) -> str:
        return "" if self.is_open else self.sections[-1].words

    @property
    def reasoning(self) -> str:
        blocks = self.sections if self.is_open else self.sections[:-1]
        return BETWEEN_BLOCKS.join(filter(None, map(_words, blocks)))


def split(text: str, markers: Markers, opened: Dialect | None, leading: bool = False) -> Split:
    """The sections of a text that begins inside the block that the prompt `opened`, or in none.

    With `leading`, only a block that opens the text is reasoning.

    >>> from ._markers import markers_of
    >>> [one.words for one in split('<think>a</think> "</think>"', markers_of("auto"), None)[0]]
    ['', 'a', '"</think>"']
    """
    markers = markers_for(text, markers)
    marks = markers.search.all_in(text)
    if not marks:
        return Split([Section(text.strip(), 0, len(text), "", opened)], None)
    quoted = Verbatim(text)
    sections: list[Section] = []
    block = opened
    closed: Dialect | None = None
    pieces: list[str] = []  # of this section, between the tokens that are dropped
    start = position = 0
    marker = ""
    opens_at = opening(text)  # It moves past the tokens that are dropped there.
    is_bare = not leading  # A `</think>` may yet close a block that we don't see open.
    for mark in marks:
        token, at = mark[0], mark.start()
        opens_the_text = at <= opens_at
        current = block or closed
        is_dropped = token in markers.dropped and (
            token not in markers.openers or bool(current and token in current.drop)
        )
        if is_dropped:
            counts = not quoted.holds(at)
        elif token in markers.openers:
            counts = opens_the_text or _opens(mark, markers, block, leading, quoted)
        elif block:
            # Granite's opener may be plain English, and Muse's a token of Harmony's.
            is_its_own = (
                token in block.closer or block is PLAIN_ENGLISH or marker in markers.dropped
            )
            is_the_prompts = is_bare and token in THINK.closer
            counts = (is_its_own or is_the_prompts) and not quoted.in_quotes(at)
        elif leading:
            counts = opens_the_text and token in HEADERS
        else:
            counts = (mark is marks[0] and _has_its_own_line(mark)) or not quoted.holds(at)
        if not counts:
            continue
        pieces.append(text[position:at])
        position = mark.end()
        if is_dropped:
            opens_at = opening(text, position) if opens_the_text else opens_at
            continue
        opens = token in markers.openers
        if not opens and not sections:  # The prompt opened the block that this closes.
            block = markers.closers[token]
        words = "" if opens_the_text else "".join(pieces).strip()
        sections.append(Section(words, start, at, marker, block))
        is_bare = is_bare and opens and not opens_the_text
        block = markers.openers.get(token)
        closed = closed if opens else markers.closers[token]
        pieces, start, marker, opens_at = [], position, token, -1
    words = "".join([*pieces, text[position:]]).strip()
    sections.append(Section(words, start, len(text), marker, block))
    return Split(sections, closed)


def markers_for(text: str, markers: Markers) -> Markers:
    """The markers to look for in a text: Granite's too, if they open it."""
    if markers.minds_granite and "my thought" in text[:200]:
        opens = text.startswith(PLAIN_ENGLISH.opener, opening(text))
        return markers.with_granite if opens else markers
    return markers


def _opens(
    mark: re.Match[str], markers: Markers, block: Dialect | None, leading: bool, quoted: Quoted
) -> bool:
    """Whether an opener that is not at the start of its text begins a block."""
    is_in_a_block = block is not None and block is not PLAIN_ENGLISH
    if leading or (is_in_a_block and markers.openers[mark[0]] is not block):
        return False
    return not quoted.holds(mark.start())


def _has_its_own_line(mark: re.Match[str]) -> bool:
    """A template's closer stands so, and ends its block though a fence was left open there."""
    text = mark.string
    return text.endswith("\n", 0, mark.start()) and text.startswith("\n\n", mark.end())


def unopened(text: str, markers: Markers) -> Dialect | None:
    """The dialect of a text's first marker, if that closes a block which the text never opened.

    >>> from ._markers import markers_of
    >>> unopened("a [/THINK] b", markers_of("auto"))
    Dialect('[THINK]', '[/THINK]')
    """
    if text.startswith(THINK.opener) and THINK.opener[0] in markers.openers:
        return None
    return split(text, markers, None).sections[0].block


def prefilled_block(text: str, markers: Markers) -> Dialect:
    """The block that a text begins in, when we know only that the prompt opened one."""
    if len(markers.dialects) == 1:
        return markers.dialects[0]
    return unopened(text, markers) or THINK
