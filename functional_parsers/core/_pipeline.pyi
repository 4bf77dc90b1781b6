from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeAlias, TypeVar, overload

from attrs import field

from ._kinds import AnyStep as AnyStep
from ._kinds import Combinator
from ._record import Record, record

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

Step: TypeAlias = Callable[[A], B | None]

def _flatten(steps: Iterable[AnyStep]) -> tuple[AnyStep, ...]: ...

@record
class Pipeline(Record, Combinator, Generic[In, Out]):
    steps: tuple[AnyStep, ...] = field(converter=_flatten)
    def __call__(self, value: In | None, /) -> Out | None: ...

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
