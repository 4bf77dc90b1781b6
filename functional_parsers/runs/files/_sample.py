"""A sample, and what can be looked up in its row when it is asked for."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...messages._roles import role_of
from ...messages._text import join_text_parts
from ...rewards._matcher import as_text
from ._fields import ID, PROMPT, Fields, Names, parallel_fields
from ._layouts import layout_of
from ._paths import ABSENT, at_path, first_at, replaced, spelling, stored, stretches
from ._rows import Row

# What rows and responses call the reason for stopping, and its values at the token limit.
_STOP_FIELDS = frozenset(("finish_reason", "finish_reasons", "stop_reason", "done_reason"))
_AT_THE_LIMIT = ("length", "max_tokens", "model_length", "max_output_tokens")
_CUT_FIELDS = frozenset(("is_truncated", "truncated"))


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

    @property
    def where(self) -> str:
        which = f", sample {self.index + 1}" if self.of > 1 else ""
        return f"{self.source}, {self.place} {self.number}{which}"


def _its_own(sample: Sample, value: Any) -> Any:
    if isinstance(value, list) and len(value) in (1, sample.of):
        return value[sample.index if len(value) > 1 else 0]
    return value


def value_at(sample: Sample, path: str) -> Any:
    """What a path leads to, or `ABSENT`. Of a list with an item for each sample, this one's."""
    value = sample.row[path] if path in sample.row else at_path(sample.row, path)
    return _its_own(sample, stored(value))


def own_row(sample: Sample) -> Row:
    """The row without its other samples, so that a row for each sample takes linear space."""
    row, path = sample.row, sample.fields.completion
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
    name = "sample"
    while name in row:
        name = f"fp_{name}"
    return {**row, name: sample.index + 1}


def was_cut_off(sample: Sample) -> bool:
    """Whether the row or the completion says that the model ran into its token limit."""
    row, completion = sample.row, sample.completion
    holders = [row]
    if "traces" in row or "nodes" in row:
        trace = first_at(own_row(sample), "traces.0") or row
        holders += [trace, first_at(trace, "nodes.-1"), first_at(trace, "calls.-1")]
    if isinstance(completion, list):
        holders += completion[-1:]
    elif isinstance(completion, dict):
        holders += [completion, first_at(completion, "choices.0", "candidates.0", "outputs.0")]
        if first_at(completion, "incomplete_details.reason") in _AT_THE_LIMIT:
            return True
    return any(_says_cut_off(sample, holder) for holder in holders if isinstance(holder, Mapping))


def _says_cut_off(sample: Sample, holder: Mapping[Any, Any]) -> bool:
    for key, value in holder.items():
        name = spelling(str(key))
        if name in _STOP_FIELDS or name in _CUT_FIELDS:
            said = str(_its_own(sample, stored(value))).lower()
            if said in (_AT_THE_LIMIT if name in _STOP_FIELDS else ("true", "1", "1.0")):
                return True
    return False


def _first_named(sample: Sample, names: Names, in_layout: str) -> Any:
    if layout := layout_of(sample.row):
        return first_at(sample.row, *getattr(layout, in_layout))
    found = (at_path(sample.row, name) for (name,) in names if name != sample.fields.completion)
    return next((one for one in found if one is not ABSENT and one not in (None, "")), None)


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
