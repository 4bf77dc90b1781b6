"""The second tier: whether two answers are equal, where a little arithmetic makes that sure."""

from decimal import Decimal
from functools import partial
from itertools import product

from ...core._regex import regex
from . import _arithmetic as do
from ._arithmetic import Unsure
from ._structures import any_gives, same
from ._syntax import MAX_TOKENS, SCALARS, Apply, Literal, Node, parse
from ._tokens import Words

_SCIENTIFIC = regex(r"(-?[\d.]+) [eE] (?:\+ )?((?:- )?\d+)")
_MAY_BE_A_UNIT = regex(
    r"(?<=[\d})]) (?:[A-Za-z]{2,}|(?i:[msghlcdtkfo]))(?: / [a-z]+)?(?: \^ .{1,5})?\Z"
)
_NOT_A_UNIT = frozenset("and or to not than hundred thousand million billion trillion i e".split())


def verdict_of(answer: list[str], reference: list[str]) -> bool | None:
    r"""Whether two answers' tokens have the same value, or `None` if that isn't sure.

    >>> verdict_of(["2", "\\sqrt", "2"], ["\\sqrt", "8"]), verdict_of(["\\int", "x"], ["6"])
    (True, None)
    """
    try:
        return _are_equal(answer, reference)
    except Unsure:
        return None


def _are_equal(answer: list[str], reference: list[str]) -> bool:
    if max(len(answer), len(reference)) > MAX_TOKENS:
        raise Unsure
    words = [_words(answer), _words(reference)]
    if any(words):
        return _same_words(words, answer, reference)
    if _is_absent_letter(answer, reference) or _is_absent_letter(reference, answer):
        return False
    (answer, unit), (reference, other_unit) = _without_unit(answer), _without_unit(reference)
    if _equal_as_written(answer, reference):
        if unit and other_unit and unit != other_unit:
            raise Unsure
        return True
    # Letters that were taken for variables may be a unit, or one variable in two cases.
    loose = [_loosely(answer), _loosely(reference)]
    if loose != [answer, reference] and _equal_as_written(*loose):
        raise Unsure
    return False


def _equal_as_written(answer: list[str], reference: list[str]) -> bool:
    both_percents = answer[-1] == reference[-1] == "%"
    readings = [_readings(tokens, as_share=not both_percents) for tokens in (answer, reference)]
    return any_gives(partial(same, *pair) for pair in product(*readings))


def _is_absent_letter(tokens: list[str], other: list[str]) -> bool:
    """Whether one side is a lone letter, such as an option's label, that the other doesn't have."""
    letter = tokens[0].lower()
    if (
        tokens[1:]
        or len(letter) > 1
        or not letter.isalpha()
        or letter in "ei"
        or not letter.isascii()
    ):
        return False
    return not any(letter in token.lower() for token in other if token[0] != "\\")


def _loosely(tokens: list[str]) -> list[str]:
    unit = _MAY_BE_A_UNIT.search(" ".join(tokens))
    kept = tokens[: -len(unit[0].split())] if unit else tokens
    return [token if token[0] == "\\" or token.islower() else token.lower() for token in kept]


def _words(tokens: list[str]) -> str:
    """An answer that is only words, in lower case."""
    is_text = any(len(t) > 3 or (isinstance(t, Words) and len(t) > 1) for t in tokens)
    return "".join(tokens).lower() if is_text and all(map(str.isalpha, tokens)) else ""


def _same_words(words: list[str], answer: list[str], reference: list[str]) -> bool:
    if words[0] == words[1]:
        return True
    spelled = [sorted(filter(str.isalpha, "".join(side).lower())) for side in (answer, reference)]
    letters = [set(side) for side in spelled]
    # Unless it is marked as text, "abcd" may be a product.
    may_be_a_product = not all(words) or not any(isinstance(t, Words) for t in answer + reference)
    if may_be_a_product and all(letters) and (letters[0] <= letters[1] or letters[1] <= letters[0]):
        raise Unsure
    return False


def _without_unit(tokens: list[str]) -> tuple[list[str], str]:
    count = 0
    while count < len(tokens) - 1 and isinstance(tokens[-1 - count], Words):
        count += 1
    rest, unit = (
        tokens[: len(tokens) - count],
        [word.lower() for word in tokens[len(tokens) - count :]],
    )
    if not unit or not (rest[-1][-1].isdigit() or rest[-1] in ("}", "\\pi")):
        return tokens, ""
    if not _NOT_A_UNIT.isdisjoint(unit):
        raise Unsure
    return rest, " ".join(unit)


def _readings(tokens: list[str], as_share: bool) -> list[Node]:
    """What an answer may mean: 50% is 50 or a half, and 2e-1 is a fifth or twice e less one."""
    if tokens[-1:] == ["%"]:
        node = parse(tokens[:-1])
        if not isinstance(node, SCALARS):
            raise Unsure
        return [node, _hundredth(node)] if as_share else [node]
    if len(tokens) <= 5 and (
        scientific := _SCIENTIFIC.fullmatch(" ".join(tokens).replace("- ", "-", tokens[0] == "-"))
    ):
        exponent = ["*", "10", "^", "{", *scientific[2].split(), "}"]
        number = parse([*tokens[: 1 + (tokens[0] == "-")], *exponent])
        return [number, parse(tokens)] if "-" in tokens[1:] or "+" in tokens else [number]
    return [parse(tokens)]


def _hundredth(node: Node) -> Node:
    if isinstance(node, Literal):  # It stays a decimal, which may be a rounded one.
        return Literal(f"{Decimal(node.written + 'e-2'):f}")
    return Apply(do.divide, (node, Literal("100")))
