"""A reply made ready for reading: one spelling for each character, and no decoration."""

import re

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
_NOTE_OR_HTML = regex(r"<(?:<[^<>\n]*>>|/?(?:b|i|u|p|em|strong|code)>)")  # <<2+2=4>> is GSM8K's
_UNDERSCORE_EMPHASIS = regex(r"_(?<!\w_)_{0,2}([^_\n]+)_{1,3}(?!\w)")
_STAR_EMPHASIS = regex(r"\*(?<![\w*)]\*)(?=[^\s*])([^*\n]+)(?<=\S)\*(?![\w*(])")


_LETTERS_ONLY = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))


class Reply:
    r"""Views of one text: as written, `plain` and in `lower` case, with an index of its words.

    >>> Reply(r"**Ｂ**: $\text{45}^\circ$").lower
    '  b  :        45 °      '
    """

    __slots__ = ("_letters", "lower", "plain", "raw", "words")

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.plain = _plain(raw)
        self.lower = self.plain.lower()
        # Bytes, because their translate and split are several times quicker than a string's.
        self._letters = f" {self.lower} ".encode("ascii", "replace").translate(_LETTERS_ONLY)
        self.words = set(self._letters.split())

    def places(self, word: bytes, start: int, end: int) -> list[int]:
        """Where a word of ASCII letters begins, between two positions."""
        found, spaced = [], b" %b " % word
        while (start := self._letters.find(spaced, start, end + 2)) >= 0:
            found.append(start)
            start += 1
        return found


def _blank(match: re.Match[str]) -> str:
    if not match.lastindex:
        return " " * len(match[0])
    return (" " * (match.start(1) - match.start()) + match[1]).ljust(len(match[0]))


def _plain(raw: str) -> str:
    plain = raw if raw.isascii() else raw.translate(_ONE_SPELLING)
    if "\\" in plain:
        plain = _DEGREES.sub(lambda match: "°".ljust(len(match[0])), plain.replace("-\\$", "  -"))
        plain = _LATEX_DECORATION.sub(_blank, plain)
    if "<" in plain:
        plain = _NOTE_OR_HTML.sub(_blank, plain)
    if "*" in plain:
        if "**" in plain:
            plain = _PYTHON_POWER.sub("^ ", plain).replace("***", "   ").replace("**", "  ")
        plain = _STAR_EMPHASIS.sub(_blank, plain)
    if "_" in plain:
        plain = _UNDERSCORE_EMPHASIS.sub(_blank, plain)
    if "$" in plain:  # A sign stays next to its number.
        plain = plain.replace("-$", " -").replace("$", " ")
    return plain.replace("`", " ").replace("\r", " ")


def is_stressed(reply: Reply, position: int) -> bool:
    """Whether Markdown bold begins just before a position.

    >>> [is_stressed(Reply("**Step 1: add them to** 2 for **$3**"), at) for at in (24, 33)]
    [False, True]
    """
    opener = reply.raw.rfind("**", max(position - 8, 0), position) if position > 0 else -1
    if opener < 0:
        return False
    line = max(reply.raw.rfind("\n", max(opener - 200, 0), opener), opener - 200, 0)
    return reply.raw.count("**", line, opener) % 2 == 0
