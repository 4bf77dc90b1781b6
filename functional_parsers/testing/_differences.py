"""Where two extractors disagree."""

from collections.abc import Callable
from typing import Any

from attrs import frozen
from toolz import identity

from ..core._checks import check_step
from ._format_style import view_for
from ._growth import observe
from ._guarded import Died, GuardedFunction, TooSlow, guarded
from ._harness import Harness, harness_for
from ._hypothesis import st
from ._replies import statements
from ._sameness import same_answer
from ._strategies import CHARACTERS
from ._styles import AnyStyle


@frozen
class Difference:
    """A `text`, and the `repr` of what the `old` and the `new` extractor made of it.

    >>> differences(str.upper, str.lower)
    Difference(text='a', old="'A'", new="'a'")
    """

    text: str
    old: str
    new: str


def differences(
    old: Callable[[Any], Any],
    new: Callable[[Any], Any],
    style: AnyStyle | None = None,
    *,
    answers: Any = None,
    examples: int = 300,
    seed: int = 0,
) -> Difference | None:
    r"""The smallest completion found on which two extractors disagree, or `None`.

    `None` and `""` agree, and so do `"42"` and `42`. With a `style`, only replies in that style are
    tried; without, every style, hostile text, and the markers that either function holds.

    >>> from functional_parsers import Pattern, boxed
    >>> differences(Pattern(r"\\boxed\{([^}]+)\}"), boxed, "boxed")
    Difference(text='\\boxed{...}', old=..., new=...)
    """
    check_step(new, "The new extractor")
    harness, other = harness_for(old, style, answers, examples, seed), GuardedFunction(new)
    try:
        return guarded(lambda: _search(harness, other, style is None), harness.tested, other)
    except Died as died:
        return Difference(str(died), *["one of the two crashed, or never returned"] * 2)


def _search(harness: Harness, other: GuardedFunction, anything: bool) -> Difference | None:
    views: list[Callable[[Any], Any]] = [identity, identity]

    def judge(text: str) -> Difference | None:
        results = harness.tested(text), other(text)
        old, new = (view(result) for view, result in zip(views, results, strict=True))
        is_same = same_answer(old, new) or same_answer(new, old)
        return None if is_same else Difference(text, repr(old), repr(new))

    try:
        harness.tested.warm_up()
        other.warm_up()
        harness = harness.learnt(None)
        first = [
            *harness.samples(),
            *(p.text for style in harness.styles for p in statements(style)),
        ]
        if (style := harness.styles[0]).oracle:  # One may give a field, where the other gives all.
            first += style.unclosed
            pairs = [(harness.tested(t), other(t)) for t in map(style.writers[0], style.plain)]
            views[:] = view_for(pairs), view_for([pair[::-1] for pair in pairs])
        texts = harness.any_text() if anything else harness.planted_text()
        if anything:
            seen = [observe(tested, harness.samples()) for tested in (harness.tested, other)]
            pieces = [*CHARACTERS, *(m for markers, _ in seen for m in markers)]
            pieces += [
                start + unit * n for _, pumps in seen for start, unit in pumps for n in (1, 2)
            ]
            first += pieces
            texts |= st.lists(st.sampled_from(pieces), max_size=6).map("".join)
        return harness.search(sorted(first, key=len), texts, judge)
    except TooSlow:
        slow = harness.tested if harness.tested.was_too_slow else other
        outcomes = [
            "no result in time" if one is slow else "a result" for one in (harness.tested, other)
        ]
        return Difference(str(slow.last_input), *outcomes)
