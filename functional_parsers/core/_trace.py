"""The record of what a step did."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from ._rendering import as_html, as_text


@frozen(repr=False)
class Trace:
    """What a step made of its input. `explain` builds one; print it, or show it in a notebook.

    `span` is the answer's `(start, end)` in `text`, the reply's text, where that is known, and
    `rule` names what found it. With no answer, `reason` says why and `failed_step` is the step that
    gave up. `steps` holds a `Trace` for each inner step that ran.

    >>> from functional_parsers import boxed, explain
    >>> trace = explain(boxed, r"So \\boxed{42}.")
    >>> trace.value, trace.span, trace.rule
    ('42', (10, 12), 'a box')
    """

    step: Callable[[Any], Any]
    value: Any
    text: str | None = None
    span: tuple[int, int] | None = None
    rule: str | None = None
    reason: str | None = None
    failed_step: Callable[[Any], Any] | None = None
    steps: tuple["Trace", ...] = ()

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)
