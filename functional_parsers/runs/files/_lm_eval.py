"""lm-eval's samples, in which every value is text, whatever it was."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ._paths import first_at, stored
from ._rows import Broken, Row

_SAMPLES_FILE = re.compile(r"samples_(?P<task>.+)_(?P<date>\d{4}-\d\d-\d\dT[\d.-]+\d)\.jsonl")
_LOG_LIKELIHOOD = re.compile(r"-\d+\.\d+(?:e[-+]\d+)?|-inf|0\.0")
_OF_PERPLEXITY = ("word_perplexity", "byte_perplexity", "bits_per_byte")
_INDEX = re.compile(r"\d{1,2}")
ROWS_LOOKED_AT = 200


def generated(row: Row) -> list[Any] | Broken:
    texts = first_at(row, "resps.0")
    is_text = isinstance(texts, list) and all(isinstance(text, str) for text in texts)
    if not is_text or (texts and _LOG_LIKELIHOOD.fullmatch(texts[0]) and _is_rolling(row)):
        return Broken("it holds log-likelihoods, and no generated text")
    return texts  # type: ignore[no-any-return]


def _is_rolling(row: Row) -> bool:
    """A request to generate has a second argument, its settings. One for a likelihood has none."""
    request = first_at(row, "arguments.gen_args_0", "arguments.0")
    if isinstance(request, dict | list):
        return len(request) == 1
    return any(name in row or name in row.get("metrics", ()) for name in _OF_PERPLEXITY)


def references(first_rows: Sequence[Row], path: str) -> Callable[[Row], Any] | None:
    """What gives a row's reference; `None` if the target is an index that can't be looked up.

    A task with `doc_to_choice` logs the index of the right choice, and not the choices. They are in
    the results file. Without that, the sign is a reply that passed without holding the number.
    """
    choices = _configured_choices(Path(path))
    accepted = [row for row in first_rows if row.get("exact_match") == 1]
    if choices is None and not any(map(_accepted_for_another_text, accepted)):
        return lambda row: row.get("target")
    is_field = isinstance(choices, str) and re.fullmatch(r"(?:{{)?\s*([\w.]+)\s*(?:}})?", choices)
    fields = [f"doc.{is_field[1]}"] if is_field else ["doc.choices", "doc.options"]

    def chosen(row: Row) -> Any:
        listed = choices if isinstance(choices, list) else first_at(row, *fields)
        target = str(row.get("target"))
        is_in = isinstance(listed, list) and _INDEX.fullmatch(target) and int(target) < len(listed)
        return str(listed[int(target)]).strip() if is_in else None

    if isinstance(choices, list) or is_field:
        return chosen if any(map(chosen, first_rows)) else None
    agrees = accepted and all(_bare(chosen(row)) == _bare(_filtered(row)) for row in accepted)
    return chosen if agrees else None


def _configured_choices(samples: Path) -> Any:
    with suppress(OSError, ValueError, RecursionError):
        if name := _SAMPLES_FILE.match(samples.name):
            results = json.loads(samples.with_name(f"results_{name['date']}.json").read_bytes())
            return stored(first_at(first_at(results, "configs"), f"{name['task']}.doc_to_choice"))
    return None


def _filtered(row: Row) -> Any:
    return first_at(row, "filtered_resps.0", "resps.0.0")


def _bare(value: Any) -> str:
    return re.sub(r"\W", "", str(value)).lower()


def _accepted_for_another_text(row: Row) -> bool:
    target = str(row.get("target"))
    return bool(_INDEX.fullmatch(target)) and target not in str(_filtered(row))
