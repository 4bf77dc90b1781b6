"""Which of a sentence's numbers it asserts, judged by the words around each."""

import re
from fractions import Fraction

from ...core._regex import regex
from . import _phrases as phrases
from ._numerals import Numeral
from ._reply import Reply, is_stressed


class Role:
    """The parts that a number plays in a sentence. The highest is the one asserted.

    Not an enum, whose members are slow to look up.
    """

    NAME = 0  # "CO2", "figure 2", "cm^2", "3rd", "the one that": no quantity at all
    TERM = 1  # "3 + x", "2√3", "6:30": part of something that is not a plain number
    ITEM = 2  # "2, 3 and 5"
    CONDITION = 3  # "at least 46": restated from the question
    DATE = 4  # "in 2019"
    SETTING = 5  # "for 3 days"
    PLAIN = 6  # "3 people lifted it"
    PREDICATE = 7  # "the total is 3"
    RESULT = 8  # "1 + 2 = 3"
    STRESSED = 9  # "**3**"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NAMES_IT = _words(
    "figure fig table step question problem option choice page chapter section equation case part "
    "no # ∠ angle \\angle image picture version rule example 图"
)
_SOFTENERS = _words(
    "about approximately approx around roughly nearly almost exactly only just precisely still "
    "now also then therefore thus actually indeed likely probably simply again ~ € £ ¥ ₹ \" ' . "
    "usd rs 约 大 了"
)
_ASSERTS = _words(
    "is are was were be s equals equal get gets got obtain gives yields leaves leaving remains "
    "remain becomes total totals totaling makes : 是 为 為 有 于 得 共 "
    "は 은 는 es son est sont ist "
    "sind beträgt равно равна равен составляет"
)
_ASSERTS_TOO = {
    *(("total", "of"), ("equal", "to"), ("left", "with"), ("comes", "to"), ("out", "to")),
    *(("up", "to"), ("simplifies", "to"), ("amounts", "to"), ("results", "in"), ("down", "to")),
}
_LIMITS = _words("than least most above below exceeds exceeding under beyond < > ≤ ≥ \\le \\ge not")
_SETS_THE_SCENE = _words(
    "in on at for from to by between after before since during until over per with within "
    "all each every the these those first last top bottom other both across among approaches of "
    "year years age ages day week month line row column item level grade store point subject 第"
)
_DETERMINERS = _words('the these those between comparing both " ')  # "the two lines"
_PRONOUN_BEFORE = _words("the this that which each every no any other last first is right")
_PRONOUN_AFTER = _words("of that which with who can could might would must should another or by")

_ORDINARY = regex("[a-z]{2,}")
_TOKEN = regex(r"\\?[a-zà-öø-ÿа-я]+|\d|\S")
_TOKEN_AFTER = regex(r" *(\\?[a-z]+|\S)?")
_GLUED_BEFORE = regex(r"(?:(?<!\\)\b[a-z]+-?|\d[a-z]+|[_^][{(]?-?)\Z")
_GLUED_AFTER = regex(r"(?:st|nd|rd|th|d)\b|[a-z]+\d(?<!m[23])|_")
_OPERATOR = r"(?:[-+*/×÷·−]|\\times|\\cdot|\\div|\\pm|±)"
_IN_TERM_BEFORE = regex(
    r"""(?:
        [\w)}%°][ ]{0,3}(?:[+*/×÷·±]|\\times|\\cdot|\\div|\\pm)[ ]{0,3}\(?
      | (?:[\d)}%°]|\b[b-z])[ ]{0,3}-[ ]{0,3}\(?
      | \d[ ]?x[ ]? | \d[:.] | (?:√|sqrt|\\frac|\})[ ]?[{(]? (?<!\})(?<!\}[ ]) | [a-z]\(
    )\Z""",
    re.VERBOSE,
)
_IN_TERM_AFTER = regex(
    rf"""
      [ %°]{{0,3}}{_OPERATOR}[ ]{{0,3}}(?:[\d(\\√π]|pi\b|[a-z]\b(?<!/[a-z]))
    | [ ]?x[ ]?\d | [:.]\d | [ ]?(?:[\^²³√π]|\\(?:pi|sqrt|frac|ln|log|sin|cos|tan)|sqrt|pi\b)
    | [xyzabnrie]\b | \([\w\\]{{1,8}}[-+)] | \}}\{{
    """,
    re.VERBOSE,
)
_EQUATED = regex(r"[ %°)]{0,3}(?:=|≈|\\approx)[ ]{0,6}[-\d\\]")
_CHANGES = ("increas", "decreas", "gr", "r", "fell", "fall", "drop", "differ", "chang", "exceed")
_YEAR = regex(r"1[89]\d\d|20\d\d")
_PRECISION = regex(r" (?:decimal|significant|s\.f\.|d\.p\.)")
_IS_SUBJECT = regex(r"[ )°%]{0,6}(?:is|was) {1,8}(?:about |approximately )? {0,6}[-\d\\]")
_SUPPOSES = regex(r"\b(?:at|when|for|if|where) +\\?\w{1,5} *= *\Z")
_OR_MORE = regex(
    r"[ %]{0,3}(?:(?:\w+ )?(?:or|and) (?:more|less|fewer|above|below|higher|older|over)\b"
    r"|(?:more|less) than \d)"
)
_PERCENT = regex(r"(?:[ *$}\\,]|text\{){0,8}(?:[%％]|per ?cent\b)", re.IGNORECASE)
_UNIT = r"[ ]{0,8}(?P<unit>%|°|[^\W\d]{1,12}\b)??[ ,(]{0,8}"
_OFFERS = regex(
    rf"{_UNIT}(?:{phrases.OR}(?: (?:maybe|perhaps|possibly|it (?:could|might|may) be))?"
    r"|(?P<range>to|[-–—~到至]))[ ]{0,8}"
)
_NOUN = regex(r"[ %]{0,3}(?!and\b|or\b|is\b|are\b)[^\W\d]")
_LISTS = regex(r"[ %°]{0,3}(?:,|,? {1,3}and|、) {0,3}")


def role_of(reply: Reply, numeral: Numeral, start: int, end: int) -> int:
    """The part that a number plays in the sentence `start:end`.

    >>> from ._numerals import numerals
    >>> reply = Reply("3 people lifted at least 46 pounds in 2019")
    >>> roles = [role_of(reply, n, 0, 42) for n in numerals(reply, 0, 42)]
    >>> roles == [Role.PLAIN, Role.CONDITION, Role.DATE]
    True
    """
    lower = reply.lower
    near = max(start, numeral.start - 12)
    before = lower[max(start, numeral.start - 36) : numeral.start].split()
    follows_a_word = lower[numeral.start - 1] == " " and _ORDINARY.fullmatch("".join(before[-1:]))
    if not follows_a_word:
        before = _TOKEN.findall(lower, max(start, numeral.start - 24), numeral.start)
    previous = before[-1] if before else ""
    if numeral.in_words:
        is_one = lower[numeral.start : numeral.end] == "one"
        if (is_one and _is_pronoun(reply, numeral, previous)) or previous in _DETERMINERS:
            return Role.NAME
    elif _GLUED_AFTER.match(lower, numeral.end, end):
        return Role.NAME
    elif _begins_a_term(reply, numeral, end) or (
        not follows_a_word and _IN_TERM_BEFORE.search(lower, near, numeral.start)
    ):
        return Role.TERM
    elif not follows_a_word and _GLUED_BEFORE.search(lower, near, numeral.start):
        return Role.NAME
    if _EQUATED.match(lower, numeral.end, end) and previous not in ("=", "≈"):
        return Role.TERM
    if is_stressed(reply, numeral.start) and previous not in _LIMITS and previous not in _NAMES_IT:
        return Role.STRESSED
    if previous in _NAMES_IT and not _is_measured(reply, numeral):
        return Role.NAME
    if _PRECISION.match(lower, numeral.end, end):
        return Role.NAME
    while before and before[-1] in _SOFTENERS:
        before.pop()
    previous = before[-1] if before else ""
    pair = tuple(before[-2:])
    if _IS_SUBJECT.match(lower, numeral.end, end):
        return Role.CONDITION
    if previous in ("=", "≈", "\\approx"):
        return (
            Role.SETTING
            if _SUPPOSES.search(lower, max(start, near - 24), numeral.start)
            else Role.RESULT
        )
    if previous in _LIMITS or pair == ("out", "of") or _OR_MORE.match(lower, numeral.end, end):
        return Role.CONDITION
    if previous in _ASSERTS or pair in _ASSERTS_TOO:
        return Role.PREDICATE
    if previous == "of" and len(pair) == 2 and pair[0] not in ("sum", "each", "all", "both"):
        return Role.PLAIN if {"a", "an"} & set(before[-4:]) else Role.SETTING
    if previous == "by" and pair[0].startswith(_CHANGES):
        return Role.PLAIN
    if previous in _SETS_THE_SCENE or previous in ("(", "into"):
        return Role.DATE if _YEAR.fullmatch(lower, numeral.start, numeral.end) else Role.SETTING
    return Role.PLAIN


def _is_pronoun(reply: Reply, one: Numeral, previous: str) -> bool:
    following = _TOKEN_AFTER.match(reply.lower, one.end)
    assert following
    if previous in ("only", "exactly", "just"):
        return reply.lower.endswith("the only ", 0, one.start)
    if previous == "is" or reply.lower.endswith("is that ", 0, one.start):
        return following[1] in _PRONOUN_AFTER
    return previous in _PRONOUN_BEFORE or following[1] in _PRONOUN_AFTER


def _begins_a_term(reply: Reply, numeral: Numeral, end: int) -> bool:
    """Whether an operator or a variable follows. "5N" has a unit, and "5n" a variable."""
    attached = _IN_TERM_AFTER.match(reply.lower, numeral.end, end)
    return bool(attached) and not reply.plain.startswith(("A", "N"), numeral.end)


def _is_measured(reply: Reply, numeral: Numeral) -> bool:
    return reply.raw[numeral.start - 1] == "$" or reply.lower.startswith(("°", "%"), numeral.end)


def is_percent(text: str, position: int) -> bool:
    """Whether the number that ends at a position is a percentage."""
    return _PERCENT.match(text, position) is not None


def are_alternatives(reply: Reply, one: Numeral, other: Numeral) -> bool:
    """Whether two neighbours are a hedge or a range, and not one amount said in two ways.

    >>> from ._numerals import numerals
    >>> texts = ["12 or 15", "10-15 kg", "1/2 or 50%", "90 minutes or 1.5 hours"]
    >>> [are_alternatives(r, *numerals(r, 0, 30)) for r in map(Reply, texts)]
    [True, True, False, False]
    """
    if reply.lower.endswith("between", 0, one.start - 1) and _LISTS.fullmatch(
        reply.lower, one.end, other.start
    ):
        return True
    link = _OFFERS.fullmatch(reply.lower, one.end, other.start)
    if not link:
        return False
    if link["range"]:
        has_own_unit = link["unit"] and link["unit"] not in reply.lower[other.end : other.end + 16]
        return not has_own_unit and "from" not in reply.lower[max(one.start - 8, 0) : one.start]
    if link["unit"] and not reply.lower[other.end : other.end + 24].lstrip().startswith(
        link["unit"][:3]
    ):
        following = _TOKEN_AFTER.match(reply.lower, other.end)
        if following and (following[1] or "").isalpha():
            return False
    return not same_amount(reply, one, other)


def are_listed(reply: Reply, one: Numeral, other: Numeral) -> bool:
    """Whether two neighbours are items of one list: "2, 3 and 5", but not "in 2019, 8 closed"."""
    return bool(
        _LISTS.fullmatch(reply.lower, one.end, other.start)
        and not _NOUN.match(reply.lower, other.end)
    )


def same_amount(reply: Reply, one: Numeral, other: Numeral) -> bool:
    """Whether two numbers are one value, as a percentage or rounded to a decimal."""
    if one.value is None or other.value is None:
        return False
    a, b = (Fraction(n.value) / (100 if is_percent(reply.raw, n.end) else 1) for n in (one, other))  # type: ignore[arg-type]
    is_rounded = isinstance(one.value, Fraction) != isinstance(other.value, Fraction)
    return one.value == other.value or abs(a - b) <= (abs(a) / 50 if is_rounded else 0)
