"""A sample, and what can be looked up in its row when it is asked for."""

from functools import lru_cache
from typing import Any, NamedTuple

from toolz import dissoc

from ...matchers._answers import as_text
from ...rewards._columns import ID, PROMPT
from ...turns._roles import role_of
from ...turns._text import join_text_parts
from ._cells import JSON_CELLS
from ._fields import Fields, parallel_fields
from ._layouts import layout_of
from ._paths import at_path, first_at, replaced, spelling, stored, stretches
from ._rows import Row, with_added

NOTHING_TOLD: Row = {}


class Sample(NamedTuple):
    """A completion, and what is known of its question."""

    completion: Any
    reference: Any
    options: Any
    question: Any
    group: Any
    row: Row
    source: str
    place: str
    number: int
    position: int = 0  # of its row in the source, from 0; unreadable rows count too
    index: int = 0  # type: ignore[assignment]  # among its row's samples, from 0
    of: int = 1  # how many those are
    fields: Fields = Fields()
    told: Row = NOTHING_TOLD  # what the file says of how its turn began and ended, as columns

    @property
    def where(self) -> str:
        which = f", sample {self.index + 1}" if self.of > 1 else ""
        return f"{self.source}, {self.place} {self.number}{which}"


def its_own(sample: Sample, value: Any) -> Any:
    if isinstance(value, list) and len(value) in (1, sample.of):
        return value[sample.index if len(value) > 1 else 0]
    return value


def value_at(sample: Sample, path: str) -> Any:
    """What a path leads to, or `ABSENT`. Of a list with an item for each sample, this one's."""
    value = sample.row[path] if path in sample.row else at_path(sample.row, path)
    return its_own(sample, stored(value))


def own_row(sample: Sample) -> Row:
    """The row without its other samples, so that a row for each sample takes linear space."""
    row, path = sample.row, sample.fields.completion
    row = dissoc(row, JSON_CELLS) if JSON_CELLS in row else row
    if sample.of == 1:
        return row if type(row) is dict else dict(row)
    if path is None:
        layout = layout_of(row)
        row = layout.alone(row, sample.index) if layout else row
    else:
        beside = {*parallel_fields(row, sample.of)} - {*sample.fields[1:]}
        row = {k: [v[sample.index]] if k in beside else v for k, v in row.items()}
        if at_path(sample.row, path) is not sample.completion:
            row = replaced(row, stretches(path)[-1], [sample.completion])
    return with_added(row, sample=sample.index + 1)


@lru_cache(64)
def _keys_named(keys: tuple[str, ...], names: tuple[str, ...]) -> list[str]:
    return [key for name in names for key in keys if spelling(key) == name]


def _first_named(sample: Sample, names: tuple[str, ...], in_layout: str) -> Any:
    row = sample.row
    if layout := layout_of(row):
        return first_at(row, *getattr(layout, in_layout))
    found = (row[key] for key in _keys_named(tuple(row), names) if key != sample.fields.completion)
    return next((one for one in found if one not in (None, "")), None)


def id_of(sample: Sample) -> str | None:
    """What the file calls the sample's question, if it has a name or a number for it."""
    found = _first_named(sample, ID, "id")
    return None if found is None else as_text(found)


def prompt_of(sample: Sample) -> str | None:
    """The question as text. Of a conversation, that is what the user said."""
    found = _first_named(sample, PROMPT, "prompt")
    if found is None and sample.fields.question and not id_of(sample):
        found = sample.question
    for value in (stored(found), sample.completion):
        turns = list(map(stored, value)) if isinstance(value, list) else []
        if asked := [join_text_parts(turn) or "" for turn in turns if role_of(turn) == "user"]:
            return "\n\n".join(asked)
        if found is not None:
            return as_text(found)
    return None
