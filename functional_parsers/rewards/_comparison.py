"""Comparing an answer with a row's reference, as the extractor and the matcher call for."""

import ast
import json
from collections.abc import Callable
from numbers import Number
from typing import Any

from attrs import evolve, frozen

from ..core._kinds import AnyStep, all_steps
from ..core._record import short_name
from ..core._regex import regex
from ..core._run import Run
from ..extractors._grid import Grid
from ..extractors._items import Items
from ..extractors._json import JsonValue
from ..extractors._key import Key
from ..extractors._literal import literal
from ..matchers._fields import AnyMatch
from ..matchers._matcher import Matcher, Scorer, bare, minds_the_question, scorer_of, users_matchers
from ..matchers._solutions import result_of
from ..matchers._undecided import Undecided
from ..matchers._users import GRADING, Grading
from ..prose.labels._label import Label
from ..turns._select import is_list
from ._columns import Row, with_info
from ._options import Labelling, as_label, labelling_of, last_steps
from ._question import question_of

_PLAIN_NUMBER = regex(r"[-\d.,/]*")


@frozen
class Comparison:
    """`alternatives` is whether a list is several references, or `None` if the answer decides."""

    matcher: Any
    scorer: Scorer
    alternatives: bool | None
    labelling: Labelling | None
    label: Label | None
    users: list[Callable[..., Any]]  # the user's own functions in the matcher
    is_for_a_user: bool  # whether one of those gets the whole reference
    minds_the_question: bool

    @classmethod
    def of(
        cls, extractor: AnyStep, matcher: Callable[..., Any], alternatives: bool | None
    ) -> "Comparison":
        matcher, labelling = bare(matcher), labelling_of(extractor)
        is_ours = isinstance(matcher, Matcher)
        if alternatives is None and labelling and is_ours:
            alternatives = True  # The labelling keeps a selection whole.
        elif alternatives is None and gives_lists(extractor):
            alternatives = False if getattr(matcher, "_compares_data", True) else None
        last = list(last_steps(extractor))
        label = last[0] if len(last) == 1 and isinstance(last[0], Label) and is_ours else None
        users = users_matchers(matcher)
        return cls(
            matcher,
            scorer_of(matcher, alternatives, solutions=True),
            alternatives,
            labelling,
            label,
            users,
            is_for_a_user=bool(users) and (not is_ours or isinstance(matcher, AnyMatch)),
            minds_the_question=minds_the_question(matcher),
        )

    def score(self, ran: Run, reference: Any, row: Row, wait: AnyStep) -> tuple[float, str | None]:
        """The score of a run's answer, and its reason if it has one. Raises `Undecided`."""
        reference, scorer = self._read(reference, ran.value), self.scorer
        if row and self.minds_the_question and (question := question_of(row)):
            scorer = scorer_of(self.matcher._for_question(question), self.alternatives, True)
        if not self.users:
            if isinstance(ran.value, Number) and not _is_plain(reference):
                return _minding_units(scorer, ran, reference)
            return scorer.best(ran.value, reference), None
        grading = Grading(with_info(row), wait)
        token = GRADING.set(grading)
        try:
            score = scorer.best(ran.value, reference)
        finally:
            GRADING.reset(token)
        return score, grading.reason_for(score)

    def _read(self, reference: Any, answer: Any) -> Any:
        """The reference as the matcher should get it."""
        is_unclear = self.is_for_a_user and self.alternatives is None and is_list(reference)
        if is_unclear and not isinstance(answer, list | tuple):
            raise TypeError(
                f"The reference is a list, and we can't tell what {short_name(self.users[0])} "
                "takes it for. Give the Reward alternatives=False to pass it whole, as for tests "
                "that must all pass, or alternatives=True to accept any one of its items."
            )
        if self.label:
            return as_label(self.label, reference)
        try:
            return self.labelling.labelled(reference, answer) if self.labelling else reference
        except Undecided:
            if self.is_for_a_user:  # What names no option is for the user's matcher to read.
                return reference
            raise


def _is_plain(reference: Any) -> bool:
    return isinstance(reference, str) and bool(_PLAIN_NUMBER.fullmatch(reference))


def _minding_units(scorer: Scorer, ran: Run, reference: Any) -> tuple[float, str | None]:
    """A number's score and its reason, where no reference in another unit counts as a match."""
    clashes = []

    def matches(answer: Any, one: Any) -> bool | float:
        score = scorer.matches(answer, one)
        if score and (clash := _clash_of_units(ran, one)):
            clashes.append(clash)
            return False
        return score

    score = evolve(scorer, matches=matches).best(ran.value, reference)
    return score, clashes[0] if clashes and not score else None


def _clash_of_units(ran: Run, reference: Any) -> str | None:
    if not isinstance(reference, str) or _is_plain(reference):
        return None
    from ._units import clashing_units  # It imports the whole reader of maths.

    return clashing_units(ran, result_of(reference))


def gives_lists(extractor: AnyStep) -> bool:
    """Whether the answer can be a list, though in some reply it is only one item or one row."""
    has_data = any(map(_reads_data, all_steps(extractor)))
    return any(_reads_data(one) or (has_data and type(one) is Key) for one in last_steps(extractor))


def _reads_data(step: AnyStep) -> bool:
    return isinstance(step, JsonValue | Grid | Items) or step in (
        literal,
        json.loads,
        ast.literal_eval,
    )
