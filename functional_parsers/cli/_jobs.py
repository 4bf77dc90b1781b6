"""Grading batches in this process or in several, in order."""

import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from ..runs._mistake import Mistake
from ..runs.files._samples import Sample
from ._grader import Grader, Outcome, Recipe

Graded = tuple[list[Sample], list[list[Outcome]]]  # a batch, and its outcomes by each recipe
grader_of = cache(Grader)


def _grade(recipes: Sequence[Recipe], samples: list[Any]) -> list[list[Outcome]]:
    return [grader_of(recipe).outcomes(samples) for recipe in recipes]


def graded(
    batches: Iterable[list[Sample]], recipes: Sequence[Recipe], jobs: int
) -> Generator[Graded, None, None]:
    if jobs == 1:
        return ((batch, _grade(recipes, batch)) for batch in batches)
    return _in_processes(batches, recipes, jobs)


def _start_job() -> None:
    import multiprocessing
    import os
    import threading

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _in_processes(
    batches: Iterable[list[Sample]], recipes: Sequence[Recipe], jobs: int
) -> Generator[Graded, None, None]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_job)
    waiting: deque[tuple[list[Sample], Any]] = deque()
    try:
        for batch in batches:
            # A job starts inside `submit`, and must not see Ctrl-C before it can ignore it.
            with _interrupts_held():
                waiting.append(
                    (batch, pool.submit(_grade, recipes, [sample[:3] for sample in batch]))
                )
            # Only a few batches wait at a time, so memory doesn't grow with the file.
            if len(waiting) > 3 * jobs:
                done, outcomes = waiting.popleft()
                yield done, outcomes.result()
        for done, outcomes in waiting:
            yield done, outcomes.result()
    except BaseException as error:
        for job in multiprocessing.active_children():
            job.kill()
        if isinstance(error, BrokenExecutor):
            raise Mistake(
                "A job died: it ran out of memory, or a step of yours crashed it."
            ) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
