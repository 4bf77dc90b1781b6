"""What only wraps a value: Markdown's, HTML's and LaTeX's dress, and quotation marks."""

import re
from itertools import accumulate

from ..core._found import Span
from ..core._regex import regex
from ._noise import STRAY_MARKER, trimmed
from ._numerals import DASHES, MINUS_SIGNS

# The names of LaTeX's commands that set their argument as text, that only style it, that frame it,
# and that change the look of all that follows. Each is a pattern.
AS_TEXT = r"text(?:bf|it|rm|tt|sf|sc|normal|up)?|mathrm|mbox|emph"
STYLES = r"math(?:bf|it|sf|tt)|boldsymbol|bm|pmb|underline|textcolor\{[a-z]{1,20}\}"
FRAMES = "boxed|fbox"
LOOKS = r"(?:[lL]arge|LARGE|[hH]uge|small|bf|rm|(?:display|text)style)(?![A-Za-z])|color\{\w+\}"
HTML_STYLES = "b|i|u|p|em|strong|code|mark"

_EMPHASIS = [(mark, mark) for mark in "*** ** * ___ __ _ ``` `` ` $$ $".split()]
_DELIMITERS = [*_EMPHASIS, ("\\(", "\\)"), ("\\[", "\\]")]
QUOTES = [(pair[0], pair[1]) for pair in "\"\" '' “” ‘’ «» 「」 „“".split()]
_COMMAND = rf"\\(?:{AS_TEXT}|{STYLES}) ?\{{"
_OPENS = regex(rf"{_COMMAND}|<(?P<tag>{HTML_STYLES})>|(?P<look>\\(?:{LOOKS}))")
_OPENERS = regex(
    rf"(?:\*{{1,3}}|(?<!\w)_{{1,2}}|-?\\?\$|`|\\[(\[]|{_COMMAND}|<(?:{HTML_STYLES})>){{0,6}}\Z"
)
_BRACE = regex(r"\\.|[{}]")
_APOSTROPHE = regex(r"(?<=\w)['’](?=\w)|\\'")
_DUNDER = regex("__[a-z_]+__")  # Python's own names
_MAX_WRAPPERS = 8

_ONE_SPELLING = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full width
    **dict.fromkeys("\u00a0\u2009\u202f\u3000", " "),
    **dict.fromkeys("！？｡", "。"),
    **{sign: "-" for sign in MINUS_SIGNS if sign not in DASHES},
    **dict.fromkeys("“”„«»「」『』", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict(zip("【】⁄º˚İ", "[]/°°I", strict=True)),  # İ is the one letter that grows in lower case.
}
_RESPELT = regex(f"[{''.join(_ONE_SPELLING)}]")
_LATEX = regex(
    rf"""
    \\(?: (?:{AS_TEXT}|{STYLES}) [ ]?\{{([^{{}}]*)\}} | {LOOKS}
        | [ ;] | [,!](?![ ]?\d{{3}}) | left\b | right\b | q?quad
        | (?:begin|end)\{{(?:align|equation)\w{{0,2}}\*?\}} | (?=[%$]) )
    """,
    re.VERBOSE,
)
_AS_IN_JSON = regex(r"\\\\(?=[a-z]{3})")
_DEGREES = regex(r"\^(?:\\circ|\{\\circ\})")
_PYTHON_POWER = regex(r"\*\*(?<=[A-Za-z\d)]\*\*)(?=[\d(])")
# GSM8K's <<2+2=4>>, or a tag that the reply doesn't set in backticks.
_NOTE_OR_HTML = regex(
    rf"<<[^<>\n]*>>|(?=<)(?!(?<=`)<[^<>`]{{1,20}}>`)(?:</?(?:{HTML_STYLES})>|{STRAY_MARKER})"
)
_TILDES = regex("~{3,}")
_UNDERSCORE_EMPHASIS = regex(r"_(?<!\w_)_{0,2}([^_\n]+)_{1,3}(?!\w)")
_STAR_EMPHASIS = regex(r"\*(?<![\w*)]\*)(?=[^\s*])([^*\n]+)(?<=\S)\*(?![\w*(])")


def unwrapped(text: str, start: int, end: int, quotes: bool = True) -> Span:
    r"""A stretch without the wrappers, and the `quotes`, that enclose all of it.

    >>> [t[slice(*unwrapped(t, 0, len(t)))] for t in (r' **$\text{"Up"}$** ', "**a** or **b**")]
    ['Up', '**a** or **b**']
    """
    start, end = trimmed(text, start, end)
    for _ in range(_MAX_WRAPPERS):
        if not (inside := _inside(text[start:end], quotes)):
            break
        held = start + inside[0], start + inside[1]
        start, end = trimmed(text, *held)
        if start == end and text[slice(*held)].startswith("<"):
            return held  # The reply names a marker, such as `<br>`.
    return start, end


def unwrap(text: str, quotes: bool = True) -> str:
    """A text without the wrappers, and the `quotes`, that enclose all of it."""
    start, end = unwrapped(text, 0, len(text), quotes)
    return text[start:end]


def _inside(value: str, quotes: bool) -> Span | None:
    """What the outermost wrapper holds, if one encloses all of a value."""
    if opens := _OPENS.match(value):
        closer = "" if opens["look"] else f"</{opens['tag']}>" if opens["tag"] else "}"
        start, end = opens.end(), len(value) - len(closer)
        is_one = _is_balanced(value[start:end]) and not (opens["tag"] and closer in value[:end])
        return (start, end) if value.endswith(closer) and is_one and start < end else None
    if _DUNDER.fullmatch(value):
        return None
    for opener, closer in (*_DELIMITERS, *QUOTES) if quotes else _DELIMITERS:
        if value.startswith(opener) and value.endswith(closer, len(opener)):
            inside = value[len(opener) : -len(closer)]
            if inside.strip() and closer not in _APOSTROPHE.sub("", inside):
                return len(opener), len(value) - len(closer)
    return None


def _is_balanced(text: str) -> bool:
    depths = [0, *accumulate({"{": 1, "}": -1}.get(mark, 0) for mark in _BRACE.findall(text))]
    return min(depths) == depths[-1] == 0


def with_openers(raw: str, start: int) -> int:
    """Where a value starts, with the wrappers and signs that `plain` has blanked before it."""
    start += raw.startswith("$", start)
    openers = _OPENERS.search(raw, max(start - 48, 0), start)
    return openers.start() if openers else start


def respelt(raw: str) -> str:
    """The text with one spelling for each character."""
    return raw if raw.isascii() else _RESPELT.sub(lambda match: _ONE_SPELLING[match[0]], raw)


def plain(raw: str) -> str:
    r"""The text with one spelling for each character and no wrappers, at the same positions.

    >>> plain(r"**Ｂ**: $\text{45}^\circ$")
    '  B  :        45 °      '
    """
    text = respelt(raw)
    if "\\" in text:
        text = _AS_IN_JSON.sub(r" \\", text)
        for delimiter in ("\\(", "\\)", "\\[", "\\]"):
            text = text.replace(delimiter, "  ")
        text = _DEGREES.sub(lambda match: "°".ljust(len(match[0])), text.replace("-\\$", "  -"))
        text = _LATEX.sub(_blank, _LATEX.sub(_blank, text))  # A style may hold another.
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
    if "~~~" in text:
        text = _TILDES.sub(_blank, text)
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
