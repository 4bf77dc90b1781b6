"""A trace for a terminal and for a notebook. In both, model text stays text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._record import short_name, spell

if TYPE_CHECKING:
    from ._trace import Trace

_WIDTH = 72
_CONTEXT = 40
_HTML_CONTEXT = 2000


def printable(text: str) -> str:
    """Text with escape codes, line breaks and invisible characters spelled out.

    >>> print(printable("a\\x1b[2J\\n"))
    a\\x1b[2J\\n
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(text: str, width: int = _WIDTH) -> str:
    """Text with its middle left out, if it is too long."""
    return text if len(text) <= width else f"{text[: width // 2]}…{text[1 - width // 2 :]}"


def _glimpse(value: Any) -> str:
    return printable(shortened(repr(shortened(value)) if isinstance(value, str) else spell(value)))


def _rows(trace: "Trace", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each step's name and outcome."""
    name = short_name(trace.step)
    if trace.steps:
        name = name.partition("(")[0]
    note = trace.rule if trace.value is not None else trace.reason
    outcome = _glimpse(trace.value) + (f"  ({printable(note)})" if note and not trace.steps else "")
    yield "  " * depth + printable(shortened(name, 40)), outcome
    for inner in trace.steps:
        yield from _rows(inner, depth + 1)


def _headline(trace: "Trace") -> str:
    if trace.value is None:
        return f"No answer: {printable(trace.reason or '')}"
    return f"Answer: {_glimpse(trace.value)}" + (
        f"  ({printable(trace.rule)})" if trace.rule else ""
    )


def around(text: str, span: tuple[int, int], context: int) -> tuple[str, str, str]:
    """What is before, in and after a span, with some context."""
    start, end = span
    before = "…" * (start > context) + text[max(start - context, 0) : start]
    return before, text[start:end], text[end : end + context] + "…" * (end + context < len(text))


def as_text(trace: "Trace") -> str:
    lines = [_headline(trace)]
    if trace.text is not None and trace.span:
        before, answer, after = map(printable, around(trace.text, trace.span, _CONTEXT))
        answer = shortened(answer)
        lines += [
            f"  {before}{answer}{after}",
            f"  {' ' * _columns(before)}{'^' * max(_columns(answer), 1)}",
        ]
    rows = list(_rows(trace))
    width = max(len(name) for name, _ in rows)
    return "\n".join(lines + [f"{name:{width}} -> {outcome}" for name, outcome in rows])


def _columns(text: str) -> int:
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def as_html(trace: "Trace") -> str:
    from html import escape

    def inert(text: str) -> str:
        return escape("\n".join(map(printable, text.split("\n"))))

    # Notebooks typeset $…$ everywhere but in <pre> and <code>.
    block = '<pre style="white-space: pre-wrap">{}</pre>'.format
    page = block(f"<b>{inert(_headline(trace))}</b>")
    if trace.text is not None and trace.span:
        before, answer, after = map(inert, around(trace.text, trace.span, _HTML_CONTEXT))
        page += block(f"{before}<mark>{answer}</mark>{after}")
    elif trace.text is not None:
        page += block(inert(shortened(trace.text, 2 * _HTML_CONTEXT)))
    cell = '<td style="text-align: left"><pre style="margin: 0">{}</pre></td>'.format
    rows = (f"<tr>{cell(inert(name))}{cell(inert(outcome))}</tr>" for name, outcome in _rows(trace))
    return f"<div>{page}<table>{''.join(rows)}</table></div>"
