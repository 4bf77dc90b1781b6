"""Waiting for async functions from plain code, and for plain functions from async code."""

import os
import sys
from collections.abc import Callable
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")

MAX_THREADS = 256  # asyncio's own pool has as few as five, which slow calls would soon fill.

# By process id, since threads don't survive a fork.
_LOOPS: dict[int, Any] = {}
_POOLS: dict[int, Any] = {}


def is_awaitable(result: object) -> bool:
    """Whether a function gave its result by promise."""
    return type(result) is not float and hasattr(result, "__await__")


async def settled(result: Any) -> Any:
    """A function's result, whether or not the function was async."""
    return await result if is_awaitable(result) else result


def running_loop() -> Any:
    """This thread's event loop, or `None`."""
    # Without asyncio loaded there can be no loop, and loading it takes longer than all of us.
    if "asyncio" not in sys.modules:
        return None
    try:
        return sys.modules["asyncio"].get_running_loop()
    except RuntimeError:
        return None


def waited(result: Any) -> Any:
    """`settled`, for plain code. It blocks this thread."""
    if not is_awaitable(result):
        return result
    loop = _background_loop()
    if running_loop() is loop:
        getattr(result, "close", bool)()
        raise RuntimeError("An async function that is grading can't call grade. Await agrade.")
    return waited_on(loop, result)


def waited_on(loop: Any, result: Any) -> Any:
    """`settled`, on a loop that runs in another thread."""
    import asyncio

    value, stop = asyncio.run_coroutine_threadsafe(_without_stopping(result), loop).result()
    if stop:
        raise stop
    return value


async def _without_stopping(awaitable: Any) -> tuple[Any, BaseException | None]:
    """Its result, or its exit. An exit would end the loop, and every caller would wait for ever."""
    try:
        return await awaitable, None
    except (SystemExit, KeyboardInterrupt) as stop:
        return None, stop


def waited_apart(result: Any) -> Any:
    """`waited`, on a loop of its own, for a function that may itself call `waited`.

    The loop is in this thread if it can be, since a timeout by signal works only in the main one.
    """
    if not is_awaitable(result):
        return result
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    if not running_loop():
        return asyncio.run(settled(result))
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, settled(result)).result()


def _background_loop() -> Any:
    """One loop for the life of the process: an async client's connections belong to one loop."""
    import asyncio
    import threading

    if os.getpid() not in _LOOPS:
        loop = asyncio.new_event_loop()
        if _LOOPS.setdefault(os.getpid(), loop) is loop:
            threading.Thread(target=loop.run_forever, name=__name__, daemon=True).start()
        else:
            loop.close()
    return _LOOPS[os.getpid()]


async def in_thread(function: Callable[..., T], /, *args: Any) -> T:
    """The result of a function that may block, while the event loop goes on."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    if os.getpid() not in _POOLS:
        _POOLS.setdefault(os.getpid(), ThreadPoolExecutor(MAX_THREADS, __name__))
    pool: ThreadPoolExecutor = _POOLS[os.getpid()]
    return await asyncio.wrap_future(pool.submit(copy_context().run, function, *args))


async def called(function: Callable[..., Any], /, *args: Any) -> Any:
    """The result of a function that may block or be async. Async work runs on the caller's loop."""
    return await settled(await in_thread(function, *args))
