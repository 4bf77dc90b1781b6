"""A trace for a terminal and for a notebook. In both, model text stays text."""

from typing import NamedTuple

_WIDTH = 72
_CONTEXT = 40
_HTML_CONTEXT = 2000


class Display(NamedTuple):
    """A headline, a text with a stretch to mark in it, and a table of names and outcomes."""

    headline: str
    text: str | None
    span: tuple[int, int] | None
    rows: list[tuple[str, str]]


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


def around(text: str, span: tuple[int, int], context: int) -> tuple[str, str, str]:
    """What is before, in and after a span, with some context."""
    start, end = span
    before = "…" * (start > context) + text[max(start - context, 0) : start]
    return before, text[start:end], text[end : end + context] + "…" * (end + context < len(text))


def as_text(shown: Display) -> str:
    lines = [shown.headline]
    if shown.text is not None and shown.span:
        before, answer, after = map(printable, around(shown.text, shown.span, _CONTEXT))
        answer = shortened(answer)
        lines += [
            f"  {before}{answer}{after}",
            f"  {' ' * _columns(before)}{'^' * max(_columns(answer), 1)}",
        ]
    width = max(len(name) for name, _ in shown.rows)
    return "\n".join(lines + [f"{name:{width}} -> {outcome}" for name, outcome in shown.rows])


def _columns(text: str) -> int:
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def as_html(shown: Display) -> str:
    html = [preformatted(f"<b>{_escaped(shown.headline)}</b>")]
    if shown.text is not None and shown.span:
        before, answer, after = map(_escaped, around(shown.text, shown.span, _HTML_CONTEXT))
        html.append(preformatted(f"{before}<mark>{answer}</mark>{after}"))
    elif shown.text is not None:
        html.append(preformatted(_escaped(shortened(shown.text, 2 * _HTML_CONTEXT))))
    rows = "".join(f"<tr>{_cell(name)}{_cell(outcome)}</tr>" for name, outcome in shown.rows)
    return f"<div>{''.join(html)}<table>{rows}</table></div>"


def _cell(text: str) -> str:
    return f'<td style="text-align: left">{preformatted(_escaped(text))}</td>'


def _escaped(text: str) -> str:
    from html import escape

    return escape("\n".join(map(printable, text.split("\n"))))


def preformatted(html: str) -> str:
    """Notebooks typeset $…$ everywhere but in <pre> and <code>."""
    return f'<pre style="margin: 0; white-space: pre-wrap">{html}</pre>'
