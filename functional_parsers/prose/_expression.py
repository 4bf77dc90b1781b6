"""The maths that a reply arrives at."""

import re

from ..core._found import NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import step
from ..text._lexicon import CLASS_OF, phrase, word
from ..text._reply import Reply
from ..text._voice import HEDGE, are_linked, declines
from ..text._wrappers import unwrapped
from ._amounts import NOT_PLAIN, SEVERAL, amounts
from ._formulas import Term, chains
from ._kind import Kind, Mention
from ._number import digit_traits
from ._reading import ProseStep, confidence_option
from ._statements import TAG, Statement

PIECE = NoAnswer("the reply's maths is only a part of something longer")

_TIGHT_LIST = regex(r"\d,\d+,\d")
_PLAIN = regex(r"-?[\d,.]+%?")
_NAME = regex(r"(?:[A-Za-z]{1,3}|\\[a-z]+|.)(?:_\S{1,5}|[₀-₉])?|\([A-Za-z]\)")
_INDEX = regex(r"(?:_\{?\d\}?|[₀-₉])\Z")
_COORDINATE, _WHERE = regex(r"(?<![a-z\\])[xyz]{1,2}(?![a-z])"), regex(rf"[ ,]+{phrase('where')} +")
_IS = regex(rf"{word('is')} +\Z")
_PERHAPS, _WORDS = regex(word("may")), regex(r"(?<![\\{])\b[a-z']{3,} [a-z']{2,}")
_LAST_WORD = regex(r" {0,12}([a-z]{2,24})[ .]{0,12}")
_ROUNDED = regex(r" *(?:≈|\\approx) *-?[\d,.]+")
_AN_EQUATION = regex(rf"{phrase('an equation')}[\s:]*\Z")
_ARRAY = regex(r"\\begin\{(\w?matrix|cases|array)\}(?s:.*?)(?:\\end\{\1\}|\Z)")
_MAX_ARRAY = 1000
_A_WORD_FOLLOWS = regex(r" +(?!and |or )[a-z]{2}")  # as in "12; 3 are red"
_OR, _DIGIT = regex(word("or")), regex(r"\d")
_OPERATES, _RUNS_ON = regex(r"[-+*/×]\s+\Z"), regex(r"[^\S\n]*\n\s{0,80}(?:\+|\\cdot|\\times)")
# What the plain view has blanked at either end of a formula, and yet belongs to it.
_LEFT, _STYLED = regex(r"\\left *\Z"), regex(r"\\[a-z]+\{\Z")
_DEGREES = regex(r"\^(?:\\circ|\{\\circ\})|\\degree")
_DELIMITERS = regex(r"(?<!\\)\$|(?<!\\)\\[()\[\]]")


class Expressions(Kind[str]):
    """Formulas, as the text that spells them, ranked by fitted weights."""

    missing = "the reply arrives at no maths"
    is_common = True
    table = "expression"
    sure = 5.0

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        found: list[Mention] = []
        earlier: list[Term] = []
        if array := _array_at(reply, start):
            if array.end() > end:
                return []  # It is read with the line that closes it.
            start = reply.sentence(reply.index_at(array.start())).start
        for chain in chains(reply, start, end):
            one = _result(reply, chain, start, end, stated)
            if not one or (found and _is_a_condition(reply, found[-1], chain)):
                continue
            if found and (both := _together(reply, earlier, found[-1], chain, one)):
                found[-1] = both
            else:
                found.append(one)
                earlier = chain
        return found

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        found = self.mentions(reply, start, end, stated)
        return [m for m in found if stated or not self.is_rejected(reply, m, min(end, m.end + 24))]

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        start, end = unwrapped(reply.raw, *statement[1:3], quotes=False)
        is_prose = statement.rule == TAG and _WORDS.search(reply.raw, start, end)
        if is_prose or not statement.is_enclosed:
            found = super().stated(reply, statement)
            if found or declines(reply, start, end):
                return found
            if not is_prose:
                return _stated_word(reply, statement)
        return Mention(reply.raw[start:end] or NoAnswer(self.missing), start, end)

    def differ(self, reply: Reply, one: Mention, other: Mention) -> bool:
        return "".join(str(one.value).split()) != "".join(str(other.value).split())


def _stated_word(reply: Reply, statement: Statement) -> Mention | None:
    """A word that ends the reply as its answer: "Answer: East", unlike "The answer is simple"."""
    one = _LAST_WORD.fullmatch(reply.lower, statement.start, reply.end)
    if not one or one[1] in CLASS_OF:
        return None
    start, end = one.span(1)
    is_dressed = reply.raw[start - 1] != " " or reply.raw[start].isupper()
    was_said = f" {one[1]}" in reply.lower[: statement.at]
    if statement.is_field(reply) or is_dressed or was_said or reply.length == 1:
        return Mention(reply.raw[start:end], start, end)
    return None


def _array_at(reply: Reply, position: int) -> re.Match[str] | None:
    """The matrix that a position is inside."""
    opens = reply.raw.rfind("\\begin{", max(position - _MAX_ARRAY, 0), position)
    array = _ARRAY.match(reply.raw, opens, position + _MAX_ARRAY) if opens >= 0 else None
    return array if array and array.end() > position else None


def _result(reply: Reply, chain: list[Term], start: int, end: int, stated: bool) -> Mention | None:
    r"""The end of a chain, or the exact value before a rounded one, as in `x = \sqrt2 ≈ 1.4`."""
    *earlier, last = chain
    is_rounded = earlier and _ROUNDED.fullmatch(reply.plain, earlier[-1].end, last.end)
    is_led_in = stated or len(earlier) > 1 or chain[0].start > start
    if is_rounded and is_led_in and not _NAME.fullmatch(reply.plain, *earlier[-1][:2]):
        *earlier, last = earlier
    at, stop, is_whole = last
    if len(earlier) == 1 and _is_an_equation(reply, earlier[0], last, stated):
        at = earlier[0].start
    if not is_whole or _spans_lines(reply, at, stop, start):
        return Mention(PIECE, at, stop, ("a piece",))
    text, links = reply.plain[at:stop], f"links: {min(len(earlier), 2)}"
    if _PLAIN.fullmatch(text):
        return _number(reply, at, stop, max(start, at - 14), min(end, stop + 40), links)
    if _NAME.fullmatch(text) and text not in ("\\pi", "π"):
        is_in_passing = not earlier and reply.lower[stop:end].strip(" .\n")
        return None if is_in_passing else _spelt(reply, at, stop, links, "a name")
    place = "a formula" if _DIGIT.search(reply.lower, stop) else "the last maths"
    is_new = reply.lower.find(text.lower(), 0, at) < 0
    age = "a new formula" if is_new else "a formula, said before"
    return _spelt(reply, at, stop, links, place, age)


def _number(reply: Reply, at: int, stop: int, start: int, end: int, links: str) -> Mention | None:
    """The reader of numbers knows a name from a quantity, and "5 million" from 5."""
    # Inside "1,2,3", a number is an item: no word scales it, and its commas part no thousands.
    if _TIGHT_LIST.fullmatch(reply.lower, max(at - 2, 0), stop + 2):
        start, end = at, stop
    near = amounts(reply, start, end, decimal_comma=False)
    if not (number := next((m for m in near if m.start < stop and at < m.end), None)):
        return None
    if isinstance(number.value, NoAnswer):
        return Mention(PIECE if number.value is NOT_PLAIN else number.value, at, stop, ("a piece",))
    traits = digit_traits(reply, number)
    return _spelt(reply, min(at, number.start), max(stop, number.end), links, *traits)


def _spans_lines(reply: Reply, at: int, stop: int, line: int) -> bool:
    """Whether an operator ties a term to the line below, or to the one above."""
    is_led_up_to = at == line and _OPERATES.search(reply.lower, max(at - 12, 0), at)
    if is_led_up_to and reply.sentence(reply.index_at(at)).marker in ("", "+"):
        return True
    return bool(_RUNS_ON.match(reply.lower, stop))


def _is_a_condition(reply: Reply, value: Mention, chain: list[Term]) -> bool:
    """Whether a chain only says where a value holds: "The maximum is 4, attained at x = 1"."""
    return bool(
        _WHERE.fullmatch(reply.lower, value.end, chain[0].start)
        and _IS.search(reply.lower, max(value.start - 12, 0), value.start)
    )


def _is_an_equation(reply: Reply, left: Term, right: Term, stated: bool) -> bool:
    """Whether both sides are the answer: it is called an equation, or is stated and is a curve."""
    if _AN_EQUATION.search(reply.lower, max(left.start - 80, 0), left.start):
        return True
    coordinates = {*"".join(_COORDINATE.findall(reply.plain, left.start, right.end))}
    is_named = _NAME.fullmatch(reply.plain, *left[:2]) or reply.plain.endswith(")", 0, left.end)
    is_put_forward = stated or reply.plain[right.start : right.end] == "0"
    return is_put_forward and len(coordinates) > 1 and not is_named


def _together(
    reply: Reply, first: list[Term], one: Mention, second: list[Term], other: Mention
) -> Mention | None:
    """What two formulas come to if "and", "or" or a mark joins them: a list or a hedge."""
    link = reply.lower[one.end : second[0].start]
    ends_a_list = link.strip() == ";" and not _A_WORD_FOLLOWS.match(reply.lower, other.end)
    if not ends_a_list and not are_linked(reply, one.end, second[0].start):
        return None
    names = [
        reply.plain[chain[0].start : chain[0].end] if chain[1:] else "" for chain in (first, second)
    ]
    stems = {_INDEX.sub("", name) for name in names}
    are_roots = names[0] and len(stems) == 1 and one.value != other.value
    if _PERHAPS.search(link):
        return Mention(HEDGE, one.start, other.end)
    if _OR.search(link) and not are_roots:
        if names[1] and not _NAME.fullmatch(names[1]):  # "2/3 of the area, or 2/3 * 9 = 6"
            return None
        return one if one.value == other.value else Mention(HEDGE, one.start, other.end)
    if any(isinstance(m.value, NoAnswer) and m.value is not SEVERAL for m in (one, other)):
        return None
    is_a_system = len(first) == len(second) == 2 and all(map(_NAME.fullmatch, names))
    if are_roots or (is_a_system and link.strip() not in (",", ";")) or not names[1]:
        start = min(one.start, first[0].start) if names[1] else one.start
        return _spelt(reply, start, other.end, "a list")
    return None


def _spelt(reply: Reply, start: int, end: int, *traits: str) -> Mention:
    raw = reply.raw
    if left := _LEFT.search(raw, max(start - 8, 0), start):
        start = left.start()
    if degrees := _DEGREES.match(raw, end - 1):
        end = degrees.end()
    style = _STYLED.search(raw, max(start - 16, 0), start)
    if style and raw.count("}", start, end) > raw.count("{", start, end):
        start = style.start()
    if raw.count("{", start, end) > raw.count("}", start, end) and raw.startswith("}", end):
        end += 1
    return Mention(_DELIMITERS.sub("", raw[start:end]), start, end, traits)


@builder
@step
class Expression(ProseStep[str]):
    r"""The maths that a reply arrives at, box or no box, as the text that `math_match` reads.

    It is a number, formula, interval, tuple or set, in LaTeX or plain text, and never a piece of a
    longer one; or one word that is stated last. Below `min_confidence` there is no answer.

    >>> expression("So z = (2 + i)(3 - i) = 7 + i"), expression("Thus x lies in $[1, 4)$.")
    ('7 + i', '[1, 4)')
    >>> expression(r"It is $\sqrt2$ or $\sqrt3$.") is None
    True

    See also: `boxed`, `number`, `math_match`.
    """

    min_confidence: float = confidence_option()
    _kind = Expressions()


expression = named("expression", Expression())
