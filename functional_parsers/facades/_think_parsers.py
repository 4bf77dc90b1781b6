"""The parsers for models that reason in `<think>` tags."""

from typing import Any

from ..core._combinators import or_else
from ..turns._markers import flaw_of_reasoning, markers_of
from ..turns._strip import StripThink
from ._parser import Parser


class ThinkParser(Parser):
    """Applies `extract_fn` to the text after the last `</think>`, or to `""` if there is none.

    Its format reward is the share of assistant messages that are one think block and a reply.

    >>> ThinkParser().parse("<think>6*7</think> 42"), ThinkParser().parse("42")
    ('42', '')
    >>> ThinkParser().get_format_reward_func()("<think>6*7</think> 42")
    1.0
    """

    _before_extracting = (or_else(StripThink(required=True, keep_unfinished=True), ""),)
    _needs_think_tags = True  # so a `Reward` leaves them in for its methods

    def _score_format(self, completion: Any) -> float:
        texts, markers = self._assistant_texts(completion), markers_of("think")
        return sum([not flaw_of_reasoning(text, markers) for text in texts]) / (len(texts) or 1)


class MaybeThinkParser(Parser):
    """Applies `extract_fn` to the text after the last `</think>`, or to all of it.

    >>> MaybeThinkParser().parse("<think>6*7</think> 42"), MaybeThinkParser().parse("42")
    ('42', '42')
    """

    _before_extracting = (StripThink(keep_unfinished=True),)
