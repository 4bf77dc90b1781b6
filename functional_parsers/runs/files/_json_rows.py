"""The rows of JSON Lines, and of a JSON document."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from ._rows import MAX_ROW, TOO_LONG, Broken, Rows

Lines = Iterable[str | None]
LINES_TO_SNIFF = 30
_quick_decode = msgspec.json.Decoder().decode
# Python's own decoder also reads what Python writes: NaN, lone surrogates, and raw control codes.
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,\ufeff]*")
# Where a document keeps its rows.
_HOLDERS = ("samples", "outputs", "results", "rows", "records", "data")


def reader_for(first: list[str | None]) -> Callable[[Lines], Rows] | None:
    """How to read a text that begins with these lines, or `None` if it isn't JSON."""
    if None in first[:1]:
        return _by_line
    filled = [line.lstrip("\ufeff") for line in first if line and not line.isspace()]
    if not filled:
        return _by_line
    opens = filled[0].lstrip()[:1]
    if opens == "[" and re.match(r"\s*\[\s*(?:[{\[\]]|\Z)", filled[0]):
        return (
            _by_line if filled[1:] and not isinstance(_decoded(filled[0]), Broken) else _as_document
        )
    if opens == "{" and not filled[1:] and len(first) < LINES_TO_SNIFF:
        return _as_document
    if any(
        line.startswith("{") and isinstance(_decoded(line), dict)
        for line in filled[: None if opens == "{" else 3]
    ):
        return _by_line
    if opens != "{":
        return None
    is_laid_out = filled[0].strip() == "{" or (filled[1:] and filled[1][0].isspace())
    return _as_document if is_laid_out else _by_line


def _decoded(line: str) -> Any:
    try:
        return _DECODER.decode(line.strip().lstrip("\ufeff").removesuffix(","))
    except (ValueError, RecursionError) as error:
        return _broken(error)


def _broken(error: Exception) -> Broken:
    if isinstance(error, json.JSONDecodeError):
        return Broken(
            f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        )
    return Broken("it is nested too deeply" if isinstance(error, RecursionError) else str(error))


def _by_line(lines: Lines) -> Rows:
    for number, line in enumerate(lines, 1):
        if line is None:
            yield "line", number, Broken(TOO_LONG)
            continue
        try:
            value = _quick_decode(line)
        except (ValueError, RecursionError, msgspec.MsgspecError):
            if not line.strip("\ufeff\x1a \t\r\n"):
                continue
            value = _decoded(line)
        yield "line", number, value if type(value) is dict else _as_row(value)


def _as_document(lines: Lines) -> Rows:
    """An array, read an item at a time so that a cut-off one keeps its whole rows; or objects."""
    kept = list(lines)
    text = "".join(line or "\0\n" for line in kept)
    position, number, items = _skip(text, 0), 1, 0
    in_array = text.startswith("[", position)
    counted, position = 0, _skip(text, position + in_array)
    while position < len(text) or in_array:
        number += text.count("\n", counted, position)
        counted = position
        if in_array and text.startswith("]", position):
            in_array, position = False, _skip(text, position + 1)
            continue
        try:
            value, end = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            reason = TOO_LONG if None in kept else _broken(error).reason
            yield (
                "line",
                getattr(error, "lineno", number),
                Broken(f"{reason}; nothing after it was read"),
            )
            return
        held = None if in_array else next(_held(value), None)
        if held:
            yield from (("row", index, _as_row(item)) for index, item in enumerate(held, 1))
        else:
            # Rows that share a line are told apart by their place in the array.
            items += 1
            place = ("row", items) if in_array and len(kept) == 1 else ("line", number)
            yield *place, Broken(TOO_LONG) if end - position > MAX_ROW else _as_row(value)
        position = _skip(text, end)


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    assert between
    return between.end()


def _held(value: Any) -> Iterator[list[Any]]:
    """The rows that a document holds, as a log holds its samples."""
    if isinstance(value, dict) and not any(
        key.lower() in ("completion", "answer") for key in value
    ):
        for items in map(value.get, _HOLDERS):
            if (
                isinstance(items, list)
                and items
                and isinstance(items[0], dict)
                and "role" not in items[0]
            ):
                yield items


def _as_row(value: Any) -> dict[str, Any] | Broken:
    if isinstance(value, dict | Broken):
        return value
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return {"messages": value}
    return Broken(f"it is a {type(value).__name__}, not an object with fields")
