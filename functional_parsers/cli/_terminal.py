"""What the commands print. A script that asks for JSON doesn't wait for rich to be imported."""

import json
import sys

from ..core._rendering import printable
from ..runs._display import Shown
from ..runs._grader import CHOSEN
from ..runs._mistake import Mistake
from ..runs._run import Progress, no_progress
from ..runs.files._text import checked_encoding


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def decoded(data: bytes, name: str, encoding: str | None = None) -> str:
    try:
        return data.decode(checked_encoding(encoding) if encoding else json.detect_encoding(data))
    except UnicodeError as error:
        raise Mistake(f"Can't read {name}: {error}. Name its encoding with --encoding.") from None


def show(result: Shown, as_json: bool) -> None:
    """Print a result, after its warnings."""
    for warning in result.warnings:
        warn(warning)
    if as_json:
        for text in result.heading:
            if text.startswith(CHOSEN):
                warn(text)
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
