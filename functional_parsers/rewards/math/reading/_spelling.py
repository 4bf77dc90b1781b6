"""Unicode, Markdown, HTML and damaged escapes, respelt as LaTeX."""

import re
import unicodedata

from ....core._regex import regex

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
        upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega""".split(),
        strict=True,
    )
)
_COMMANDS = {
    **GREEK,
    **{"∞": "infty", "√": "sqrt", "∛": "sqrt[3]", "∜": "sqrt[4]", "±": "pm", "∓": "mp"},
    **{"∪": "cup", "∩": "cap", "∖": "setminus", "∈": "in", "∉": "notin", "∅": "emptyset"},
    **{"≤": "le", "⩽": "le", "≦": "le", "≥": "ge", "⩾": "ge", "≧": "ge", "≠": "ne"},
    **{"≈": "approx", "≡": "equiv", "∀": "forall", "∨": "lor", "∧": "land", "∣": "mid"},
    **{"⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "⟨": "langle", "⟩": "rangle"},
    **{
        "∑": "sum",
        "∏": "prod",
        "∫": "int",
        "→": "to",
        "∴": "therefore",
        "…": "dots",
        "⋯": "dots",
        "∠": "angle",
    },
    **{"△": "triangle", "ϕ": "phi", "ϵ": "epsilon", "µ": "mu", "\u2126": "Omega"},
    **{mark: f"mathbb{{{letter}}}" for mark, letter in zip("ℝℤℕℚℂ", "RZNQC", strict=True)},
}
MINUS_SIGNS = "−–—‐‑‒﹣－➖"
_PLAIN = str.maketrans(
    {
        **{mark: f"\\{name} " for mark, name in _COMMANDS.items()},
        **dict.fromkeys(MINUS_SIGNS, "-"),
        **dict.fromkeys("×·⋅∙•∗", "*"),
        **dict.fromkeys("÷∕⁄", "/"),
        **dict.fromkeys("º˚", "°"),
        **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", ""),
        **dict.fromkeys("\u2009\u202f", "\\,"),
        **{"、": ",", "。": ".", "′": "'", "’": "'", "∶": ":", "或": " or ", "和": " and "},
    }
)
_RAISED = regex("[⁰¹²³⁴-⁹⁺⁻ⁿⁱˣ]+")
_LOWERED = regex("[₀-₉₊₋ₙₖᵢ]+")
_VULGAR = regex("[¼-¾⅐-⅞]")
_CIRCLED = regex("[①-⑳](?=([①-⑳])?)")
_HTML = regex(r"<su([pb])>([^<>]{1,40})</su\1>")
_EMPHASIS = regex(r"""(\*\*|__|[*`"])((?:(?!\1).)+)\1\.?""", re.DOTALL)
_ESCAPED_TWICE = regex(r"(\\\\)\\\\|(\\)\\(?=[a-z]{2}|[{},;!%$])")
_BOLD = regex(r"(?<![\w)}\]])\*\*(?=\S)([^*]{1,200})\*\*(?![\w(])")

# Python and JSON read the first letter of these commands as an escape.
_EATEN = regex(
    r"""\x0c(?=rac|orall|box) | \x08(?=[a-z]{2}) | \x07(?=[a-z]{3}) | \x0b(?=[a-z]{2})
      | \t(?=ext|imes|heta|frac|riangle|(?:an|anh|au|o)(?![a-z]))
      | \r(?=ight|floor|ceil|angle|vert|brace|ho(?![a-z]))
      | \n(?=eq(?![a-z])|otin|e\ ?[-\d\\])""",
    re.VERBOSE,
)
_ESCAPED = dict(zip("\f\b\a\v\t\r\n", "fbavtrn", strict=True))


def as_latex(text: str) -> str:
    r"""The same answer in ASCII LaTeX, as far as it has a spelling there.

    >>> print(as_latex("**2½ − x²**"), as_latex("\frac12"))
    2\frac{1}{2} - x^{2} \frac12
    """
    if not text.isprintable():
        text = _EATEN.sub(lambda eaten: "\\" + _ESCAPED[eaten[0]], text)
    text = text.strip()
    if emphasised := _EMPHASIS.fullmatch(text):
        text = emphasised[2]
    if "**" in text:
        text = _BOLD.sub(r"\1", text).replace("**", "^")
    if "\\\\" in text and ("\\begin" not in text or "\\\\begin" in text):
        text = _ESCAPED_TWICE.sub(r"\1\2", text)
    if "<su" in text:
        text = _HTML.sub(lambda tag: f"{'^' if tag[1] == 'p' else '_'}{{{tag[2]}}}", text)
    if text.isascii():
        return text
    text = _RAISED.sub(lambda run: f"^{{{_unstyled(run[0])}}}", text)
    text = _LOWERED.sub(lambda run: f"_{{{_unstyled(run[0])}}}", text)
    text = _VULGAR.sub(lambda one: "\\frac{" + _unstyled(one[0]).replace("⁄", "}{") + "}", text)
    text = _CIRCLED.sub(lambda one: _unstyled(one[0]) + ("," if one[1] else " "), text)
    return _unstyled(text.translate(_PLAIN)).translate(_PLAIN)


def _unstyled(text: str) -> str:
    # Sorting a long run of combining marks is quadratic, so each character is taken alone.
    plain = "".join(unicodedata.normalize("NFKC", character) for character in text)
    return "".join(str(unicodedata.digit(character, character)) for character in plain)
