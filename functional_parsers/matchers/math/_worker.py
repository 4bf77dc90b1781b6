"""The maths workers' own process. It is run as a script, and imports nothing of ours.

It loads math-verify once, then forks a worker for each socket that it is sent. It does no maths
itself, so it is always free to notice that its parent has gone, and to take the workers with it.
"""

import json
import logging
import operator
import os
import resource
import signal
import socket
import sys
from contextlib import suppress
from fractions import Fraction
from typing import Any, NoReturn

_POLL_SECONDS = 0.1
# If all else is killed, a busy worker stops itself this long after its deadline.
_GRACE_SECONDS = 1.0
_DIGITS = 60
_SYMPY_ERRORS = (ArithmeticError, AttributeError, NotImplementedError, TypeError, ValueError)


def _expression(tree: list[Any], names: dict[str, Any]) -> Any:
    """A tree as SymPy's. No text is parsed here, so none can be dropped or reach `eval`."""
    import sympy

    op, args, text = tree
    if op in ("number", "exact"):
        return sympy.Rational(*Fraction(text).as_integer_ratio())
    if op == "symbol":
        return names.get(text, sympy.Symbol(f"v{text.encode(errors='replace').hex()}", real=True))
    if op not in ("sum", "prod", "integral", "limit"):
        return _operation(op)(*(_expression(arg, names) for arg in args))
    variable, body, *ends = args
    bounds = [_expression(end, names) for end in ends]
    own = sympy.Dummy(integer=True) if op in ("sum", "prod") else sympy.Dummy(real=True)
    own = own if bounds else _expression(variable, names)
    inside = _expression(body, {**names, variable[2]: own})
    if op == "limit":
        return sympy.limit(inside, own, *bounds, "+-" if bounds[0].is_finite else "+")
    kind = {"sum": sympy.Sum, "prod": sympy.Product, "integral": sympy.Integral}[op]
    return kind(inside, (own, *bounds)).doit()


def _operation(op: str) -> Any:
    import sympy

    special = {
        "+": sympy.Add,
        "*": sympy.Mul,
        "scaled": sympy.Mul,
        "^": sympy.Pow,
        "/": operator.truediv,
        "neg": operator.neg,
        "pi": lambda: sympy.pi,
        "infty": lambda: sympy.oo,
        "percent": lambda share: share / 100,
        "degree": lambda angle: angle * sympy.pi / 180,
        "root": lambda x, n: sympy.real_root(x, n) if n.is_odd else sympy.root(x, n),
    }
    renamed = {"abs": "Abs", "sgn": "sign", "ceil": "ceiling", "binom": "binomial"}
    renamed |= {"min": "Min", "max": "Max", "mod": "Mod"}
    return special.get(op) or getattr(sympy, renamed.get(op, op.replace("arc", "a")))


def check(answer: list[Any], reference: list[Any]) -> bool | str:
    """Whether two trees are equal, or why that can't be told."""
    import math_verify
    import sympy

    names = {"e": sympy.E, "i": sympy.I}
    try:
        expected = _expression(reference, names)
    except _SYMPY_ERRORS:
        return "the reference can't be worked out"
    try:
        given = _expression(answer, names)
    except _SYMPY_ERRORS:
        return False
    if _is_not_zero(given - expected):
        return False
    # Its timeouts are off, because they are signals, which a long multiplication in C never sees.
    return bool(math_verify.verify(expected, given, 6, _DIGITS, timeout_seconds=None))


def _is_not_zero(gap: Any) -> bool:
    """Whether that is certain at one point. math-verify would take a tiny gap for none."""
    import sympy

    if gap.has(sympy.Integral, sympy.Sum, sympy.Product):
        return False
    names = sorted(gap.free_symbols, key=str)
    point = {name: sympy.Rational(13 + 7 * at, 11) for at, name in enumerate(names)}
    try:
        value = gap.subs(point).evalf(strict=True)
    except _SYMPY_ERRORS:  # One of them says that every digit cancelled.
        return False
    return bool(value.is_Float and not value.is_zero)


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
            pairs, seconds, memory = json.loads(line)
            if size is not None:
                limit = size + memory if ceiling < 0 else min(size + memory, ceiling)
                resource.setrlimit(resource.RLIMIT_AS, (limit, ceiling))
            signal.setitimer(signal.ITIMER_REAL, seconds + _GRACE_SECONDS)
            try:
                outcomes = (check(*pair) for pair in pairs)
                outcome = next((each for each in outcomes if each is not True), True)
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
        # Workers inherit what this imports and caches.
        x = ["symbol", [], "x"]
        check(["integral", [x, ["sin", [x], ""]], ""], x)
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
    # Last, so that the caller's own folder hides nothing that is installed.
    sys.path += json.loads(sys.argv[2])
    try:
        main(socket.socket(fileno=os.dup(0)), int(sys.argv[1]))
    finally:
        os.killpg(0, signal.SIGKILL)
