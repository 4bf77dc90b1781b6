"""The ways in which a model is told to give its answer, and the answers worth testing with."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ..core._checks import describe
from ._hypothesis import st

Writer = Callable[[Any], str]

_LATEX = [
    "1",
    "-3",
    r"\frac{1}{2}",
    r"\sqrt{\frac{a}{b^{2}}}",
    r"\{1, 2\}",
    "x = 5",
    "(0, 1]",
    r"50\%",
]
_LATEX += [r"\left\{ x > 0 \right.", "1{,}000", "a \\\\\nb", r"\text{yes}"]
_NUMBERS: list[Any] = [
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
_TEXTS = ["1", "blue", "two words", "line 1\nline 2", "x < 3 & y > 2", '{"a": "}"}', 'it\'s "so"']
_TEXTS += ["```\nx\n```", "<b>1</b>", "café 答案", "-3.5", "a\\b"]
_OBJECTS: list[Any] = [{"a": 1}, {"a": {"b": 2}}, {"a": "}"}, {"a": [1, {"b": None}]}, {"a": '"{'}]
_OBJECTS += [{"a": "```"}, {"a": "é\n"}, {"a": False, "b": -1.5}, {"a": "\\"}]
_CODE = [
    "x = 1",
    "if x:\n    y()",
    "x = 1\n\ny = 2",
    'print("`a`", {1: 2})',
    "    pass",
    'x = "```"',
]


def latex_answers() -> st.SearchStrategy[str]:
    r"""LaTeX with nested and escaped braces.

    >>> from hypothesis import find
    >>> find(latex_answers(), lambda answer: "{" in answer)
    '...{...}...'
    """
    forms = st.sampled_from([r"\frac{%s}{%s}", r"\sqrt{%s} + %s", "x^{%s} - %s", r"\{%s, %s\}"])
    leaves = st.sampled_from(_LATEX) | st.integers(-999, 999).map(str)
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
    return st.one_of(st.sampled_from(_NUMBERS), whole, whole.map(lambda n: Decimal(f"{n}e-2")))


def text_answers() -> st.SearchStrategy[str]:
    """Strings that hold braces, quotes, fences and line breaks, with no white space around them.

    >>> from hypothesis import find
    >>> find(text_answers(), lambda answer: "\\n" in answer)
    'line 1\\nline 2'
    """
    return st.lists(st.sampled_from(_TEXTS), min_size=1, max_size=3).map(" ".join)


def _objects() -> st.SearchStrategy[Any]:
    leaves: st.SearchStrategy[Any] = (
        st.sampled_from([*_OBJECTS, None, True, []]) | st.integers() | text_answers()
    )
    keys = st.sampled_from(["answer", "a", "b c"])
    values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=2), max_leaves=3)
    return st.sampled_from(_OBJECTS) | st.dictionaries(keys, values, min_size=1)


def _separated(number: Any) -> str:
    return f"{number:,}" if isinstance(number, int | Decimal) else str(number)


def _fenced(language: str, body: str) -> str:
    fence = "```"
    while any(line.lstrip().startswith(fence) for line in body.splitlines()):
        fence += "`"
    return f"{fence}{language}\n{body}\n{fence}"


def _forms(*templates: str) -> list[Writer]:
    return [lambda answer, form=form: form % (answer,) for form in templates]  # type: ignore[misc]


class Style(NamedTuple):
    writers: Sequence[Writer]  # the plainest first
    examples: Sequence[Any]  # the same
    answers: st.SearchStrategy[Any]
    plain: Sequence[Any] = ("1", "2", "3")  # answers that no extractor should stumble on
    unclosed: Sequence[str] = ()
    inline: bool = False  # The statement may share its line with prose.


STYLES = {
    "boxed": Style(
        _forms(r"\boxed{%s}", r"So the answer is $\boxed{%s}$.", "\\[\n\\boxed{%s}\n\\]"),
        _LATEX,
        latex_answers(),
        unclosed=[r"\boxed{1"],
        inline=True,
    ),
    "tag": Style(
        _forms("<answer>%s</answer>", "<answer>\n%s\n</answer>", "<answer> %s </answer>"),
        _TEXTS,
        text_answers(),
        unclosed=["<answer>1"],
        inline=True,
    ),
    "hash": Style(
        [*_forms("#### %s"), lambda answer: f"#### {_separated(answer)}"],
        _NUMBERS,
        number_answers(),
        (1, 2, 3),
    ),
    "number": Style(
        [
            *_forms("The answer is %s.", "Answer: %s", "**Final answer:** **%s**"),
            lambda answer: f"The answer is {_separated(answer)}.",
            lambda answer: f"So the final answer is {_separated(answer)} dollars.",
        ],
        _NUMBERS,
        number_answers(),
        (1, 2, 3),
        inline=True,
    ),
    "choice": Style(
        _forms(
            "The answer is %s.",
            "The answer is (%s).",
            "Answer: %s",
            "The correct answer is **%s**.",
        ),
        "ABCD",
        st.sampled_from("ABCD"),
        "ABCD",
        inline=True,
    ),
    "json": Style(
        [
            json.dumps,
            lambda answer: _fenced("json", json.dumps(answer, indent=2, ensure_ascii=False)),
            lambda answer: f"Here it is: {json.dumps(answer, indent=2)}",
        ],
        _OBJECTS,
        _objects(),
        ({"a": 1}, {"a": 2}, {"a": 3}),
        unclosed=['{"a": 1'],
    ),
    "code": Style(
        [lambda answer: _fenced("python", answer)],
        _CODE,
        st.lists(st.sampled_from(_CODE), min_size=1, max_size=3).map("\n".join),
        ("x = 1", "x = 2", "x = 3"),
        unclosed=["```python\nx = 1"],
    ),
}


def style_of(style: str | Writer, answers: Any = None) -> Style:
    """A style by its name or from the user's function, with the user's own answers if given."""
    if callable(style):
        examples = ["1", "42", "-3", "2.5", "1,234"]
        found = Style([style], examples, st.sampled_from(examples) | st.integers().map(str))
    elif isinstance(style, str) and style in STYLES:
        found = STYLES[style]
    else:
        raise ValueError(
            f"style must be one of {', '.join(map(repr, STYLES))}, or a function from an answer to "
            f"its text; got {describe(style)}."
        )
    if answers is None:
        return found
    if isinstance(answers, list | tuple) and answers:
        return found._replace(examples=answers, answers=st.sampled_from(answers), plain=answers)
    if isinstance(answers, st.SearchStrategy):
        return found._replace(examples=(), answers=answers, plain=())
    raise TypeError(
        f"answers must be a strategy or a list of answers, but got {describe(answers)}."
    )
