"""Whose words these are: the reply's own, or those of a text that it quotes or reports."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ..core._found import Span
from ..core._regex import regex
from ._fences import is_open
from ._lexicon import phrase, word
from ._reply import Reply
from ._sentences import clause_start

T = TypeVar("T")

_LOOKBACK = 120
_CITES = regex(phrase("cites"))
_CITES_THIS = rf"{phrase('cites')}(?: {{1,4}}{phrase('cited as')}){{0,6}}"
_CITES_NEXT = regex(
    rf"""{_CITES_THIS}(?:(?::\s*|,? *)[ "'{{\[]{{0,4}}|(?<=that) [^.,;:!?\n]{{0,40}})\Z"""
)
_CITES_BELOW = regex(rf"{_CITES_THIS}\.\s*\Z")
_ADOPTS = regex(rf"(?:^|[\n:]|{phrase('adopts')})\s*\Z")
_REPORTS = regex(rf"{phrase('reports')}[^.!?。]{{0,70}}\Z")
_ANOTHERS = regex(phrase("another's"))
_ANOTHERS_NEXT = regex(rf"""(?:{phrase("another's")}(?: \w+)?|{phrase("not its own")}) *\Z""")
_THE_GRADED = regex(rf"{phrase('the graded')}{phrase('a reply')}\b")
_ONES_OWN = regex(phrase("one's own"))
_KEY = regex(r"""["'][\w ]{1,60}["'] {0,4}:""")
_IS = regex(rf"{word('is')} +\Z")
_ENDS_A_LINE = regex(r"[ \t.!。]{0,12}(?:\n|\Z)")


def in_own_voice(reply: Reply, said: Iterable[T], at: Callable[[T], int]) -> list[T]:
    r"""What a reply says outright; failing that, what it sets in as its own, as in a fence.

    >>> in_own_voice(Reply("Score: 2\n~~~\nScore: 9\n~~~"), [0, 13], at=int)
    [0]
    """
    own = [one for one in said if is_own(reply, at(one))]
    return [one for one in own if not is_set_in(reply, at(one))] or own


def is_own(reply: Reply, position: int) -> bool:
    """Whether the reply itself says what stands at a position, though it be in a quotation.

    >>> [is_own(Reply(f'{lead} "[[A]]".'), 13) for lead in ("My verdict:", "B ends with")]
    [True, False]
    """
    if is_reported(reply, position):
        return False
    if not (quotation := reply.quotation_at(position)):
        return True
    is_none = _KEY.match(reply.lower, quotation[0]) or _is_stray(reply, quotation, position)
    return bool(is_none) or _is_adopted(reply, quotation)


def is_set_in(reply: Reply, position: int) -> bool:
    """Whether a position is quoted, indented or in a tag such as `<response>`, whoever spoke."""
    quotation = reply.quotation_at(position)
    is_quoted = quotation and not _is_stray(reply, quotation, position)
    return bool(is_quoted or reply.raw.endswith(("\n    ", "\n\t"), 0, position))


def is_left_open(reply: Reply, position: int) -> bool:
    """Whether a position is in a fence that was never closed."""
    quotation = reply.quotation_at(position)
    return bool(quotation and reply.raw[quotation[0]] in "`~" and is_open(reply.raw, quotation))


def is_reported(reply: Reply, position: int) -> bool:
    """Whether a verb such as "says" or "ends with" leads up to a position."""
    return bool(_CITES_NEXT.search(reply.lower[max(position - _LOOKBACK, 0) : position]))


def is_anothers(reply: Reply, position: int) -> bool:
    """Whether a noun is not the reply's own answer, as in "its verdict" or "the wrong label"."""
    return bool(_ANOTHERS_NEXT.search(reply.lower, max(position - 40, 0), position))


def only_dresses(reply: Reply, quotation: Span) -> bool:
    """Whether a quotation only dresses the reply's words: it is JSON, code or last, unreported."""
    start, end = quotation
    before, opener = reply.lower[max(start - 100, 0) : start], reply.raw[start]
    if reply.plain[start] == '"' and before.rstrip(" [").endswith('":'):
        return True
    is_last = reply.end - end < 8 and not reply.lower[end : reply.end].strip(" \n.!。)]}")
    is_last = is_last and (opener == "\n" or bool(_ADOPTS.search(before)))
    return (is_last or opener in "`~<") and not _REPORTS.search(before)


def _is_stray(reply: Reply, quotation: Span, position: int) -> bool:
    """Whether a quotation is only a mark that was left unpaired, and ran on over what followed."""
    start, end = quotation
    if reply.plain[start] == '"':
        return "\n" in reply.plain[start:position] and reply.plain[end : end + 1].isalnum()
    if not is_left_open(reply, position):
        return False
    is_inline = reply.raw[max(start - 40, 0) : start].rpartition("\n")[2].strip()[-1:].isalpha()
    opening = reply.sentence(reply.index_at(position)).start
    return is_inline or reply.raw.endswith("\n\n", 0, opening)


def _is_adopted(reply: Reply, quotation: Span) -> bool:
    (start, end), lower = quotation, reply.lower
    near = max(start - _LOOKBACK, 0)
    before, seems_own = lower[near:start], only_dresses(reply, quotation)
    last = near + len(before.rstrip()) - 1  # A colon may hand over from a line above.
    has_ended = last < near or lower[last] in ".!?。"
    opening = last + 1 if has_ended else max(reply.sentence(reply.index_at(last)).start, near)
    lead = lower[opening:start]
    if lead.rstrip(" [").endswith('":'):  # a string in JSON
        return seems_own
    handover = opening + len(lead.rstrip(": \n"))
    if _CITES.search(lower[clause_start(lower, opening, handover) : handover]):
        return False
    if _CITES_BELOW.search(before):
        return False
    is_led_in, ends_a_line = lead.rstrip().endswith(":"), _ENDS_A_LINE.match(lower, end)
    # "Assistant A's answer is better:" leads to the judge's words, and "Its verdict:" doesn't.
    owners = [owner.end() for owner in _ANOTHERS.finditer(lead, lead.rfind(",") + 1)]
    if _ONES_OWN.search(lead, owners[-1] + 12 if owners else 0) and (
        is_led_in or ends_a_line or _IS.search(lead)
    ):
        return True
    if owners or is_led_in:
        return not owners and not _THE_GRADED.search(lead) and seems_own
    is_apart = ends_a_line and ("\n" in lead or not lead.strip())
    return seems_own or (bool(is_apart) and ">" not in reply.raw[start : start + 2])
