"""The ways in which a model is told to give its answer."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from toolz import identity

from ._answers import (
    CODE,
    GRIDS,
    LABEL_SETS,
    LATEX,
    LISTS,
    LITERALS,
    NUMBERS,
    OBJECTS,
    TEXTS,
    grids,
    latex_answers,
    lists,
    literals,
    number_answers,
    objects,
    text_answers,
)
from ._hypothesis import st

Writer = Callable[[Any], str]
AnyStyle = str | Callable[[Any], Any]  # a name, a template, a `Writer` or a `Format`

# None of this holds an answer in any style but "items", nor passes for a short answer on its own.
_PROSE = (
    "Hmm.",
    "Let me work through it.",
    "I hope that helps!",
    "A quick check should confirm it.",
    "## Working",
    "- **Note:** the *units* do matter.",
    "Voilà, ça marche? → 很好 🙂",
    'It\'s the so-called "easy" case (see above).',
    "> Measure, but do not cut.",
)
# Before an answer, a model also works with other numbers and brackets.
_WORKING = ("First, 7 + 8 = 15.", "1. Read the question.", r"We use $\frac{a}{b}$ and $x < y$.")


def _separated(number: Any) -> str:
    return f"{number:,}" if isinstance(number, int | Decimal) else str(number)


def _fenced(language: str, body: str) -> str:
    fence = "```"
    while any(line.lstrip().startswith(fence) for line in body.splitlines()):
        fence += "`"
    return f"{fence}{language}\n{body}\n{fence}"


def _forms(*templates: str) -> list[Writer]:
    return [lambda answer, form=form: form % (answer,) for form in templates]  # type: ignore[misc]


def _joined(form: str, joint: str) -> Writer:
    return lambda listed: form % joint.join(listed)


def _numbered(listed: Sequence[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(listed, 1))


def _rows(form: str, joint: str) -> Writer:
    return lambda rows: "\n".join(form % joint.join(map(str, row)) for row in rows)


def _table(rows: Sequence[Sequence[Any]]) -> str:
    return _rows("| %s |", " | ")([[" "] * len(rows[0]), ["---"] * len(rows[0]), *rows])


class Style(NamedTuple):
    writers: Sequence[Writer]  # the plainest first
    examples: Sequence[Any]  # the same
    answers: st.SearchStrategy[Any]
    plain: Sequence[Any] = ("1", "2", "3")  # answers that no extractor should stumble on
    unclosed: Sequence[str] = ()
    inline: bool = False  # The statement may share its line with prose.
    afterwords: tuple[str, ...] = ()  # remarks that have the style's delimiters, and no answer
    prose: tuple[str, ...] = _PROSE
    working: tuple[str, ...] = _WORKING
    stands_alone: bool = False  # The statement is the whole reply.
    reads_a_bare_line: bool = False  # Any one line is an answer, if it is the whole reply.
    writes_text: bool = True  # Its writers can be given any answer as text.
    # The rest are for a style of the user's own.
    damaged: Sequence[str] = ()  # replies that may be read in any way, but must not raise
    opener: str = ""
    ends_the_reply: bool = False  # Whatever followed the statement would be a part of it.
    has_reasoning: bool = False  # The statement has its own.
    is_literal: bool = False  # Its answers are text, so 007 is not 7.
    oracle: Callable[[str], Any] | None = None  # the answer that a text really has
    view: Callable[[Any], Any] = identity  # what the extractor gives for an answer
    families: tuple[str, ...] = ()
    learn: "Callable[[Style, Callable[[str], Any] | None], Style] | None" = None

    def __repr__(self) -> str:
        return "Style(…)"  # Hypothesis names a strategy by its arguments, and warns of long ones.

    @property
    def silence(self) -> str:
        """The plainest reply that has no answer."""
        return "Hmm.\nLet me see." if self.reads_a_bare_line else "Hmm."

    @property
    def text_writers(self) -> Sequence[Writer]:
        """The writers, unless they need an answer of the style's own type."""
        return self.writers if self.writes_text else ()


_ABOUT_TAGS = ("As x < y, I put it in <b>bold</b>.", "I closed it with </answer> as you asked.")


STYLES = {
    "boxed": Style(
        _forms(r"\boxed{%s}", r"So the answer is $\boxed{%s}$.", "\\[\n\\boxed{%s}\n\\]"),
        LATEX,
        latex_answers(),
        unclosed=[r"\boxed{1"],
        inline=True,
        afterwords=(r"It agrees with $\frac{a}{b^{2}}$.", r"The set $\{x\}$ is \text{closed}."),
    ),
    "tag": Style(
        _forms("<answer>%s</answer>", "<answer>\n%s\n</answer>", "<answer> %s </answer>"),
        TEXTS,
        text_answers(),
        unclosed=["<answer>1"],
        inline=True,
        afterwords=_ABOUT_TAGS,
    ),
    "loose_tag": Style(
        _forms(
            "<ANSWER>%s</ANSWER>",
            '<answer id="1">%s</answer>',
            "<Answer kind='final' sure=yes>\n%s\n</answer>",
        ),
        TEXTS,
        text_answers(),
        unclosed=['<ANSWER id="1">1', "<answers>1</answers>"],
        inline=True,
        afterwords=_ABOUT_TAGS,
    ),
    "hash": Style(
        [*_forms("#### %s"), lambda answer: f"#### {_separated(answer)}"],
        NUMBERS,
        number_answers(),
        (1, 2, 3),
        afterwords=("### Notes", "The sign # means a number."),
    ),
    "number": Style(
        [
            *_forms("The answer is %s.", "Answer: %s", "**Final answer:** **%s**"),
            lambda answer: f"The answer is {_separated(answer)}.",
            lambda answer: f"So the final answer is {_separated(answer)} dollars.",
        ],
        NUMBERS,
        number_answers(),
        (1, 2, 3),
        inline=True,
        afterwords=("That took 17 steps.", "I checked the answer twice."),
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
        afterwords=("I checked the answer (and the **units**) twice.",),
    ),
    "multi_select": Style(
        [
            _joined("Answer: %s", ", "),
            _joined("ANSWER: %s", ""),
            _joined("The correct answers are **%s**.", " and "),
            _joined("The answer is (%s).", "), ("),
        ],
        LABEL_SETS,
        st.sets(st.sampled_from("ABCD"), min_size=1).map(sorted).map(tuple),
        LABEL_SETS,
        inline=True,
        afterwords=("I checked the answers (all, twice).",),
        writes_text=False,
    ),
    "json": Style(
        [
            json.dumps,
            lambda answer: _fenced("json", json.dumps(answer, indent=2, ensure_ascii=False)),
            lambda answer: f"Here it is: {json.dumps(answer, indent=2)}",
        ],
        OBJECTS,
        objects(),
        ({"a": 1}, {"a": 2}, {"a": 3}),
        unclosed=['{"a": 1'],
        writes_text=False,
        afterwords=("Fill in {name} and [the date] later.", "It ends with a }."),
    ),
    "code": Style(
        [lambda answer: _fenced("python", answer)],
        CODE,
        st.lists(st.sampled_from(CODE), min_size=1, max_size=3).map("\n".join),
        ("x = 1", "x = 2", "x = 3"),
        unclosed=["```python\nx = 1"],
        afterwords=("Run it with `python`.", "The fence (```) is not a part of it."),
    ),
    "items": Style(
        [
            _joined("- %s", "\n- "),
            _numbered,
            _joined("Answer: %s", ", "),
            _joined("**Final answer:** %s.", "; "),
            lambda listed: json.dumps(list(listed), ensure_ascii=False),
        ],
        LISTS,
        lists(),
        (("red", "green"), ("oak", "elm"), ("tin", "zinc")),
        unclosed=['["red", "green"'],
        afterwords=("Well, that is all; the rest [if any] can wait.",),
        prose=tuple(text for text in _PROSE if not text.startswith(("-", "Voilà"))),
        working=tuple(text for text in _WORKING if not text.startswith("1.")),
        reads_a_bare_line=True,
        writes_text=False,
    ),
    "grid": Style(
        [
            _rows("%s", " "),
            json.dumps,
            _table,
            lambda rows: _fenced("", _rows("%s", " ")(rows)),
            lambda rows: "Output:\n" + _rows("[%s]", ", ")(rows),
        ],
        GRIDS,
        grids(),
        (((1, 2), (3, 4)), ((5, 6), (7, 8)), ((0, 0), (0, 1))),
        unclosed=["[[1, 2], [3, 4]"],
        afterwords=("Cell [0][1] has |x| = 2, as in row 3.",),
        writes_text=False,
    ),
    "literal": Style(
        [repr, lambda value: _fenced("python", repr(value))],
        LITERALS,
        literals(),
        ([1], [2], [3]),
        unclosed=["[1"],
        stands_alone=True,
        writes_text=False,
    ),
}
