"""The parsers for models that reason in `<think>` tags."""

from typing import Any

from ..core._combinators import or_else
from ..core._pipeline import AnyStep, Pipeline, direct
from ..think._markers import markers_of
from ..think._shape import reasons_then_replies
from ..think._strip import StripThink
from ._parser import Parser

_AFTER_THINK = or_else(StripThink(required=True, keep_unfinished=True), "")
_AFTER_ANY_THINK = StripThink(keep_unfinished=True)
_after_think, _after_any_think = direct(_AFTER_THINK), direct(_AFTER_ANY_THINK)


class ThinkParser(Parser):
    """Applies `extract_fn` to the text after the last `</think>`, or to `""` if there is none.

    Its format reward is the share of assistant messages that are one think block and a reply.

    >>> ThinkParser().parse("<think>6*7</think> 42"), ThinkParser().parse("42")
    ('42', '')
    >>> ThinkParser().get_format_reward_func()("<think>6*7</think> 42")
    1.0
    """

    def parse(self, text: str) -> Any:
        return self.extract_fn(_after_think(text))

    def _assemble(self, *between: AnyStep) -> Pipeline[Any, Any]:
        return super()._assemble(_AFTER_THINK)

    def _score_format(self, completion: Any) -> float:
        texts, markers = self._assistant_texts(completion), markers_of("think")
        return sum([reasons_then_replies(text, markers) for text in texts]) / (len(texts) or 1)


class MaybeThinkParser(Parser):
    """Applies `extract_fn` to the text after the last `</think>`, or to all of it.

    >>> MaybeThinkParser().parse("<think>6*7</think> 42"), MaybeThinkParser().parse("42")
    ('42', '42')
    """

    def parse(self, text: str) -> Any:
        return self.extract_fn(_after_any_think(text))

    def _assemble(self, *between: AnyStep) -> Pipeline[Any, Any]:
        return super()._assemble(_AFTER_ANY_THINK)
