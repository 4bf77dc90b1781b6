"""A model that has answered, and runs on into a question of its own."""

import re

from ..core._regex import regex
from ..text._lexicon import phrase
from ..text._quoted import Quoted
from ._sections import Section

_NEW_QUESTION = regex(
    rf"\n(?:[ #*]{{1,8}}(?![ #*]))?(?:{phrase('new question')}|(?:user|assistant)\n)"
)
_STATES = phrase("states").replace("«", "(?:").replace("»", ")")
_ANSWERED = regex(
    r"""\\(?:boxed|fbox)(?![ ]?\{[ .…]{0,9}\}) | </(?:\w{0,12}answer|solution|result)>
    | (?m:^(?:[#]{4}|A:)[ ]?[-$]?\d[\d.,]{0,30}[ ]?$)""",
    re.VERBOSE,
)
# What follows may be only the start of the working, so it must look like a value.
_STATED = regex(
    rf"(?i:{_STATES})[\s*:]{{0,9}}(?:[^\s*:A-Za-z]|\w{{1,30}}[.)*\s]{{0,4}}(?:\n|\Z)"
    r"|(?!Let\b|First\b|To\b|We\b|I\b)[A-Z])"
)
_NUMBERED = regex(r"(?im)^[ #*]{0,8}(?:question|problem|q) ?\d")
_CLOSING_TAG = regex(r"</\w{1,40}>")
_ANSWER_WITHIN = 2000  # characters before the question, which bounds the slowest search


def runs_on_at(text: str, sections: list[Section]) -> int | None:
    r"""Where a line such as "Question:" follows an answer, unless one stood before that too.

    >>> text = "\\boxed{4}\nQuestion: And 2 + 3?"
    >>> runs_on_at(text, [Section(text, 0, len(text), "", None)])
    9
    """
    quoted = None
    for section in sections:
        if section.block or not section.words:
            continue
        # The line end before a question stands for the start of the section too.
        said = "\n" + text[section.start : section.end]
        for question in _NEW_QUESTION.finditer(said):
            at = section.start + question.start()
            quoted = quoted or Quoted(text)
            if not quoted.in_a_fence(at):
                return at - 1 if _has_answered(said[: question.start()], text[at:]) else None
    return None


def _has_answered(said: str, rest: str) -> bool:
    if _NUMBERED.search(said):  # It is a list of questions, whose first heading has no colon.
        return False
    if _ANSWERED.search(said) or _STATED.search(said, max(len(said) - _ANSWER_WITHIN, 0)):
        return True
    # A tag of any name held the answer, if the model goes on to write it again.
    return not set(_CLOSING_TAG.findall(said)).isdisjoint(_CLOSING_TAG.findall(rest))
