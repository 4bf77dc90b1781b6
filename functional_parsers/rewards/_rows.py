"""An extractor whose options come from each row of a dataset."""

from collections.abc import Mapping
from typing import Any

import attrs

from ..core._frozen import freeze
from ..core._kinds import AnyStep, all_steps, changed
from ..core._record import Record, short_name
from ..matchers._answers import is_missing
from ..turns._select import is_list
from ._columns import with_info
from ._options import option_texts


def _has_option(step: AnyStep, name: str) -> bool:
    options: Any = attrs.fields(type(step)) if isinstance(step, Record) else ()
    return any(option.init and option.name == name for option in options)


def check_option(extractor: AnyStep, name: str) -> None:
    """Raise unless some step of the extractor has an option of this name."""
    if not any(_has_option(step, name) for step in all_steps(extractor)):
        raise ValueError(
            f"Reward's from_row names an option of the extractor, but {short_name(extractor)} has "
            f"none called {name!r}."
        )


def takes_options(step: AnyStep) -> bool:
    """Whether a step chooses among options, and was given none of its own.

    >>> from functional_parsers import Choice, choice
    >>> takes_options(choice), takes_options(Choice("ABC"))
    (True, False)
    """
    own: Any = step
    return _has_option(step, "options") and own.options == attrs.fields(type(own)).options.default


def options_of(row: Mapping[str, Any]) -> Any:
    """The texts of a row's options, frozen; `None` if it has none."""
    columns = with_info(row)
    for name in ("options", "choices"):
        if isinstance(texts := option_texts(columns.get(name)), tuple) and texts:
            return texts
    return None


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


def with_option(extractor: AnyStep, name: str | None, value: Any) -> AnyStep:
    """The extractor with this value in every step that has the option, or that lacks options."""

    def filled(step: Any) -> Any:
        takes_it = _has_option(step, name) if name else takes_options(step)
        return attrs.evolve(step, **{name or "options": value}) if takes_it else step

    return extractor if value is None else changed(extractor, filled)
