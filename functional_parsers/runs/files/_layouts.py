"""Where each tool keeps a row's completions, its reference and its question."""

from collections.abc import Callable
from itertools import chain, repeat
from typing import Any, NamedTuple

from ...rewards._columns import REFERENCE
from ...turns._reasoning import is_reasoning, parts_of
from ...turns._text import join_text_parts
from .._mistake import option
from . import _lm_eval
from ._fields import field_named
from ._paths import at_path, first_at, replaced
from ._rows import Broken, Row


class Layout(NamedTuple):
    name: str
    has: set[str]  # the fields that tell it
    completions: Callable[[Row], list[Any] | Broken]
    reference: Callable[[Row], Any] = lambda row: None
    question: Callable[[Row], Any] = lambda row: None
    # A tool may write each row once for each value of this field. Only the first is read.
    repeated_by: str | None = None
    prompt: tuple[str, ...] = ()  # the paths at which it may be
    id: tuple[str, ...] = ()
    # The row with only one of its samples, where it can have several.
    alone: Callable[[Row, int], Row] = lambda row, index: row


def _at(*paths: str) -> Callable[[Row], Any]:
    return lambda row: first_at(row, *paths)


def _narrowing(*paths: str) -> Callable[[Row, int], Row]:
    """What cuts lists as long as the first of these down to one item."""

    def alone(row: Row, index: int) -> Row:
        samples = len(at_path(row, paths[0]))
        for path in paths:
            if isinstance(items := at_path(row, path), list) and len(items) == samples:
                row = replaced(row, path, [items[index]])
        return row

    return alone


def failure(row: Row) -> Broken:
    why = _at(
        "error.message",
        "response.body.error.message",
        "result.error.error.message",
        "errors.-1.message",
        "result.type",
        "error.error",
        "error",
    )
    return Broken(f"it holds no completion ({why(row) or 'the request failed'})")


def _openai_batch(row: Row) -> list[Any] | Broken:
    body = _at("response.body")(row)
    if not isinstance(body, dict) or body.get("error") or row.get("error"):
        return failure(row)
    return list(body.get("choices") or [body])


def _anthropic_batch(row: Row) -> list[Any] | Broken:
    message = _at("result.message")(row)
    return [message] if message else failure(row)


def _inspect_sample(row: Row) -> list[Any] | Broken:
    """What inspect-ai's own scorers read is `output.completion`, where an agent's submission is."""
    output = row["output"] or {}
    choice, submitted = first_at(output, "choices.0") or {}, output.get("completion")
    if not choice and not submitted:
        return failure(row)
    message = choice.get("message") or {"role": "assistant", "content": ""}
    if not submitted or submitted.split() == (join_text_parts(message) or "").split():
        return [output]
    content = [*filter(is_reasoning, parts_of(message)), {"type": "text", "text": submitted}]
    return [{"choices": [choice | {"message": message | {"content": content}}]}]


def _trace(trace: Row) -> Any:
    if trace.get("ok") is False and trace.get("errors"):
        return failure(trace)
    if trace.get("root_reply") is not None:
        return trace["root_reply"]
    return [node["message"] for node in trace.get("nodes", ()) if node.get("sampled")]


def _trained(row: Row) -> list[Row]:
    # An episode also has the traces of its judges, which are not trained.
    trained = [trace for trace in row["traces"] if at_path(trace, "agent.trainable") is not False]
    return list(trained or row["traces"])


def _episode(row: Row) -> list[Any] | Broken:
    return list(map(_trace, _trained(row))) or failure(row)


def _one_trace(row: Row, index: int) -> Row:
    """The traces that are no samples stay with the first."""
    trained = _trained(row)
    others = {*map(id, trained)} - {id(trained[index])}
    kept = [trained[index]] if index else [one for one in row["traces"] if id(one) not in others]
    return row | {"traces": kept}


def _task_reference(row: Row) -> Any:
    data = first_at(row, "task.data")
    if not isinstance(data, dict):
        return None
    name = field_named(data, REFERENCE, f"{option('answer_field')} task.data.NAME")
    return name and at_path(data, name)


def _lighteval_texts(row: Row) -> list[Any] | Broken:
    texts = first_at(row, "model_response.text")
    texts = [texts] if isinstance(texts, str) else texts
    if not texts:
        return Broken("it holds log-likelihoods, and no text to grade")
    reasonings = first_at(row, "model_response.reasonings") or ()
    return [
        [{"role": "assistant", "content": text, "reasoning_content": reasoning}]
        if reasoning
        else text
        for text, reasoning in zip(texts, chain(reasonings, repeat(None)), strict=False)
    ]


def _lighteval_golds(row: Row) -> Any:
    """The choices that `gold_index` names. A choice may itself be a list of accepted answers."""
    indexes = first_at(row, "doc.gold_index")
    indexes = indexes if isinstance(indexes, list) else [indexes]
    choices = [first_at(row, f"doc.choices.{index}") for index in indexes if index != -1]
    golds = [gold for one in choices for gold in (one if isinstance(one, list) else [one])]
    golds = [gold.strip() if isinstance(gold, str) else gold for gold in golds]
    return golds[0] if len(golds) == 1 else golds


def _verifiers(what: str, field: str, completions: Callable[[Row], list[Any] | Broken]) -> Layout:
    task = ("task.key", "task.hash", "task.data.idx")
    return Layout(
        f"verifiers 0.4 {what}",
        {"task", field},
        completions,
        _task_reference,
        _at(*task),
        prompt=("task.data.prompt", "task.data.question"),
        id=task,
        alone=_one_trace,
    )


OPENAI_BATCH = Layout(
    "an OpenAI batch",
    {"custom_id", "response"},
    _openai_batch,
    question=_at("custom_id"),
    id=("custom_id",),
    alone=_narrowing("response.body.choices"),
)
LM_EVAL = Layout(
    "lm-eval samples",
    {"doc_id", "resps"},
    _lm_eval.generated,
    _at("target"),
    _at("doc_hash", "doc_id"),
    repeated_by="filter",
    prompt=("doc.question", "doc.problem", "arguments.gen_args_0.arg_0", "arguments.0.0"),
    id=("doc_id",),
    alone=_narrowing("resps.0", "filtered_resps.0"),
)
# `verifiers` 0.3, verl and TRL write plain rows, which their fields' names are enough to read.
LAYOUTS = [
    OPENAI_BATCH,
    Layout(
        "an Anthropic batch",
        {"custom_id", "result"},
        _anthropic_batch,
        question=_at("custom_id"),
        id=("custom_id",),
    ),
    Layout(
        "an inspect-ai log",
        {"id", "epoch", "target", "output"},
        _inspect_sample,
        _at("target"),
        _at("id"),
        prompt=("input",),
        id=("id",),
    ),
    LM_EVAL,
    Layout(
        "lighteval details",
        {"doc", "model_response"},
        _lighteval_texts,
        _lighteval_golds,
        _at("doc.query"),
        prompt=("doc.query", "model_response.input"),
        id=("doc.id",),
        alone=_narrowing(
            "model_response.text",
            "model_response.text_post_processed",
            "model_response.output_tokens",
            "model_response.reasonings",
        ),
    ),
    _verifiers("episodes", "traces", _episode),
    _verifiers("traces", "nodes", lambda row: [_trace(row)]),
]


def layout_of(row: Row) -> Layout | None:
    """The tool that wrote a row, unless it is a plain one that happens to share some names."""
    layout = next((layout for layout in LAYOUTS if layout.has <= row.keys()), None)
    if layout and "model_response" in layout.has and first_at(row, "doc.gold_index") is None:
        return None
    told_by = [row[name] for name in ("response", "output") if layout and name in layout.has]
    return None if any(isinstance(value, str) for value in told_by) else layout
