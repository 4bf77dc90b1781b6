"""What a trainer's token ids show that its decoded text doesn't."""

from collections.abc import Sequence
from typing import Any

from ..core._regex import regex
from ..text._noise import END_TOKEN, trim

_END_TOKEN = regex(END_TOKEN)


def has_ended(tokenizer: Any, ids: Sequence[int]) -> bool:
    """Whether the model stopped by itself. A tokenizer doesn't list all of a model's end tokens."""
    last = tokenizer.decode(ids[-1:], skip_special_tokens=False)
    is_special = last.strip() and not tokenizer.decode(ids[-1:], skip_special_tokens=True)
    return bool(is_special or _END_TOKEN.fullmatch(last))


def with_special_tokens(tokenizer: Any, ids: Sequence[int]) -> str:
    """A completion's text, less its end token unless that closes a tool call."""
    last = tokenizer.decode(ids[-1:], skip_special_tokens=False)
    if has_ended(tokenizer, ids) and "call" not in last:
        ids = ids[:-1]
    return trim(tokenizer.decode(ids, skip_special_tokens=False))
