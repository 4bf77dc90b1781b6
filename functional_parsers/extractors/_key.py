"""One part of a JSON value."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from ..core._checks import describe
from ..core._record import Arguments, builder
from ..core._step import NOWHERE, Reader, Reading, no_answer


@builder
@frozen(eq=False, repr=False, init=False)
class Key(Reader[Any]):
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

    def _arguments(self) -> Arguments:
        return self.path, {}

    def _read(self, value: Any) -> Reading[Any]:
        for key in self.path:
            if isinstance(value, Mapping):
                present = key in value
            elif isinstance(value, list | tuple):
                present = isinstance(key, int) and -len(value) <= key < len(value)
            else:
                hint = "; text needs json_value first" if isinstance(value, str) else ""
                return no_answer(f"there is no {key!r} in a {type(value).__name__}{hint}")
            if not present:
                return no_answer(f"there is no {key!r} in the {type(value).__name__}")
            value = value[key]
        if value is None:
            return no_answer(f"the value of {self.path[-1]!r} is null")
        return value, NOWHERE, NOWHERE, ""
