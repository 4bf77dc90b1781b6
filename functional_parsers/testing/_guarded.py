"""The function under test, called so that it can neither raise into a check nor hang it.

Checks run in a forked child, which needs nothing pickled. There a timer can stop a slow call, and
the parent can kill one that the timer can't reach. Without fork, they run unguarded.
"""

import mmap
import os
import pickle
import select
import signal
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from ..core._kinds import all_steps
from ..core._record import short_name
from ..turns._markers import markers_of
from ..turns._split import SplitThink
from ..turns._steps import LastTurn
from ..turns._strip import StripThink

T = TypeVar("T")
CPU_SECONDS = 2.0  # for one call on a short text
_FIRST_CALL_SECONDS = 20.0  # which may import things
_STUCK_SECONDS = 25.0
_SHARED_BYTES = 4096


class TooSlow(BaseException):
    """A call used up its time. It is no `Exception`, so the function under test won't catch it."""


class Died(Exception):
    """A call crashed the interpreter, or blocked. The message is the start of its input."""


class Raised(NamedTuple):
    """What a call raised, in place of its result."""

    error: str

    def __repr__(self) -> str:
        return self.error


def _expected_reasoning(step: Any) -> StripThink | SplitThink | None:
    """What a step says of the way in which its model writes reasoning."""
    if isinstance(step, LastTurn) and step != type(step)():
        dialect = next(iter(step.dialect), "auto")
        return StripThink(prefilled=step.prefilled, dialect=dialect, leading=step.leading)
    return step if isinstance(step, StripThink | SplitThink) else None


class GuardedFunction:
    def __init__(self, function: Callable[..., Any], reasoning: Any = None) -> None:
        self.function = function
        own = filter(None, map(_expected_reasoning, all_steps(function)))
        self._reasoning = reasoning or next(own, None)
        name = short_name(function)
        self.name = name if name.isidentifier() else "extractor"
        self.wants_messages = False
        self.last_input: Any = ""
        self.was_too_slow = False
        self._shared: mmap.mmap | None = None
        self._calls = 0

    def warm_up(self) -> None:
        """Find out whether the function reads only messages, and let it do its lazy imports."""
        on_text = self.attempt("1", seconds=_FIRST_CALL_SECONDS)
        if isinstance(on_text, Raised):
            self.wants_messages = True
            on_messages = self("1")
            is_the_input_type = on_text.error.startswith(("TypeError", "AttributeError"))
            self.wants_messages = (
                is_the_input_type and "str" in on_text.error and on_messages != on_text
            )

    def dressed(self, text: str) -> str:
        """A text with its `<think>` block, or its lack of one, as the function expects it."""
        if not (strip := self._reasoning):
            return text
        is_opened, is_closed = text.startswith("<think>"), "</think>" in text
        if strip.leading:  # Only one block is reasoning, and it needs its opener.
            if is_closed and not is_opened:
                text = f"<think>{text}"
            text = text.replace("<think>Hmm.</think>\n<think>", "<think>")
        if (strip.prefilled or strip.required) and not (is_opened or is_closed):
            text = f"<think>Hmm.</think>\n{text}"
        text = text.removeprefix("<think>") if strip.prefilled else text
        dialect = markers_of(strip.dialect).dialects[0]
        return text.replace("<think>", dialect.opener[0]).replace("</think>", dialect.closer[0])

    def given(self, text: str) -> Any:
        """What the function is given for a text."""
        text = self.dressed(text)
        return [{"role": "assistant", "content": text}] if self.wants_messages else text

    def __call__(self, text: str, seconds: float = CPU_SECONDS) -> Any:
        return self.attempt(self.given(text), seconds)

    def attempt(
        self, value: Any, seconds: float = CPU_SECONDS, by: Callable[[Any, Any], Any] | None = None
    ) -> Any:
        """The function's result (or `by(function, value)`), or `Raised`. Raises `TooSlow`."""
        self.last_input = value
        if self._shared:
            self._calls += 1
            note = f"{self._calls} {value[:2000] if isinstance(value, str) else value}"
            self._shared[:] = (
                note[:2000].encode(errors="replace")[:_SHARED_BYTES].ljust(_SHARED_BYTES, b"\0")
            )
            signal.setitimer(signal.ITIMER_PROF, seconds, 0.05)
        try:
            return by(self.function, value) if by else self.function(value)
        except TooSlow:
            self.was_too_slow = True
            raise
        except (Exception, SystemExit) as error:
            return Raised(f"{type(error).__name__}: {error}")
        finally:
            if self._shared:
                signal.setitimer(signal.ITIMER_PROF, 0)


def _too_slow(*_: object) -> None:
    raise TooSlow


def guarded(work: Callable[[], T], *subjects: GuardedFunction) -> T:
    """The result of work that calls the subjects. Raises what it raises, or `Died`."""
    if not hasattr(os, "fork"):
        return work()
    reader, writer = os.pipe()
    with mmap.mmap(-1, _SHARED_BYTES) as shared, open(reader, "rb") as results:
        with warnings.catch_warnings():  # Python warns of any fork in a program with threads.
            warnings.simplefilter("ignore", DeprecationWarning)
            child = os.fork()
        if not child:
            _work_and_exit(work, subjects, shared, writer)
        os.close(writer)
        try:
            seen, poll = b"", select.poll()
            poll.register(results)
            while not (ready := poll.poll(_STUCK_SECONDS * 1000)) and shared[:] != seen:
                seen = shared[:]
            written = results.read() if ready else b""
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        if not written:
            raise Died(shared[:].rstrip(b"\0").decode(errors="replace").partition(" ")[2])
    succeeded, outcome = pickle.loads(written)
    if not succeeded:
        raise outcome
    return outcome  # type: ignore[no-any-return]


def _work_and_exit(
    work: Callable[[], Any], subjects: tuple[GuardedFunction, ...], shared: mmap.mmap, writer: int
) -> None:
    try:
        signal.signal(signal.SIGPROF, _too_slow)
        for tested in subjects:
            tested._shared = shared
        try:
            written = pickle.dumps((True, work()))
        except Exception as error:
            try:
                pickle.loads(written := pickle.dumps((False, error)))
            except Exception:
                written = pickle.dumps((False, RuntimeError(repr(error))))
        with open(writer, "wb") as results:
            results.write(written)
    finally:
        os._exit(0)
