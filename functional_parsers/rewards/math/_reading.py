"""A whole answer as a typed value."""

from collections.abc import Iterator
from contextlib import suppress

from ...core._regex import regex
from ._interpret import Interpreter
from ._phrases import as_maths
from ._scalars import Trial
from ._syntax import parse
from ._texts import clock_or_code, text_of
from ._tokens import Word, tokens_of
from ._tree import Unreadable, symbol
from ._values import Option, Text, Value, variables_in
from ._words import CHANGES_A_NUMBER

_MAY_BE_A_LIST = regex(r"\d,[1-9]\d\d(?!\d)")
_MAY_BE_EULERS = regex(r"(?<![\d.])\d\d?e[-+]\d(?!\d)")
_OPTION_LETTERS = frozenset("ABCDEFGHIJ")


def readings(text: str, tokens: list[str], trial: Trial, is_reference: bool) -> Iterator[Value]:
    r"""The value of all the text, and then any other value that the same marks could mean.

    >>> from ._tokens import tokens_of
    >>> [type(value).__name__ for value in readings("1,250", tokens_of("1,250"), Trial(), False)]
    ['Node', 'Collection']
    """
    if special := clock_or_code(tokens, is_reference) or _option(tokens, trial):
        yield special
        return
    is_read = False
    for maths, scientific in _ways_to_read(text, tokens):
        trial.budget.spend(2 * len(maths))
        with suppress(Unreadable):
            yield Interpreter(trial).value_of(parse(maths, scientific))
            is_read = True
    if not is_read:
        yield text_of(tokens)


def _ways_to_read(text: str, tokens: list[str]) -> Iterator[tuple[list[str], bool]]:
    yield (maths := as_maths(tokens)), True
    if (as_variables := as_maths(tokens, short_units=False)) != maths or _has_units(
        maths, as_variables
    ):
        yield as_variables, True
    if _MAY_BE_A_LIST.search(text):
        yield as_maths(tokens_of(text, grouped=False)), True
    if _MAY_BE_EULERS.search(text):
        yield maths, False


def _has_units(maths: list[str], as_variables: list[str]) -> bool:
    return list(map(type, maths)) != list(map(type, as_variables))


def _option(tokens: list[str], trial: Trial) -> Value | None:
    """An option's letter, with its value if one follows: `(C) 12`, `C. 12` or `C)`."""
    opened = tokens[:1] == ["("]
    letter, mark, rest = (
        tokens[opened : opened + 1],
        tokens[opened + 1 : opened + 2],
        tokens[opened + 2 :],
    )
    if not mark or letter[0] not in _OPTION_LETTERS or mark[0] not in (")" if opened else ").:"):
        return None
    if rest[:1] in (["\\quad"], [":"], ["."]):
        rest = rest[1:]
    if not rest:
        return symbol(str(letter[0]))
    with suppress(Unreadable):
        value = Interpreter(trial).value_of(parse(as_maths(rest)))
        is_doubted = any(isinstance(t, Word) and t.lower() in CHANGES_A_NUMBER for t in rest)
        names_another = _OPTION_LETTERS & {*rest, *variables_in(value)} or _is_letters(value, rest)
        if not is_doubted and not names_another:
            return Option(symbol(str(letter[0])), value)
    return None


def _is_letters(value: Value, tokens: list[str]) -> bool:
    return isinstance(value, Text) and any(set(token) <= _OPTION_LETTERS for token in tokens)
