"""Steps in a row, which are a step themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, overload

from attrs import field, frozen

from ._checks import check_step, describe
from ._record import Arguments, Record, builder

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
G = TypeVar("G")
H = TypeVar("H")
J = TypeVar("J")
In = TypeVar("In", contravariant=True)
Out = TypeVar("Out", covariant=True)

Step = Callable[[A], B | None]
AnyStep = Callable[[Any], Any]


def direct(step: AnyStep) -> AnyStep:
    """The quickest way to call a step: a bound method skips a record's slow `__call__` lookup."""
    return step.__call__ if isinstance(step, Record) else step


def _flatten(steps: Iterable[AnyStep]) -> tuple[AnyStep, ...]:
    flat: list[AnyStep] = []
    for number, step in enumerate(steps, 1):
        if number == 1 and not callable(step):
            raise TypeError(
                f"pipe takes steps, but its first argument is {describe(step)}, which is not "
                "callable. Build the pipeline and then call it, as pipe(*steps)(data), or use "
                "toolz.pipe(data, *steps)."
            )
        check_step(step, f"Argument {number} of pipe")
        flat += step.steps if isinstance(step, Pipeline) else [step]
    return tuple(flat)


@builder
@frozen(eq=False, repr=False)
class Pipeline(Record, Generic[In, Out]):
    """A frozen row of steps that stops at the first `None`. `pipe` builds one.

    >>> pipe(pipe(str.strip, str.upper), len).steps == (str.strip, str.upper, len)
    True
    """

    steps: tuple[AnyStep, ...] = field(converter=_flatten)
    _calls: tuple[AnyStep, ...] = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_calls", tuple(map(direct, self.steps)))

    def __call__(self, value: In | None, /) -> Out | None:
        result: Any = value
        for call in self._calls:
            if result is None:
                return None
            result = call(result)
        return result  # type: ignore[no-any-return]

    def _maker(self) -> Callable[..., Any]:
        return pipe

    def _arguments(self) -> Arguments:
        return self.steps, {}


@overload
def pipe(s1: Step[A, B], /) -> Pipeline[A, B]: ...
@overload
def pipe(s1: Step[A, B], s2: Step[B, C], /) -> Pipeline[A, C]: ...
@overload
def pipe(s1: Step[A, B], s2: Step[B, C], s3: Step[C, D], /) -> Pipeline[A, D]: ...
@overload
def pipe(s1: Step[A, B], s2: Step[B, C], s3: Step[C, D], s4: Step[D, E], /) -> Pipeline[A, E]: ...
@overload
def pipe(
    s1: Step[A, B], s2: Step[B, C], s3: Step[C, D], s4: Step[D, E], s5: Step[E, F], /
) -> Pipeline[A, F]: ...
@overload
def pipe(
    s1: Step[A, B],
    s2: Step[B, C],
    s3: Step[C, D],
    s4: Step[D, E],
    s5: Step[E, F],
    s6: Step[F, G],
    /,
) -> Pipeline[A, G]: ...
@overload
def pipe(
    s1: Step[A, B],
    s2: Step[B, C],
    s3: Step[C, D],
    s4: Step[D, E],
    s5: Step[E, F],
    s6: Step[F, G],
    s7: Step[G, H],
    /,
) -> Pipeline[A, H]: ...
@overload
def pipe(
    s1: Step[A, B],
    s2: Step[B, C],
    s3: Step[C, D],
    s4: Step[D, E],
    s5: Step[E, F],
    s6: Step[F, G],
    s7: Step[G, H],
    s8: Step[H, J],
    /,
) -> Pipeline[A, J]: ...
@overload
def pipe() -> Pipeline[Any, Any]: ...
@overload
def pipe(
    s1: AnyStep,
    s2: AnyStep,
    s3: AnyStep,
    s4: AnyStep,
    s5: AnyStep,
    s6: AnyStep,
    s7: AnyStep,
    s8: AnyStep,
    s9: AnyStep,
    /,
    *more: AnyStep,
) -> Pipeline[Any, Any]: ...
@builder
def pipe(*steps: AnyStep) -> Pipeline[Any, Any]:
    """Compose steps from left to right.

    >>> shout = pipe(str.strip, str.upper)
    >>> shout(" hi "), shout(None), shout
    ('HI', None, pipe(str.strip, str.upper))

    See also: `first_of`, `fields`, `explain`.
    """
    return Pipeline(steps)
