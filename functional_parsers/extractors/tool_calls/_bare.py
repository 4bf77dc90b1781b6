"""Calls with no marker at all, which are calls only when the reply is nothing else."""

from contextlib import suppress

from ...core._regex import regex
from ...text._fences import FENCE, sole_block
from ...text._lexicon import phrase
from ...text._literals import LiteralReader
from ...text._noise import trim
from ._readers import BETWEEN_CALLS, Call, json_arguments, python_call

_OPENS = regex(rf"\A{FENCE}\w*\r?\n")
# "Sure" above an object is no function, and nor is the P of P(X=3).
_IS_NO_NAME = regex(rf"{phrase('no function')}\s|[A-Z]\(")
_NAME_ABOVE = regex(r"([^\W\d][\w.-]{0,127})[ \t\r]*\n\s*(?=\{)")


def bare_calls(reply: str) -> list[Call]:
    r"""Calls as Python, perhaps in a list or in quotes, or as a name above its JSON.

    >>> bare_calls("['f(a=1)', 'g()']"), bare_calls('f\n{"a": 1}'), bare_calls("Use f(a=1).")
    ([('f', {'a': 1}), ('g', {})], [('f', {'a': 1})], [])
    """
    block = sole_block(reply)
    with suppress(ValueError):
        text = block.body if block else _OPENS.sub("", trim(reply)).strip("`")
        return _all_of(text, may_quote=True)
    return []


def _all_of(text: str, may_quote: bool) -> list[Call]:
    reader, calls = LiteralReader(text, 0), []
    while reader.match(BETWEEN_CALLS) and reader.position < len(text):
        for _ in reader.slots("]", 1) if reader.take("[") else [0]:
            calls += _one(reader, may_quote)
    return calls


def _one(reader: LiteralReader, may_quote: bool) -> list[Call]:
    reader.match(BETWEEN_CALLS)
    if may_quote and reader.text.startswith(("'", '"'), reader.position):
        return _all_of(str(reader.value(1)), may_quote=False)
    if _IS_NO_NAME.match(reader.text, reader.position):
        raise ValueError("there is no call")
    if not (name := reader.match(_NAME_ABOVE)):
        return [python_call(reader)]
    calls, reader.position = json_arguments(reader.text, name)
    if not calls:
        raise ValueError("the arguments are not valid")
    return calls
