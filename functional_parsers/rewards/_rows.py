"""An extractor whose options come from each row of a dataset."""

from collections.abc import Mapping
from typing import Any

import attrs

from ..core._frozen import freeze
from ..core._kinds import AnyStep, all_steps, changed
from ..core._record import Record, short_name
from ..matchers._answers import is_missing
from ..turns._select import is_list
from ._options import option_texts


def _has_option(step: AnyStep, name: str) -> bool:
    options: Any = attrs.fields(type(step)) if isinstance(step, Record) else ()
    return any(option.init and option.name == name for option in options)


def check_option(extractor: AnyStep, name: str) -> None:
    """Raise unless some step of the extractor has an option of this name."""
    if not any(_has_option(step, name) for step in all_steps(extractor)):
        raise ValueError(
            f"Reward's from_row names an option of the extractor, but {short_name(extractor)} has "
            f'none called {name!r}. For multiple choice, write Reward(choice, from_row="options").'
        )


def row_value(row: Mapping[str, Any], name: str) -> Any:
    """A row's value for an option, frozen; `None` if this row's is empty."""
    # A `Rubric` passes the columns that it doesn't know inside `info`.
    holder = row if name in row else row.get("info")
    if not isinstance(holder, Mapping) or name not in holder:
        raise TypeError(
            f"This reward takes {name!r} from each row, but was given only {sorted(row)}. "
            f"Pass it by name, as in reward(completion, answer, {name}=…)."
        )
    value = option_texts(holder[name]) if name == "options" else holder[name]
    value = tuple(value) if is_list(value) else value
    return None if is_missing(value) or value in ((), "") else freeze(value)


def with_option(extractor: AnyStep, name: str, value: Any) -> AnyStep:
    """The extractor with this value in every step that has the option."""

    def filled(step: Any) -> Any:
        return attrs.evolve(step, **{name: value}) if _has_option(step, name) else step

    return extractor if value is None else changed(extractor, filled)
