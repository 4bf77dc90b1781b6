"""The way in, and every way out: no traceback for a user's mistake, a closed pipe or Ctrl-C."""

import gc
import os
import signal
import sys
from importlib.util import find_spec

from ..core._checks import missing_extra
from ..core._rendering import printable
from ..runs._mistake import Mistake, options_spelled

_PACKAGES = ("click", "jinja2", "msgspec", "pyarrow", "rich", "zstandard")
_MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main() -> None:
    """Run the command line."""
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        # Python would try the pipe again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_PIPE_CLOSED)
    except (Mistake, OSError) as error:
        print("Error:", *map(printable, str(error).split("\n")), file=sys.stderr)
        sys.exit(_MISTAKE)


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _run() -> int:
    for package in _PACKAGES:
        if sys.modules.get(package, True) is None or not find_spec(package):
            raise Mistake(missing_extra("cli", package, "The command line"))
    import click

    from ._commands import commands

    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    # Rows are many, short-lived and free of cycles: collecting less often saves time.
    gc.set_threshold(50_000)
    # A scheduler or a closed terminal must remove a half-written output, as Ctrl-C does.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(stop, signal.default_int_handler)
    try:
        with (
            options_spelled(_flag),
            commands.make_context("functional-parsers", sys.argv[1:] or ["--help"]) as context,
        ):
            status = commands.invoke(context)
    except click.exceptions.Exit as done:
        status = done.exit_code
    except click.ClickException as error:
        error.show()
        status = _MISTAKE
    sys.stdout.flush()
    return int(status or 0)
