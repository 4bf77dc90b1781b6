"""The answers that are worth testing with: examples, the plainest first, and strategies."""

from decimal import Decimal
from typing import Any

from ._hypothesis import st

LATEX = [
    "1",
    "-3",
    r"\frac{1}{2}",
    r"\sqrt{\frac{a}{b^{2}}}",
    r"\{1, 2\}",
    "x = 5",
    "(0, 1]",
    r"50\%",
]
LATEX += [r"\left\{ x > 0 \right.", "1{,}000", "a \\\\\nb", r"\text{yes}"]
NUMBERS: list[Any] = [
    1,
    -3,
    1234,
    Decimal("2.5"),
    0,
    42,
    Decimal("-0.25"),
    1234567,
    Decimal("1250.50"),
]
TEXTS = ["1", "blue", "two words", "line 1\nline 2", "x < 3 & y > 2", '{"a": "}"}', 'it\'s "so"']
TEXTS += ["```\nx\n```", "<b>1</b>", "café 答案", "-3.5", "a\\b"]
OBJECTS: list[Any] = [{"a": 1}, {"a": {"b": 2}}, {"a": "}"}, {"a": [1, {"b": None}]}, {"a": '"{'}]
OBJECTS += [{"a": "```"}, {"a": "é\n"}, {"a": False, "b": -1.5}, {"a": "\\"}]
CODE = [
    "x = 1",
    "if x:\n    y()",
    "x = 1\n\ny = 2",
    'print("`a`", {1: 2})',
    "    pass",
    'x = "```"',
]
ITEMS = ["red", "dark blue", "1,200", "-3", "O'Neill", "f(1, 2)", "café", "2.5"]
LISTS = [("red", "green"), *zip(ITEMS, ITEMS[1:], ITEMS[2:], strict=False)]
GRIDS = [((1, 2), (3, 4)), ((0, -1, 10), (2, 3, 4)), (("X", "O"), (".", "X"), (1, "O"))]
LITERALS: list[Any] = [[1], 0, "a, b", (1,), {"a": (1, None)}, {1: [True, -2.5]}, 'it\'s "]"\n', []]
LABEL_SETS = [("A", "C"), ("B",), ("A", "B", "D"), ("A", "B", "C", "D")]


# For a style of the user's own. In each family, the plainest come first.
NUMBER_FAMILIES = {
    "digits": ["1", "2", "3", "0"],
    "long numbers": ["42", "100", "1234567", "12345678901234567891"],
    "negative numbers": ["-3", "-42"],
    "decimals": ["2.5", "0.125", "10.0", "1234.567891"],
    "thousands commas": ["1,234", "1,234,567"],
    "leading zeros": ["007", "01"],
}
_MARKS = """, ; : = | / - _ # * & % $ @ + ~ ^ ! ? ( ) [ ] { } < > . ... -- // -> =>""".split()
TEXT_FAMILIES = {
    "words": ["blue", "oak", "tin", "null", "the", "no"],
    "letters": ["A", "B", "C", "D"],
    "mixed case": ["McCoy", "NASA", "None", "True"],
    "several words": ["two words", "the red fox", "this or that and more", "a  b", "a\tb", "a a"],
    "punctuation": [f"a{mark}b" for mark in _MARKS] + ["a, b", "a. B", "a: b", "a (b) c", "a # b"],
    "punctuation at either end": [form % mark for mark in _MARKS for form in ("a%s", "%sa")],
    "markup": ["**a**", "`a`", "$a$", "(a)", "[1, 2]", "{a}", "<b>a</b>", "&amp;", "%20", "1. a"],
    "quotes": ['"a"', "'a'", "it's", 'a "b" c', "“a”", "it’s"],
    "backslashes": ["a\\b", "a\\nb", "\\frac{1}{2}", "\\text{a}", "a\\\\b", "a\\", "\\1"],
    "other scripts": [
        "café",
        "Straße",
        "答案",
        "Ответ",
        "ｘ²",
        "e\u0301",
        "a\u00a0b",
        "a — b",
        "🙂",
    ],
    "several lines": ["a\nb", "a\n\nb", "a\n    b", "a \nb", "b\na\nb", "a\r\nb", "a\n" * 60 + "b"],
    "long text": ["one two " * size + "end" for size in (12, 40, 1500)],
}


def latex_answers() -> st.SearchStrategy[str]:
    r"""LaTeX with nested and escaped braces.

    >>> from hypothesis import find
    >>> find(latex_answers(), lambda answer: "{" in answer)
    '...{...}...'
    """
    forms = st.sampled_from([r"\frac{%s}{%s}", r"\sqrt{%s} + %s", "x^{%s} - %s", r"\{%s, %s\}"])
    leaves = st.sampled_from(LATEX) | st.integers(-999, 999).map(str)
    return st.recursive(
        leaves, lambda inner: st.builds(lambda f, *two: f % two, forms, inner, inner), max_leaves=4
    )


def number_answers() -> st.SearchStrategy[int | Decimal]:
    """Whole numbers and decimals, negative ones, and ones long enough to have separators.

    >>> from hypothesis import find
    >>> find(number_answers(), lambda answer: answer < 0) < 0
    True
    """
    whole = st.integers(-(10**9), 10**9)
    return st.one_of(st.sampled_from(NUMBERS), whole, whole.map(lambda n: Decimal(f"{n}e-2")))


def text_answers() -> st.SearchStrategy[str]:
    """Strings that hold braces, quotes, fences and line breaks, with no white space around them.

    >>> from hypothesis import find
    >>> find(text_answers(), lambda answer: "\\n" in answer)
    'line 1\\nline 2'
    """
    return st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3).map(" ".join)


def objects() -> st.SearchStrategy[Any]:
    """JSON objects."""
    leaves: st.SearchStrategy[Any] = (
        st.sampled_from([*OBJECTS, None, True, []]) | st.integers() | text_answers()
    )
    keys = st.sampled_from(["answer", "a", "b c"])
    values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=2), max_leaves=3)
    return st.sampled_from(OBJECTS) | st.dictionaries(keys, values, min_size=1)


def lists() -> st.SearchStrategy[tuple[str, ...]]:
    """Lists of two items or more."""
    return st.lists(st.sampled_from(ITEMS), min_size=2, max_size=5).map(tuple)


def grids() -> st.SearchStrategy[tuple[tuple[int, ...], ...]]:
    """Rectangles of whole numbers."""
    rows = st.integers(2, 4).map(lambda width: st.tuples(*[st.integers(-9, 99)] * width))
    return rows.flatmap(lambda row: st.lists(row, min_size=2, max_size=4)).map(tuple)


def literals() -> st.SearchStrategy[Any]:
    """Python's literals."""
    leaves = st.sampled_from(LITERALS) | st.integers() | text_answers()
    return st.recursive(leaves, lambda inner: st.lists(inner) | st.tuples(inner), max_leaves=4)
