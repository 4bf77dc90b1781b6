"""Steps made of other steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Number
from typing import Any, Generic, TypeVar, overload

from attrs import evolve, field
from attrs.validators import optional

from ._checks import check_step, describe, non_empty
from ._found import Found, NoAnswer, unwrapped
from ._frozen import freeze, thaw
from ._parts import AnyStep, Described, gathered, noted, traced
from ._pipeline import In, Out, Step
from ._record import Record, builder, record, short_name, spell
from ._trace import Trace

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Errors = type[BaseException] | tuple[type[BaseException], ...]


@record
class _Around(Record, Described, Generic[In, Out]):
    """A combinator of one step."""

    step: AnyStep
    _positional = 1

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return (self.step,)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return evolve(self, step=parts[0])


@record
class Extract(_Around[str, Out]):
    def __call__(self, text: str | None, /) -> Out | None:
        return None if text is None else unwrapped(self.step(text))

    @property
    def function(self) -> AnyStep:
        return self.step

    def _maker(self) -> Callable[..., Any]:
        return extract

    def _trace(self, given: Trace) -> Trace:
        inner = traced(self.step, given)
        if isinstance(inner.value, Found | NoAnswer):
            return noted(self, given, inner.value)
        return evolve(inner, step=self)


@overload
def extract(fn: Callable[[str], Found[B] | NoAnswer | None]) -> Extract[B]: ...
@overload
def extract(fn: Callable[[str], B | NoAnswer | None]) -> Extract[B]: ...
@builder
def extract(fn: AnyStep) -> Extract[Any]:
    """Your own `str -> answer` function as a step, which lets `None` pass through.

    The function may also return a `Found` or a `NoAnswer`, which `explain` shows.

    >>> extract(str.upper)("a"), extract(str.upper)(None)
    ('A', None)
    """
    check_step(fn, "The argument of extract")
    return Extract(fn)


@record
class FirstOf(Record, Described, Generic[In, Out]):
    steps: tuple[Callable[[In], Out | None], ...]

    def __call__(self, value: In | None, /) -> Out | None:
        if value is not None:
            for step in self.steps:
                if (result := step(value)) is not None:
                    return result
        return None

    def _maker(self) -> Callable[..., Any]:
        return first_of

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return self.steps

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return first_of(*parts)

    def _trace(self, given: Trace) -> Trace:
        tried: list[Trace] = []
        for step in self.steps:
            tried.append(traced(step, given))
            if tried[-1].value is not None:
                break
        weighed = gathered(self, given, None, tried)
        if tried[-1].value is not None:
            return evolve(tried[-1], step=self, steps=weighed.steps, candidates=weighed.candidates)
        reasons = "; ".join(f"{short_name(part.step)}: {part.reason}" for part in tried)
        reason = f"every alternative failed ({reasons})"
        return evolve(weighed, reason=reason, failed_step=self)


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

    def __call__(self, value: In | None, /) -> Out | None:
        if value is None:
            return None
        result = self.step(value)
        return thaw(self.default) if result is None else result  # type: ignore[no-any-return]

    def _maker(self) -> Callable[..., Any]:
        return or_else

    def _key(self) -> tuple[Any, ...]:
        return *Record._key(self), _number_types(self.default)

    def _trace(self, given: Trace) -> Trace:
        inner = traced(self.step, given)
        if inner.value is not None or self.default is None:
            return evolve(inner, step=self, steps=(inner,))
        rule = f"the default, because {inner.reason}"
        return evolve(gathered(self, given, thaw(self.default), [inner]), rule=rule)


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

    def __call__(self, value: In | None, /) -> Out | None:
        try:
            return None if value is None else self.step(value)
        except self.errors:
            return None

    def _maker(self) -> Callable[..., Any]:
        return attempt

    def _trace(self, given: Trace) -> Trace:
        try:
            return evolve(traced(self.step, given), step=self)
        except self.errors as error:
            return caught(self, given, error)


def caught(step: Any, given: Trace, error: BaseException, instead: Any = None) -> Trace:
    """The trace of a step that caught an error, and gave `instead`."""
    message = str(error) or type(error).__name__
    if instead is None:
        return noted(step, given, NoAnswer(message))
    return Trace(step, instead, given.text, rule=f"the handler's result, after: {message}")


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
class Fields(Record, Described, Generic[In]):
    steps: Mapping[str, Callable[[In], Any]] = field(converter=freeze)
    _flow = "all of"

    def __call__(self, value: In | None, /) -> dict[str, Any] | None:
        return None if value is None else {name: step(value) for name, step in self.steps.items()}

    def _maker(self) -> Callable[..., Any]:
        return fields

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return tuple(self.steps.values())

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return Fields(dict(zip(self.steps, parts, strict=True)))

    def _trace(self, given: Trace) -> Trace:
        parts = {name: traced(step, given) for name, step in self.steps.items()}
        return gathered(self, given, {name: t.value for name, t in parts.items()}, parts.values())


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
class Each(_Around[In, Out]):
    _flow = "each item"

    def __call__(self, items: Iterable[In | None] | None, /) -> tuple[Out | None, ...] | None:
        if items is None:
            return None
        return tuple([None if item is None else self.step(item) for item in _several(items)])

    def _maker(self) -> Callable[..., Any]:
        return each

    def _trace(self, given: Trace) -> Trace:
        # An item's place in the text is not known, and no item may pass for the text itself.
        items = (Trace(self, item, given.text or "") for item in _several(given.value))
        parts = [traced(self.step, item) for item in items]
        trace = gathered(self, given, tuple(part.value for part in parts), parts)
        return evolve(trace, text=given.text)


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
class Ensure(Record, Described, Generic[A]):
    predicate: Callable[[A], object]
    reason: str | None = field(default=None, validator=optional(non_empty))
    _positional = 1

    def __call__(self, value: A | None, /) -> A | None:
        return value if value is not None and self.predicate(value) else None

    def _maker(self) -> Callable[..., Any]:
        return ensure

    def _trace(self, given: Trace) -> Trace:
        if self.predicate(given.value):
            return noted(self, given, Found(given.value))
        reason = self.reason or f"the value does not pass {spell(self.predicate)}"
        return noted(self, given, NoAnswer(reason))


@builder
def ensure(predicate: Callable[[A], object], reason: str | None = None) -> Ensure[A]:
    """The value if it passes the test, else no answer, for which `explain` gives your `reason`.

    >>> ensure(str.isdigit)("12"), ensure(str.isdigit)("1x")
    ('12', None)
    """
    check_step(predicate, "The first argument of ensure")
    return Ensure(predicate, reason)
