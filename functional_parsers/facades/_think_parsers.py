"""The parsers for models that reason in `<think>` tags."""

from typing import Any

from attrs import frozen

from ..core._combinators import extract
from ..core._kinds import AnyStep, Reader
from ..core._pipeline import Pipeline, pipe
from ..text._noise import trim
from ..turns._text import reply_text
from ..turns._turn import Turn
from ._parser import Parser
from ._quirks import AfterThink, after_think, with_empty_block


class ThinkParser(Parser):
    """Applies `extract_fn` to the text after the last `</think>`, or to `""` if there is none.

    Its format reward is the share of assistant messages that are one think block and a reply.

    >>> ThinkParser().parse("<think>6*7</think> 42"), ThinkParser().parse("42")
    ('42', '')
    >>> ThinkParser().get_format_reward_func()("<think>6*7</think> 42")
    1.0
    """

    def parse(self, text: str) -> Any:
        """The answer in what follows the reasoning."""
        return super().parse(after_think(text, required=True))

    def _as_pipeline(self) -> Pipeline[Any, Any]:
        return pipe(reply_text, AfterThink(required=True), extract(self.extract_fn))

    def _score_format(self, completion: Any) -> float:
        verdicts = [_is_one_block_and_a_reply(text) for text in self._texts_backwards(completion)]
        return sum(verdicts) / len(verdicts) if verdicts else 0.0

    def _reader_of(self, method: AnyStep) -> Reader:
        """What one of its methods is as a step. `core/_step.py` asks this of a bound method."""
        return _WithTags(method)


def _is_one_block_and_a_reply(text: str) -> bool:
    text = trim(text)
    has_one_of_each = text.count("<think>") == 1 and text.count("</think>") == 1
    return has_one_of_each and text.startswith("<think>") and not text.endswith("</think>")


@frozen
class _WithTags(Reader):
    """A method of a `ThinkParser` as a step.

    A reward takes the reasoning off, but the parser needs `</think>`. So it gets an empty block
    before the reply, if the turn closed one.
    """

    method: AnyStep
    _takes = "turn"
    _needs_markers = True

    def _input(self, value: Any) -> Any:
        return with_empty_block(value) if isinstance(value, Turn) else value

    def read(self, value: Any) -> Any:
        return self.method(value)


class MaybeThinkParser(Parser):
    """Applies `extract_fn` to the text after the last `</think>`, or to all of it.

    >>> MaybeThinkParser().parse("<think>6*7</think> 42"), MaybeThinkParser().parse("42")
    ('42', '42')
    """

    def parse(self, text: str) -> Any:
        """The answer in what follows the reasoning."""
        return super().parse(after_think(text, required=False))

    def _as_pipeline(self) -> Pipeline[Any, Any]:
        return pipe(reply_text, AfterThink(), extract(self.extract_fn))
