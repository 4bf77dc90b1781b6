"""The rows of JSON Lines, and of a JSON document: an array, or an object that holds them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

from ...rewards._columns import COMPLETION, QUESTION, REFERENCE, ROWS
from .._mistake import option
from ._paths import Turn, items_at, nested, spelling, stretches
from ._rows import MAX_ROW, TOO_DEEP, TOO_LONG, Broken, Row, Rows, as_row, transposed

LINES_TO_SNIFF = 30
# Python's own decoder also reads what Python writes: NaN, lone surrogates, and raw control codes.
DECODER = json.JSONDecoder(strict=False)

_BETWEEN = re.compile(r"[\s,\ufeff]*")
_COMPLETIONS = {name for group in COMPLETION for name in group}
_REFERENCES = {name for group in REFERENCE for name in group}
_QUESTIONS = {name for (name,) in QUESTION}
_LONGEST_TOKEN = 16  # that can be cut in two without leaving a string open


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


class _Window:
    """The stretch of a text that is being read. It grows only to hold one value."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._text, self._at = chunks, "", 0
        self.line = 1

    def _grow(self) -> bool:
        """Double what is still unread, so that a long value is decoded only a few times."""
        pieces, size = [self._text[self._at :]], 0
        while size <= len(pieces[0]) and (piece := next(self._chunks, "")):
            pieces.append(piece)
            size += len(piece)
        if size:
            self._text, self._at = "".join(pieces), 0
        return bool(size)

    def _move_to(self, end: int) -> None:
        self.line += self._text.count("\n", self._at, end)
        self._at = end

    def upcoming(self) -> str:
        """The first character of the next value, or "" at the end."""
        while True:
            self._move_to(_BETWEEN.match(self._text, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._grow():
                return self._text[self._at : self._at + 1]

    def skip(self) -> None:
        self._at += 1

    def value(self, limit: float) -> Any:
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_near_end = error.pos > len(self._text) - _LONGEST_TOKEN
                if is_near_end or error.msg.startswith("Unterminated"):
                    if len(self._text) - self._at > limit:
                        return Broken(TOO_LONG)
                    if self._grow():
                        continue
                self._move_to(error.pos)
                return broken(error)
            except (ValueError, RecursionError) as error:
                return broken(error)
            self._move_to(end)
            return value


def document_rows(chunks: Iterator[str], path: str | None, notes: list[str], name: str) -> Rows:
    """An array is read an item at a time, so that a cut-off one keeps its whole rows."""

    def note(text: str) -> None:
        notes.append(f"{name}: {text}")

    window, in_array, items = _Window(chunks), False, 0
    parts = stretches(path or "")
    holder = parts[0] if len(parts) > 1 else None
    while (opener := window.upcoming()) or in_array:
        if opener == ("]" if in_array else "["):
            in_array = not in_array
            window.skip()
            continue
        line, value = window.line, window.value(MAX_ROW if in_array else float("inf"))
        if isinstance(value, Broken):
            yield "line", window.line, Broken(f"{value.reason}; nothing after it was read")
            return
        is_alone = not in_array and not items and not window.upcoming()
        held = None if in_array else _held(value, holder if is_alone else None, is_alone, note)
        for row in held or ():
            items += 1
            yield "row", items, row
        if held is None:
            items += 1
            row = _found_in([value], "", items - 1, value) if in_array and holder == "" else value
            # Rows that share the first line are told apart by their place in the array.
            place = ("row", items) if in_array and window.line == 1 else ("line", line)
            yield *place, as_row(row)


def _found_in(holder: Any, path: str, key: Any, item: Any) -> Row | Broken:
    row = as_row(item)
    if isinstance(row, Broken):
        return row
    named = {"key": key} if isinstance(key, str) else {}
    return nested(named | row, (Turn(holder, path, key, item),))


def _held(
    value: Any, holder: str | None, is_alone: bool, note: Callable[[str], None]
) -> Iterator[Row | Broken] | None:
    """The rows that an object holds, as a log holds its samples; `None` if it is a row itself."""
    if not isinstance(value, dict):
        return None
    if is_alone and (columns := _columns(value)):
        if not _may_be_one_row(columns):
            note("it is one object of equally long columns, and was read as a table.")
            return transposed(columns)
        note(
            "it was read as one question with several samples and several accepted answers. If "
            f"its lists are columns, use {option('completion_field')} 'NAME.*' and "
            f"{option('answer_field')} 'NAME.*'."
        )
    if isinstance(names := value.get("columns"), list) and _is_table(names, value.get("data")):
        return (dict(zip(map(str, names), cells, strict=True)) for cells in value["data"])
    spelt = set(map(spelling, value))
    if spelt & {"completion", "answer"} or ("outputs" in spelt and spelt & _REFERENCES):
        return None
    for path in (*([] if holder is None else [holder]), *ROWS):
        items = items_at(value, path) if path == holder or type(value.get(path)) is list else None
        if items and isinstance(items[0][1], dict) and "role" not in items[0][1]:
            return (_found_in(value, path, key, item) for key, item in items)
    return None


def _is_table(names: list[Any], data: Any) -> bool:
    """Whether these are the parts of a Weights & Biases table, or of pandas' "split" form."""
    return isinstance(data, list) and all(
        isinstance(cells, list) and len(cells) == len(names) for cells in data
    )


def _may_be_one_row(columns: Row) -> bool:
    """Whether the names suggest one question's samples, as `responses` beside `answer` does."""
    names = set(map(spelling, columns))
    is_plural = [any(n.endswith("s") for n in names & kind) for kind in (_COMPLETIONS, _REFERENCES)]
    return is_plural == [True, False] and names.isdisjoint(_QUESTIONS)


def _columns(value: Row) -> dict[str, list[Any]] | None:
    """The columns of `Dataset.to_dict` or of `DataFrame.to_json`, if that is what this is."""
    spelt = {spelling(key): key for key in value}
    completions, references = (
        [value[spelt[name]] for name in names & spelt.keys()]
        for names in (_COMPLETIONS, _REFERENCES)
    )
    if not completions or not references or not isinstance(model := completions[0], list | dict):
        return None
    if isinstance(model, dict):
        is_indexed = all(isinstance(v, dict) and v.keys() == model.keys() for v in value.values())
        return {k: [v[row] for row in model] for k, v in value.items()} if is_indexed else None
    columns = {k: v for k, v in value.items() if isinstance(v, list) and len(v) == len(model) > 1}
    # What else a run says of itself may stand beside its columns, but one row's question may not.
    others = {spelling(key) for key in value.keys() - columns.keys()}
    is_one_row = not others.isdisjoint(_REFERENCES | _QUESTIONS)
    is_conversation = isinstance(model[0] if model else None, dict) and "role" in model[0]
    return None if is_one_row or is_conversation else columns
