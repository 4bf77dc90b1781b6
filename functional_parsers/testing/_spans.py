"""Whether the places that a step reports are those of its answers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..core._combinators import Extract
from ..core._explain import explain
from ..core._found import Span
from ..core._parts import described
from ..core._trace import Trace
from ..rewards._answers import as_text
from ._sameness import is_repeat


def misplaced(function: Any, given: Any) -> tuple[Any, Span, str] | None:
    """A value whose span doesn't hold it, with that span and the text there."""
    for trace in _readings(explain(function, given)):
        places = [(trace.value, trace.span), *((one.value, one.span) for one in trace.candidates)]
        for value, span in places:
            if span and trace.text is not None and not _holds(trace.step, trace.text, span, value):
                return value, span, trace.text[slice(*span)]
    return None


def _readings(trace: Trace) -> Iterator[Trace]:
    """The traces of the steps that read an answer from text, and so may say where it was."""
    own = described(trace.step)
    reads_text = own._takes in ("text", "reply") and own._gives == "answer"
    if not trace.steps and (reads_text or isinstance(trace.step, Extract)):
        yield trace
    for inner in trace.steps:
        yield from _readings(inner)


def _holds(step: Any, text: str, span: Span, value: Any) -> bool:
    """A value that is spelt otherwise, as 5 is in "five", can't be looked for, and passes."""
    start, end = span
    if not 0 <= start <= end <= len(text):
        return False
    inside = text[start:end]
    if all(piece in inside or piece not in text for piece in _pieces(value)):
        return True
    if isinstance(value, str) and value.casefold() in inside.casefold():
        return True
    with suppress(Exception):
        return is_repeat(step(inside), value)
    return False


def _pieces(value: Any) -> Iterator[str]:
    """The strings and numbers in a value, as text."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, Mapping):
            pending += value.values()
        elif isinstance(value, list | tuple):
            pending += value
        elif value is not None:
            yield as_text(value)
