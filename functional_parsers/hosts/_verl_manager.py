"""A reward manager for verl's reward loop."""

import inspect
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from ..rewards._waiting import in_thread
from ..turns._known import RENDERED
from ._tokens import has_ended, with_special_tokens


class VerlRewardManager:
    r"""verl's naive manager, but the text keeps its special tokens, and `extra_info` has more.

    That is `prompt`, `rendered_prompt` and `is_truncated`. verl loads this class by its name from
    `pkg://functional_parsers.hosts`, and gives it the `compute_score` of your reward file.

    >>> from functional_parsers import boxed, hosts
    >>> compute_score = hosts.for_verl(boxed)
    >>> compute_score("maths", r"So \boxed{4}, or", "4", extra_info={"is_truncated": True})
    0.0

    See also: `for_verl`.
    """

    def __init__(
        self, config: Any, tokenizer: Any, compute_score: Callable[..., Any], **reward_model: Any
    ) -> None:
        self.config, self.tokenizer, self.compute_score = config, tokenizer, compute_score
        self.reward_model = reward_model if reward_model.get("reward_router_address") else {}

    async def run_single(self, data: Any) -> dict[str, Any]:
        """The score of one trajectory, which is that of its last sequence."""
        arguments = await in_thread(partial(self._arguments, data[len(data) - 1]))
        score = partial(self.compute_score, **arguments, **self.reward_model)
        is_async = inspect.iscoroutinefunction(self.compute_score)
        result = await (score() if is_async else in_thread(score))
        if isinstance(result, dict):
            return {"reward_score": result["score"], "reward_extra_info": result}
        return {"reward_score": result, "reward_extra_info": {"acc": result}}

    @classmethod
    def assemble_rm_scores(cls, data: Any, scores: list[float]) -> Any:
        """The scores as verl's own managers lay them out."""
        managers = import_module("verl.experimental.reward_loop.reward_manager.base")
        return managers.RewardManagerBase.assemble_rm_scores(data, scores)

    def _arguments(self, item: Any) -> dict[str, Any]:
        fields = item.non_tensor_batch
        prompt, response = _unpadded(item)
        rendered = self.tokenizer.decode(prompt, skip_special_tokens=False)
        extra_info = {
            "prompt": list(fields["raw_prompt"]) if "raw_prompt" in fields else rendered,
            **(fields.get("extra_info") or {}),
            RENDERED: rendered,
            "is_truncated": not has_ended(self.tokenizer, response),
            **(fields.get("tool_extra_fields") or {}),
            "num_turns": fields.get("__num_turns__"),
            "rollout_reward_scores": fields.get("reward_scores", {}),
        }
        return {
            "data_source": fields["data_source"],
            "solution_str": with_special_tokens(self.tokenizer, response),
            "ground_truth": fields["reward_model"]["ground_truth"],
            "extra_info": extra_info,
        }


def _unpadded(item: Any) -> tuple[list[int], list[int]]:
    """The ids of the prompt and of the response."""
    prompt, response = item.batch["prompts"], item.batch["responses"]
    fields = item.non_tensor_batch
    if "response_len" in fields and "prompt_len" in fields:
        # The agent loop pads each on the right, and its mask is not aligned with them.
        return prompt[: fields["prompt_len"]].tolist(), response[: fields["response_len"]].tolist()
    is_kept = item.batch["attention_mask"].bool()
    return prompt[is_kept[: len(prompt)]].tolist(), response[is_kept[len(prompt) :]].tolist()
