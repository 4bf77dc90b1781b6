"""Which of several numbers a sentence or a reply is there to give."""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import combinations, islice, pairwise
from operator import itemgetter

from ...core._regex import regex
from ...core._step import Reading, no_answer
from .._limits import TOO_LARGE
from ._kind import HEDGE, Found
from ._numerals import Exact, Numeral, numerals
from ._quantities import Role, are_alternatives, are_listed, role_of
from ._reply import Reply
from ._sentences import MAX_SENTENCE, Sentence

NOT_PLAIN = no_answer("the answer is an expression, not a plain number")
_SEVERAL = no_answer("the answer is a list of numbers")
_OUT_OF_RANGE = no_answer(f"{TOO_LARGE}, or divides by zero")

# What follows one of these is what the sentence arrives at.
_INFERS = regex(
    r"""
      \b(?:so|therefore|thus|hence|meaning|giving|leaving|making|resulting|but|then)\b
    | \bwhich[ ](?:means|gives|leaves|makes|equals|rounds|simplifies|results)
    | \bwhich[ ]is(?=[ ](?:approx|about|equal))
    | \band(?=[ ]\w+[ ]of[ ](?:them|those)|[ ]the[ ](?:\w+[ ])?(?:total|sum|difference|gap))
    | for[ ]a[ ]total | 所以 | 因此 | 则
    """,
    re.VERBOSE,
)
# What follows one of these only supports it.
_SUPPORTS = regex(
    r"""
      \b(?:(?P<reason>because)|since|while|whereas|when|if|where|given|assuming|compared)\b
    | (?P<comma>,[ ](?:as|which|with|and|not|such|including|namely|i\.e)\b)
    | \b(?:rather|instead)\b | ; | 因为 | ,其中
    """,
    re.VERBOSE,
)
_ASIDE = regex(r"\([^()]{0,80}\)")
_OPENS_SUBORDINATE = regex(
    r"(?:\w+, )? *(?:if|since|because|when|after|given|as|with|for|at|in|of|out of|from|based|"
    r"according|assuming|using|to|\w+ing)\b"
)
_COMMA = regex(r",(?= )(?! +(?:and )?\d+(?:,| and))")
_NAMES_ITS_SUBJECT = regex(r"[\s,]*(?:\w+,? +)?the\b")
_ARRIVES = regex(
    r"\b(?:altogether|in all|in total|now|finally|in the end|ends? up|so|this means)\b"
)
_NAMES_A_RESULT = regex(
    r"\b(?:total|sum|difference|gap|average|mean|median|ratio|rate|result|left|remain\w*|missing)\b"
)
_JOINS = regex(r"[,;]|\b(?:and|because|since|when|if)\b")
_DENIES = regex(r"\b(?:not|no|without)\b|n't")
_MAX_AMOUNTS = 8

Cast = list[tuple[int, Numeral]]  # the numbers of a sentence, each with its part
_role = itemgetter(0)


def reading_of(numeral: Numeral) -> Reading[Exact]:
    return (
        _OUT_OF_RANGE if numeral.value is None else (numeral.value, numeral.start, numeral.end, "")
    )


def stated_in(reply: Reply, start: int, end: int, found: list[Numeral]) -> Found[Exact]:
    """The value of a statement: its first number, unless that begins a sum, "3 + 4 = 7"."""
    cast = _cast(reply, start, end, found)
    if not cast:
        return None
    support = _SUPPORTS.search(reply.lower, cast[0][1].end, end)
    cast = _outside_asides(reply, cast[0][1].end, end, cast)
    cast = _between(cast, start, support.start() if support else end)
    is_first = cast[0][0] >= Role.PLAIN and all(role != Role.RESULT for role, _ in cast)
    return _given(reply, found, *(cast[0] if is_first else _highest(cast)))


def asserted_in(reply: Reply, start: int, end: int, found: list[Numeral]) -> Found[Exact]:
    """The number that a sentence asserts.

    >>> reply = Reply("If you divide 12 by 4, you get 3, as 3 * 4 is 12.")
    >>> asserted_in(reply, 0, 49, numerals(reply, 0, 49))[0]
    3
    """
    if len(found) == 1 and role_of(reply, found[0], start, end) >= Role.PLAIN:
        return reading_of(found[0])
    cast = _cast(reply, start, end, found)
    if not cast:
        return None
    if len(cast) > 1 and _top(cast) < Role.STRESSED:
        cast = _main_clause(reply, start, end, _outside_asides(reply, start, end, cast))
    role, numeral = _highest(cast)
    if Role.TERM < role <= Role.SETTING:
        if cast[-1][0] == Role.TERM:
            role, numeral = cast[-1]
        elif _DENIES.search(reply.lower, start, end):
            return None  # "There is no figure for 2019."
    return _given(reply, found, role, numeral)


def _cast(reply: Reply, start: int, end: int, found: list[Numeral]) -> Cast:
    roles = [role_of(reply, numeral, start, end) for numeral in found]
    for index, (one, other) in enumerate(pairwise(found)):
        if (
            other.start - one.end < 12
            and roles[index] != Role.RESULT
            and are_listed(reply, one, other)
        ):
            roles[index], roles[index + 1] = (
                min(role, Role.ITEM) for role in roles[index : index + 2]
            )
    return [(role, numeral) for role, numeral in zip(roles, found, strict=True) if role > Role.NAME]


def _top(cast: Cast) -> int:
    return max(map(_role, cast), default=Role.NAME)


def _highest(cast: Cast) -> tuple[int, Numeral]:
    """Of equals, a calculation ends on its result, and a sentence starts with its point."""
    return max(reversed(cast) if _top(cast) in (Role.RESULT, Role.DATE) else cast, key=_role)


def _between(cast: Cast, start: int, end: int) -> Cast:
    return [(role, numeral) for role, numeral in cast if start <= numeral.start < end]


def _outside_asides(reply: Reply, start: int, end: int, cast: Cast) -> Cast:
    inside = {
        at for aside in _ASIDE.finditer(reply.lower, start, end) for at in range(*aside.span())
    }
    return [(role, numeral) for role, numeral in cast if numeral.start not in inside] or cast


def _main_clause(reply: Reply, start: int, end: int, cast: Cast) -> Cast:
    """The numbers of the clause that a sentence is there to say."""
    lower, last = reply.lower, cast[-1][1].start
    turns = [word.end() for word in _INFERS.finditer(lower, start + 1, end) if word.end() <= last]
    if not turns and _OPENS_SUBORDINATE.match(lower, start):
        turns = [comma.end() for comma in islice(_COMMA.finditer(lower, start + 12, last), 1)]
    later = _between(cast, turns[-1], end) if turns else []
    if _top(later) >= Role.PLAIN and not _says_again(cast, later):
        start, cast = turns[-1], later

    # "The sum of 2, 3 and 4 where … is 9" has said nothing until its verb.
    needed = Role.PREDICATE if _NAMES_ITS_SUBJECT.match(lower, start) else Role.PLAIN
    said = next((numeral for role, numeral in cast if role >= needed), None)
    in_subject = (
        said and needed == cast[-1][0] == Role.PREDICATE and "=" in lower[start : said.start]
    )
    if said and in_subject and not _JOINS.search(lower, said.end, last):
        return cast[-1:]  # "The root of x - 9 = 0 is 9."
    early = _SUPPORTS.search(lower, cast[0][1].end, end)
    if early and early["comma"] and cast[0][0] == Role.DATE and early.start() == cast[0][1].end:
        return cast[:1]  # "The peak was in 2015, with 40 sales."
    support = _SUPPORTS.search(lower, said.end, end) if said else early
    ends_on_a_sum = [role for role, _ in cast[-2:]] == [Role.TERM, Role.RESULT]
    if not support or (ends_on_a_sum and not support["reason"]):
        return cast
    return _between(cast, start, support.start())


def _says_again(cast: Cast, later: Cast) -> bool:
    """Whether a later clause only puts digits into words: "is 0.6, which means six in ten"."""
    return not cast[0][1].in_words and later[0][1].in_words and _top(later) < _top(cast)


def _given(reply: Reply, found: list[Numeral], role: int, numeral: Numeral) -> Found[Exact]:
    """A number as the answer, unless its part or its neighbours say otherwise."""
    index = found.index(numeral)
    neighbours = found[max(index - 1, 0) : index + 2]
    if any(are_alternatives(reply, one, other) for one, other in pairwise(neighbours)):
        return HEDGE
    if role == Role.CONDITION:
        return None
    return (
        NOT_PLAIN if role == Role.TERM else _SEVERAL if role == Role.ITEM else reading_of(numeral)
    )


def weight(
    reply: Reply, value: Exact | None, sentence: Sentence, said: list[Sentence], decimal_comma: bool
) -> int:
    """How much the first or last sentence looks like the answer, and not like an ingredient."""
    if value is None:
        return -1

    def amounts(start: int, end: int) -> list[Exact]:
        found = numerals(reply, start, min(end, start + MAX_SENTENCE), decimal_comma)[:_MAX_AMOUNTS]
        cast = _outside_asides(reply, start, end, _cast(reply, start, end, found))
        return [
            n.value
            for role, n in cast
            if n.value is not None and role not in (Role.CONDITION, Role.DATE)
        ]

    lower, (start, end, _) = reply.lower, sentence
    is_last = sentence is not said[0]
    own = amounts(start, end)
    others = amounts(said[0].start, start) + amounts(end, said[-1].end)
    return sum(
        [
            len(own) == 1,
            2 * (_NAMES_A_RESULT.search(lower, start, end) is not None),
            (1 + is_last)
            * _is_worked_out(value, [a for a in others + own * is_last if a != value]),
            2 * (is_last and _ARRIVES.search(lower, start, end) is not None),
            3 * (is_last and "=" in lower[said[0].start : end]),
        ]
    )


def _is_worked_out(value: Exact, amounts: list[Exact]) -> bool:
    """Whether a value is the sum of some amounts, or the sum, difference or product of two.

    >>> _is_worked_out(5, [30, 25]), _is_worked_out(30, [5, 12])
    (True, False)
    """
    target, terms = Fraction(value), [Fraction(amount) for amount in amounts]
    if len(terms) > 2 and target == sum(terms):
        return True
    return any(target in (a + b, abs(a - b), a * b) for a, b in combinations(terms, 2))
