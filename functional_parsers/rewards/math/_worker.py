"""The third tier's own process. It is run as a script, and imports nothing of ours.

It loads math-verify once, then forks a worker for each socket that it is sent. It does no maths
itself, so it is always free to notice that its parent has gone, and to take the workers with it.
"""

import json
import logging
import os
import re
import resource
import signal
import socket
import sys
from contextlib import suppress
from typing import Any, NoReturn

_POLL_SECONDS = 0.1
# If all else is killed, a busy worker stops itself this long after its deadline.
_GRACE_SECONDS = 1.0


def _forbid_eval() -> None:
    """SymPy reads a string, even a number's digits, with `eval`. This reads it without."""
    import sympy
    from sympy.parsing import sympy_parser

    def read(text: str, *args: Any, **kwargs: Any) -> Any:
        if re.fullmatch(r"[-+]?\d+(?:/\d+)?", text):
            return sympy.Rational(*map(int, text.split("/")))
        if re.fullmatch(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text):
            return sympy.Float(text)
        if text.isidentifier():
            return sympy.Symbol(text)
        raise sympy.SympifyError(text)

    sympy_parser.parse_expr = sympy_parser.eval_expr = read


def check(answer: str, reference: str) -> bool | str:
    """Whether they are equal, or why that can't be told."""
    import math_verify

    # Only the LaTeX reader: the other one hands text to SymPy's `eval`. Its timeouts are off,
    # because they are signals, which a long multiplication in C never sees.
    config = [math_verify.LatexExtractionConfig(boxed_match_priority=0)]
    expected, given = (
        math_verify.parse(f"\\boxed{{{text}}}", config, "first_match", "first_match", None)
        for text in (reference, answer)
    )
    # The reference goes first: the comparison is not symmetric.
    if math_verify.verify(expected, given, timeout_seconds=None):
        return True
    if all(isinstance(reading, str) for reading in expected):
        return "the reference can't be read as maths"
    return False


def _address_space() -> int | None:
    with suppress(OSError), open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[0]) * resource.getpagesize()
    return None


def _peak_memory() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def _serve(channel: socket.socket) -> NoReturn:
    try:
        size, peak = _address_space(), _peak_memory()
        _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
        channel.sendall(b"%d\n" % os.getpid())
        for line in channel.makefile("rb"):
            answer, reference, seconds, memory = json.loads(line)
            if size is not None:
                limit = size + memory if ceiling < 0 else min(size + memory, ceiling)
                resource.setrlimit(resource.RLIMIT_AS, (limit, ceiling))
            signal.setitimer(signal.ITIMER_REAL, seconds + _GRACE_SECONDS)
            try:
                outcome: bool | str | None = check(answer, reference)
            except MemoryError:
                outcome = None
            signal.setitimer(signal.ITIMER_REAL, 0)
            # math-verify swallows most MemoryErrors and says "different", so look for their cause.
            if outcome is not True and _peak_memory() - peak > memory / 3:
                outcome = None
            channel.sendall(json.dumps(outcome).encode() + b"\n")
    finally:
        os._exit(0)


def main(control: socket.socket, parent: int) -> None:
    logging.disable()
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    try:
        _forbid_eval()
        # Workers inherit what this imports and caches.
        check(r"\frac{\sqrt{8}}{2} + x", r"(x + 1.5)^2")
    except Exception as error:
        control.sendall(json.dumps(f"{type(error).__name__}: {error}").encode() + b"\n")
        return
    control.sendall(b"true\n")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    control.settimeout(_POLL_SECONDS)
    while os.getppid() == parent:
        with suppress(TimeoutError):
            message, descriptors, _, _ = socket.recv_fds(control, 1, 1)
            if not message:
                return
            with socket.socket(fileno=descriptors[0]) as channel:
                channel.setblocking(True)
                if not os.fork():
                    control.close()
                    _serve(channel)


if __name__ == "__main__":
    sys.path[:] = json.loads(sys.argv[2])
    try:
        main(socket.socket(fileno=os.dup(0)), int(sys.argv[1]))
    finally:
        os.killpg(0, signal.SIGKILL)
