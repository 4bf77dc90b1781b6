"""Every law that applies, on any callable."""

from collections.abc import Callable, Iterable
from typing import Any

from ._harness import harness_for, run
from ._laws import LAWS, Law
from ._report import Report
from ._styles import AnyStyle


def check_extractor(
    fn: Callable[[Any], Any],
    style: AnyStyle | None = None,
    *,
    answers: Any = None,
    reasoning: Any = None,
    skip: Iterable[str | Law] | str | Law = (),
    examples: int | None = None,
    seed: int = 0,
) -> Report:
    """Run the laws on an extractor. Those that plant an answer run only with a `style`.

    `style` and `answers` are those of `replies`. `skip` names laws that the extractor breaks on
    purpose. `examples` is how many texts each law draws; by default, Hypothesis's `max_examples`.
    Reasoning is written as the pipeline's own `StripThink` expects it; for a plain function, give
    such a step as `reasoning`.

    >>> from functional_parsers import boxed
    >>> [failure.law for failure in check_extractor(boxed, "boxed").failures]
    ['ignores_decoys_in_reasoning', 'no_answer_for_cut_off_reasoning']

    See also: `assert_extractor`, `differences`.
    """
    skipped = set(map(str, [skip] if isinstance(skip, str | Law) else skip))
    if unknown := skipped - {law.name for law in LAWS}:
        raise ValueError(f"There is no law {min(unknown)!r} to skip. The laws are {LAWS}.")
    laws = [law for law in LAWS if law.name not in skipped and (style or not law.needs_style)]
    return run(
        harness_for(fn, style, answers, examples, seed, reasoning), [law._check for law in laws]
    )


def assert_extractor(
    fn: Callable[[Any], Any], style: AnyStyle | None = None, **options: Any
) -> None:
    """`check_extractor`, raising an `AssertionError` with the report if a law fails.

    >>> from functional_parsers import Tag, pipe, strip_think
    >>> assert_extractor(pipe(strip_think, Tag("answer")), "tag")
    """
    __tracebackhide__ = True
    report = check_extractor(fn, style, **options)
    if not report.ok:
        raise AssertionError(str(report))
