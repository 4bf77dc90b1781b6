"""The first tier: an answer as tokens, without what changes only its look."""

import re

from ...core._regex import regex

_SYMBOLS = str.maketrans(
    {
        **dict.fromkeys("−–", "-"),
        **{"×": "*", "·": "*", "⋅": "*", "÷": "/", "，": ",", "（": "(", "）": ")", "％": "%"},
        **{"π": "\\pi ", "∞": "\\infty ", "√": "\\sqrt ", "∪": "\\cup ", "±": "\\pm "},
        **{"≤": "\\le ", "≥": "\\ge ", "≠": "\\ne ", "²": "^{2}", "³": "^{3}"},
    }
)
_TOKEN = regex(
    r"""
      \\(?:text(?:bf|it|rm)?|math(?:rm|bf|it)|mbox|operatorname)[ ]?\{[^{}]*\}
    | \^[ ]?(?:\\circ|\{[ ]?\\circ[ ]?\}) | \\(?:left|right)\.
    | \\[A-Za-z]+ | \\. | \d+(?:\.\d+)? | \.\d+ | [A-Za-z]+ | [<>!]= | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_GROUPED = regex(r"(?<=\d)(?:\{,\}|,\\![ ]?|\\,)(?=\d{3}(?!\d))")
_ONE_GROUPED_NUMBER = regex(r"[-$\\ ]*[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![\d,])[^,]*")
_SAME_AS = {
    **dict.fromkeys(["\\dfrac", "\\tfrac", "\\cfrac"], "\\frac"),
    **dict.fromkeys(["\\cdot", "\\times", "\\ast"], "*"),
    **dict.fromkeys(["\\leq", "\\leqslant", "<="], "\\le"),
    **dict.fromkeys(["\\geq", "\\geqslant", ">="], "\\ge"),
    **{"\\neq": "\\ne", "\\lt": "<", "\\gt": ">", "\\div": "/", "\\%": "%", "\\dbinom": "\\binom"},
    **{"\\lbrace": "\\{", "\\rbrace": "\\}", "\\lvert": "|", "\\rvert": "|", "\\degree": "°"},
    **{name: f"\\{name}" for name in "sqrt pi sin cos tan ln log exp".split()},
}
_ONLY_LOOKS = frozenset(
    [
        *"$~",
        *(f"\\{name}" for name in [*" ,;:!$()[]", "left.", "right."]),
        *(f"\\{name}" for name in "left right big Big bigl bigr quad qquad displaystyle".split()),
    ]
)
_ANGLE_FUNCTIONS = frozenset(f"\\{name}" for name in "sin cos tan cot sec csc".split())


class Words(str):
    """A token that was written as text, so its letters are no variables."""

    __slots__ = ()


def tokens_of(text: str) -> list[str]:
    r"""An answer's tokens. Answers with equal tokens are equal.

    >>> tokens_of(r"$\left( \dfrac{1}{2}, 30^\circ \right)$.")
    ['(', '\\frac', '{', '1', '}', '{', '2', '}', ',', '30', ')']
    """
    if not text.isascii():
        text = text.translate(_SYMBOLS)
    if "," in text:
        text = _GROUPED.sub("", text)
        if _ONE_GROUPED_NUMBER.fullmatch(text.strip()):
            text = text.replace(",", "")
    tokens: list[str] = []
    for token in _TOKEN.findall(text.replace("**", "^")):
        if token[0] == "\\" and token[-1] == "}" and len(token) > 2:
            tokens += map(_as_words, _TOKEN.findall(token[token.index("{") + 1 : -1]))
        elif token[0] == "^" and len(token) > 1:
            tokens.append("°")
        else:
            tokens.append(_SAME_AS.get(token, token))
    if tokens and tokens[-1] == ".":
        tokens.pop()
    keeps_degrees = not _ANGLE_FUNCTIONS.isdisjoint(tokens)
    return [t for t in tokens if t not in _ONLY_LOOKS and (t != "°" or keeps_degrees)]


def _as_words(token: str) -> str:
    return _SAME_AS.get(token) or (Words(token) if token.isalpha() else token)
