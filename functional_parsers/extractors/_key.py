"""One part of a JSON value."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, field

from ..core._checks import describe
from ..core._explain import sole_place
from ..core._found import Found, NoAnswer
from ..core._record import builder
from ..core._step import Extractor, step
from ..core._trace import Trace


@builder
@step(takes="value")
class Key(Extractor[Any]):
    """The value under a key, or down a path of keys and indexes. A `null` there is no answer.

    >>> Key("items", -1, "id")({"items": [{"id": 1}, {"id": 2}]}), Key("id")([1])
    (2, None)

    See also: `JsonValue`, `Into`.
    """

    path: tuple[str | int, ...] = field()

    def __init__(self, *path: str | int) -> None:
        if not path or not all(type(key) in (str, int) for key in path):
            raise TypeError(
                f"Key takes keys and indexes, as in Key('items', 0), but got {describe(path)}."
            )
        object.__setattr__(self, "path", path)

    def _refined(self, trace: Trace, given: Trace) -> Trace:
        from ..text._json_members import place_of

        # A `Format` has traced each of its fields as the `Key` that takes it.
        if part := next((part for part in given.steps if part.step == self), None):
            return part
        span = given.span
        for key in self.path:
            span = span and place_of(given.text or "", span, key)
        if trace.value is None:
            return trace
        if not span and isinstance(trace.value, str) and given.span:
            span = sole_place(trace.value, given.text)
        return evolve(trace, span=span, candidates=(Found(trace.value, span),))

    def read(self, value: Any) -> Found[Any] | NoAnswer:
        for key in self.path:
            value, missing = _with_fields(value), f"there is no {key!r}"
            if isinstance(value, Mapping):
                present = key in value
            elif isinstance(value, list | tuple):
                present = isinstance(key, int) and -len(value) <= key < len(value)
            else:
                hint = "; text needs json_value first" if isinstance(value, str) else ""
                return NoAnswer(f"{missing} in a {type(value).__name__}{hint}", feedback=missing)
            if not present:
                return NoAnswer(f"{missing} in the {type(value).__name__}", feedback=missing)
            value = value[key]
        if value is None:
            return NoAnswer(f"the value of {self.path[-1]!r} is null")
        return Found(value)


def _with_fields(value: Any) -> Any:
    """An instance of the user's class as the dict of its fields."""
    if isinstance(value, dict | list | tuple | str):
        return value
    from ._fitting import fields_of

    return fields_of(value) or value
