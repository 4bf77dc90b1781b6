"""Whether a reply means what it says: denial, hedge, supposition, refusal and retraction."""

from typing import NamedTuple

from ..core._found import NoAnswer
from ..core._regex import regex
from ._lexicon import phrase, word
from ._quoting import is_reported
from ._reply import Reply
from ._sentences import clause_end, clause_start

HEDGE = NoAnswer("the reply offers more than one answer")
DENIED = NoAnswer("the reply denies or only supposes the answer that it names")
REFUSAL = NoAnswer("the reply declines to answer")
RETRACTED = NoAnswer("the reply takes its answer back and gives no other")
CUT_OFF = NoAnswer("the reply was cut off before it gave an answer")

SPEAKERS = "the speaker's"  # as in "I would pick B"
MAX_STATEMENTS = 50  # Only so many of the last are tried.
FEW_WORDS = 3  # An answer that is offered in passing has no more.
MAX_GAP = 60  # between two answers that are offered together
_LOOKBACK = 120

_CLOSERS, _OPENERS = r"""[ )\]"']{0,8}""", r"""[ (\["']{0,8}"""
_DENIED_BEFORE = regex(
    rf"(?:{phrase('denied before')}|{phrase('denies the next line')}[ :]{{0,3}}\n{{1,3}})"
    rf"{_OPENERS}\Z"
)
_DENIED_AFTER = regex(_CLOSERS + phrase("denied after"))
_IN_QUOTES = regex('"[^"]*"')
_SUPPOSES = regex(phrase("supposes"))
_SETS_A_CONDITION = regex(rf"(?:{word('but', 'and')} )?{phrase('sets a condition')}")
_MUST_CHOOSE = regex(phrase("must choose"))
_OTHERS = regex(rf"{phrase('others')}(?:{phrase('inclines')}){{0,4}} +(?:\Z|{phrase('opines')})")
_SPEAKER = regex(rf"{phrase('the speaker')}(?:{phrase('inclines', 'opts for')}){{0,6}}{_OPENERS}\Z")
_CONCEDES = regex(phrase("although"))
_STRUCK = regex(
    r"(?<!~)~~(?![\s~])[^~\n]{1,200}(?<!\s)~~(?!~)|<(s|del|strike)>[^<\n]{1,200}</\1>(?=.)"
)
_ON_A_CONDITION = regex(rf"""["' ]{{1,8}}(?:only )?{phrase("supposes")}""")
# A negation reaches as far as the next "is", or past it by a verb such as "think".
_IS = word("is", "are", "=", "equals")
_NEGATED = regex(
    rf"{phrase('negates')}(?:(?: +{phrase('be')})?(?: +(?!{_IS})\S+){{0,5}} *\Z"
    rf"|(?: \w+)? {phrase('opines')}(?! {_IS}))"
)
_PERHAPS = rf"(?:[\s,]{{0,4}}{phrase('perhaps')}\b){{0,3}}"
_LINK = regex(rf"{_CLOSERS}(?:[,/]|,? {{0,3}}(?:{word('or', 'and')}|nor\b))?{_PERHAPS}{_OPENERS}")
_OR = regex(
    rf"(?:[^.;!?。]{{0,60}}?(?:{word('or')}|\b{phrase('alternatively')}){_PERHAPS}"
    rf"|{_CLOSERS}(?:[-–]|{phrase('through')})){_OPENERS}"
)
_OFFERS = regex(
    rf"""[\s}}\]"').,;(]{{0,20}}(?:</answer>\s{{0,8}})?(?!{phrase("corrects")})"""
    rf"(?:{word('or')}|{phrase('alternatively')})[\s,]{{0,8}}(?:{phrase('perhaps')}\s+(?=\S)){{0,3}}"
    # An option's label, its text, and the next label: "A. Calm or C. Tense".
    rf"|(?<![\w'][a-z])(?<=[a-z])[.):] [^.\n]{{1,50}}?"
    rf"(?:{word('or')}|(?<! [a-z] ){word('and')}|[,/]){_PERHAPS} +"
    r"(?=[a-z][.):] +\w)"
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


def is_supposed(reply: Reply, position: int) -> bool:
    """Whether its clause supposes what stands at a position, or its sentence opens on a condition.

    >>> leads = "If we ignore tax", "If I must choose"
    >>> [is_supposed(Reply(f"{lead}, it is 5"), 23) for lead in leads]
    [True, False]
    """
    start = reply.sentence(reply.index_at(position)).start
    if _MUST_CHOOSE.search(reply.lower, max(start, position - _LOOKBACK), position):
        return False
    is_led_in = _SETS_A_CONDITION.match(reply.lower, start, position)
    return bool(is_led_in or _SUPPOSES.search(clause_before(reply, position)))


def is_of_others(reply: Reply, position: int) -> bool:
    """Whether what stands at a position is the view of "some" or "many"."""
    return bool(_OTHERS.search(clause_before(reply, position)))


def voice(reply: Reply, position: int) -> tuple[str, ...]:
    """The ways in which the words before a position put forward what stands there.

    >>> voice(Reply("While I fully agree"), 14)
    ('conceded', "the speaker's")
    """
    clause = clause_before(reply, position)
    ways = {
        "supposed": is_supposed(reply, position),
        "reported": is_reported(reply, position) or _OTHERS.search(clause),
        "conceded": _CONCEDES.search(clause),
        SPEAKERS: _SPEAKER.search(clause),
    }
    return tuple(way for way, holds in ways.items() if holds)


def without_struck(text: str) -> str:
    """The text with spaces in place of what is struck out.

    >>> without_struck("~~41~~ 42")
    '       42'
    """
    return (
        _STRUCK.sub(lambda one: " " * len(one[0]), text) if "~~" in text or "</" in text else text
    )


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
    if position not in reply.clauses:
        start = max(reply.sentence(reply.index_at(position)).start, position - _LOOKBACK)
        lead = _IN_QUOTES.sub("", reply.lower[start:position])
        reply.clauses[position] = lead[clause_start(lead, 0, len(lead)) :]
    return reply.clauses[position]


def are_linked(reply: Reply, end: int, start: int) -> bool:
    """Whether what lies between two values only joins them, or ends in an "or"."""
    return bool(_LINK.fullmatch(reply.lower, end, start) or _OR.fullmatch(reply.lower, end, start))


def alternative_after(reply: Reply, end: int) -> int | None:
    """Where the other answer would begin, if words such as "or maybe" follow a position.

    >>> alternative_after(Reply("4 (or maybe 5)"), 1)
    12
    """
    offer = _OFFERS.match(reply.lower, end, end + MAX_GAP)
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
