"""A whole answer as a typed value."""

from collections.abc import Iterator
from contextlib import suppress

from ....core._regex import regex
from .._budget import budget
from .._values import Option, Text, Unreadable, Value, symbol
from ..numeric._scalars import Trial
from ._interpret import Interpreter
from ._phrases import OPTION_LETTERS, Unit, as_maths, clock_or_code, may_be_arithmetic, text_of
from ._syntax import parse
from ._tokens import Word, is_number, tokens_of
from ._words import CHANGES_A_NUMBER

_STEPS_TO_READ = 8
_LONGEST_RESPELT = 200
# An answer that is nothing but one of these may mean the second thing. Within a formula it may not,
# or min{1,250} would be a switch between any two values.
_RESPELLINGS = [
    (regex(r"(?:\w ?= ?)?(?:\\?\{)?[-\d, ]*\d,\d{3}[-\d, ]*(?:\\?\})?"), ",", ", "),
    (regex(r"[1-9]\d?(?:,\d\d)+,\d{3}"), ",", ""),  # India's grouping
    (regex(r"\d\d?e[-+]\d"), "e", " e "),
]


def reading_of(text: str, is_reference: bool) -> list[Value]:
    r"""The value of all the text, then any other that it may have.

    >>> [type(value).__name__ for value in reading_of("1,250", is_reference=False)]
    ['Node', 'Collection']
    """
    remember = budget().shared if is_reference else budget().once
    tokens, trial = remember(tokens_of, text), Trial(text.encode(errors="replace"))
    trial.budget.spend(_STEPS_TO_READ * len(tokens))
    special = clock_or_code(tokens, is_reference) or _option(tokens, trial)
    if special and (is_reference or not may_be_arithmetic(tokens)):
        return [special]
    values = [special] if special else []
    for maths in _ways_to_read(text.strip(" $."), tokens, is_reference):
        with suppress(Unreadable):
            values.append(Interpreter(trial).value_of(parse(maths)))
    return values or [budget().once(as_words, text)]


def as_words(text: str) -> Text:
    return text_of(budget().once(tokens_of, text))


def _ways_to_read(text: str, tokens: list[str], is_reference: bool) -> Iterator[list[str]]:
    yield (maths := as_maths(tokens))
    if any(isinstance(token, Unit) for token in maths):
        yield as_maths(tokens, short_units=False)
    if not is_reference and len(text) <= _LONGEST_RESPELT:
        for shape, old, new in _RESPELLINGS:
            if old in text and shape.fullmatch(text):
                yield tokens_of(text.replace(old, new))


def _option(tokens: list[str], trial: Trial) -> Value | None:
    """An option's letter, with its value if one follows: `(C) 12`, `C. 12` or `C)`."""
    opened = tokens[:1] == ["("]
    if len(tokens) < opened + 2 or tokens[opened] not in OPTION_LETTERS:
        return None
    letter, mark, *rest = tokens[opened:]
    if mark not in (")" if opened else ").:"):
        return None
    if rest[:1] in (["\\quad"], [":"], ["."]):
        rest = rest[1:]
    if not rest:
        return symbol(str(letter))
    with suppress(Unreadable):
        value = Interpreter(trial).value_of(parse(as_maths(rest)))
        is_doubted = any(isinstance(t, Word) and t.lower() in CHANGES_A_NUMBER for t in rest)
        if not is_doubted and not _names_an_option(rest):
            return Option(symbol(str(letter)), value)
    return None


def _names_an_option(tokens: list[str]) -> bool:
    if any(token.isupper() and set(token) <= OPTION_LETTERS for token in tokens):
        return True
    has_a_number = any(map(is_number, tokens))
    return not has_a_number and any(token.upper() in OPTION_LETTERS for token in tokens)
