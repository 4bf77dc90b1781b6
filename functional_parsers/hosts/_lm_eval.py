"""lm-eval's filters."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import field, frozen

from ..core._checks import a_step
from ..core._pipeline import AnyStep
from ..core._record import Record, builder
from ..rewards._matcher import as_text
from ..rewards._reward import Reward, reading


@frozen(eq=False, repr=False)
class LmEvalFilter(Record):
    extractor: AnyStep = field(validator=a_step)
    fallback: str = "[invalid]"
    _positional = 1

    def _maker(self) -> Callable[..., Any]:
        return for_lm_eval

    def __call__(self) -> "LmEvalFilter":
        """lm-eval calls what it is given, to make the filter."""
        return self

    def apply(self, resps: Iterable[Iterable[str]], docs: Any = None) -> list[list[str]]:
        step = self.extractor
        answer_of = step._answer_of if isinstance(step, Reward) else reading(step)
        answers = (map(answer_of, samples) for samples in resps)
        return [[self.fallback if one is None else as_text(one) for one in row] for row in answers]


@builder
def for_lm_eval(extractor: AnyStep, fallback: str = "[invalid]") -> LmEvalFilter:
    """The `function` of a filter in a task's `filter_list`. It strips reasoning first.

    >>> from functional_parsers import number
    >>> for_lm_eval(number).apply([["It is $1,200."], ["No idea."]])
    [['1200'], ['[invalid]']]
    """
    return LmEvalFilter(extractor, fallback)
