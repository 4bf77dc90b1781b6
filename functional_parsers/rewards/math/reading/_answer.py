"""A whole answer as a typed value."""

from collections.abc import Iterator
from contextlib import suppress

from ....core._regex import regex
from .._values import Option, Unreadable, Value, symbol
from ..numeric._scalars import Trial
from ._interpret import Interpreter
from ._phrases import OPTION_LETTERS, Unit, as_maths, clock_or_code, text_of
from ._syntax import parse
from ._tokens import Word, is_number, tokens_of
from ._words import CHANGES_A_NUMBER

_STEPS_TO_READ = 6
_MAY_BE_A_LIST = regex(r"\d,[1-9]\d\d(?!\d)")
_MAY_BE_EULERS = regex(r"(?<![\d.])\d\d?e[-+]\d(?!\d)")


def readings(text: str, tokens: list[str], trial: Trial, is_reference: bool) -> Iterator[Value]:
    r"""The value of all the text, and then any other value that the same marks could mean.

    >>> from ._tokens import tokens_of
    >>> [type(value).__name__ for value in readings("1,250", tokens_of("1,250"), Trial(), False)]
    ['Node', 'Collection']
    """
    trial.budget.spend(_STEPS_TO_READ * len(tokens))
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
    if any(isinstance(token, Unit) for token in maths):
        yield as_maths(tokens, short_units=False), True
    if _MAY_BE_A_LIST.search(text):
        yield as_maths(tokens_of(text, grouped=False)), True
    if _MAY_BE_EULERS.search(text):
        yield maths, False


def _option(tokens: list[str], trial: Trial) -> Value | None:
    """An option's letter, with its value if one follows: `(C) 12`, `C. 12` or `C)`."""
    opened = tokens[:1] == ["("]
    letter, mark, rest = (
        tokens[opened : opened + 1],
        tokens[opened + 1 : opened + 2],
        tokens[opened + 2 :],
    )
    if not mark or letter[0] not in OPTION_LETTERS or mark[0] not in (")" if opened else ").:"):
        return None
    if rest[:1] in (["\\quad"], [":"], ["."]):
        rest = rest[1:]
    if not rest:
        return symbol(str(letter[0]))
    with suppress(Unreadable):
        value = Interpreter(trial).value_of(parse(as_maths(rest)))
        is_doubted = any(isinstance(t, Word) and t.lower() in CHANGES_A_NUMBER for t in rest)
        names_another = _names_an_option(rest)
        if not is_doubted and not names_another:
            return Option(symbol(str(letter[0])), value)
    return None


def _names_an_option(tokens: list[str]) -> bool:
    if any(token.isupper() and set(token) <= OPTION_LETTERS for token in tokens):
        return True
    has_a_number = any(map(is_number, tokens))
    return not has_a_number and any(token.upper() in OPTION_LETTERS for token in tokens)
