"""Where two extractors disagree."""

from collections.abc import Callable
from typing import Any

from attrs import frozen
from toolz import identity

from ..core._checks import check_step
from ._format_style import view_for
from ._growth import observe
from ._hypothesis import st
from ._replies import statements
from ._sameness import same_answer
from ._strategies import CHARACTERS
from ._styles import Writer
from ._subject import Died, Subject, TooSlow, guarded
from ._trial import Trial, trial_of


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
    style: str | Writer | None = None,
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
    trial, other = trial_of(old, style, answers, examples, seed), Subject(new)
    try:
        return guarded(lambda: _search(trial, other, style is None), trial.subject, other)
    except Died as died:
        return Difference(str(died), *["one of the two crashed, or never returned"] * 2)


def _search(trial: Trial, other: Subject, anything: bool) -> Difference | None:
    views: list[Callable[[Any], Any]] = [identity, identity]

    def judge(text: str) -> Difference | None:
        results = trial.subject(text), other(text)
        old, new = (view(result) for view, result in zip(views, results, strict=True))
        is_same = same_answer(old, new) or same_answer(new, old)
        return None if is_same else Difference(text, repr(old), repr(new))

    try:
        trial.subject.warm_up()
        other.warm_up()
        trial = trial.learnt(None)
        first = [*trial.samples(), *(p.text for style in trial.styles for p in statements(style))]
        if (style := trial.styles[0]).oracle:  # One may give a field, where the other gives all.
            first += style.unclosed
            pairs = [(trial.subject(t), other(t)) for t in map(style.writers[0], style.plain)]
            views[:] = view_for(pairs), view_for([pair[::-1] for pair in pairs])
        texts = trial.any_text() if anything else trial.planted_text()
        if anything:
            seen = [observe(subject, trial.samples()) for subject in (trial.subject, other)]
            pieces = [*CHARACTERS, *(m for markers, _ in seen for m in markers)]
            pieces += [
                start + unit * n for _, pumps in seen for start, unit in pumps for n in (1, 2)
            ]
            first += pieces
            texts |= st.lists(st.sampled_from(pieces), max_size=6).map("".join)
        return trial.search(sorted(first, key=len), texts, judge)
    except TooSlow:
        slow = trial.subject if trial.subject.was_too_slow else other
        outcomes = [
            "no result in time" if one is slow else "a result" for one in (trial.subject, other)
        ]
        return Difference(str(slow.last_input), *outcomes)
