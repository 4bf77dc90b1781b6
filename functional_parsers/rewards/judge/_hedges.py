"""Replies that offer several answers, in which a lenient judge would find the right one."""

from typing import Any

from ...core._explain import explain
from ...core._kinds import AnyStep
from ...core._regex import regex
from ...matchers._answers import as_text, is_missing
from ...matchers._number import value_of
from ...prose._choice import choice
from ...prose._final_answer import final_answer
from ...prose._number import number
from ...text._lexicon import word
from ...text._voice import HEDGE
from .._grade import Grade

_LETTER = regex(r"\(?[A-Z]\)?")
_SEVERAL_VALUES = regex(rf"{word('or')}|\\pm|±")


def is_a_hedge(grade: Grade, reply: str, reference: Any) -> bool:
    """Whether the rules saw a hedge, or a reader of the reference's kind of answer sees one.

    >>> unread = Grade(0.0, None, "no_answer")
    >>> is_a_hedge(unread, "It is 2 or 3.", "3"), is_a_hedge(unread, "It is 2 or 3.", "2 or 3")
    (True, False)
    """
    written = "" if is_missing(reference) else as_text(reference)
    if grade.status == "correct" or _SEVERAL_VALUES.search(written.lower()):
        return False
    if grade.reason == HEDGE.reason:
        return True
    reader = _reader_of(written)
    return reader is not None and explain(reader, reply).reason == HEDGE.reason


def _reader_of(reference: str) -> AnyStep | None:
    if _LETTER.fullmatch(reference):
        return choice
    if value_of(reference) is not None:
        return number
    # A reference with a comma may be the roots of an equation, which a reply joins with "or".
    return final_answer if reference and "," not in reference else None
