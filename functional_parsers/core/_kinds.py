"""The two kinds of step that we can see into. Any other callable is a plain function.

A `Reader` says where its answer was, or why there is none. A `Combinator` is made of other steps.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Any, Literal

from ._found import Found, unwrapped
from ._trace import Trace

AnyStep = Callable[[Any], Any]
Apply = Callable[[AnyStep, Any], Any]
# The core only carries these labels. A `Reward` gives each step the part of a turn that it takes.
Takes = Literal[
    "completion",  # whatever the trainer or the SDK handed over
    "message",  # the last assistant message
    "turn",  # a `Turn`
    "text",  # the turn's text, with its reasoning and markers
    "reply",  # the text without them
    "value",  # whatever the step before it gave; of a turn, the reply
]
# The first four may still hold reasoning, so a `Reward` reads them again. "texts" is a tuple.
Gives = Literal["completion", "message", "text", "texts", "reply", "answer"]


class Reader:
    """A step whose logic is `read`, which gives a `Found` or a `NoAnswer`."""

    __slots__ = ()
    _takes: Takes = "reply"
    _gives: Gives = "answer"

    def __call__(self, value: Any, /) -> Any:
        return None if value is None else unwrapped(self.read(self._input(value)))

    def _input(self, value: Any) -> Any:
        """What `read` is given for the value that the step was called on."""
        return value

    def read(self, value: Any, /) -> Any:
        raise NotImplementedError

    def _weighed(self, value: Any) -> Iterable[Found[Any]]:
        """Every answer that `read` chose among."""
        return ()

    def _refined(self, trace: Trace, given: Trace) -> Trace:
        """Its trace, with what only this step knows. `given` is the trace of the step before."""
        return trace


class Combinator:
    """A step whose logic is `run`, which calls each step inside it through `apply`.

    A plain call applies them directly. `explain` and a reward pass an `apply` that keeps notes.
    """

    __slots__ = ()
    _is_a_chain = False  # whether each step inside is given the result of the one before
    _runner: Any = None  # its own way to run the steps inside, as a reward has

    def __call__(self, value: Any, /) -> Any:
        return None if value is None else unwrapped(self.run(value, call))

    def run(self, value: Any, apply: Apply) -> Any:
        """The result. Where it has something to say, that may be a `Found` or a `NoAnswer`."""
        raise NotImplementedError

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        """The steps inside it."""
        raise NotImplementedError

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        """The same combinator around other steps."""
        raise NotImplementedError


class Source:
    """A value that holds a text, of which a step may take a part. A `Turn` is one."""

    __slots__ = ()
    text: str

    def part(self, takes: Takes) -> str:
        """The text for a step that takes this."""
        raise NotImplementedError

    def place_of(self, part: str) -> int | None:
        """Where a `part` begins in the `text`, if it stands there as it is."""
        raise NotImplementedError


def call(step: AnyStep, value: Any) -> Any:
    return step(value)


@singledispatch
def adapted(step: Any) -> Reader | Combinator | None:
    """Another library's object, or a `@step` function, as a reader or a combinator; else `None`."""
    return None


def kind_of(step: AnyStep) -> Reader | Combinator | None:
    """The step as a reader or a combinator, or `None` for a plain function."""
    return step if isinstance(step, (Reader, Combinator)) else adapted(step)


def parts_of(step: AnyStep) -> tuple[AnyStep, ...]:
    """The steps directly inside a step."""
    kind = kind_of(step)
    return kind._parts if isinstance(kind, Combinator) else ()


def labels_of(step: AnyStep) -> tuple[Takes | None, Gives | None]:
    """What a reader takes and gives. Other steps don't say."""
    kind = kind_of(step)
    return (kind._takes, kind._gives) if isinstance(kind, Reader) else (None, None)


def is_a_chain(step: AnyStep) -> bool:
    """Whether this is a pipeline, or one of toolz's compositions."""
    kind = kind_of(step)
    return isinstance(kind, Combinator) and kind._is_a_chain


def all_steps(step: AnyStep) -> Iterator[AnyStep]:
    """A step and every step inside it, in the order in which they run."""
    yield step
    for part in parts_of(step):
        yield from all_steps(part)


def changed(step: AnyStep, change: Callable[[AnyStep], AnyStep]) -> AnyStep:
    """The step with `change` applied to it and to every step inside it."""
    kind = kind_of(step)
    if isinstance(kind, Combinator):
        step = kind._rebuilt([changed(part, change) for part in kind._parts])
    return change(step)
