"""An answer as tokens, in one spelling and without what changes only its look."""

import re
import unicodedata

from ....core._regex import regex
from ....text._lexicon import meanings
from ....text._noise import trim, visible
from ....text._numerals import MINUS_SIGNS, ORDINALS
from ....text._wrappers import AS_TEXT, FRAMES, LOOKS, STYLES
from ._words import CHANGES_A_NUMBER, DOMAINS, GRAMMAR, PHRASES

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
    **{"∑": "sum", "∏": "prod", "∫": "int", "→": "to", "∴": "therefore", "…": "dots", "⋯": "dots"},
    **{
        "∠": "angle",
        "ħ": "hbar",
        "ℏ": "hbar",
        "∼": "sim",
        "≃": "approx",
        "∆": "Delta",
        "⊙": "odot",
    },
    **{"△": "triangle", "ϕ": "phi", "ϵ": "epsilon", "µ": "mu", "\u2126": "Omega"},
    **{mark: f"mathbb{{{letter}}}" for mark, letter in zip("ℝℤℕℚℂ", "RZNQC", strict=True)},
}
_PLAIN = str.maketrans(
    {
        **{mark: f"\\{name} " for mark, name in _COMMANDS.items()},
        **dict.fromkeys(MINUS_SIGNS, "-"),
        **dict.fromkeys("×·⋅∙•∗", "*"),
        **dict.fromkeys("÷∕⁄", "/"),
        **dict.fromkeys("º˚", "°"),
        **dict.fromkeys("\u2009\u202f", "\\,"),
        **{"、": ",", "。": ".", "′": "'", "’": "'", "∶": ":"},
        **{mark: f" {joiner} " for mark, joiner in meanings("joiner").items()},
    }
)
_RAISED = regex("[⁰¹²³⁴-⁹⁺⁻ⁿⁱˣ]+")
_LOWERED = regex("[₀-₉₊₋ₙₖᵢ]+")
_VULGAR = regex("[¼-¾⅐-⅞]")
_CIRCLED = regex("[①-⑳](?=([①-⑳])?)")
_HTML = regex(r"<su([pb])>([^<>]{1,40})</su\1>")
_EMPHASIS = regex(r"""(\*\*|__|[*`"])((?:(?!\1).)+)\1\.?""", re.DOTALL)
_ESCAPED_TWICE = regex(r"(\\\\)\\\\|(\\)\\(?=[a-z]{2}|[{},;!%$])")
# How plain text writes some maths: a sign of it, the pattern, and the LaTeX.
_ABOUT = r"(?= ?-?(?:\\?\$)?\.?\d)"
_TYPED = [
    ("10", regex(r"(?<=\d) ?[xX] ?(?=10 ?\^)"), "*"),
    ("~", regex(rf"(?:\A\$?|(?<=[=(,] )|(?<=[=(])|(?<=[A-Za-z] ))~{_ABOUT}"), r" \\approx "),
    ("\\sim", regex(rf"(?<![\d}})])(?<![\d}})] )\\sim ?{_ABOUT}"), r"\\approx "),
    ("bar", regex(r"(?<![A-Za-z\\])h[-_ ]?bar(?![A-Za-z])"), r"\\hbar "),
    # Among other terms, 2e+1 has Euler's number.
    ("e", regex(r"(?:(?<=[\w)}][-+])|(?<=[\w)}] [-+] ))([2-9])e(?=[-+]\d(?!\d))"), r"\1 e "),
    ("e", regex(r"(?<![\d.])([2-9])e(?=[-+]\d(?: ?[-+}]|\) ?[\^(/]))"), r"\1 e "),
    ("0", regex(r"(epsilon|omega|\\mu) ?0(?![\d.])"), r"\1_0"),
]
# Without a backslash, these are letters only in a text that has none: `mu` may be a product.
_TYPED_LETTER = regex(
    r"(?<![A-Za-z])(?:mu|nu|xi|(?<!\d)(?<!\d )psi|Gamma|Delta|Theta|Lambda|Sigma|Phi|Psi|Omega)"
    r"(?![A-Za-z]| [a-z]{4})"
)
_TYPED_INDEX = regex(r"(?<=(?<![\w/])[A-DF-Za-df-z])\d(?![\w.])")  # m1*v1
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
    text = visible(trim(text)) if "<" in text or "EOS]" in text else visible(text).strip()
    if emphasised := _EMPHASIS.fullmatch(text):
        text = emphasised[2]
    if "**" in text:
        text = _BOLD.sub(r"\1", text).replace("**", "^")
    if "\\\\" in text and ("\\begin" not in text or "\\\\begin" in text):
        text = _ESCAPED_TWICE.sub(r"\1\2", text)
    if "<su" in text:
        text = _HTML.sub(lambda tag: f"{'^' if tag[1] == 'p' else '_'}{{{tag[2]}}}", text)
    if "\\" not in text:
        text = _TYPED_LETTER.sub(r"\\\g<0>", text)
        text = _TYPED_INDEX.sub(r"_\g<0>", text) if "*" in text else text
    if not text.isascii():
        text = _in_ascii(text)
    for sign, typed, latex in _TYPED:
        text = typed.sub(latex, text) if sign in text else text
    return text


def _in_ascii(text: str) -> str:
    text = _RAISED.sub(lambda run: f"^{{{_unstyled(run[0])}}}", text)
    text = _LOWERED.sub(lambda run: f"_{{{_unstyled(run[0])}}}", text)
    text = _VULGAR.sub(lambda one: "\\frac{" + _unstyled(one[0]).replace("⁄", "}{") + "}", text)
    text = _CIRCLED.sub(lambda one: _unstyled(one[0]) + ("," if one[1] else " "), text)
    return _unstyled(text.translate(_PLAIN)).translate(_PLAIN)


def _unstyled(text: str) -> str:
    # Sorting a long run of combining marks is quadratic, so each character is taken alone.
    plain = "".join(unicodedata.normalize("NFKC", character) for character in text)
    return "".join(str(unicodedata.digit(character, character)) for character in plain)


class Word(str):
    """Letters that were marked as text, or can only be a word. They are not a product."""

    __slots__ = ()


class Loose(str):
    """Unmarked letters after a space. They may be a unit, a short word or a product."""

    __slots__ = ()


TRIGONOMETRY = frozenset(f"\\{name}" for name in "sin cos tan cot sec csc".split())
FUNCTIONS = TRIGONOMETRY | {
    f"\\{name}"
    for name in """arcsin arccos arctan arccot sinh cosh tanh ln log lg exp abs floor ceil min max
    gcd lcm sgn""".split()
}
LETTERS = frozenset(f"\\{name}" for name in [*GREEK.values(), "ell", "hbar"])
_SPELLINGS = {
    "\\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    "\\binom": r"\dbinom \tbinom",
    "*": r"\cdot \times \ast \bullet \cdotp",
    "/": r"\div",
    "\\le": r"\leq \leqslant \leqq <=",
    "\\ge": r"\geq \geqslant \geqq >=",
    "\\ne": r"\neq",
    "<": r"\lt",
    ">": r"\gt",
    "=": "==",
    ":": r"\colon",
    "%": r"\%",
    "°": r"\degree \textdegree",
    "|": r"\vert \lvert \rvert",
    "\\{": r"\lbrace",
    "\\}": r"\rbrace",
    "[": r"\lbrack",
    "]": r"\rbrack",
    "\\emptyset": r"\varnothing \empty",
    "\\setminus": r"\backslash \smallsetminus",
    "\\dots": r"\ldots \cdots \dotsc \dotsb ...",
    "\\to": r"\rightarrow \longrightarrow ->",
    "\\pm": "+/-",
    "\\quad": r"\qquad",
    "\\approx": r"\simeq \thickapprox",
    "\\mod": r"\bmod",
    "\\overline": r"\bar",
    "\\vec": r"\overrightarrow",
    "\\cup": r"\bigcup",
    "\\tan": r"\tg",
    "\\arctan": r"\arctg",
    "\\phi": r"\varphi",
    "\\epsilon": r"\varepsilon",
    "\\theta": r"\vartheta",
    "T": r"\top \intercal",
    "Å": r"\AA \angstrom",
    "\\|": r"\lVert \rVert \Vert",
    "€": r"\euro",
    "£": r"\pounds",
    "\\$": r"\textdollar",
    Word("or"): r"\lor \vee",
    Word("and"): r"\land \wedge \&",
}
_SAME_AS = {other: token for token, others in _SPELLINGS.items() for other in others.split()}
_WITHOUT_BACKSLASH = {
    **{name[1:]: name for name in FUNCTIONS},
    **{name: f"\\{name}" for name in "sqrt cbrt pi mod".split()},
    **{name: f"\\{name}" for name in GREEK.values() if name not in ("mu", "nu", "xi", "psi")},
    **{"asin": "\\arcsin", "acos": "\\arccos", "atan": "\\arctan", "ceiling": "\\ceil"},
    "modulo": "\\mod",
    **{"tg": "\\tan", "ctg": "\\cot", "arctg": "\\arctan", "arcctg": "\\arccot"},
}
_ONLY_LOOKS = {"$", "~", "\\ ", "\\\n"}.union(
    r"""\, \; \: \! \( \) \[ \] \left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr
    \biggl \biggr \limits \it \enspace \thinspace""".split()
)
# A command that has run into the letter after it, as in "2\lex", is found among these.
_MAY_RUN_ON = {*FUNCTIONS, *r"\le \leq \ge \geq \ne \neq \cdot \times \pi \pm \in \sqrt".split()}
_OTHER_COMMANDS = frozenset(r"\int \neg \inf \lnot \sech \csch \coth".split())

_TOKEN = regex(
    r"""(\s*)(?:
      (?P<number> [0-9]+(?:\.[0-9]+)? | (?<!\.)\.[0-9]+ )
    | (?P<exponent> (?<=\d)[eE](?:\+(?=\d)|(?=-?\d)) )
    | (?P<domain> (?: \\mathbb\s?(?:\{[RZNQC]\}|[RZNQC]) | \\mathbf\{[RZNQ]\}
                    | (?:(?<=\\in)|(?<=\\in\ )|(?<=\\in\ \ ))[RZNQ](?![A-Za-z]) )
                  (?:[_^](?:[+*0]|\{\s?(?:[+*0]|>\s?0|\\geq?\s?[01])\s?\}))? )
    """
    rf"""
    | (?P<text> \\(?:{AS_TEXT}|operatorname)\s?\{{ )
    | (?P<style> \\(?:{STYLES}|{FRAMES})\s?\{{ )
    | (?P<unseen> \\(?:left|right)\. | \\(?:{LOOKS})
    """
    r"""
               | \\(?:color|hspace)\{[\w. ]{1,20}\}
               | (?<=\\\\)\[[\d.]{1,5}(?:pt|mm|em|ex)\] | \A\\(?:therefore|Rightarrow|implies)\b )
    | (?P<degree> \^\s?(?:\\(?:text)?circ|\{\s?(?:\\circ|°|o)\s?\}|°|o(?![A-Za-z])) )
    | (?P<letters> log(?:2|10)(?=\() | [A-Za-z]+ | [^\W\d_\x00-\x7f]+ )
    | (?P<mark> \\(?:begin|end)\{[A-Za-z*]{1,20}\}(?:(?<=array\})\{[lcr|]{1,20}\})?
              | \\[A-Za-z]+ | \\. | [<>=]= | (?<=\s)!= | -> | \+/- | \.\.\. | \S )
    )""",
    re.VERBOSE | re.DOTALL,
)
TIMES_TEN_TO = "e^"
_ONE_TOKEN = {"degree": "°", "exponent": TIMES_TEN_TO}
_THIN_GROUPING = regex(r"(?<=\d)(?:\{ ?,(?: |\\,)?\}|,\\! ?| ?\\[, ] ?)(?=\d{3}(?!\d))")
_GROUPED = regex(
    r"[(\[]|[)\]]|(?<![\d.^_])(?<!\d[, ])[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*(?!\d|\1\d)"
)
# India's grouping. Unless a group begins with 0, it is as likely a list: 12,34,567.
_IN_LAKHS = regex(r"(?<![\d.,])(?=[\d,]{1,20},0)[1-9]\d?(?:,\d\d){1,6},\d{3}(?!,?\d)")
_DECIMAL_COMMA = regex(r"(?<=\d)\{,\}(?=\d)")
_DOLLAR = regex(r"(?:\b[A-Z]{1,2})?(?<!\\)\$")
_DIGITS = frozenset("0123456789")
_LONGEST_PRODUCT = 26
_VOWEL = regex("[aeiouy]")
_SHORT_WORDS = frozenset("or if is in no to of oo".split())
_KNOWN_WORDS = {*CHANGES_A_NUMBER, *GRAMMAR, *ORDINALS} | {
    word for phrase in PHRASES for word in phrase
}


def tokens_of(text: str) -> list[str]:
    r"""An answer's tokens.

    >>> tokens_of(r"$\left( \dfrac{1}{2}, \mathbf{30}^\circ \right)$.")
    ['(', '\\frac', '{', '1', '}', '{', '2', '}', ',', '30', '°', ')']
    """
    text = _with_whole_numbers(as_latex(text))
    if "$" in text and len(_DOLLAR.findall(text)) == 1 and not text.endswith("$"):
        text = _DOLLAR.sub(r"\\$", text)
    tokens: list[str] = []
    # For each open brace: whether its partner is a token, and whether it stands in text.
    braces: list[tuple[bool, bool]] = []
    in_text = after_space = False
    for found in _TOKEN.finditer(text.rstrip()):
        kind = found.lastgroup or ""
        token = found[kind]
        if kind == "letters":
            tokens += _letters(token, in_text, after_space or bool(found[1]))
        elif kind in ("text", "style") or token == "{":
            is_kept = token == "{" or (bool(tokens) and tokens[-1] in ("^", "_", "\\sqrt"))
            braces.append((is_kept, in_text))
            in_text = in_text or kind == "text"
            tokens += "{" * is_kept
        elif token == "}" and braces:
            is_kept, in_text = braces.pop()
            tokens += "}" * is_kept
        elif kind == "mark":
            if token in ")]," and tokens[-2:] == ["}", "."]:  # A full stop that has strayed inside.
                tokens.pop()
            tokens += _marks(token)
        elif kind != "unseen":
            tokens.append(_domain(token) if kind == "domain" else _ONE_TOKEN.get(kind, token))
        after_space = token in _ONLY_LOOKS or (kind == "unseen" and token[1:].isalpha())
    tokens += "{" * sum(not is_kept for is_kept, _ in braces)  # What was never closed still shows.
    if tokens and tokens[-1] == ".":
        tokens.pop()
    return tokens


def _with_whole_numbers(text: str) -> str:
    """Without the separators of thousands. In brackets a comma parts items, unless a 0 follows."""
    if "," not in text and " " not in text:
        return text
    text = _DECIMAL_COMMA.sub(".", _THIN_GROUPING.sub("", text))
    if ",0" in text:
        text = _IN_LAKHS.sub(lambda found: found[0].replace(",", ""), text)
    depth = 0

    def joined(found: re.Match[str]) -> str:
        nonlocal depth
        if not found[1]:
            depth += 1 if found[0] in "([" else -1
        elif found[1] == " " or ",0" in found[0] or depth <= 0:
            return found[0].replace(found[1], "")
        return found[0]

    return _GROUPED.sub(joined, text)


def _letters(run: str, in_text: bool, after_space: bool) -> list[str]:
    if len(run) > 1:
        lower = run.lower()
        if lower in _WITHOUT_BACKSLASH and (in_text or lower != "tg"):
            return [_WITHOUT_BACKSLASH[lower]]
        if run[-1].isdigit():  # log2(8)
            return ["\\log", "_", run[3:]]
        if not in_text and run[:-1] in _WITHOUT_BACKSLASH and run[-1] in "xn":
            return [_WITHOUT_BACKSLASH[run[:-1]], run[-1]]
        in_text = in_text or _is_a_word(run, lower)
    return [Word(run) if in_text or not run.isascii() else Loose(run) if after_space else run]


def _is_a_word(run: str, lower: str) -> bool:
    if len(run) == 2:
        return lower in _SHORT_WORDS and not run.isupper()
    if lower in _KNOWN_WORDS or len(run) > _LONGEST_PRODUCT:
        return True
    return len(run) > 4 and bool(_VOWEL.search(run)) and list(lower) != sorted(lower)


def _marks(token: str) -> list[str]:
    if token in _ONLY_LOOKS:
        return []
    if token in _SAME_AS or len(token) < 4:
        return [_SAME_AS.get(token, "\\ne" if token == "!=" else token)]
    if token[:-1] in _MAY_RUN_ON and token not in FUNCTIONS and token not in _OTHER_COMMANDS:
        return [_SAME_AS.get(token[:-1], token[:-1]), token[-1]]
    return [token.partition("}")[0] + "}" if token[-1] == "}" else token]


def _domain(written: str) -> str:
    r"""One name for each set of numbers: `\mathbb{N}^*` is `\Z+`."""
    letter, *marks = (mark for mark in written if mark in "RZNQC+*>01")
    if not marks:
        return f"\\{letter}"
    if letter in "NZ" and marks == ["0"]:
        return "\\N0"
    is_positive = marks != ["0"] and (letter == "N" or marks != ["*"])
    name = f"\\{'Z' if letter == 'N' else letter}+"
    return (
        name
        if is_positive and name in DOMAINS and (letter in "NZ" or "1" not in marks)
        else written
    )


def is_number(token: str) -> bool:
    return token[:1] in _DIGITS or (token[:1] == "." and len(token) > 1)
