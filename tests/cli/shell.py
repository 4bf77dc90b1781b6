"""Running the command line."""

import io
import json
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from functional_parsers.cli import main

COMMAND = [sys.executable, "-m", "functional_parsers"]


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def run(*args, stdin=b""):
    """In this process, which is many times quicker."""
    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BufferedReader(Pipe(stdin)))
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGTERM, signal.SIGHUP)}
    with (
        patch.multiple(sys, argv=["", *map(str, args)], stdin=given),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            return Result(stop.code, out.getvalue(), err.getvalue())
        finally:
            for stop, handler in handlers.items():
                signal.signal(stop, handler)


def summary_of(*args, status=0, **options):
    result = run("score", *args, "--json", **options)
    assert result.status == status, result.err
    return json.loads(result.out)


def jsonl(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def saved(folder, rows, name="rows.jsonl"):
    (folder / name).write_text(jsonl(rows))
    return folder / name
