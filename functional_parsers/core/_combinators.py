"""Steps made of other steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from ._checks import check_step, describe
from ._frozen import freeze, thaw
from ._pipeline import AnyStep, In, Out, Pipeline, Step
from ._record import Arguments, Record, builder

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")


@frozen(eq=False, repr=False)
class Extract(Record, Generic[Out]):
    function: Callable[[str], Out | None]
    _positional = 1

    def __call__(self, text: str | None, /) -> Out | None:
        return None if text is None else self.function(text)

    def _maker(self) -> Callable[..., Any]:
        return extract


@builder
def extract(fn: Step[str, B]) -> Extract[B]:
    """Your own `str -> answer` function as a step, which lets `None` pass through.

    >>> extract(str.upper)("a"), extract(str.upper)(None)
    ('A', None)
    """
    check_step(fn, "The argument of extract")
    return Extract(fn)


@frozen(eq=False, repr=False)
class FirstOf(Record, Generic[In, Out]):
    steps: tuple[Callable[[In], Out | None], ...]

    def __call__(self, value: In | None, /) -> Out | None:
        if value is not None:
            for step in self.steps:
                if (result := step(value)) is not None:
                    return result
        return None

    def _maker(self) -> Callable[..., Any]:
        return first_of

    def _arguments(self) -> Arguments:
        return self.steps, {}


@builder
def first_of(*steps: Step[A, B]) -> FirstOf[A, B]:
    """The first result that is not `None`.

    >>> first_of(ensure(str.isdigit), str.upper)("abc")
    'ABC'

    See also: `or_else`.
    """
    if not steps:
        raise TypeError("first_of needs at least one step, as in first_of(boxed, Tag('answer')).")
    flat: list[AnyStep] = []
    for number, step in enumerate(steps, 1):
        check_step(step, f"Argument {number} of first_of")
        flat += step.steps if isinstance(step, FirstOf) else [step]
    return FirstOf(tuple(flat))


@frozen(eq=False, repr=False)
class OrElse(Record, Generic[In, Out]):
    step: Callable[[In], Out | None]
    default: Any = field(converter=freeze)
    _positional = 2

    def __call__(self, value: In | None, /) -> Out | None:
        if value is None:
            return None
        result = self.step(value)
        return thaw(self.default) if result is None else result

    def _maker(self) -> Callable[..., Any]:
        return or_else


@builder
def or_else(step: Step[A, B], default: C) -> OrElse[A, B | C]:
    """The step's result, or `default` when it finds nothing. A `None` input stays `None`.

    >>> digits = or_else(ensure(str.isdigit), "0")
    >>> digits("12"), digits("many"), digits(None)
    ('12', '0', None)
    """
    check_step(step, "The first argument of or_else")
    return OrElse(step, default)


@frozen(eq=False, repr=False)
class Fields(Record, Generic[In]):
    steps: Mapping[str, Callable[[In], Any]] = field(converter=freeze)

    def __call__(self, value: In | None, /) -> dict[str, Any] | None:
        return None if value is None else {name: step(value) for name, step in self.steps.items()}

    def _maker(self) -> Callable[..., Any]:
        return fields

    def _arguments(self) -> Arguments:
        return (), dict(self.steps)


@builder
def fields(**steps: Callable[[A], Any]) -> Fields[A]:
    """A dict of several results from one input. A step that finds nothing leaves `None` there.

    >>> fields(size=len, digits=ensure(str.isdigit))("abc")
    {'size': 3, 'digits': None}
    """
    for name, step in steps.items():
        check_step(step, f"The field {name!r}")
    return Fields(steps)


@frozen(eq=False, repr=False)
class Each(Record, Generic[In, Out]):
    step: Callable[[In], Out | None]
    _positional = 1

    def __call__(self, items: Iterable[In | None] | None, /) -> tuple[Out | None, ...] | None:
        if items is None:
            return None
        return tuple([None if item is None else self.step(item) for item in several(items)])

    def _maker(self) -> Callable[..., Any]:
        return each


def several(items: Iterable[A]) -> Iterable[A]:
    """The input of `each`, once it is known not to be a single thing."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise TypeError(
            f"each needs a list or tuple of items, but got {describe(items)}. "
            'Put a step that gives several before it, such as Boxed(pick="all").'
        )
    return items


@builder
def each(step: Step[A, B]) -> Each[A, B]:
    """The step over every item, as a tuple of the same length.

    >>> each(ensure(str.isdigit))(["1", "x", "3"])
    ('1', None, '3')
    """
    check_step(step, "The argument of each")
    return Each(step)


@frozen(eq=False, repr=False)
class Ensure(Record, Generic[A]):
    predicate: Callable[[A], object]
    _positional = 1

    def __call__(self, value: A | None, /) -> A | None:
        return value if value is not None and self.predicate(value) else None

    def _maker(self) -> Callable[..., Any]:
        return ensure


@builder
def ensure(predicate: Callable[[A], object]) -> Ensure[A]:
    """The value if it passes the test, else `None`.

    >>> ensure(str.isdigit)("12"), ensure(str.isdigit)("1x")
    ('12', None)
    """
    check_step(predicate, "The argument of ensure")
    return Ensure(predicate)


def inner_steps(step: AnyStep) -> tuple[AnyStep, ...]:
    """The steps that a pipeline or a combinator is made of."""
    if isinstance(step, Pipeline | FirstOf):
        return step.steps
    if isinstance(step, Fields):
        return tuple(step.steps.values())
    if isinstance(step, OrElse | Each):
        return (step.step,)
    return (step.function,) if isinstance(step, Extract) else ()


def all_steps(step: AnyStep) -> Iterator[AnyStep]:
    """A step and every step inside it, in the order in which they run."""
    yield step
    for inner in inner_steps(step):
        yield from all_steps(inner)
