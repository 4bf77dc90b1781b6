"""The `GRPOTrainer` of TRL, and that of ms-swift."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import field

from ..core._checks import describe, non_empty
from ..core._record import builder, record
from ..matchers._answers import as_text
from ..rewards._columns import Row, columns_of
from ..rewards._composed import part_names, scores_of_parts
from ..rewards._grade import Grade
from ..rewards._protocol import AnyReward
from ..turns._known import RENDERED
from ..turns._roles import get, role_of
from ..turns._select import is_list
from ._adapter import Adapter, is_unscored, reference_in, with_inferred
from ._tokens import has_ended, with_special_tokens

_STOP_OPTIONS = ("stop", "stop_strings", "stop_token_ids")  # of vLLM and of transformers


@record
class TrlReward(Adapter):
    answer_field: str = field(default="answer", validator=non_empty)
    tokenizer: Any = None

    def _maker(self) -> Callable[..., Any]:
        return for_trl

    def __call__(self, /, completions: Sequence[Any], **columns: Any) -> list[float | None]:
        if "prompts" in columns:
            columns["prompt"] = columns.pop("prompts")
        elif "prompt" not in columns and is_list(columns.get("messages")):  # ms-swift
            columns["prompt"] = list(map(_before_the_completion, columns["messages"]))
        # Beside a list for each column, TRL passes single things such as `trainer_state`.
        lists = {name: list(column) for name, column in columns.items() if is_list(column)}
        lists = {name: column for name, column in lists.items() if len(column) == len(completions)}
        if self.answer_field in columns.keys() - lists.keys():
            raise ValueError(
                f"{self.answer_field!r} must have a reference for each of the {len(completions)} "
                f"completions, but it is {describe(columns[self.answer_field])}."
            )
        # The trainer passes its own method, and only it has the options of the chat template.
        trainer = getattr(columns.get("log_metric"), "__self__", None)
        tokenizer = self.tokenizer
        if tokenizer is None:
            tokenizer = getattr(trainer, "processing_class", None)
        if tokenizer is not None and any(map(is_list, lists.get("prompt", ()))):
            lists[RENDERED] = _rendered(lists["prompt"], tokenizer, trainer)
        if tokenizer is not None and (ids := lists.get("completion_ids")):
            completions = list(map(partial(_with_markers, tokenizer), completions, ids))
            lists["is_truncated"] = [_is_truncated(one, tokenizer, trainer) for one in ids]
        rows = [
            self._row(completion, columns | {name: lists[name][index] for name in lists})
            for index, completion in enumerate(completions)
        ]
        grades = self._grader._grade_batch(with_inferred(rows, _prompt_of))
        self._log_parts(grades, columns.get("log_metric"), log := columns.get("log_extra"))
        if callable(log):
            self._log_rows(lists, log)
        return [None if is_unscored(grade) else grade.score for grade in grades]

    def _log_rows(self, columns: Mapping[str, list[Any]], log_extra: Callable[..., Any]) -> None:
        """What it takes to score TRL's files again. They have no references, and show no cut."""
        if (answers := columns.get(self.answer_field)) is not None:
            texts = [None if answer is None else as_text(answer) for answer in answers]
            log_extra(f"{self.__name__}/reference", texts)
            log_extra(f"{self.__name__}/reference_json", list(map(_as_json, answers)))
        if "is_truncated" in columns:
            log_extra(f"{self.__name__}/is_truncated", columns["is_truncated"])

    def _log_parts(self, grades: list[Grade], log_metric: Any, log_extra: Any) -> None:
        """Each part's mean among the trainer's metrics, and its scores beside the completions."""
        names = part_names(self._grader)
        rows = [scores_of_parts(grade, names) for grade in grades]
        for name in names if rows else ():
            scores = [row[name] for row in rows]
            if callable(log_metric):
                log_metric(f"rewards/{self.__name__}/{name}/mean", sum(scores) / len(scores))
            if callable(log_extra):
                log_extra(f"{self.__name__}/{name}", scores)

    def _row(self, completion: Any, fields: Row) -> Row:
        answer = reference_in(fields, self.answer_field, self._grader, "for_trl")
        return {**columns_of(fields), "completion": completion, "answer": answer}


def _rendered(prompts: list[Any], tokenizer: Any, trainer: Any) -> list[str | None]:
    """Each conversation as TRL renders it. A plain text goes to the model as it is."""
    render = partial(
        tokenizer.apply_chat_template,
        tools=getattr(trainer, "tools", None) or None,
        chat_template=getattr(trainer, "chat_template", None),
        add_generation_prompt=True,
        tokenize=False,
        **getattr(trainer, "chat_template_kwargs", {}),
    )
    return [render(prompt) if isinstance(prompt, list) else None for prompt in prompts]


def _with_markers(tokenizer: Any, completion: Any, ids: Sequence[int]) -> Any:
    """The completion with its special tokens, unless TRL has split it by them already."""
    text = with_special_tokens(tokenizer, ids)
    if isinstance(completion, str):
        return text
    is_whole = len(completion) == 1 and completion[0].keys() == {"role", "content"}
    return [{**completion[0], "content": text}] if is_whole else completion


def _is_truncated(ids: Sequence[int], tokenizer: Any, trainer: Any) -> bool:
    """TRL's own test, but a completion that a stop string ended was not cut off."""
    options = getattr(getattr(trainer, "args", None), "generation_kwargs", None) or {}
    if any(map(options.get, _STOP_OPTIONS)) and len(ids) < trainer.max_completion_length:
        return False
    if ids and ids[-1] in getattr(trainer, "eos_token_ids", ()):
        return False
    return not has_ended(tokenizer, ids)


def _as_json(answer: Any) -> str:
    return json.dumps(answer, ensure_ascii=False, default=as_text)


def _before_the_completion(messages: Any) -> Any:
    has_it = isinstance(messages, list) and messages and role_of(messages[-1]) == "assistant"
    return messages[:-1] if has_it else messages


def _prompt_of(row: Row) -> str:
    """What one prompt's samples share. Each has its own copy of an image, so only words count."""
    prompt = row.get("prompt", row.get("prompt_id"))
    if not isinstance(prompt, list):
        return repr(prompt)
    contents = (get(message, "content") for message in prompt)
    return repr([[get(p, "text") for p in c] if isinstance(c, list) else c for c in contents])


@builder
def for_trl(reward: AnyReward, answer_field: str = "answer", tokenizer: Any = None) -> TrlReward:
    """One of `GRPOTrainer`'s `reward_funcs`.

    A grade that failed through no fault of the reply is `None`, which TRL leaves out.

    The dataset's columns are the row, for `from_row`, a `Route` and a judge's prompt. With the
    trainer's tokenizer, or the one given, it renders the prompt, reads the special tokens that
    TRL leaves out of a completion's text, and sees by the last token that one was cut off.

    >>> from functional_parsers import Reward, number, number_match
    >>> reward = for_trl(Reward(number, number_match))
    >>> reward(completions=["It is 4.", "It is 5.", "It is 6."], answer=["4", "4", "?"])
    [1.0, 0.0, None]
    """
    return TrlReward(reward, answer_field, tokenizer)
