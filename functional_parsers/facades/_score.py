"""What a rubric gives for one completion."""

from collections.abc import Mapping

from attrs import field

from ..core._frozen import FrozenDict, freeze
from ..core._record import Record, builder, record


@builder
@record
class Score(Record):
    """The weighted `reward`, each function's own score, and the error of each one that raised.

    >>> from functional_parsers import Rubric
    >>> def is_short(completion):
    ...     return len(completion) < 10
    >>> Rubric([is_short], [0.5]).score("42", "42")
    Score(reward=0.5, metrics={'is_short': 1.0})
    """

    reward: float
    metrics: Mapping[str, float] = field(converter=freeze)
    errors: Mapping[str, str] = field(default=FrozenDict(), converter=freeze)
