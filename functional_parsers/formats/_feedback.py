"""Telling a model what was wrong with its reply."""

from collections.abc import Iterator
from typing import Any

from toolz import unique

from ..core._checks import check_step
from ..core._combinators import FirstOf
from ..core._kinds import AnyStep, parts_of
from ..core._run import Run, for_the_model, gave_up, run
from ._finder import Finder


def feedback(step: AnyStep, completion: Any) -> str | None:
    """`None` if the step finds an answer; otherwise a text for the model, with every fault.

    >>> from functional_parsers import Format
    >>> print(feedback(Format("[bet {chips}]", chips=int), "I [bet lots]."))
    Your reply could not be read:
    - chips should be a whole number, but is 'lots'
    <BLANKLINE>
    Reply in exactly this format, with nothing before or after it:
    ...

    See also: `explain`, which speaks to the programmer.
    """
    check_step(step, "The first argument of feedback")
    ran = run(step, "" if completion is None else completion)
    if ran.value is not None:
        return None
    faults = unique(fault for failed in gave_up(ran) for fault in _faults(failed))
    listed = "".join(f"- {fault}\n" for fault in faults)
    return f"Your reply could not be read:\n{listed}\n{_wanted(step)}".strip()


def _wanted(step: AnyStep) -> str:
    between = "\nOr else: " if isinstance(step, FirstOf) else "\n"
    of_parts = between.join(filter(None, unique(map(_wanted, parts_of(step)))))
    return getattr(step, "_instruction", of_parts)


def _faults(failed: Run) -> Iterator[str]:
    finder, reason = getattr(failed.step, "_finder", None), for_the_model(failed)
    yield from finder.faults(failed.given, reason) if isinstance(finder, Finder) else [reason]
