"""The items of a list."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from attrs import field
from attrs.validators import optional

from ..core._checks import non_empty
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ..text._fences import FENCE
from ..text._lexicon import phrase
from ..text._noise import placing, trimmed, visible
from ..text._quoting import is_own
from ..text._reply import Reply
from ..text._sentences import Line, clause_end, lines_of, sentences, without_stop
from ..text._voice import (
    DENIED,
    HEDGE,
    REFUSAL,
    RETRACTED,
    declines,
    is_denied_before,
    is_hedged_after,
    is_negated,
    retraction_after,
)
from ..text._wrappers import plain, unwrap
from ._inline_items import CLOSERS, closer_of, split_inline, unwrapped
from ._marked import marked_first, span_of

Outcome = Found[tuple[str, ...]] | NoAnswer
# A list or the reason that it is broken, and the number of the line after it.
Stretch = tuple[Outcome | None, int]

# Amid prose, a line with longer items is a sentence, unless something introduces it as a list.
MAX_WORDS_IN_A_BARE_ITEM = 4
_STATED = "a stated list"
_OPENING_WORDS = 24  # A refusal begins within so many characters of a run.

_MARKER = regex(r"(?:[-*+•‣◦–]|\(?(?P<number>\d{1,4})[.)]|\(?(?P<letter>[a-zA-Z])\))\s+")
_NEXT_NUMBER = regex(r"[,;]? \(?(\d{1,4})[.)] ")
_STATEMENT = regex(
    r"""[#*_\ ]{0,8} (?: [^\W\d]{1,12} ,?\ ){0,3}
    (?: (?: answers? | list | items | output | results? ) [*_]{0,2} (?: \ (?:is|are) )? [:：]
      | answers? \ (?:is|are) \b
      | (?: so | therefore | thus | hence ) ,?\ the (?: \ [\w-]{1,20} ){1,6}? \ are \b :? )
    [*_]{0,2} \s*""",
    re.VERBOSE | re.IGNORECASE,
)
_INTRODUCTION = regex(
    r"""[^:]{0,160} \ [a-z]{2,20} :\s+
    | (?: The | They | These | Those | Here | Its ) \b [^:]{0,120}?
      (?! (?: (?<=\bthat) | (?<=\bwhich) | (?<=\bwho) ) \ \w+ \ not\b )
      \ (?: are | were | include )\s+
    | [*_]{0,2} \w{1,20} (?: \ [a-z]{1,20} ){0,2} (?<=s) [*_]{0,2} : [*_]{0,2} \s+""",
    re.VERBOSE,
)
_RULED_OUT = regex(
    rf"{phrase('rules out')}[^.:]{{0,20}}:|\A\W{{0,4}}{phrase('negates')}[^.:,]{{0,20}}:"
)
_NEGATES = regex(phrase("negates"))
_NOT_OF_A_LIST = regex(rf"#+ |>|{FENCE}|[-*_=]{{3,}}$|</?\w+>$")


@builder
@step(positional=1)
class Items(Extractor[tuple[str, ...], P]):
    r"""The items of a list, as stripped strings.

    They may be bullets, numbered or plain lines, in brackets, or between commas or semicolons.
    With a `separator`, the text is split at that and at nothing else. An answer tag or a box
    outranks the text around it.

    >>> items("Try these:\n- red\n- dark blue"), items("Answer: 1,200, 7 and 9.")
    (('red', 'dark blue'), ('1,200', '7', '9'))
    >>> Items("|")("Trinidad and Tobago | Korea, South")
    ('Trinidad and Tobago', 'Korea, South')

    See also: `SetMatch`, `grid`.
    """

    separator: str | None = field(default=None, validator=optional(non_empty))

    def find_backwards(self, text: str) -> Iterator[Outcome]:
        return marked_first(self._lists_backwards, text, len)

    def _lists_backwards(self, text: str) -> Iterator[Outcome]:
        start, end = trimmed(text)
        if start == end:
            yield NoAnswer("the text is empty")
        elif self.separator is not None:
            listed = tuple(filter(None, map(str.strip, text[start:end].split(self.separator))))
            yield Found(listed, (start, end), f"split at {self.separator!r}")
        else:
            at = start if text[:start].strip() else 0  # The first line keeps its indent.
            placed = placing(text[at:end])
            for outcome in reversed(_given(visible(text[at:end]))):
                if isinstance(outcome, NoAnswer):
                    yield outcome
                    return  # What stands before a broken list is a draft, or the question's own.
                first, last = placed(*span_of(outcome))
                yield Found(outcome.value, (at + first, at + last), outcome.rule)


def _given(text: str) -> list[Outcome]:
    """The lists that a text gives as its own, or why one of them is no answer."""
    outcomes = list(_lists(text)) or [_without_a_list(lines_of(text))]
    reply = Reply(text)
    is_stated = any(_is_stated(one) and not _is_quoted(reply, one) for one in outcomes)
    kept = [
        one
        for one in outcomes
        if not _is_quoted(reply, one)
        or (is_own(reply, span_of(one)[0]) and not (is_stated and _is_stated(one)))
    ]
    if not kept:
        return [NoAnswer("the only list is one that the reply quotes")]
    return [*kept[:-1], (isinstance(kept[-1], Found) and _veto(reply, kept[-1])) or kept[-1]]


def _is_stated(outcome: Outcome) -> bool:
    return isinstance(outcome, Found) and outcome.rule == _STATED


def _is_quoted(reply: Reply, outcome: Outcome) -> bool:
    """Whether a list is inside a quotation. The quotes of its own first item don't count."""
    if isinstance(outcome, NoAnswer):
        return False
    start, _ = span_of(outcome)
    quotation = reply.quotation_at(start)
    return bool(quotation and (quotation[0] < start or reply.raw[start] == "<"))


def _veto(reply: Reply, last: Found[tuple[str, ...]]) -> NoAnswer | None:
    """Why a reply's last list is not its answer."""
    start, end = span_of(last)
    if "\n" not in reply.raw[start:end] and reply.raw[start] not in CLOSERS:
        refuses = reply.cues_in("refuses", start, min(end, start + _OPENING_WORDS))
        if refuses or (not last.value[1:] and declines(reply, start, end)):
            return REFUSAL
        if _is_denied(reply, start, clause_end(reply.lower, start, end)):
            return DENIED
    elif all(reply.cues_in("refuses", at, at + 1) for at in _line_starts(reply.raw, start, end)):
        return REFUSAL
    if (retraction := retraction_after(reply, end)) and retraction.outright:
        return RETRACTED
    return HEDGE if is_hedged_after(reply, end) else None


def _line_starts(text: str, start: int, end: int) -> Iterator[int]:
    return (start + line.start for line in lines_of(text[start:end]))


def _is_denied(reply: Reply, start: int, end: int) -> bool:
    """Whether a sentence denies a run's first item. A title, "Don't Stop", denies nothing."""
    lead = reply.lower[max(start - 8, 0) : start]
    if lead.rstrip().endswith(":"):
        gap = lead.rpartition(":")[2]
        if "\n" not in gap and is_negated(reply, start - len(gap) - 1):
            return True
        return is_denied_before(reply, reply.lower.find(" ", start) + 1, start)
    opening = max(reply.sentence(reply.index_at(start)).start + 1, end - 200)
    if not (negation := _NEGATES.search(reply.plain, opening, end)):
        return False
    return is_negated(reply, end) or (not negation[0].isascii() and negation.end() < end)


def _lists(text: str) -> Iterator[Outcome]:
    """What is plainly a list, wherever it stands."""
    lines, place = lines_of(text), 0
    introduction = ""
    while place < len(lines):
        line = lines[place]
        if not line.text or _NOT_OF_A_LIST.match(line.text):
            place += 1
            continue
        outcome, place = (
            _marked(text, lines, place)
            or _bracketed(text, lines, place)
            or _stated(line, place)
            or _bare(lines, place, bool(introduction))
        )
        if outcome and not _RULED_OUT.search(introduction.lower()):
            yield outcome
        introduction = line.text if not outcome and line.text.rstrip("*_").endswith(":") else ""


def _marked(text: str, lines: Sequence[Line], first: int) -> Stretch | None:
    """Bullets or numbered lines. What is indented under an item is a part of it."""
    if not (marker := _MARKER.match(lines[first].text)):
        return None
    spans = [[lines[first].start + marker.end(), lines[first].end]]
    after = first + 1
    for place in range(after, len(lines)):
        line = lines[place]
        if not line.text:
            continue
        if line.indent > lines[first].indent + 1:
            spans[-1][1] = line.end
        elif (following := _MARKER.match(line.text)) and _continues(marker, following):
            marker = following
            spans.append([line.start + marker.end(), line.end])
        else:
            break
        after = place + 1
    written = [text[start:end] for start, end in spans]
    if len(written) == 1 and marker["number"] == "1":
        written = _numbered_in_one_line(written[0])
    listed = tuple(unwrapped(item.rstrip(",;")) for item in written)
    rule = "bullets" if marker.lastgroup is None else "numbered lines"
    return Found(listed, (lines[first].start, spans[-1][1]), rule), after


def _numbered_in_one_line(run: str) -> list[str]:
    """The items of what follows a "1.".

    >>> _numbered_in_one_line("red 2. green 3. blue")
    ['red', 'green', 'blue']
    """
    first, *rest = _NEXT_NUMBER.split(run)
    counts_up = rest[::2] == [str(number) for number in range(2, 2 + len(rest) // 2)]
    return [first, *rest[1::2]] if counts_up else [run]


def _continues(marker: re.Match[str], following: re.Match[str]) -> bool:
    # Markdown lets every line be numbered 1.
    starts_again = (
        following[following.lastindex or 0] in ("1", "a", "A") and marker["number"] != "1"
    )
    return marker.lastgroup == following.lastgroup and not starts_again


def _bracketed(text: str, lines: Sequence[Line], first: int) -> Stretch | None:
    """Brackets that hold all of their lines, but for an introduction."""
    line = lines[first]
    lead = _STATEMENT.match(line.text) or _INTRODUCTION.match(line.text)
    rest = line.text[lead.end() if lead else 0 :].lstrip("`*$\\")
    if rest[:1] not in CLOSERS or line.text.endswith(f"\\({rest[1:]}"):
        return None
    start, last = line.end - len(rest), first
    if rest[0] == "(" and len(rest) > 1 and first + 1 < len(lines) and not closer_of(rest, 0):
        return None  # A remark, which may well run on.
    if (end := closer_of(text, start)) is None:
        return NoAnswer("the list was never closed"), len(lines)
    while lines[last].end < end:
        last += 1
    if text[end : lines[last].end].strip("`*$."):
        return None if last == first else (None, last + 1)
    listed = split_inline(text[start + 1 : end - 1].removesuffix("\\"), is_bracketed=True)
    is_a_remark = rest[0] == "(" and not lead and not _is_terse(listed)
    return None if is_a_remark else _found(listed, start, end, "a bracketed list"), last + 1


def _stated(line: Line, place: int) -> Stretch | None:
    lead = _STATEMENT.match(line.text)
    if not lead or lead.end() == len(line.text) or _RULED_OUT.search(f"{lead[0].lower()}:"):
        return None
    return _inline(line, lead.end(), _STATED, is_plural=True), place + 1


def _bare(lines: Sequence[Line], first: int, introduced: bool) -> Stretch:
    """Lines with no marks: one item each, or one run of items."""
    following = map(lines.__getitem__, range(first, len(lines)))
    if not (block := list(takewhile(_is_bare, following))):
        return None, first + 1
    listed = _items_of(block)
    is_a_list = isinstance(listed, tuple) and len(listed) > 1 and (introduced or _is_terse(listed))
    found = _found(listed, block[0].start, block[-1].end, "a plain list")
    return found if is_a_list else None, first + len(block)


def _is_bare(line: Line) -> bool:
    text = line.text.rstrip("*_")
    if not text or (text[-1] in ".!?:。：" and not _keeps_its_dot(text)):
        return False
    others = (_NOT_OF_A_LIST, _MARKER, _STATEMENT, _INTRODUCTION)
    return text[0] != "[" and not any(pattern.match(text) for pattern in others)


def _keeps_its_dot(text: str) -> bool:
    return text.endswith(".") and without_stop(text, 0, len(text)) == len(text)


def _items_of(block: Sequence[Line]) -> tuple[str, ...] | NoAnswer:
    if all(line.text[-1] in ",;" for line in block[:-1]):
        return split_inline(unwrap(" ".join(line.text for line in block), quotes=False))
    return tuple(unwrapped(line.text) for line in block)


def _is_terse(listed: tuple[str, ...] | NoAnswer) -> bool:
    if isinstance(listed, NoAnswer) or len(listed) < 2:
        return False
    return all(len(item.split()) <= MAX_WORDS_IN_A_BARE_ITEM for item in listed)


def _without_a_list(lines: Sequence[Line]) -> Outcome:
    """A sentence that names several things, or else a text that is nothing but its items."""
    lines = [line for line in lines if line.text and not _NOT_OF_A_LIST.match(line.text)]
    for line in reversed(lines):
        if lead := _INTRODUCTION.match(line.text):
            outcome = _inline(line, lead.end(), "an introduced list", is_plural=True)
            if len(lines) == 1 or isinstance(outcome, NoAnswer) or len(outcome.value) > 1:
                return outcome
    if len(lines) == 2 and lines[0].text.rstrip("*_").endswith(":"):
        lines = lines[1:]
    if len(lines) == 1 and not (lines[0].text.endswith(":") or _is_prose(lines[0].text)):
        return _inline(lines[0], 0, "the whole text", is_plural=False)
    if lines and all(map(_is_bare, lines)):
        return _found(_items_of(lines), lines[0].start, lines[-1].end, "the whole text")
    last = _inline(lines[-1], 0, "the last line", is_plural=False) if lines else None
    is_a_list = isinstance(last, Found) and len(last.value) > 2 and _is_terse(last.value)
    return last if last and is_a_list else NoAnswer("there is no list")


def _is_prose(line: str) -> bool:
    """Whether a line is several sentences, of which a later one has several words."""
    return any(
        start
        and " " in line[start:end]
        and line[start].isupper()
        and line[start - 4 : start - 2].islower()
        for start, end in sentences(plain(line))
    )


def _inline(line: Line, start: int, rule: str, is_plural: bool) -> Outcome:
    if _RULED_OUT.search(f"{line.text[:start].lower()}:"):
        return DENIED
    run = line.text[start : without_stop(line.text, start, len(line.text))]
    listed = split_inline(unwrap(run, quotes=False), is_plural=is_plural)
    return _found(listed, line.start + start, line.start + start + len(run), rule)


def _found(listed: tuple[str, ...] | NoAnswer, start: int, end: int, rule: str) -> Outcome:
    return listed if isinstance(listed, NoAnswer) else Found(listed, (start, end), rule)


items = named("items", Items())
