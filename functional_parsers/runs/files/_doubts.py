"""A row that could be read in two ways is refused, with the names of both fields."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from toolz import unique

from ...matchers._answers import as_text, is_missing
from ...matchers._number import value_of
from ...matchers._solutions import result_of
from ...rewards._columns import (
    ANSWER_OR_REPLY,
    OF_A_REPLY,
    OF_NO_REPLY,
    ONLY_A_REFERENCE,
    PROMPT_OR_REPLY,
    USUALLY_A_REFERENCE,
)
from ...turns._text import reply_text
from .._mistake import Mistake, option
from ._fields import leaves
from ._paths import first_at, spelling, stored
from ._rows import Broken, Row

_LONGEST_ANSWER = 80  # in characters: a field that is longer than this is a reply in its own right
_EXCEL_CELL = 32_767
_SAVED_MESSAGES = re.compile(r"""\[\{\s*['"](?:role|content)['"]\s*:""")


def unless_damaged(cell: str) -> str | Broken:
    """A completion from a table, where it may have been cut or saved as a mere `repr`."""
    if len(cell) == _EXCEL_CELL:
        return Broken(f"its completion was cut at Excel's {_EXCEL_CELL:,} characters")
    if _SAVED_MESSAGES.match(cell):
        return Broken("its completion looks like messages, but can't be decoded")
    return cell


def _text_of(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], str):
        return value[0]
    with suppress(TypeError):
        return reply_text(value) or ""
    return ""


def _words(path: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", spelling(path))


def _is_named_as_a_reply(path: str) -> bool:
    """Whether a name ends in a word for a reply.

    >>> list(map(_is_named_as_a_reply, ["raw_output", "generated_text", "response_time"]))
    [True, True, False]
    """
    words = [word for word in _words(path) if word not in ("text", "content", "raw", "full", "str")]
    return not OF_A_REPLY.isdisjoint(words[-1:])


def check_completion(row: Row, found: str, reference: str | None) -> None:
    """Raise if the field that was found by its name may only hold an answer or a prompt."""
    name, text = spelling(found), _text_of(row.get(found))
    is_vague = name in (*ANSWER_OR_REPLY, "text")
    for path, value in leaves(row):
        is_taken = path.partition(".")[0] in (found, reference)
        if is_taken or not OF_NO_REPLY.isdisjoint(_words(path)) or not (other := _text_of(value)):
            continue
        is_longer = len(text) <= _LONGEST_ANSWER and len(other) > 2 * len(text) + 10
        holds_it = is_longer and text and re.search(rf"(?<!\w){re.escape(text)}(?!\w)", other)
        if name in (*PROMPT_OR_REPLY, "text"):
            is_named = _is_named_as_a_reply(path) and (name == "text" or other.strip() not in text)
        else:
            is_named = _is_named_as_a_reply(path) and is_longer and bool(is_vague or holds_it)
        if is_named or (is_vague and holds_it):
            raise Mistake(
                f"The model's reply could be {found!r} or {path!r}. "
                f"Choose one with {option('completion_field')}."
            )


def unless_disputed(row: Row, answer: str, get: Callable[[Row], Any]) -> Callable[[Row], Any]:
    """`answer` may be the model's own, so it counts only while a field like `target` agrees."""
    if spelling(answer) != "answer":
        return get
    paths = unique(path for path, _ in leaves(row) if "*" not in path)
    rivals = [path for path in paths if spelling(path.rpartition(".")[2]) in ONLY_A_REFERENCE]
    rivals += [key for key in row if spelling(key) in USUALLY_A_REFERENCE]
    if not rivals:
        return get

    def reference(row: Row) -> Any:
        value = get(row)
        for rival in rivals:
            if not _agree(value, other := first_at(row, rival)):
                raise Mistake(
                    f"The reference could be {answer!r} ({value!r:.40}) or {rival!r} "
                    f"({other!r:.40}). Choose one with {option('answer_field')}."
                )
        return value

    return reference


def _agree(answer: Any, rival: Any) -> bool:
    if answer == rival or is_missing(rival) or rival == "":
        return True
    accepted = listed if isinstance(listed := stored(rival), list) else [rival]
    return _plain(answer) in map(_plain, accepted)


def _plain(reference: Any) -> Any:
    text = result_of(as_text(reference)).strip()
    return text if (number := value_of(text)) is None else number
