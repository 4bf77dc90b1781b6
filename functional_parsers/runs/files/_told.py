"""What a file says of how each turn began and ended, as the columns that a reward reads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ...rewards._columns import PROMPT
from ...turns._cut_off import COLUMNS_OF_THE_END
from ...turns._known import FIRST_ROWS, INFERRED, MOST, inferred_opener, is_rendered, opened_by
from ...turns._markers import markers_of
from ._layouts import layout_of
from ._paths import first_at, spelling, stored
from ._rows import Row
from ._sample import Sample, its_own, own_row

_COLUMNS = {name: name for name in COLUMNS_OF_THE_END} | {
    "num_turns": "num_turns",
    "finish_reasons": "finish_reason",
    "stop_reasons": "stop_reason",
}
_USUAL = (None, "", "stop", False)
_TRACE_LIMITS = (  # of verifiers
    *("max_output_tokens", "max_total_tokens", "max_input_tokens"),
    *("max_turns", "compaction_failed"),
)
_MODEL = ("model", "model_name", "model_id")
_BATCHES_AHEAD = 32  # A rare model's first rows may be too far apart to wait for.

Teller = Callable[[Sample], Row]


def teller_for(row: Row, completion: str | None) -> Teller | None:
    """What reads rows with these fields, or `None` if they have nothing to tell."""
    ends = [(key, _COLUMNS[spelling(key)]) for key in row if spelling(key) in _COLUMNS]
    ends += [(key, "is_truncated") for key in row if key.endswith("/is_truncated")][:1]  # TRL
    prompts = _prompt_paths(row, completion)
    return partial(_told, ends, prompts) if ends or prompts else None


def _prompt_paths(row: Row, completion: str | None) -> list[str]:
    if layout := layout_of(row):
        return [*layout.prompt]
    return [key for key in row if key != completion and _may_be_a_prompt(spelling(key))]


def _may_be_a_prompt(name: str) -> bool:
    return name in PROMPT or "prompt" in name or name in ("inputs", "input_text", "model_input")


def _told(ends: list[tuple[str, str]], prompts: list[str], sample: Sample) -> Row:
    row = sample.row
    told = {name: its_own(sample, stored(row[key])) for key, name in ends}
    if told and all(value in _USUAL for value in told.values()):
        told = {}
    if "task" in row and ("traces" in row or "nodes" in row):
        trace = first_at(own_row(sample), "traces.0") or row
        told["finish_reason"] = first_at(trace, "calls.-1.finish_reason")
        if first_at(trace, "stop_condition") in _TRACE_LIMITS:
            told["is_truncated"] = True
    for path in prompts:
        prompt = row[path] if path in row else first_at(row, path)
        if block := opened_by(prompt, markers_of("auto")):
            # A user's function must still get the row's own `prompt`.
            is_free = row.get("prompt", prompt) is prompt
            return told | ({"prompt": prompt} if is_free else {INFERRED: block.opener[0]})
    return told


def with_inferred(batches: Iterable[list[Sample]], found: dict[Any, str]) -> Iterator[list[Sample]]:
    """One file's batches, each once the first rows of its models have shown their templates.

    `found` gains the opener of each model whose template writes one.
    """
    first: dict[str | None, list[Sample]] = {}
    settled: set[str | None] = set()
    held: deque[tuple[list[Sample], list[str | None]]] = deque()

    def settle(model: str | None) -> None:
        samples = first.pop(model)
        settled.add(model)
        if opener := _opener_of(samples):
            found[model] = opener

    def released() -> list[Sample]:
        batch, models = held.popleft()
        for model in first.keys() & models:
            settle(model)
        if not found:
            return batch
        return [
            sample._replace(told={INFERRED: found[model], **sample.told})
            if model in found
            else sample
            for sample, model in zip(batch, models, strict=True)
        ]

    for batch in batches:
        models = _models(batch)
        held.append((batch, models))
        for sample, model in () if settled.issuperset(models) else zip(batch, models, strict=True):
            if model not in settled:
                first.setdefault(model, []).append(sample)
                if len(first[model]) == FIRST_ROWS:
                    settle(model)
        while held and (len(held) > _BATCHES_AHEAD or settled.issuperset(held[0][1])):
            yield released()
    while held:
        yield released()


def _models(batch: list[Sample]) -> list[str | None]:
    keys = set[str]().union(*(sample.row for sample in batch))
    key = min((key for key in keys if spelling(key) in _MODEL), default=None)
    if key is None:
        return [None] * len(batch)
    names = (its_own(sample, sample.row.get(key)) for sample in batch)
    return [None if name is None else str(name) for name in names]


def _opener_of(samples: list[Sample]) -> str | None:
    """A rendered prompt speaks for itself, under whichever name the rows have it."""
    row, fields = samples[0].row, samples[0].fields
    if any(is_rendered(first_at(row, path)) for path in _prompt_paths(row, fields.completion)):
        return None
    return inferred_opener([sample.completion for sample in samples], share=MOST)
