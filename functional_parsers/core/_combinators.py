"""Steps made of other steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from attrs import evolve, field
from attrs.validators import optional

from ._checks import check_step, describe, non_empty
from ._found import NOT_VALID, Found, NoAnswer
from ._frozen import freeze, thaw
from ._kinds import AnyStep, Apply, Combinator, Reader, kind_of
from ._pipeline import In, Out, Step
from ._record import Record, builder, record, spell

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Errors = type[BaseException] | tuple[type[BaseException], ...]


class _Typed(Record, Generic[In, Out]):
    """It tells type checkers what a step takes and gives."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __call__(self, value: In | None, /) -> Out | None: ...


@record
class _Around(_Typed[In, Out], Combinator):
    """A combinator of one step."""

    step: AnyStep
    _positional = 1

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return (self.step,)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return evolve(self, step=parts[0])


@record
class Extract(_Typed[str, Out], Reader):
    step: AnyStep
    _positional = 1
    _takes = "value"

    def read(self, value: Any) -> Any:
        return self.step(value)

    def _maker(self) -> Callable[..., Any]:
        return extract


@record
class _ExtractOfAStep(_Around[str, Out]):
    """`extract` of what is a step already, which adds nothing to it."""

    def run(self, value: Any, apply: Apply) -> Any:
        return apply(self.step, value)

    def _maker(self) -> Callable[..., Any]:
        return extract


@overload
def extract(fn: Callable[[str], Found[B] | NoAnswer | None]) -> Extract[B]: ...
@overload
def extract(fn: Callable[[str], B | NoAnswer | None]) -> Extract[B]: ...
@builder
def extract(fn: AnyStep) -> Any:
    """Your own `str -> answer` function as a step, which lets `None` pass through.

    The function may also return a `Found` or a `NoAnswer`, which `explain` shows.

    >>> extract(str.upper)("a"), extract(str.upper)(None)
    ('A', None)
    """
    check_step(fn, "The argument of extract")
    return Extract(fn) if kind_of(fn) is None else _ExtractOfAStep(fn)


@record
class FirstOf(_Typed[In, Out], Combinator):
    steps: tuple[Callable[[In], Out | None], ...]

    def run(self, value: Any, apply: Apply) -> Any:
        for step in self.steps:
            if (result := apply(step, value)) is not None:
                return result
        return None

    def _maker(self) -> Callable[..., Any]:
        return first_of

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return self.steps

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return first_of(*parts)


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


def _number_types(value: Any) -> Any:
    """1, 1.0 and True are equal, but the steps that give them are not."""
    if isinstance(value, dict):
        return frozenset((key, _number_types(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_number_types, value))
    return type(value) if isinstance(value, Number) else None


@record
class OrElse(_Around[In, Out]):
    default: Any = field(converter=freeze)
    _positional = 2

    def run(self, value: Any, apply: Apply) -> Any:
        result = apply(self.step, value)
        return Found(thaw(self.default), rule="the default") if result is None else result

    def _maker(self) -> Callable[..., Any]:
        return or_else

    def _key(self) -> tuple[Any, ...]:
        return *Record._key(self), _number_types(self.default)


@builder
def or_else(step: Step[A, B], default: C) -> OrElse[A, B | C]:
    """The step's result, or `default` when it finds nothing. A `None` input stays `None`.

    >>> digits = or_else(ensure(str.isdigit), "0")
    >>> digits("12"), digits("many"), digits(None)
    ('12', '0', None)
    """
    check_step(step, "The first argument of or_else")
    return OrElse(step, default)


@record
class Attempt(_Around[In, Out]):
    errors: Errors = ValueError

    def run(self, value: Any, apply: Apply) -> Any:
        try:
            return apply(self.step, value)
        except self.errors as error:
            return NoAnswer(str(error) or type(error).__name__, feedback=NOT_VALID)

    def _maker(self) -> Callable[..., Any]:
        return attempt


@builder
def attempt(step: Step[A, B], errors: Errors = ValueError) -> Attempt[A, B]:
    """The step's result, or no answer where it raises `errors`. The message is the reason.

    >>> attempt(int)("12"), attempt(int)("twelve")
    (12, None)
    """
    check_step(step, "The first argument of attempt")
    kinds = errors if isinstance(errors, tuple) else (errors,)
    if not all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in kinds):
        raise TypeError(
            "attempt's errors must be an exception class or a tuple of them, as in "
            f"errors=(ValueError, KeyError), but got {describe(errors)}."
        )
    return Attempt(step, errors)


@record
class Fields(_Typed[In, dict[str, Any]], Combinator):
    steps: Mapping[str, Callable[[In], Any]] = field(converter=freeze)

    def run(self, value: Any, apply: Apply) -> Any:
        return {name: apply(step, value) for name, step in self.steps.items()}

    def _maker(self) -> Callable[..., Any]:
        return fields

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return tuple(self.steps.values())

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return Fields(dict(zip(self.steps, parts, strict=True)))


@builder
def fields(**steps: Callable[[A], Any]) -> Fields[A]:
    """A dict of several results from one input. A step that finds nothing leaves `None` there.

    >>> fields(size=len, digits=ensure(str.isdigit))("abc")
    {'size': 3, 'digits': None}
    """
    for name, step in steps.items():
        check_step(step, f"The field {name!r}")
    return Fields(steps)


@record
class Each(_Around[Iterable[In | None], tuple[Out | None, ...]]):
    def run(self, value: Any, apply: Apply) -> Any:
        return tuple([None if item is None else apply(self.step, item) for item in _several(value)])

    def _maker(self) -> Callable[..., Any]:
        return each


def _several(items: Iterable[A]) -> Iterable[A]:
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


@record
class Ensure(_Typed[Any, Any], Combinator):  # Given a lambda, mypy can infer no other type.
    predicate: Callable[[Any], object]
    reason: str | None = field(default=None, validator=optional(non_empty))
    _positional = 1

    def run(self, value: Any, apply: Apply) -> Any:
        if apply(self.predicate, value):
            return value
        if self.reason:
            return NoAnswer(self.reason)
        return NoAnswer(f"the value does not pass {spell(self.predicate)}", feedback=NOT_VALID)

    def _maker(self) -> Callable[..., Any]:
        return ensure

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return (self.predicate,)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return evolve(self, predicate=parts[0])


@builder
def ensure(predicate: Callable[[Any], object], reason: str | None = None) -> Ensure:
    """The value if it passes the test, else no answer, for which `explain` gives your `reason`.

    >>> ensure(str.isdigit)("12"), ensure(str.isdigit)("1x")
    ('12', None)
    """
    check_step(predicate, "The first argument of ensure")
    return Ensure(predicate, reason)
