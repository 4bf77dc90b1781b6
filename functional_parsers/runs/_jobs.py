"""Working through batches in this process or in several, in order."""

import pickle
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from ._grader import Case
from ._mistake import Mistake, option
from .files._sample import Sample

Done = tuple[list[Sample], list[list[Any]]]  # a batch, and each worker's result for each sample


class Worker(Protocol):
    def cases(self, samples: list[Sample]) -> list[Case]: ...
    def __call__(self, cases: list[Case]) -> list[Any]: ...


_workers_of_this_job: list[Worker] = []


def worked(
    batches: Iterable[list[Sample]], workers: Sequence[Worker], jobs: int
) -> Generator[Done, None, None]:
    if jobs == 1:
        return (_here(batch, workers) for batch in batches)
    try:
        return _in_processes(batches, workers, pickle.dumps(workers), jobs)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Mistake(
            f"With {option('jobs')}, the reward must pickle, and it does not: {error}"
        ) from None


def _here(batch: list[Sample], workers: Sequence[Worker]) -> Done:
    return batch, [work(work.cases(batch)) for work in workers]


def _work(cases: list[list[Case]]) -> list[list[Any]]:
    return [work(its_own) for work, its_own in zip(_workers_of_this_job, cases, strict=True)]


def _start_job(workers: bytes) -> None:
    import multiprocessing
    import os
    import threading

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    _workers_of_this_job[:] = pickle.loads(workers)


def _in_processes(
    batches: Iterable[list[Sample]], workers: Sequence[Worker], pickled: bytes, jobs: int
) -> Generator[Done, None, None]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_job, (pickled,))
    not_ours = set(multiprocessing.active_children())
    waiting: deque[tuple[list[Sample], Any]] = deque()
    try:
        for batch in batches:
            # A job starts inside `submit`, and must not see Ctrl-C before it can ignore it.
            with _interrupts_held():
                waiting.append((batch, pool.submit(_work, [w.cases(batch) for w in workers])))
            # Only a few batches wait at a time, so memory doesn't grow with the file.
            if len(waiting) > 3 * jobs:
                yield _finished(*waiting.popleft(), workers)
        for done, future in waiting:
            yield _finished(done, future, workers)
    except BaseException as error:
        for job in set(multiprocessing.active_children()) - not_ours:
            job.kill()
        if isinstance(error, BrokenExecutor):
            raise Mistake(
                "A job died: it ran out of memory, or a step of yours crashed it or could not be "
                "imported there."
            ) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _finished(batch: list[Sample], future: Any, workers: Sequence[Worker]) -> Done:
    try:
        return batch, future.result()
    except RecursionError:  # A value is nested too deeply to be sent to another process.
        return _here(batch, workers)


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
