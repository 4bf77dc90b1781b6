"""A dataset's row, and what its columns are usually called."""

from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]

# Each group outranks the next. Two names of one group in the same row are ambiguous.
Names = Sequence[Sequence[str]]

ANSWER_OR_REPLY = ("prediction", "pred", "solution_str")
PROMPT_OR_REPLY = ("messages", "conversations", "conversation")
COMPLETION: Names = [
    ["completion"],
    "completions response responses output outputs generation generations generated_text "
    "model_output model_response model_completion reply".split(),
    ANSWER_OR_REPLY,
    PROMPT_OR_REPLY,
    ["text"],
]
SEVERAL_COMPLETIONS = "completions responses outputs generations predictions samples".split()

# Beside one of the first kind, `answer` is the model's own. A `target` may also be part of the
# question, and `references` may be sources.
ONLY_A_REFERENCE = (
    "ground_truth gts gt gold gold_answer expected_answer correct_answer reference_answer "
    "true_answer"
).split()
USUALLY_A_REFERENCE = "reference references target targets expected".split()
REFERENCE: Names = [
    ["answer"],
    ["answers", *USUALLY_A_REFERENCE, *ONLY_A_REFERENCE],
    ["reward_model.ground_truth", "final_answer"],
    ["solution"],
    ["label"],
]
COMPLETION_OR_REFERENCE = frozenset(name for group in (*COMPLETION, *REFERENCE) for name in group)

WORDING = ("question", "prompt", "problem")  # of the question, as a judge is shown it
PROMPT = ("question", "problem", "prompt", "input", "instruction", "query", "raw_prompt")
_QUESTION_ID = ("example_id", "question_id", "problem_id", "task_id")
ID = (*_QUESTION_ID, "id", "uid", "idx")
QUESTION: Names = [
    [name] for name in (*_QUESTION_ID, "prompt", "question", "problem", "input", "id")
]
OPTIONS: Names = [["options"], ["choices"], ["doc.options"], ["doc.choices"], ["task.data.options"]]

# Where a JSON document keeps its rows.
ROWS = ("samples", "outputs", "results", "rows", "records", "data")

# The words in a column's name that say that a model wrote it, and those that say otherwise.
OF_A_REPLY = frozenset(
    "completion completions response responses output outputs generation generations generated "
    "reply replies prediction predictions predict rollout rollouts".split()
)
OF_NO_REPLY = frozenset(
    "prompt prompts question problem input inputs instruction query system context contexts "
    "passage passages document documents doc article paragraph story options choices gt gold truth "
    "reference references ref target expected solution explanation rationale reasoning thinking "
    "judge critique feedback id hash path url error".split()
)

# A dataset may have columns of these names, which `grade` takes for itself.
_TAKEN = ("self", "completion", "answer")


def columns_of(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """A row, as keyword arguments for `grade`."""
    return {name: fields[name] for name in fields if isinstance(name, str) and name not in _TAKEN}


def with_info(row: Row) -> Row:
    """The row with the columns that a `Rubric` passes inside `info`."""
    if not isinstance(info := row.get("info"), Mapping):
        return row
    return {**row, **{name: info[name] for name in info if row.get(name) is None}}
