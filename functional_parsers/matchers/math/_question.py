"""Whether a question asks for a form: it does if it holds the reference, written another way."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from ...core._regex import regex
from .._undecided import Undecided
from ._budget import Budget
from ._forms import has_form
from ._values import Node, trees_in
from .numeric._scalars import Trial
from .reading._answer import reading_of
from .reading._tokens import FUNCTIONS

MAX_EXPRESSION = 5_000
_LONGEST_PRODUCT = 4
_NAMES = {name[1:] for name in FUNCTIONS} | {"sqrt", "cbrt", "pi", "mod"}
_SIGNS_IN_WORDS = {
    **{"plus": "+", "minus": "-", "divided by": "/"},
    **dict.fromkeys(["x", "X", "times", "multiplied by"], "*"),
}
_SIGN_IN_WORDS = regex(rf"(?<=[\d)]) ({'|'.join(_SIGNS_IN_WORDS)}) (?=-?\d)|(?<=%) of (?=\d)")
# What would part one expression: a currency sign, or a line's end beside a sign.
_IN_THE_WAY = regex(r"\\\$|(?<=[-+*/×÷] )\$(?=\d)|(?<=[-+/×÷])\n|\n(?= {0,8}[+×÷])")
_FRACTION_AS_DIVISOR = regex(r"(?:÷|\\div) ?(\d{1,30}/\d{1,30})")
_RATIO_SIGN = regex(r"(?<=\d)(?::| : )(?=\d)")
_OPENS_A_REMARK = regex(r" [(\[][^][()]*\Z")  # what is left of "(2 marks)" without its words
_ITEM_MARK = regex(r"\A(?:-|\(?[a-z]\)|\d\d?\)) (?![-+*/^×÷] )")
_LETTERS = regex(r"(?<![\\A-Za-z])[A-Za-z]{2,}")
_SIGN_BEFORE = regex(r"(?:[-+*/^\d({)}]|[-+*/] )\Z")
_SIGN_AFTER = regex(r"[-+*/^({)}]| [+*/]| - ")
# Delimiters, relations, punctuation, and the letters of scripts that maths doesn't use.
_BREAK = regex(
    r"""(?<!\\)[$;:] | \\[][()] | <\|? | \|?> | \.(?!\d) | [\n≈?"`“”。？：，；] | =(?![^{}]{0,20}\})
      | \\(?:text|mbox)\s?\{[^{}]{0,200}\} | \\(?:begin|end)\{(?:align|equation|gather)\*?\}
      | \\(?:q?quad|approx) | [\u0400-\u1fff\u3040-\ud7af]""",
    re.VERBOSE,
)
_BARE = regex(r"-?[\d,.]*|[A-Za-z]")


class Question:
    r"""A question, which is read only once an answer lacks the reference's form.

    >>> from .reading._syntax import parse
    >>> copy, reference = parse(["4", "*", "3"]), parse(["12"])
    >>> Question("What is 3 × 4?").allows(copy, reference), Question("Go").allows(copy, reference)
    (False, True)
    """

    def __init__(self, text: str) -> None:
        self._text = text
        # A long question has a budget of its own, so that it can't make a grade fail.
        self._budget = Budget()
        self._context = self._budget.apart()

    def allows(self, answer: Node, reference: Node) -> bool:
        """Whether an answer with the reference's value may be written as it is."""
        if answer.op == "number" or has_form(answer, reference, strict=True):
            return True
        task = self._context.run(self._budget.once, self._task, reference)
        if task is None:
            return True
        # Where the task is itself only another spelling, the spelling is what was asked for.
        return has_form(answer, reference) and not has_form(task, reference)

    def _task(self, reference: Node) -> Node | None:
        for expression in self._expressions:
            with suppress(Undecided):
                is_done = has_form(expression, reference, strict=True)
                if not is_done and Trial(rounded=True).matches(expression, reference):
                    return expression
        return None

    @cached_property
    def _expressions(self) -> list[Node]:
        """The last come first, since examples stand before the question itself."""
        found: list[Node] = []
        half = self._budget.left // 2
        for span in dict.fromkeys(reversed(list(_spans(self._text)))):
            if self._budget.left < half:
                break
            with suppress(Undecided):
                found += trees_in(reading_of(span, False)[0])
        return found


def _spans(text: str) -> Iterator[str]:
    """The stretches of a text that may be maths, other than lone numbers and letters.

    >>> list(_spans("Of 3 sums (one is 12 times 34), expand $(ab + 2)(x**2 - 1)$."))
    ['12*34', '(ab + 2)(x**2 - 1)']
    """
    text = _SIGN_IN_WORDS.sub(lambda sign: _SIGNS_IN_WORDS.get(sign[1], "*"), text)
    text = _FRACTION_AS_DIVISOR.sub(r"/(\1)", _IN_THE_WAY.sub("", text))
    for piece in _BREAK.split(_RATIO_SIGN.sub("/", text)):
        for span in _LETTERS.sub(_unless_a_word, piece).split("\n"):
            if len(span) <= MAX_EXPRESSION and not _BARE.fullmatch(span := _trimmed(span)):
                yield span


def _unless_a_word(found: re.Match[str]) -> str:
    """A function's name, or a few letters that touch a sign. Any other is a break."""
    text, (start, end) = found.string, found.span()
    is_joined = _SIGN_BEFORE.search(text[max(start - 2, 0) : start]) or _SIGN_AFTER.match(text, end)
    is_a_product = is_joined and len(found[0]) < _LONGEST_PRODUCT and not _is_prose(found)
    is_an_environment = text.endswith(("\\begin{", "\\end{"), 0, start)
    return found[0] if is_a_product or is_an_environment or found[0] in _NAMES else "\n"


def _is_prose(found: re.Match[str]) -> bool:
    """Whether it only opens a remark, as in "(one is 3 * 4)"."""
    text, (start, end) = found.string, found.span()
    return text[start - 1 : start] == "(" and not _SIGN_AFTER.match(text, end)


def _trimmed(span: str) -> str:
    """Without a list's mark, and the punctuation and brackets of the prose around it."""
    span = _ITEM_MARK.sub("", span.strip(" \t\r,*#&'_"))
    span = _OPENS_A_REMARK.sub("", span)
    unclosed = span.count("(") - span.count(")")
    if unclosed > 0:
        span = span.removesuffix("(") if span.endswith("(") else span.removeprefix("(")
    elif unclosed < 0:
        span = span.removeprefix(")") if span.startswith(")") else span.removesuffix(")")
    return span.strip(" ,")
