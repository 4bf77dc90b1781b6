"""The record of what a step did."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from attrs import frozen

from ._found import Found, Span
from ._record import short_name, spell
from ._rendering import Display, as_html, as_text, printable, shortened

_RUNNERS_UP = 3


@frozen(repr=False)
class Trace:
    """What a step made of its input. `explain` builds one; print it, or show it in a notebook.

    `span` is the answer's `(start, end)` in `text`, the reply's text, where that is known, and
    `rule` names what found it. With no answer, `reason` says why and `failed_step` is the step that
    gave up. `steps` holds a `Trace` for each inner step that ran. `confidence` is from 0 to 1 for a
    step that reads prose, and `candidates` holds every `Found` that was weighed.

    >>> from functional_parsers import boxed, explain
    >>> trace = explain(boxed, r"So \\boxed{42}.")
    >>> trace.value, trace.span, trace.rule
    ('42', (10, 12), 'a box')
    """

    step: Callable[[Any], Any]
    value: Any
    text: str | None = None
    span: Span | None = None
    rule: str | None = None
    reason: str | None = None
    failed_step: Callable[[Any], Any] | None = None
    steps: tuple[Trace, ...] = ()
    confidence: float | None = None
    candidates: tuple[Found[Any], ...] = ()

    def __repr__(self) -> str:
        return as_text(_display(self))

    def _repr_html_(self) -> str:
        return as_html(_display(self))


def _display(trace: Trace) -> Display:
    return Display(_headline(trace), trace.text, trace.span, [*_rows(trace), *_weighed(trace)])


def _glimpse(value: Any) -> str:
    return printable(shortened(repr(shortened(value)) if isinstance(value, str) else spell(value)))


def _note(words: str | None, confidence: float | None = None) -> str:
    notes = [words, confidence is not None and f"confidence {confidence:.2f}"]
    return f"  ({printable('; '.join(n for n in notes if n))})" if any(notes) else ""


def _headline(trace: Trace) -> str:
    if trace.value is None:
        return f"No answer: {printable(trace.reason or '')}"
    return f"Answer: {_glimpse(trace.value)}{_note(trace.rule, trace.confidence)}"


def _rows(trace: Trace, depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each step's name and outcome."""
    name, note = short_name(trace.step), trace.reason if trace.value is None else trace.rule
    if trace.steps:
        name, note = name.partition("(")[0], None
    yield "  " * depth + printable(shortened(name, 40)), _glimpse(trace.value) + _note(note)
    for inner in trace.steps:
        yield from _rows(inner, depth + 1)


def _weighed(trace: Trace) -> Iterator[tuple[str, str]]:
    """The likeliest values, each by its best mention, unless the answer had no rival."""
    best: dict[str, Found[Any]] = {}
    for found in sorted(trace.candidates, key=lambda found: -(found.confidence or 0)):
        if found.confidence is not None and len(best) <= _RUNNERS_UP:
            best.setdefault(_glimpse(found.value), found)
    if len(best) > 1 or any(found.rule != trace.rule for found in best.values()):
        for value, found in best.items():
            yield "weighed", value + _note(found.rule, found.confidence)
