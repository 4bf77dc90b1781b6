"""Where a turn ends in a raw text, and where an episode's next turn begins."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core._regex import any_of, regex
from ..text._noise import ASSISTANT_HEADER, END_TOKEN, opening
from ._arguments import Verbatim
from ._dialects import TOOL_OUTPUT

_OTHERS = "(?:user|system|developer)"
_OTHERS_HEADER = (
    rf"(?:<\|im_start\|>|<\|start_header_id\|>|<start_of_turn>|<\|turn>|<\|start\|>){_OTHERS}"
    rf"|<\|{_OTHERS}\|>|<｜User｜>|<\|USER_TOKEN\|>|\[INST\]"
)
# In Harmony and Muse, a turn is several messages.
_NEXT_MESSAGE = (
    r"(?<=<\|end\|>|<\|eom\|>)\s{0,9}(?:<\|start\|>(?!user|system|dev)|<\|channel\|>|to=)"
)
_TOKEN = regex(
    rf"(?=[<\[])(?:(?P<output>{any_of(TOOL_OUTPUT.opener)})|(?P<other>{_OTHERS_HEADER})"
    rf"|(?P<own>{ASSISTANT_HEADER}|\[/INST\])|(?P<resumes>{any_of(TOOL_OUTPUT.closer)})"
    rf"|(?P<end>(?:{END_TOKEN})(?!{_NEXT_MESSAGE})))"
)
_MAY_BE_A_TOKEN = regex(r"<(?:[|｜]|/?(?:s>|tool_resp|turn|eos|end_|start_|seed:eos|ctrl))")
_MAY_BE_BRACKETED = regex(r"\[/?(?:EOS|INST|TOOL_RESULTS)\]")
# What is left of the headers when a tokenizer skips its special tokens.
_PLAIN_OTHER = regex(r"user\n(?:(?<=\nuser\n)|(?<![a-z ]user\n)\n)")
_PLAIN_OWN = r"(?<! )assistant\n|(?<=\n)model\n"
_PLAIN_ANSWER = regex(rf"\S\s{{0,9}}(?:{_PLAIN_OWN})")
_OWN = regex(rf"{ASSISTANT_HEADER}|\[/INST\]|(?=<\|start\|>assistant)|{_PLAIN_OWN}")
_OUTPUT_NEXT = regex(
    rf"(?:\s|{END_TOKEN}|{_OTHERS_HEADER}|<\|end_header_id\|>|<\|observation\|>|user\n){{0,40}}?"
    rf"(?:{any_of(TOOL_OUTPUT.opener)})"
)
_OUTPUT_ENDS = regex(any_of(TOOL_OUTPUT.closer))
_OWN_NEXT = regex(rf"(?:\s|{END_TOKEN}){{0,40}}(?:{ASSISTANT_HEADER}|assistant\n)")


class Stretch(NamedTuple):
    """Where one of the assistant's turns stands in a text."""

    start: int
    end: int
    is_ended: bool = False  # by a token or a header, and not by the end of the text
    has_header: bool = True  # Without one, it goes on from where a tool interrupted it.


# The last "turn" of a text that ends in a tool's output.
IN_AN_OUTPUT = Stretch(0, 0, has_header=False)


def stretches(text: str, turns: int) -> list[Stretch]:
    r"""The assistant's turns. It goes on after a tool's output, or up to the host's count of turns.

    >>> text = "4<|im_end|>\n<|im_start|>user\nNo.<|im_end|>\n<|im_start|>assistant\n5"
    >>> [[text[one.start : one.end].strip() for one in stretches(text, turns)] for turns in (1, 2)]
    [['4'], ['4', '5']]
    """
    marks = _marks(text)
    if not marks:
        return [Stretch(0, len(text))]
    found: list[Stretch] = []
    start, has_header = opening(text), True
    for mark in _unquoted(text, marks):
        if mark.start() < start:
            continue
        if mark.lastgroup == "other" and not found and mark.start() == start:
            # The text is a whole transcript, and this is its prompt.
            own = _OWN.search(text, mark.end())
            start = own.end() if own else len(text)
            continue
        if has_header or text[start : mark.start()].strip():  # Outputs may come one after another.
            found.append(Stretch(start, mark.start(), True, has_header))
        if mark.lastgroup == "resumes":  # All before it was a tool's.
            start, has_header = _after_an_output(text, mark)
        elif output := _OUTPUT_NEXT.match(text, mark.start()):
            if not (closer := _OUTPUT_ENDS.search(text, output.end())):
                return [*found, IN_AN_OUTPUT]
            start, has_header = _after_an_output(text, closer)
        elif len(found) < turns and (own := _OWN.search(text, mark.start())):
            start, has_header = own.end(), True
        else:
            return found
    return [*found, Stretch(start, len(text), False, has_header)]


def _marks(text: str) -> list[re.Match[str]]:
    """Each token or header that may end a turn, in order."""
    starts = [one.start() for one in _MAY_BE_A_TOKEN.finditer(text)] if "<" in text else []
    if "]" in text:
        starts += [one.start() for one in _MAY_BE_BRACKETED.finditer(text)]
    marks = [mark for start in starts if (mark := _TOKEN.match(text, start))]
    if "user\n" in text:
        # The bare word is a header only where the assistant's header follows what the user said.
        last = max((one.start() for one in _PLAIN_ANSWER.finditer(text)), default=0)
        marks += [one for one in _PLAIN_OTHER.finditer(text) if one.end() <= last]
    return sorted(marks, key=re.Match.start) if marks else marks


def _unquoted(text: str, marks: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    quoted, struck = Verbatim(text), text.find("<s>", opening(text))
    for mark in marks:
        is_html = mark[0] == "</s>" and 0 <= struck < mark.start()
        if is_html:
            struck = text.find("<s>", mark.end())
        elif not quoted.holds(mark.start()):
            yield mark


def _after_an_output(text: str, closer: re.Match[str]) -> tuple[int, bool]:
    """Where the assistant goes on after a tool's output, and whether it has a header there."""
    if header := _OWN_NEXT.match(text, closer.end()):
        return header.end(), True
    return closer.end(), "assistant" in closer[0]
