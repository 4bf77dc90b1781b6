"""A JSON value as an instance of the user's class."""

from typing import Any, TypeVar

from attrs import field, frozen

from ..core._checks import describe
from ..core._record import builder
from ..core._step import NOWHERE, Reader, Reading, no_answer

T = TypeVar("T")


@builder
@frozen(eq=False, repr=False)
class Into(Reader[T]):
    """An instance of your attrs class, dataclass or pydantic model, or `None` if it doesn't fit.

    Fields are checked against their annotations, and nested classes are built. Other keys are
    ignored. A pydantic model follows its own rules.

    >>> from dataclasses import dataclass
    >>> @dataclass
    ... class Point:
    ...     x: int
    >>> Into(Point)({"x": 1}), Into(Point)({"x": "one"})
    (Point(x=1), None)

    See also: `JsonValue`, `Key`.
    """

    cls: type[T] = field()
    _positional = 1

    def __attrs_post_init__(self) -> None:
        from ._fitting import is_model  # here, since it imports much that nothing else needs

        if not is_model(self.cls):
            raise TypeError(
                "Into takes an attrs class, a dataclass or a pydantic model, "
                f"but got {describe(self.cls)}."
            )

    def _read(self, value: Any) -> Reading[T]:
        from ._fitting import Misfit, built

        try:
            return built(self.cls, value, self.cls.__name__), NOWHERE, NOWHERE, ""
        except Misfit as misfit:
            return no_answer(str(misfit))
        except RecursionError:  # Only a class that holds itself follows the value's nesting.
            return no_answer(f"the value is nested too deeply for {self.cls.__name__}")
