from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeAlias, overload

from attrs import field
from typing_extensions import TypeVar, dataclass_transform

from ._found import Found, NoAnswer
from ._kinds import Gives, Reader, Source, Takes
from ._pipeline import In, Out
from ._record import Record

Pick: TypeAlias = Literal["last", "first", "only", "all"]
A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")
P = TypeVar("P", bound=Pick, default=Pick, covariant=True)
E = TypeVar("E", bound=Extractor[Any, Any])

# A step takes what its `read` takes, which is text unless it says otherwise.
class _Reads(Protocol[In, Out]):
    def read(self, text: In, /) -> Found[Out] | NoAnswer: ...

@dataclass(frozen=True, kw_only=True)
class Extractor(Record, Reader, Generic[T, P]):
    pick: P = ...  # `@step` adds this field.
    @overload
    def __call__(
        self: Extractor[T, Literal["all"]], text: str | Source | None, /
    ) -> tuple[T, ...] | None: ...
    @overload
    def __call__(self: _Reads[A, B], text: A | Source | None, /) -> B | None: ...
    def find(self, text: Any, /) -> Iterable[Found[T] | NoAnswer]: ...
    def find_backwards(self, text: Any, /) -> Iterable[Found[T] | NoAnswer]: ...
    def same(self, one: T, other: T, /) -> bool: ...
    def read(self, text: str, /) -> Found[T] | NoAnswer: ...
    def _several(self, found: list[Any]) -> Found[Any] | NoAnswer: ...

# What `step(takes=…)` gives.
class _Decorator(Protocol):
    @overload
    def __call__(self, logic: type[E], /) -> type[E]: ...
    @overload
    def __call__(
        self, logic: Callable[[A], Found[T] | NoAnswer | None], /
    ) -> Callable[[A | None], T | None]: ...
    @overload
    def __call__(
        self, logic: Callable[[A], T | NoAnswer | None], /
    ) -> Callable[[A | None], T | None]: ...

@overload
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def step(logic: type[E], /) -> type[E]: ...
@overload
def step(logic: Callable[[A], Found[T] | NoAnswer | None], /) -> Callable[[A | None], T | None]: ...
@overload
def step(logic: Callable[[A], T | NoAnswer | None], /) -> Callable[[A | None], T | None]: ...
@overload
def step(
    *, takes: Takes | None = None, gives: Gives | None = None, positional: int | None = None
) -> _Decorator: ...
def not_text(step: object, value: object) -> TypeError: ...
