"""Text with one spelling for each character and no decoration, at the same positions."""

import re

from ...core._regex import regex

_ONE_SPELLING = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full width
    **dict.fromkeys("\u00a0\u2009\u202f\u3000\u200b\ufeff", " "),
    **dict.fromkeys("！？｡", "。"),
    **dict.fromkeys("−‐‑﹣", "-"),
    **dict.fromkeys("“”„«»「」『』", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict(zip("【】⁄º˚İ", "[]/°°I", strict=True)),  # İ is the one letter that grows in lower case.
}
_RESPELT = regex(f"[{''.join(_ONE_SPELLING)}]")
_LATEX = regex(
    r"""
    \\(?: (?:text(?:bf|it|rm|tt)?|math(?:bf|rm|it|sf|tt)|mbox|bm|boldsymbol|underline)
          [ ]?\{([^{}]*)\}
        | [ ;] | [,!](?![ ]?\d{3}) | left\b | right\b | q?quad | displaystyle
        | (?:begin|end)\{(?:align|equation)\w{0,2}\*?\} | (?=[%$]) )
    """,
    re.VERBOSE,
)
_AS_IN_JSON = regex(r"\\\\(?=[a-z]{3})")
_DEGREES = regex(r"\^(?:\\circ|\{\\circ\})")
_PYTHON_POWER = regex(r"\*\*(?<=[A-Za-z\d)]\*\*)(?=[\d(])")
_NOTE_OR_HTML = regex(r"<(?:<[^<>\n]*>>|/?(?:b|i|u|p|em|strong|code)>)")  # <<2+2=4>> is GSM8K's
_UNDERSCORE_EMPHASIS = regex(r"_(?<!\w_)_{0,2}([^_\n]+)_{1,3}(?!\w)")
_STAR_EMPHASIS = regex(r"\*(?<![\w*)]\*)(?=[^\s*])([^*\n]+)(?<=\S)\*(?![\w*(])")


def respelt(raw: str) -> str:
    """The text with one spelling for each character."""
    return raw if raw.isascii() else _RESPELT.sub(lambda match: _ONE_SPELLING[match[0]], raw)


def plain(raw: str) -> str:
    r"""The text without Markdown's and LaTeX's dress.

    >>> plain(r"**Ｂ**: $\text{45}^\circ$")
    '  B  :        45 °      '
    """
    text = respelt(raw)
    if "\\" in text:
        text = _AS_IN_JSON.sub(r" \\", text)
        for delimiter in ("\\(", "\\)", "\\[", "\\]"):
            text = text.replace(delimiter, "  ")
        text = _DEGREES.sub(lambda match: "°".ljust(len(match[0])), text.replace("-\\$", "  -"))
        text = _LATEX.sub(_blank, text)
    if "<" in text:
        text = _NOTE_OR_HTML.sub(_blank, text)
    if "*" in text:
        if "**" in text:
            text = _PYTHON_POWER.sub("^ ", text).replace("***", "   ").replace("**", "  ")
        text = _STAR_EMPHASIS.sub(_blank, text)
    if "_" in text:
        text = _UNDERSCORE_EMPHASIS.sub(_blank, text)
    if "$" in text:  # A sign stays next to its number.
        text = text.replace("-$", " -").replace("$", " ")
    return text.replace("`", " ").replace("\r", " ")


def _blank(match: re.Match[str]) -> str:
    if not match.lastindex:
        return " " * len(match[0])
    return (" " * (match.start(1) - match.start()) + match[1]).ljust(len(match[0]))


def is_stressed(raw: str, position: int) -> bool:
    """Whether a position is in a short stretch of Markdown's bold.

    >>> [is_stressed("**Step 1: add them to** 2 for **x = $3**", at) for at in (24, 37)]
    [False, True]
    """
    opener = raw.rfind("**", max(position - 12, 0), position)
    if opener < 0:
        return False
    line = max(raw.rfind("\n", max(opener - 400, 0), opener), opener - 400, 0)
    return raw.count("**", line, opener) % 2 == 0
