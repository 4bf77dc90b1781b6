"""The maths workers, seen from the caller. They start on first use and die at a deadline.

They are plain subprocesses. `multiprocessing` would import an unguarded main script again, and
refuses to start inside a daemonic worker.
"""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from .._undecided import Undecided
from ._budget import Budget
from ._values import Node

# Each check in progress has a worker, so a hostile one never holds up an ordinary one.
MAX_WORKERS = 64
_START_SECONDS = 120
# Neither the script's folder nor the current one may be on the path: their files could hide the
# standard library's. Python puts the current folder first for -c, unless told not to.
_RUN_SCRIPT = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "import runpy; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
)


class _Worker(NamedTuple):
    pid: int
    channel: socket.socket


def _receive(channel: socket.socket, deadline: float) -> Any:
    """One line of JSON. Raises `TimeoutError`, or another `OSError` if the other end has died."""
    line = b""
    while not line.endswith(b"\n"):
        channel.settimeout(max(deadline - time.monotonic(), 1e-3))
        if not (more := channel.recv(4096)):
            raise ConnectionError
        line += more
    return json.loads(line)


class _Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._places = threading.BoundedSemaphore(MAX_WORKERS)
        self._idle: list[_Worker] = []
        self._channels: set[socket.socket] = set()
        self._server: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def check(
        self, pairs: list[tuple[Node, Node]], timeout: float, memory: int, budget: Budget
    ) -> bool:
        """Whether the two expressions of every pair are equal. A grade's checks share `timeout`."""
        too_late = f"the maths check passed its deadline of {timeout:g} s"
        if (seconds := timeout - budget.waited) <= 0:
            raise Undecided(too_late)
        request = json.dumps([pairs, seconds, memory]).encode() + b"\n"
        with self._places:
            worker = self._idle_worker() or self._new_worker()
            deadline, outcome = time.monotonic() + seconds, None
            try:
                worker.channel.settimeout(seconds)
                worker.channel.sendall(request, getattr(socket, "MSG_NOSIGNAL", 0))
                outcome = _receive(worker.channel, deadline)
            except TimeoutError:
                raise Undecided(too_late) from None
            except OSError:
                raise Undecided("the maths worker died") from None
            finally:
                budget.waited = timeout - (deadline - time.monotonic())
                if outcome is None:
                    self._kill(worker)
                else:
                    self._idle.append(worker)
        if isinstance(outcome, bool):
            return outcome
        raise Undecided(outcome or f"the maths check passed its memory cap of {memory >> 20} MB")

    def _idle_worker(self) -> _Worker | None:
        with suppress(IndexError):
            while not _is_alive((worker := self._idle.pop()).channel):
                self._kill(worker)
            return worker
        return None

    def _new_worker(self) -> _Worker:
        with self._lock:
            try:
                return self._fork()
            except OSError:  # The server has died since it was last used.
                self.stop()
            try:
                return self._fork()
            except OSError as error:
                raise Undecided(f"no maths worker could be started ({error!r})") from None

    def _fork(self) -> _Worker:
        self._server = self._server or self._start()
        ours, theirs = socket.socketpair()
        self._channels.add(ours)
        try:
            with theirs:
                socket.send_fds(self._server[1], [b"w"], [theirs.fileno()])
            return _Worker(_receive(ours, time.monotonic() + _START_SECONDS), ours)
        except BaseException:
            self._close(ours)
            raise

    def _start(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair()
        self._channels.add(ours)
        script = str(Path(__file__).with_name("_worker.py"))
        paths = json.dumps([path for path in sys.path if isinstance(path, str)])
        with theirs:
            server = subprocess.Popen(
                [sys.executable, "-c", _RUN_SCRIPT, script, str(os.getpid()), paths],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the parent's to handle.
            )
        self._server = server, ours
        try:
            if (started := _receive(ours, time.monotonic() + _START_SECONDS)) is not True:
                raise RuntimeError(f"math-verify is installed, but does not start: {started}")
        except BaseException:
            self.stop()
            raise
        return server, ours

    def _kill(self, worker: _Worker) -> None:
        if _is_alive(worker.channel):  # Otherwise its pid may be another's by now.
            with suppress(ProcessLookupError):
                os.kill(worker.pid, signal.SIGKILL)
        self._close(worker.channel)

    def _close(self, channel: socket.socket) -> None:
        self._channels.discard(channel)
        channel.close()

    def stop(self) -> None:
        """End the server and all its workers."""
        if self._server:
            (server, control), self._server = self._server, None
            with suppress(OSError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()
            self._close(control)

    def start_afresh(self) -> None:
        """After a fork, let go of the parent's workers and its locks."""
        for channel in self._channels:
            channel.close()
        if self._server:
            self._server[0].returncode = 0  # It is not this process's child to wait for.
        _Pool.__init__(self)


def _is_alive(channel: socket.socket) -> bool:
    channel.settimeout(0)
    try:
        return channel.recv(1, socket.MSG_PEEK) != b""
    except BlockingIOError:
        return True
    except OSError:
        return False


POOL = _Pool()
atexit.register(POOL.stop)
os.register_at_fork(after_in_child=POOL.start_afresh)
