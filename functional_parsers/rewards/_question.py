"""The question that a row asks."""

from typing import Any

from ..core._regex import regex
from ..turns._select import is_list, messages_from
from ..turns._text import join_text_parts
from ._columns import PROMPT, Row, with_info

_USERS_HEADER = regex(r"[|>]user\b|<｜User｜>|\[INST\]")


def question_of(row: Row) -> str:
    """The text of the question: of a conversation or a rendered prompt, what the user said last.

    >>> question_of({"prompt": [{"role": "user", "content": "2 + 2?"}]}), question_of({})
    ('2 + 2?', '')
    """
    columns = with_info(row)
    texts = (_text_of(columns[name]) for name in (*PROMPT, "messages") if name in columns)
    return next(filter(None, texts), "")


def _text_of(prompt: Any) -> str:
    if isinstance(prompt, str):
        return _USERS_HEADER.split(prompt)[-1] if "<" in prompt or "[" in prompt else prompt
    asked = messages_from("user", prompt) if is_list(prompt) else []
    return join_text_parts(asked[-1]) or "" if asked else ""
