"""What the commands print. A script that asks for JSON doesn't wait for rich to be imported."""

import json
import sys

from ..core._rendering import printable
from ..runs._display import Shown
from ..runs._run import Progress, no_progress
from ..runs.files._encoding import encoding_of


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def decoded(data: bytes, name: str, encoding: str | None = None) -> str:
    notes: list[str] = []
    text = data.decode(encoding_of(data + b"\n", encoding, name, notes), "replace")
    for note in notes:
        warn(note)
    return text


def show(result: Shown, as_json: bool) -> None:
    """Print a result, after its warnings."""
    for warning in result.warnings:
        warn(warning)
    if as_json:
        print(json.dumps(result.as_dict(), indent=2))
        return
    from ._drawing import draw

    draw(result._blocks())


def progress() -> Progress:
    """A bar, if there is a terminal to show one."""
    if not sys.stderr.isatty():
        return no_progress
    from ._drawing import progress_bar

    return progress_bar
