"""What an extractor and a matcher make of a row's reference."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import frozen

from ..core._kinds import AnyStep, all_steps
from ..core._record import short_name
from ..extractors._grid import Grid
from ..extractors._items import Items
from ..extractors._json import JsonValue
from ..extractors._key import Key
from ..extractors._literal import literal
from ..matchers._fields import AnyMatch
from ..matchers._matcher import Matcher, bare, users_matchers
from ..matchers._undecided import Undecided
from ..prose.labels._label import Label
from ..turns._select import is_list
from ._options import Labelling, as_label, labelling_of, last_steps


@frozen
class References:
    """`alternatives` is whether a list is several references, or `None` if the answer decides."""

    alternatives: bool | None
    labelling: Labelling | None
    label: Label | None
    users: Callable[..., Any] | None  # the user's function that gets the reference, if one does

    @classmethod
    def of(
        cls, extractor: AnyStep, matcher: Callable[..., Any], alternatives: bool | None
    ) -> "References":
        matcher, labelling = bare(matcher), labelling_of(extractor)
        is_ours = isinstance(matcher, Matcher)
        if alternatives is None and labelling and is_ours:
            alternatives = True  # The labelling keeps a selection whole.
        elif alternatives is None and gives_lists(extractor):
            alternatives = False if getattr(matcher, "_compares_data", True) else None
        last = list(last_steps(extractor))
        label = last[0] if len(last) == 1 and isinstance(last[0], Label) and is_ours else None
        gets_it = not is_ours or isinstance(matcher, AnyMatch)
        users = next(iter(users_matchers(matcher)), None) if gets_it else None
        return cls(alternatives, labelling, label, users)

    def read(self, reference: Any, answer: Any) -> Any:
        """The reference as the matcher should get it. Raises `Undecided`."""
        is_unclear = self.users and self.alternatives is None and is_list(reference)
        if is_unclear and not isinstance(answer, list | tuple):
            raise TypeError(
                f"The reference is a list, and we can't tell what {short_name(self.users)} takes "
                "it for. Give the Reward alternatives=False to pass the list whole, as for tests "
                "that must all pass, or alternatives=True to accept any one of its items."
            )
        if self.label:
            return as_label(self.label, reference)
        if self.labelling and not self.users:
            return self.labelling.labelled(reference, answer)
        with suppress(Undecided):  # What names no option is for the user's matcher to read.
            return self.labelling.labelled(reference, answer) if self.labelling else reference
        return reference


def gives_lists(extractor: AnyStep) -> bool:
    """Whether the answer can be a list, though in some reply it is only one item or one row."""
    has_data = any(map(_reads_data, all_steps(extractor)))
    return any(_reads_data(one) or (has_data and type(one) is Key) for one in last_steps(extractor))


def _reads_data(step: AnyStep) -> bool:
    return isinstance(step, JsonValue | Grid | Items) or step is literal
