"""Telling a judge's own words from those of the reply that it grades."""

import re

from ...core._regex import regex
from ._lexicon import phrase, word
from ._segments import Quotation, Reply
from ._statements import MAX_STATEMENTS

_LOOKBACK, _MAX_WRAPPED = 120, 2000
_CITES = regex(phrase("cites"))
_CITES_THIS = rf"{phrase('cites')}(?: {{1,4}}{phrase('cited as')}){{0,6}}"
_CITES_NEXT = regex(
    rf"""{_CITES_THIS}(?:(?::\s*|,? *)[ "'{{\[]{{0,4}}|(?<=that) [^.,;:!?\n]{{0,40}})\Z"""
)
_CITES_BELOW = regex(rf"{_CITES_THIS}\.\s*\Z")
_LAST_SENTENCE = regex(r"(?:^|(?<=[.!?。\n]))(?:[^.!?。\n]|\.(?=\w))*\s*\Z")
_ANOTHERS = regex(phrase("another's"))
_ANOTHERS_NEXT = regex(rf"""(?:{phrase("another's")}(?: \w+)?|{phrase("not its own")}) *\Z""")
_THE_GRADED = regex(rf"{phrase('the graded')}{phrase('a reply')}\b")
_ONES_OWN = regex(phrase("one's own"))
_WRAPS = regex(rf"<(?:\w+_)?{phrase('a reply')}>")
_KEY = regex(r"""["'][\w ]{1,60}["'] {0,4}:""")
_IS = regex(rf"{word('is')} +\Z")
_ENDS_A_LINE = regex(r"[ \t.!。]{0,12}(?:\n|\Z)")
_NEW_CLAUSE = regex(rf"[,;:(—\n]| - |{word('so', 'but', 'and', 'because', 'therefore', 'which')}")
_ON_A_CONDITION = regex(rf"""["' ]{{1,8}}(?:only )?{phrase("supposes")}""")
_IN_QUOTES = regex('"[^"]*"')
# A negation reaches as far as the next "is", or past it by a verb such as "think".
_UNMEANT = regex(
    rf"{phrase('supposes')}|{phrase('negates')}"
    rf"(?:(?: +(?!{word('is')})\S+){{0,5}} *\Z|(?: \w+)? {phrase('opines')})"
)


def own_from(reply: Reply, position: int) -> int | None:
    """Where the judge begins to say what stands at a position, or `None` if another said it.

    That is the position itself, unless the judge put its own words in a quotation or a fence.

    >>> [own_from(Reply(f'{lead} "[[A]]".'), 13) for lead in ("My verdict:", "B ends with")]
    [11, None]
    """
    if is_reported(reply, position):
        return None
    if not (quotation := reply.quotation_at(position)):
        return position
    is_none = _KEY.match(reply.lower, quotation.start) or _is_stray(reply, quotation, position)
    return quotation.start - 1 if is_none or _is_own(reply, quotation) else None


def is_set_in(reply: Reply, position: int) -> bool:
    """Whether a position is quoted, indented or in a tag such as `<response>`, whoever spoke."""
    quotation = reply.quotation_at(position)
    opener = reply.lower.rfind("<", max(position - _MAX_WRAPPED, 0), position)
    return bool(
        (quotation and not _is_stray(reply, quotation, position))
        or (opener >= 0 and _WRAPS.match(reply.lower, opener))
        or reply.raw.endswith(("\n    ", "\n\t"), 0, position)
    )


def _is_stray(reply: Reply, quotation: Quotation, position: int) -> bool:
    """Whether a quotation is only a mark that was left unpaired, and ran on over what followed."""
    start, end, _ = quotation
    if reply.plain[start] == '"':
        return "\n" in reply.plain[start:position] and reply.plain[end : end + 1].isalnum()
    if not is_left_open(reply, position):
        return False
    is_inline = reply.raw[max(start - 40, 0) : start].rpartition("\n")[2].strip()[-1:].isalpha()
    return is_inline or reply.raw.endswith(
        "\n\n", 0, reply.sentence(reply.index_at(position)).start
    )


def is_left_open(reply: Reply, position: int) -> bool:
    """Whether a position is in a fence that was never closed."""
    quotation = reply.quotation_at(position)
    if not quotation or not reply.raw.startswith("```", quotation.start):
        return False
    return not reply.raw.endswith("```", quotation.start + 3, quotation.end)


def _is_own(reply: Reply, quotation: Quotation) -> bool:
    start, end, seems_own = quotation
    before = reply.lower[max(start - _LOOKBACK, 0) : start]
    lead = sentence[0] if (sentence := _LAST_SENTENCE.search(before)) else ""
    if lead.rstrip(" [").endswith('":'):  # a string in JSON
        return seems_own
    if _CITES.search(_NEW_CLAUSE.split(lead.rstrip(": \n"))[-1]) or _CITES_BELOW.search(before):
        return False
    is_led_in, ends_a_line = lead.rstrip().endswith(":"), _ENDS_A_LINE.match(reply.lower, end)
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


def is_reported(reply: Reply, position: int) -> bool:
    """Whether a verb such as "says" or "ends with" leads up to a position."""
    return bool(_CITES_NEXT.search(reply.lower[max(position - _LOOKBACK, 0) : position]))


def own_cues(reply: Reply, cue: re.Pattern[str]) -> list[re.Match[str]]:
    """The last places where a phrase such as "Label:" introduces the reply's own answer."""
    return [
        found
        for found in list(cue.finditer(reply.lower))[-MAX_STATEMENTS:]
        if is_meant(reply, found.start()) and not is_anothers(reply, found.start())
    ]


def is_anothers(reply: Reply, position: int) -> bool:
    """Whether a noun is not the reply's own answer, as in "its verdict" or "the wrong label"."""
    return bool(_ANOTHERS_NEXT.search(reply.lower, max(position - 40, 0), position))


def clause_before(reply: Reply, position: int) -> str:
    """The words of its clause that come before a position, in lower case."""
    start = max(reply.sentence(reply.index_at(position)).start, position - _LOOKBACK)
    return _NEW_CLAUSE.split(_IN_QUOTES.sub("", reply.lower[start:position]))[-1]


def is_meant(reply: Reply, position: int) -> bool:
    """Whether the clause that leads up to a position neither denies nor supposes it.

    >>> is_meant(Reply("I don't call it spam"), 16), is_meant(Reply("No, it is spam"), 10)
    (False, True)
    """
    return not _UNMEANT.search(clause_before(reply, position))


def is_conditional(reply: Reply, end: int) -> bool:
    """Whether what ends at a position hangs on a condition: "[[A]] if A is better"."""
    return bool(_ON_A_CONDITION.match(reply.lower, end))


def last_retraction(reply: Reply) -> int:
    """Where the reply last takes back what it has said, or 0."""
    cues = reversed(reply.cues_in("retracts", 0, reply.end)[-MAX_STATEMENTS:])
    return next((end for at, end in cues if _is_said(reply, at)), 0)


def _is_said(reply: Reply, position: int) -> bool:
    is_quoted = reply.quotation_at(position) or is_reported(reply, position)
    return not is_quoted and is_meant(reply, position)
