"""Running a step while noting what each of its parts did."""

from typing import Any

from ._checks import check_step
from ._found import Found
from ._parts import AnyStep, start, traced
from ._trace import Trace


def explain(step: AnyStep, completion: Any) -> Trace:
    """Run a step and say where its answer was, or why there is none.

    >>> from functional_parsers import boxed, pipe, strip_think
    >>> explain(pipe(strip_think, boxed), "<think>6*7</think> It is 42.")
    No answer: there is no \\boxed{…}
    pipe          -> None
      strip_think -> 'It is 42.'  (after the reasoning)
      boxed       -> None  (there is no \\boxed{…})

    See also: `Trace`, `candidates`.
    """
    check_step(step, "The first argument of explain")
    return traced(step, start(completion))


def candidates(step: AnyStep, text: Any) -> tuple[Found[Any], ...]:
    """Every `Found` that a step weighed, in reading order. In a pipeline, its last extractor's.

    >>> from functional_parsers import Tag
    >>> [(found.value, found.span) for found in candidates(Tag("a"), "<a>1</a> or <a>2</a>")]
    [('1', (3, 4)), ('2', (15, 16))]

    See also: `explain`.
    """
    check_step(step, "The first argument of candidates")
    return traced(step, start(text)).candidates
