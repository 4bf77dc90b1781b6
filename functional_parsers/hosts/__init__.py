"""A reward or a pipeline in each trainer's or harness's own calling convention."""

from ._inspect import for_inspect
from ._lm_eval import for_lm_eval
from ._trl import for_trl
from ._verifiers import for_verifiers
from ._verl import for_verl
from ._verl_manager import VerlRewardManager

__all__ = [
    "VerlRewardManager",
    "for_inspect",
    "for_lm_eval",
    "for_trl",
    "for_verifiers",
    "for_verl",
]
