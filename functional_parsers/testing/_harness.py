"""One run of some laws on one function."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..core._checks import check_step, describe
from ..turns._strip import StripThink
from ._guarded import CPU_SECONDS, Died, GuardedFunction, TooSlow, guarded
from ._hypothesis import hypothesis, smallest, st
from ._replies import any_reply, cut_off, statements, style_of, unanswered
from ._report import Failure, Report
from ._strategies import hostile_text, truncated
from ._styles import STYLES, AnyStyle, Style

T = TypeVar("T")
R = TypeVar("R")
Objection = tuple[Any, str, str, str]  # a `Failure` without its law's name
LINEAR = "grows_linearly"


class Harness(NamedTuple):
    tested: GuardedFunction
    styles: Sequence[Style]  # the one that was asked for, or else all
    examples: int
    seed: int

    def search(
        self, first: Iterable[T], strategy: st.SearchStrategy[T], judge: Callable[[T], R | None]
    ) -> R | None:
        return smallest(first, strategy, judge, self.examples, self.seed)

    def learnt(self, read: Callable[[str], Any] | None) -> "Harness":
        """With each style of the user's own fitted to what a function reads."""
        return self._replace(styles=[s.learn(s, read) if s.learn else s for s in self.styles])

    def call(self, text: str) -> str:
        """The source of the call on a text."""
        return f"{self.tested.name}({self.tested.given(text)!r})"

    def samples(self) -> list[str]:
        """A plain statement in each style, and texts with none."""
        plain = [planted.text for style in self.styles for planted in [*statements(style)][:1]]
        return [*plain, "Hmm.", "", *(f"<think>a</think>{text}" for text in plain[:1])]

    def planted_text(self) -> st.SearchStrategy[str]:
        kinds = [kind(style) for style in self.styles for kind in (any_reply, unanswered, cut_off)]
        return st.one_of(kinds).map(lambda planted: planted.text)

    def any_text(self) -> st.SearchStrategy[str]:
        planted = self.planted_text()
        return planted | truncated(planted) | hostile_text()


class Check(NamedTuple):
    name: str
    find: Callable[[Harness], Objection | None]
    only_warns: bool = False


def harness_for(
    fn: Any,
    style: AnyStyle | None,
    answers: Any,
    examples: int | None,
    seed: int,
    reasoning: Any = None,
) -> Harness:
    if not isinstance(reasoning, StripThink | None):
        raise TypeError(
            f"reasoning must be like StripThink(prefilled=True), not {describe(reasoning)}."
        )
    check_step(fn, "The function to check")
    if answers is not None and style is None:
        raise ValueError("answers need a style to be written in. Pass style=… too.")
    if examples is None:
        examples = hypothesis.settings().max_examples
    if not isinstance(examples, int) or examples < 1:
        raise ValueError(f"examples must be a whole number, 1 or more; got {examples!r}.")
    styles = list(STYLES.values()) if style is None else [style_of(style, answers)]
    return Harness(GuardedFunction(fn, reasoning), styles, examples, seed)


def run(harness: Harness, checks: Sequence[Check]) -> Report:
    """Run the checks where the function can do no harm."""
    try:
        return guarded(lambda: _run_here(harness, checks), harness.tested)
    except Died as died:
        text = str(died)
        got = "it crashed the interpreter, or never returned"
        return Report((Failure("never_raises", text, got, "a result", harness.call(text)),), (), ())


def _is_a_known_error(got: str, failures: list[Failure]) -> bool:
    """Whether a law failed by an exception of the type that `never_raises` has reported."""
    errors = [one.got.partition(":")[0] for one in failures if one.law == "never_raises"]
    return got.partition(":")[0] in errors


def _run_here(harness: Harness, checks: Sequence[Check]) -> Report:
    failures: list[Failure] = []
    warnings: list[Failure] = []
    passed = []
    try:
        harness.tested.warm_up()
        harness = harness.learnt(harness.tested)
        for name, find, only_warns in checks:
            if objection := find(harness):
                text, *rest = objection
                if _is_a_known_error(rest[0], failures):
                    continue
                text = harness.tested.dressed(text) if isinstance(text, str) else text
                (warnings if only_warns else failures).append(Failure(name, text, *rest))
                if name == LINEAR and len(objection[0]) < 300:
                    break  # It would hang on the other laws' texts too.
            else:
                passed.append(name)
    except TooSlow:
        value = harness.tested.last_input
        got = f"no result after {CPU_SECONDS:g} s of work on this short input"
        if all(failure.law != LINEAR for failure in failures):
            failures.append(
                Failure(LINEAR, value, got, "a result", f"{harness.tested.name}({value!r})")
            )
        passed = [name for name in passed if name != LINEAR]
    return Report(tuple(failures), tuple(warnings), tuple(passed), harness.styles[0].families)
