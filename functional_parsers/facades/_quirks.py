"""Steps that read text exactly as `verifiers` 0.3.1 does, because rewards are tuned to it.

The better behaviour is in `functional_parsers.extractors`.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..core._record import loadable
from ..core._regex import regex
from ..core._step import not_text
from ..turns._select import NotMessages, messages_of
from ..turns._text import assistant_texts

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


def lenient_messages(completion: Any) -> Sequence[Any]:
    """The messages of a completion; none for a dict that is not one."""
    try:
        return messages_of(completion)
    except NotMessages:
        return ()


def lenient_texts(completion: Any) -> list[str]:
    """The text of each assistant message; none for a dict that is not a completion."""
    try:
        return assistant_texts(completion)
    except NotMessages:
        return []
