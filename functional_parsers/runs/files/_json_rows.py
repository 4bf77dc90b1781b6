"""Telling JSON Lines from a JSON document, and the rows of JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, Literal

from ._rows import TOO_DEEP, TOO_LONG, Broken, Rows, as_row

LINES_TO_SNIFF = 30
# Python's own decoder also reads what Python writes: NaN, lone surrogates, and raw control codes.
DECODER = json.JSONDecoder(strict=False)


def json_form(first: list[str | None]) -> Literal["lines", "document"] | None:
    """What a text that begins with these lines is, or `None` if it isn't JSON."""
    if None in first[:1]:
        return "lines"
    filled = [line.lstrip("\ufeff") for line in first if line and not line.isspace()]
    if not filled:
        return "lines"
    opens = filled[0].lstrip()[:1]
    if opens == "[" and re.match(r"\s*\[\s*(?:[{\[\]]|\Z)", filled[0]):
        return "lines" if filled[1:] and not isinstance(_decoded(filled[0]), Broken) else "document"
    if opens == "{" and not filled[1:] and len(first) < LINES_TO_SNIFF:
        return "document"
    if any(
        line.startswith("{") and isinstance(_decoded(line), dict)
        for line in filled[: None if opens == "{" else 3]
    ):
        return "lines"
    if opens != "{":
        return None
    is_laid_out = filled[0].strip() == "{" or (filled[1:] and filled[1][0].isspace())
    return "document" if is_laid_out else "lines"


def _decoded(line: str) -> Any:
    try:
        return DECODER.decode(line.strip().lstrip("\ufeff").removesuffix(","))
    except (ValueError, RecursionError) as error:
        return broken(error)


def broken(error: Exception) -> Broken:
    if isinstance(error, json.JSONDecodeError):
        return Broken(
            f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        )
    return Broken(TOO_DEEP if isinstance(error, RecursionError) else str(error))


def _quick_decoder() -> tuple[Callable[[str], Any], tuple[type[Exception], ...]]:
    try:
        import msgspec
    except ImportError:
        return DECODER.decode, (ValueError, RecursionError)
    return msgspec.json.Decoder().decode, (ValueError, RecursionError, msgspec.MsgspecError)


def json_lines(lines: Iterable[str | None]) -> Rows:
    quick_decode, errors = _quick_decoder()
    for number, line in enumerate(lines, 1):
        if line is None:
            yield "line", number, Broken(TOO_LONG)
            continue
        try:
            value = quick_decode(line)
        except errors:
            if not line.strip("\ufeff\x1a \t\r\n"):
                continue
            value = _decoded(line)
        yield "line", number, value if type(value) is dict else as_row(value)
