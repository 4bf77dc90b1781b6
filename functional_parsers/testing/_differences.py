"""Where two extractors disagree."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from ..core._checks import check_step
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


def _sole_field(result: Any) -> Any:
    """A format of one field gives a dict, where the regex that it replaces gives the field."""
    return next(iter(result.values())) if isinstance(result, dict) and len(result) == 1 else result


def _search(trial: Trial, other: Subject, anything: bool) -> Difference | None:
    def judge(text: str) -> Difference | None:
        old, new = trial.subject(text), other(text)
        if trial.styles[0].oracle and isinstance(old, dict) != isinstance(new, dict):
            old, new = (_sole_field(result) for result in (old, new))
        return (
            None
            if same_answer(old, new) or same_answer(new, old)
            else Difference(text, repr(old), repr(new))
        )

    try:
        trial.subject.warm_up()
        other.warm_up()
        trial = trial.learnt(None)
        first = [*trial.samples(), *(p.text for style in trial.styles for p in statements(style))]
        first += [text for style in trial.styles if style.oracle for text in style.unclosed]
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
