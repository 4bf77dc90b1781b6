"""Where a turn ends in a raw text, and where an episode's next turn begins."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core._regex import AtSigns, any_of, regex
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
_TOKEN = (
    r"(?=<[|｜]|</?(?:to|tu|s|e|ct)|\[[/EIT])"
    rf"(?:(?P<output>{any_of(TOOL_OUTPUT.opener)})|(?P<other>{_OTHERS_HEADER})"
    rf"|(?P<own>{ASSISTANT_HEADER}|\[/INST\])|(?P<resumes>{any_of(TOOL_OUTPUT.closer)})"
    rf"|(?P<end>(?:{END_TOKEN})(?!{_NEXT_MESSAGE})))"
)
_TOKENS = AtSigns("<", _TOKEN), AtSigns("[", _TOKEN)
# What is left of the headers when a tokenizer skips its special tokens.
_PLAIN_OTHER = regex(r"user\n(?<![a-z ]user\n)")
_PLAIN_ANSWER = regex(r"\S\s{0,9}(?<! )assistant\n")
_PLAIN_IN_AN_EPISODE = regex(r"user\n(?<! user\n)")
_PLAIN_OWN = r"(?<! )assistant\n|(?<=\n)model\n"
_SPOKEN_OF = regex(r"[A-Za-z] \S+ [a-z]")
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
    r"""The assistant's turns. `turns` is the host's count of them, or 0.

    The text goes on after a tool's output, unless there was one turn, and up to that count.

    >>> text = "4<|im_end|>\n<|im_start|>user\nNo.<|im_end|>\n<|im_start|>assistant\n5"
    >>> [[text[one.start : one.end].strip() for one in stretches(text, turns)] for turns in (1, 2)]
    [['4'], ['4', '5']]
    """
    marks = _marks(text, turns)
    if not marks:
        return [Stretch(0, len(text))]
    found: list[Stretch] = []
    start, has_header = opening(text), True
    for mark in _counted(text, marks, turns):
        if mark.start() < start:
            continue
        if mark.lastgroup == "other" and not found and mark.start() == start:
            # The text is a whole transcript, and this is its prompt.
            own = _OWN.search(text, mark.end())
            start = own.end() if own else len(text)
            continue
        if has_header or text[start : mark.start()].strip():  # Outputs may come one after another.
            found.append(Stretch(start, mark.start(), True, has_header))
        if turns == 1:
            return found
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


def _marks(text: str, turns: int) -> list[re.Match[str]]:
    """Each token or header that may end a turn, in order."""
    marks = []
    for tokens in _TOKENS:
        if tokens.sign in text:
            marks += tokens.all_in(text)
    if turns > 1:
        marks += _PLAIN_IN_AN_EPISODE.finditer(text)
    elif "user\n" in text:
        # The bare word is a header only where the assistant's header follows what the user said.
        last = max((one.start() for one in _PLAIN_ANSWER.finditer(text)), default=0)
        marks += [one for one in _PLAIN_OTHER.finditer(text) if one.end() <= last]
    return sorted(marks, key=re.Match.start) if marks else marks


def _counted(text: str, marks: list[re.Match[str]], turns: int) -> Iterator[re.Match[str]]:
    """The marks that are more than text."""
    quoted, struck = Verbatim(text), text.find("<s>", opening(text))
    for mark in marks:
        at = mark.start()
        if mark[0] == "</s>" and 0 <= struck < at:  # HTML's
            struck = text.find("<s>", mark.end())
        elif turns > 1 or (mark.lastgroup == "output" and text.endswith("user\n", 0, at)):
            # The host wrote these, so no fence that the model left open can hide them.
            if not quoted.in_quotes(at):
                yield mark
        elif not quoted.holds(at) and not _is_spoken_of(mark):
            yield mark


def _is_spoken_of(mark: re.Match[str]) -> bool:
    """Whether a token stands between two words, as in "the tag </s> closes it"."""
    if mark.lastgroup == "output" or mark.start() < 2:
        return False
    return bool(_SPOKEN_OF.fullmatch(mark.string, mark.start() - 2, mark.end() + 2))


def _after_an_output(text: str, closer: re.Match[str]) -> tuple[int, bool]:
    """Where the assistant goes on after a tool's output, and whether it has a header there."""
    if header := _OWN_NEXT.match(text, closer.end()):
        return header.end(), True
    return closer.end(), "assistant" in closer[0]
