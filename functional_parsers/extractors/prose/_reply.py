"""A reply made ready for reading: one spelling for each character, and no decoration."""

import re
from typing import NamedTuple

from ...core._regex import regex

# Every change keeps the text's length, so that a position means the same in every view of it.
_ONE_SPELLING: dict[int, str] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full width
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000\u200b\ufeff"), " "),
    **dict.fromkeys(map(ord, "！？｡"), "。"),
    **dict.fromkeys(map(ord, "−‐‑﹣"), "-"),
    **dict.fromkeys(map(ord, "“”„«»「」『』"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    # İ is the one letter that grows in lower case.
    **dict(zip(map(ord, "【】⁄º˚İ"), "[]/°°I", strict=True)),
}
_LATEX_DECORATION = regex(
    r"""
    \\(?:text(?:bf|it|rm|tt)?|math(?:bf|rm|it|sf|tt)|mbox|bm|boldsymbol|underline)
        [ ]?\{(?P<styled>[^{}]*)\}
    | \\(?:[()\[\]\ ;]|left\b|right\b|q?quad|displaystyle|(?=[%$]))
    """,
    re.VERBOSE,
)
_DEGREES = regex(r"\^(?:\\circ|\{\\circ\})")
_PYTHON_POWER = regex(r"\*\*(?<=[A-Za-z\d)]\*\*)(?=[\d(])")
_CALCULATOR_NOTE = regex(r"<<[^<>\n]*>>")
_UNDERSCORE_EMPHASIS = regex(r"(?<!\w)_{1,3}([^_\n]+)_{1,3}(?!\w)")
_STAR_EMPHASIS = regex(r"(?<![\w*)])\*(?=[^\s*])([^*\n]+)(?<=\S)\*(?![\w*(])")


class Reply(NamedTuple):
    """Three views of one text, all of the same length."""

    raw: str
    plain: str
    lower: str


def _blank(match: re.Match[str]) -> str:
    if not match.lastindex:
        return " " * len(match[0])
    return (" " * (match.start(1) - match.start()) + match[1]).ljust(len(match[0]))


def reply_of(raw: str) -> Reply:
    r"""The views of a text.

    >>> reply_of(r"**Ｂ**: $\text{45}^\circ$").lower
    '  b  :        45 °      '
    """
    plain = raw if raw.isascii() else raw.translate(_ONE_SPELLING)
    if "\\" in plain:
        plain = _DEGREES.sub(lambda match: "°".ljust(len(match[0])), plain.replace("-\\$", "  -"))
        plain = _LATEX_DECORATION.sub(_blank, plain)
    if "<<" in plain:
        plain = _CALCULATOR_NOTE.sub(_blank, plain)
    if "*" in plain:
        plain = _PYTHON_POWER.sub("^ ", plain)
        plain = _STAR_EMPHASIS.sub(_blank, plain.replace("***", "   ").replace("**", "  "))
    if "_" in plain:
        plain = _UNDERSCORE_EMPHASIS.sub(_blank, plain)
    if "$" in plain:  # A sign stays next to its number.
        plain = plain.replace("-$", " -").replace("$", " ")
    plain = plain.replace("`", " ").replace("\r", " ")
    return Reply(raw, plain, plain.lower())


def is_stressed(reply: Reply, position: int) -> bool:
    """Whether Markdown bold begins just before a position.

    >>> [is_stressed(reply_of("**Step 1: add them to** 2 for **$3**"), at) for at in (24, 33)]
    [False, True]
    """
    opener = reply.raw.rfind("**", max(position - 8, 0), position) if position > 0 else -1
    if opener < 0:
        return False
    line = max(reply.raw.rfind("\n", max(opener - 200, 0), opener), opener - 200, 0)
    return reply.raw.count("**", line, opener) % 2 == 0
