"""Where each tool keeps a row's completions, its reference and its question."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ._fields import ABSENT, REFERENCE, at_path, field_named
from ._rows import Broken

Row = dict[str, Any]


class Layout(NamedTuple):
    name: str
    has: set[str]  # the fields that tell it
    completions: Callable[[Row], list[Any] | Broken]
    reference: Callable[[Row], Any] = lambda row: None
    question: Callable[[Row], Any] = lambda row: None
    # A tool may write each row once for each value of this field. Only the first is read.
    repeated_by: str | None = None


def _at(*paths: str) -> Callable[[Row], Any]:
    def first_present(row: Row) -> Any:
        return next((v for path in paths if (v := at_path(row, path)) not in (ABSENT, None)), None)

    return first_present


def _failed(row: Row) -> Broken:
    why = _at(
        "error.message",
        "response.body.error.message",
        "result.error.error.message",
        "errors.-1.message",
        "result.type",
    )
    return Broken(f"it holds no completion ({why(row) or 'the request failed'})")


def _openai_batch(row: Row) -> list[Any] | Broken:
    body = _at("response.body")(row)
    if not isinstance(body, dict) or body.get("error") or row.get("error"):
        return _failed(row)
    return list(body.get("choices") or [body])


def _anthropic_batch(row: Row) -> list[Any] | Broken:
    message = _at("result.message")(row)
    return [message] if message else _failed(row)


def _inspect_sample(row: Row) -> list[Any] | Broken:
    return [row["output"]] if _at("output.choices")(row) else _failed(row)


def _lm_eval_sample(row: Row) -> list[Any] | Broken:
    generated = _at("resps.0")(row)
    if not isinstance(generated, list) or not all(isinstance(text, str) for text in generated):
        return Broken("it holds log-likelihoods, and no generated text")
    return generated


def _trace(trace: Row) -> Any:
    if trace.get("root_reply") is not None:
        return trace["root_reply"]
    return [node["message"] for node in trace.get("nodes", ()) if node.get("sampled")]


def _episode(row: Row) -> list[Any] | Broken:
    # An episode also has the traces of its judges, which are not trained.
    trained = [trace for trace in row["traces"] if _at("agent.trainable")(trace) is not False]
    return list(map(_trace, trained or row["traces"])) or _failed(row)


def _task_reference(row: Row) -> Any:
    data = _at("task.data")(row) or {}
    name = field_named(data, REFERENCE, "--answer-field task.data.NAME")
    return name and at_path(data, name)


_TASK = _at("task.key", "task.hash", "task.data.idx")
# `verifiers` 0.3, verl and TRL write plain rows, which their fields' names are enough to read.
LAYOUTS = [
    Layout("an OpenAI batch", {"custom_id", "response"}, _openai_batch),
    Layout("an Anthropic batch", {"custom_id", "result"}, _anthropic_batch),
    Layout(
        "an inspect-ai log",
        {"id", "epoch", "target", "output"},
        _inspect_sample,
        _at("target"),
        _at("id"),
    ),
    Layout(
        "lm-eval samples",
        {"doc_id", "resps"},
        _lm_eval_sample,
        _at("target"),
        _at("doc_hash", "doc_id"),
        "filter",
    ),
    Layout("verifiers 0.4 episodes", {"task", "traces"}, _episode, _task_reference, _TASK),
    Layout(
        "verifiers 0.4 traces", {"task", "nodes"}, lambda row: [_trace(row)], _task_reference, _TASK
    ),
]
