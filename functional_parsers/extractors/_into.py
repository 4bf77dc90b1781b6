"""A JSON value as an instance of the user's class."""

from typing import Any, TypeVar

from attrs import field

from ..core._checks import describe
from ..core._found import Found, NoAnswer
from ..core._record import builder
from ..core._step import Extractor, step

T = TypeVar("T")


@builder
@step(takes="value")
class Into(Extractor[T]):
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

    def __attrs_post_init__(self) -> None:
        from ._fitting import is_model  # here, since it imports much that nothing else needs

        if not is_model(self.cls):
            raise TypeError(
                "Into takes an attrs class, a dataclass or a pydantic model, "
                f"but got {describe(self.cls)}."
            )

    def read(self, value: Any) -> Found[T] | NoAnswer:
        from ._fitting import Misfit, built

        try:
            return Found(built(self.cls, value, self.cls.__name__))
        except Misfit as misfit:
            return NoAnswer(str(misfit))
        except RecursionError:  # Only a class that holds itself follows the value's nesting.
            return NoAnswer(f"the value is nested too deeply for {self.cls.__name__}")
