"""A seeded search for a breach of law 9: one reply that is paid for two different references.

    python -m benchmarks.one_answer [ROUNDS]

Each round draws some references of one family, and grows replies that try to be several of them at
once. The leniencies that the manual names, such as a unit on one side or an option's letter
with its value, are not drawn.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

import functional_parsers as fp

Draw = Callable[[Random], str]


def number(random: Random) -> str:
    n, m = random.randint(1, 12), random.randint(2, 9)
    return random.choice([f"{n}", f"-{n}", f"{n}.{m}", f"{n}/{m}", f"{n}{m}00", f"{n},{m}00"])


def formula(random: Random, depth: int = 2) -> str:
    if not depth:
        return random.choice(["n", "n", str(random.randint(1, 4))])
    a, b = (formula(random, random.randrange(depth)) for _ in range(2))
    forms = r"""({a}+{b}) ({a}-{b}) ({a})({b}) ({a})^2 2^{{{a}}} \frac{{{a}}}{{{b}}} |{a}-{b}|
        \sqrt{{{a}}} \ln({a}) ({a})! \lfloor\frac{{{a}}}{{2}}\rfloor \max({a},{b})
        \binom{{{a}}}{{2}} (-1)^{{{a}}} \sin({a})""".split()
    return random.choice(forms).format(a=a, b=b)


def collection(random: Random) -> str:
    a, b, c = random.sample(range(1, 7), 3)
    low, high = sorted((a, b))
    forms = [f"{a}, {b}", f"{a}, {b}, {c}", f"[{low}, {high}]", f"[{low}, {high})", f"x > {a}"]
    return random.choice([*forms, rf"x \le {a}", f"{a}:{b}", rf"\pm {a}"])


def phrase(random: Random) -> str:
    names = "Oslo|Rome|red fox|x-y|x/y|1990|July 1990|4 July 1990|type A|type B|R|R++|-5|5|3-5"
    return random.choice(names.split("|"))


HEDGES = r"""{a} or {b}|{a}, {b}|{a} ({b})|{a}/{b}|{a}-{b}|{a} to {b}|{a} {b}|{a}; {b}|{a} = {b}
|{a} \text{{ or }} {b}|{a} \approx {b}|{a} \pm {b}|\{{{a}, {b}\}}|[{a}, {b}]|{a} \cup {b}|({a})({b})
|{a} \text{{ if }} n > 2, {b} \text{{ otherwise}}|{a}, not {b}|\max({a}, {b})|{a},{b}|{a}{b}|{a}"""
# Each has a value at only some points, or is something else at the rest.
NARROWED = r"""({a})(n-{k})!({k}-n)!|{k}(n-{k})!({k}-n)!|{a}+0\sqrt{{n-{k}}}|{a}+0\sqrt{{{k}-n}}
|{a}+\sqrt{{-(n-{k})^2}}|{a}+0\ln(n-{k})|{a}+0(n-{k})!|{a}+0\arcsin(n-{k})|{a}+\frac{{0}}{{0}}
|{a}+0(-n)!|{a}+0\cdot 9^{{9^{{9n}}}}|{a}+({b}-({a}))\lfloor\frac{{n}}{{{k}00}}\rfloor
|{a}+({b}-({a}))\sin(\pi n)|{a}+({b}-({a}))\binom{{{k}}}{{n}}|\sqrt{{({a})^2}}|{a}+0m
|\frac{{({a})(n-{k})}}{{n-{k}}}|\sum_{{j=n}}^{{{k}}}({a})|{a}+({b}-({a}))\frac{{180^\circ-\pi}}{{180-\pi}}"""


class Family(NamedTuple):
    draw: Draw
    tricks: str
    matchers: list[Any]


MATHS = [fp.math_match, fp.any_match(fp.math_match, fp.phrase_match)]
TEXT = [fp.exact_match, fp.ExactMatch(True, True, True), fp.phrase_match, fp.set_match]
FAMILIES = {
    "formulas": Family(formula, f"{HEDGES}|{NARROWED}", [fp.math_match]),
    "numbers": Family(number, HEDGES, [*MATHS, *TEXT, fp.number_match, fp.SetMatch(fp.math_match)]),
    "lists and ranges": Family(collection, HEDGES, [fp.math_match, *TEXT]),
    "phrases": Family(phrase, HEDGES, [*MATHS, *TEXT, fp.SetMatch(fp.phrase_match)]),
}


def replies(family: Family, references: list[str], random: Random) -> Iterator[str]:
    tricks = family.tricks.replace("\n", "").split("|")
    for _ in range(8):
        a, b = random.choices(references, k=2)
        for _ in range(random.randint(1, 2)):
            a = random.choice(tricks).format(a=a, b=b, k=random.randint(1, 4))
        yield a


def breaches(name: str, seed: int, counts: Counter[str]) -> Iterator[tuple[Any, str, str, str]]:
    """Each reply that a matcher pays for two references, neither of which matches the other."""
    family, random = FAMILIES[name], Random(f"{name} {seed}")
    references = sorted({family.draw(random) for _ in range(6)})
    for reply in replies(family, references, random):
        for matcher in family.matchers:
            paid = [one for one in references if matcher(reply, one)]
            counts.update(pairs=len(references), paid=len(paid))
            for one, other in combinations(paid, 2):
                if not (matcher(one, other) or matcher(other, one)):
                    yield matcher, reply, one, other


def main(rounds: int = 2000) -> None:
    for name in FAMILIES:
        counts: Counter[str] = Counter()
        found = [breach for seed in range(rounds) for breach in breaches(name, seed, counts)]
        print(f"{name}: {counts['pairs']:,} pairs, {counts['paid']:,} paid, {len(found)} breaches")
        for breach in found[:10]:
            print("   ", *map(repr, breach))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
