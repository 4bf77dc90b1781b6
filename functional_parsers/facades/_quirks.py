"""Steps that read text exactly as `verifiers` 0.3.1 does, because rewards are tuned to it.

The better behaviour is in `functional_parsers.extractors`.
"""

from typing import Any, TypeVar

from ..core._found import Found
from ..core._record import builder, loadable
from ..core._regex import regex
from ..core._step import Extractor, not_text, step
from ..turns._turn import Turn

T = TypeVar("T")
_BRACE = regex(r"[{}]")


@loadable
def unchanged(text: T) -> T:
    """The default `extract_fn`."""
    return text


@loadable
def extract_boxed_answer(text: str, strict: bool = False) -> str:
    r"""The contents of the last `\boxed{…}`. Without one, the whole text, or `""` if `strict`.

    >>> extract_boxed_answer(r"So \boxed{x = 5}"), extract_boxed_answer("no box")
    ('x = 5', 'no box')

    See also: `boxed`, which gives `None` when there is no box.
    """
    if not isinstance(text, str):
        raise not_text(extract_boxed_answer, text)
    opener = text.rfind("\\boxed{")
    if opener >= 0:
        start, depth = opener + len("\\boxed{"), 1
        flat, closed, _ = text[start:].partition("}")
        if closed and "{" not in flat:
            return flat
        for brace in _BRACE.finditer(text, start):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return text[start : brace.start()]
    return "" if strict else text


@loadable
def extract_hash_answer(text: str) -> str:
    """What lies between the first `####` and the next, stripped. Without one, the whole text.

    >>> extract_hash_answer("3 + 4 = 7\\n#### 7")
    '7'

    See also: `After`, `final_answer`.
    """
    if not isinstance(text, str):
        raise not_text(extract_hash_answer, text)
    _, marker, rest = text.partition("####")
    return rest.partition("####")[0].strip() if marker else text


def after_think(text: str, required: bool) -> str:
    """What follows the last `</think>`, stripped. Without one, the whole text, or `""`."""
    end = text.rfind("</think>")
    if end >= 0:
        return text[end + len("</think>") :].strip()
    return "" if required else text.strip()


def with_empty_block(turn: Turn) -> str:
    """A turn's reply, behind an empty `<think>` block if the turn had reasoning."""
    return f"<think></think>{turn.reply}" if turn._reading.closed else turn.reply


@builder
@step(takes="turn", gives="reply")
class AfterThink(Extractor[str]):
    """`after_think` as a step. `strip_think` also minds unfinished reasoning and other dialects."""

    required: bool = False

    @property
    def _needs_markers(self) -> bool:
        return self.required

    def _input(self, value: Any) -> str:
        if isinstance(value, Turn):
            return with_empty_block(value)
        if not isinstance(value, str):
            raise not_text(self, value)
        return value

    def read(self, text: str) -> Found[str]:
        reply = after_think(text, self.required)
        at = text.rfind(reply)
        return Found(reply, (at, at + len(reply)), "after the reasoning")
