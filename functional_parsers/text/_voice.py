"""Whether a reply means what it says: denial, hedge, supposition, refusal and retraction."""

import re
from typing import NamedTuple

from ..core._found import NoAnswer
from ..core._regex import regex
from ._lexicon import phrase, word
from ._quoting import is_anothers, is_reported
from ._reply import Reply
from ._sentences import clause_end, clause_start

HEDGE = NoAnswer("the reply offers more than one answer")
DENIED = NoAnswer("the reply denies or only supposes the answer that it names")
REFUSAL = NoAnswer("the reply declines to answer")
RETRACTED = NoAnswer("the reply takes its answer back and gives no other")
CUT_OFF = NoAnswer("the reply was cut off before it gave an answer")

MAX_STATEMENTS = 50  # Only so many of the last are tried.
FEW_WORDS = 3  # An answer that is offered in passing has no more.
_LOOKBACK, _MAX_GAP = 120, 60

_CLOSERS, _OPENERS = r"""[ )\]"']{0,8}""", r"""[ (\["']{0,8}"""
_DENIED_BEFORE = regex(rf"{phrase('denied before')}{_OPENERS}\Z")
_DENIED_AFTER = regex(_CLOSERS + phrase("denied after"))
_IN_QUOTES = regex('"[^"]*"')
_SUPPOSES = regex(phrase("supposes"))
_ON_A_CONDITION = regex(rf"""["' ]{{1,8}}(?:only )?{phrase("supposes")}""")
# A negation reaches as far as the next "is", or past it by a verb such as "think".
_IS = word("is", "are", "=", "equals")
_NEGATED = regex(
    rf"{phrase('negates')}(?:(?: +{phrase('be')})?(?: +(?!{_IS})\S+){{0,5}} *\Z"
    rf"|(?: \w+)? {phrase('opines')}(?! {_IS}))"
)
_PERHAPS = rf"(?:[\s,]{{0,4}}{phrase('perhaps')}\b){{0,3}}"
_LINK = regex(rf"{_CLOSERS}(?:[,/]|,? {{0,3}}(?:{word('or', 'and')}|nor\b))?{_PERHAPS}{_OPENERS}")
_OR = regex(rf"[^.;!?。]{{0,60}}?{word('or')}{_PERHAPS}{_OPENERS}")
_OFFERS = regex(
    rf"""[\s}}\]"').,;(]{{0,20}}(?:</answer>\s{{0,8}})?(?!{phrase("corrects")})"""
    rf"(?:{word('or')}|{phrase('alternatively')})[\s,]{{0,8}}(?:{phrase('perhaps')}\s+(?=\S)){{0,3}}"
)
_DISOWNS = regex(
    rf"[^.,!。\n—]{{0,24}}[.,!。\n—][\s.}}]{{0,12}}(?:{phrase('interjects')}[,.! ]{{1,3}}){{0,4}}?"
    rf"(?:(?P<outright>{phrase('disowns')})|{phrase('corrects')})"
)
_ABSTAINS = regex(phrase("abstains"))


def is_meant(reply: Reply, position: int) -> bool:
    """Whether the clause that leads up to a position neither denies nor supposes it.

    >>> is_meant(Reply("I don't call it spam"), 16), is_meant(Reply("No, it is spam"), 10)
    (False, True)
    """
    clause = clause_before(reply, position)
    return not (_SUPPOSES.search(clause) or _NEGATED.search(clause))


def is_negated(reply: Reply, position: int) -> bool:
    """Whether a negation in its clause reaches a position, or a word such as "except" does."""
    is_denied = is_denied_before(reply, position)
    return is_denied or bool(_NEGATED.search(clause_before(reply, position)))


def is_denied_before(reply: Reply, position: int, since: int = 0) -> bool:
    """Whether words such as "not" or "rather than" stand right before a position."""
    return bool(_DENIED_BEFORE.search(reply.lower, max(since, position - 40, 0), position))


def is_denied_after(reply: Reply, end: int, limit: int) -> bool:
    """Whether words such as "is wrong" follow what ends at a position, before a limit."""
    return bool(_DENIED_AFTER.match(reply.lower, end, limit))


def is_conditional(reply: Reply, end: int) -> bool:
    """Whether what ends at a position hangs on a condition: "[[A]] if A is better"."""
    return bool(_ON_A_CONDITION.match(reply.lower, end))


def clause_before(reply: Reply, position: int) -> str:
    """The words of its clause that come before a position, in lower case and without quotations."""
    start = max(reply.sentence(reply.index_at(position)).start, position - _LOOKBACK)
    lead = _IN_QUOTES.sub("", reply.lower[start:position])
    return lead[clause_start(lead, 0, len(lead)) :]


def own_cues(reply: Reply, cue: re.Pattern[str]) -> list[re.Match[str]]:
    """The last places where a phrase such as "Label:" introduces the reply's own answer."""
    return [
        found
        for found in list(cue.finditer(reply.lower))[-MAX_STATEMENTS:]
        if is_meant(reply, found.start()) and not is_anothers(reply, found.start())
    ]


def are_linked(reply: Reply, end: int, start: int) -> bool:
    """Whether what lies between two values only joins them, or ends in an "or"."""
    return bool(_LINK.fullmatch(reply.lower, end, start) or _OR.fullmatch(reply.lower, end, start))


def alternative_after(reply: Reply, end: int) -> int | None:
    """Where the other answer would begin, if words such as "or maybe" follow a position.

    >>> alternative_after(Reply("4 (or maybe 5)"), 1)
    12
    """
    offer = _OFFERS.match(reply.lower, end, end + _MAX_GAP)
    return offer.end() if offer else None


def is_hedged_after(reply: Reply, end: int) -> bool:
    """Whether a few words offer another answer after a position. More of them are a remark."""
    if (start := alternative_after(reply, end)) is None:
        return False
    offer = reply.lower[start : clause_end(reply.lower, start, reply.rest_of_sentence(start))]
    return 0 < len(offer.split()) <= FEW_WORDS


def declines(reply: Reply, start: int, end: int) -> bool:
    """Whether a stretch that should give an answer refuses to, or says that there is none."""
    return bool(_ABSTAINS.match(reply.lower, start, end) or reply.cues_in("refuses", start, end))


class Retraction(NamedTuple):
    """It ends at `end`. One that is not `outright` counts only if it brings another answer."""

    end: int
    outright: bool


def retraction_after(reply: Reply, end: int) -> Retraction | None:
    """Where the reply last takes back what it has said up to a position.

    >>> retraction_after(Reply("It is 4. No, that is wrong."), 7)
    Retraction(end=26, outright=True)
    """
    last = last_retraction(reply, end)
    return Retraction(last, True) if last else disowning(reply, end)


def disowning(reply: Reply, end: int) -> Retraction | None:
    """The words that disown or correct what ends at a position, if they come right after it."""
    disowned = _DISOWNS.match(reply.lower, end)
    return disowned and Retraction(disowned.end(), bool(disowned["outright"]))


def last_retraction(reply: Reply, since: int = 0) -> int:
    """Where the reply last takes back all that it has said, or 0."""
    cues = reversed(reply.cues_in("retracts", since, reply.end)[-MAX_STATEMENTS:])
    return next((end for at, end in cues if _is_said(reply, at)), 0)


def _is_said(reply: Reply, position: int) -> bool:
    is_quoted = reply.quotation_at(position) or is_reported(reply, position)
    return not is_quoted and is_meant(reply, position)
