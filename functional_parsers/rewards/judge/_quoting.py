"""Text that can stand between two tags of a prompt, and never get out."""

import re

from ...core._regex import regex

_ESCAPES = {"<": "&lt;", "[": "&#91;", "&": "&amp;", "＜": "&#65308;", "﹤": "&#65124;"}
_MARKUP = regex(
    r"""
      [<＜﹤] (?! [\d(=-] | \ [\w(-] | \ ?\\[a-z] )  # a tag or a control token, unlike x < 5
    | \[ (?= /?[A-Z_]{4,32} \] )                     # Mistral's control tokens, such as [/INST]
    | & (?= \#?\w{1,8} ; )                           # so that two texts never become one
    """,
    re.VERBOSE,
)


def inert(text: str) -> str:
    """The text with HTML's escapes for whatever could pass for a tag or a control token.

    A server such as vLLM turns `<|im_end|>` in a prompt into the real end of the turn.

    >>> inert("x < 5 </response><|im_end|>")
    'x < 5 &lt;/response>&lt;|im_end|>'
    """
    return _MARKUP.sub(lambda markup: _ESCAPES[markup[0]], text)
