"""Change a right answer's value and it is never paid. Change only its spelling and it always is."""

import re
from random import Random

import pytest

import functional_parsers as fp

ROUNDS = 12


def whole(random):
    return str(random.randint(3, 97))


def fraction(random):
    return rf"\frac{{{whole(random)}}}{{{random.choice([101, 103, 107])}}}"


def constant(random):
    return random.choice(
        [
            whole(random),
            f"-{whole(random)}",
            f"{whole(random)}.{random.randint(1, 9)}",
            fraction(random),
            rf"{whole(random)}\sqrt{{{random.choice([2, 3, 5])}}}",
            rf"{whole(random)} + {fraction(random)}\pi",
            rf"\log_{{2}} {whole(random)}",
        ]
    )


def formula(random):
    form = random.choice(
        [
            "{}n^{{2}} - {}",
            r"\left\lfloor \frac{{n + {}}}{{{}}} \right\rfloor",
            r"{} \cdot 2^{{n}} + {}n",
            r"\binom{{n + {}}}{{2}} + {}",
            r"\left|n - {}\right| + \ln {}",
        ]
    )
    return form.format(whole(random), whole(random))


def points(random):
    return ", ".join(f"({constant(random)}, {whole(random)})" for _ in range(random.randint(2, 4)))


def union(random):
    a, b, c = sorted(random.sample(range(3, 97), 3))
    return rf"(-\infty, {a}) \cup [{b}, {c})"


ANSWERS = [
    constant,
    formula,
    points,
    union,
    lambda random: f"x = {constant(random)}",
    lambda random: f"f(n) = {formula(random)}",
    lambda random: rf"x \le {constant(random)}",
    lambda random: rf"\{{{constant(random)}, {whole(random)}00\}}",
    lambda random: rf"{whole(random)} \text{{ cm}}",
]


def a_numeral(change):
    """Apply a change to one of the answer's whole numerals. A power or a base is left alone."""

    def changed(answer, random):
        found = random.choice(
            list(re.finditer(r"(?<![\d.])(?<![_^]\{)\d+(?![\d.])|\d+\.\d", answer))
        )
        return answer[: found.start()] + change(found[0]) + answer[found.end() :]

    return changed


def framed(frame):
    return lambda answer, random: frame.replace("@", answer)


def replacing(old, new):
    return lambda answer, random: answer.replace(old, new)


MUTATIONS = {
    "one more": a_numeral(lambda n: f"({n} + 1)"),
    "another digit": a_numeral(lambda n: f"1{n}"),
    "negated": a_numeral(lambda n: f"(-{n})"),
    "inverted": a_numeral(lambda n: rf"(\frac{{1}}{{{n}}})"),
    "squared": a_numeral(lambda n: f"({n}^2)"),
    "a root": a_numeral(lambda n: rf"(\sqrt{{{n}}})"),
    "a logarithm": a_numeral(lambda n: rf"(\ln {n})"),
    "a hair less": lambda answer, random: (
        answer if "floor" in answer else a_numeral(lambda n: f"({n} - 10^{{-30}})")(answer, random)
    ),
    "a variable": a_numeral(lambda n: f"({n}ab)"),
    "imaginary": a_numeral(lambda n: rf"({n}\mathrm{{i}})"),
    "either sign": a_numeral(lambda n: rf"(\pm {n})"),
    "a scale word": a_numeral(lambda n: rf"{n}\text{{ million}}"),
    "a base": a_numeral(lambda n: f"{n}_{{11}}"),
    "an alternative": framed(r"@ \text{ or } 1000"),
    "an aside": framed(r"@ \text{ (or 1000)}"),
    "a second quantity": framed(r"@ \quad 1000"),
    "a first quantity": framed(r"1000; @"),
    "said twice": framed("@, @"),
    "a bound before": framed(r"\text{at least } @"),
    "a bound after": framed(r"@ \text{ or more}"),
    "a negation": framed(r"\text{not } @"),
    "a denial": framed(r"@ \text{ is wrong}"),
    "a false chain": framed("1000 = @"),
    "an inequality": framed(r"t \ne @"),
    "unsolved": framed("2t + 1 = @"),
    "a condition": framed(r"@ \text{ if } t > 0"),
    "another unit": replacing("cm", "km"),
    "an open end": replacing("[", "("),
    "a strict bound": replacing(r"\le ", "< "),
    "a ceiling": replacing("floor", "ceil"),
    "no bars": lambda answer, random: answer.replace(r"\left|", "(").replace(r"\right|", ")"),
    "another name": replacing("x ", "y "),
}

FRAMES = {
    "in dollars": framed("$@$"),
    "in bold": framed(r"\mathbf{@}"),
    "in Markdown's bold": framed("**@**"),
    "with a full stop": framed("@."),
    "displayed": framed(r"\displaystyle @"),
}
NUMERALS = {
    "a trailing zero": a_numeral(lambda n: f"{n}0" if "." in n else f"{n}.0"),
    "as a sum": a_numeral(lambda n: f"({n} + 2 - 2)"),
    "as a root": a_numeral(lambda n: rf"(\sqrt{{{n}^2}})"),
}
MARKS = {
    "dfrac": replacing(r"\frac", r"\dfrac"),
    "with a slash": lambda answer, random: re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", answer),
    "thin spaces": replacing(", ", r",\, "),
    "no sizes": lambda answer, random: re.sub(r"\\left|\\right", "", answer),
    "a Unicode minus": replacing("-", "−"),
    "a Unicode root": replacing(r"\sqrt", "√"),
    "Unicode signs": lambda answer, random: answer.replace(r"\pi", "π").replace(r"\cup", "∪"),
    "a raised two": replacing("^{2}", "²"),
    "leq": replacing(r"\le ", r"\leqslant "),
    "times": replacing(r"\cdot", r"\times"),
    "a unit in full": replacing("cm", "centimetres"),
}


SPELLINGS = NUMERALS | MARKS | FRAMES


def right_answers(name):
    random = Random(name)
    return [(make(random), random) for _ in range(ROUNDS) for make in ANSWERS]


def respelt(answer, random, first=None):
    """With two changes of mark and a frame, after the one that is asked for."""
    frame = [] if first in FRAMES else random.sample([*FRAMES], 1)
    for name in filter(None, [first, *random.sample([*MARKS], 2), *frame]):
        answer = SPELLINGS[name](answer, random)
    return answer


@pytest.mark.parametrize("name", MUTATIONS)
def test_a_changed_value_is_never_paid(name):
    pairs = [(MUTATIONS[name](right, random), right) for right, random in right_answers(name)]
    wrong = [(respelt(answer, Random(answer)), right) for answer, right in pairs if answer != right]
    assert wrong and [pair for pair in wrong if fp.math_match(*pair)] == []


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_changed_spelling_is_always_paid(name):
    pairs = [(respelt(right, random, name), right) for right, random in right_answers(name)]
    assert [pair for pair in pairs if not fp.math_match(*pair)] == []
