"""The reply without the reasoning of any dialect, which is what a `Reward` reads."""

from functools import cache

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer, unwrapped
from ..core._record import builder
from ..core._regex import any_of, regex
from ..core._step import Extractor, step
from ._dialects import DIALECTS, PLAIN_ENGLISH, REMNANT_STARTS, TOOL_OUTPUT, erased
from ._strip import Stripped, StripThink

MARKED = {name: dialect for name, dialect in DIALECTS.items() if dialect is not PLAIN_ENGLISH}
TOOL = "tool"
NOT_THE_REPLY = MARKED | {TOOL: TOOL_OUTPUT}
_IN_A_TOOL = NoAnswer("the text ends in a tool's output, so there is no reply")
_NAMES = {one: name for name, its in MARKED.items() for one in its.opener + its.closer}
_ANY = regex(any_of(_NAMES))
_THINK_TAG = regex("think(?:(?:ing|_fast|_faster)?>|:)")
_OPENERS = tuple(one for name in MARKED if name != "think" for one in MARKED[name].opener)


@builder
@step(takes="text", gives="reply")
class StripEveryDialect(Extractor[str]):
    """`StripThink` for each dialect that a text uses, `but` some. The outermost goes first.

    What a tool returned goes too, with all that came before it.

    >>> StripEveryDialect()("<think>[THINK]?</think><thinking>6*7</thinking>42")
    '42'
    """

    but: tuple[str, ...] = ()
    leading: bool = field(default=False, validator=flag)

    def __call__(self, text: str | None, /) -> str | None:
        # Every reward runs this, and most texts have no marker after their `</think>`.
        if type(text) is str and not (self.but or self.leading):
            reply = text[end + len("</think>") :] if (end := text.rfind("</think>")) >= 0 else text
            is_nested = end > 0 and (text.lstrip().startswith(_OPENERS) or may_hold_output(text))
            if not is_nested and not may_be_marked(reply):
                return reply.strip()
        return None if text is None else unwrapped(self._outcome(text))

    def read(self, text: str) -> Found[str] | NoAnswer:
        reply, start, done = text, 0, frozenset(self.but)
        has_output = TOOL not in done and may_hold_output(text)
        if has_output and _strip(TOOL, False)(str(text)) is None:
            return _IN_A_TOOL
        while name := _outermost(reply, done):
            outcome = _strip(name, self.leading).read(reply)
            if isinstance(outcome, NoAnswer):
                return outcome
            reply, done = outcome.value, done | {name}
            start += outcome.span[0] if outcome.span else 0
        if reply is text and (cause := erased(text)):
            return cause
        if has_output and isinstance(last := _strip(TOOL, False).read(str(reply)), Found):
            reply, start = last.value, start + (last.span[0] if last.span else 0)
            if cause := erased(reply):
                return cause
        rule = "no reasoning" if reply is text else "after the reasoning"
        if reply is text:  # `strip` would make a plain string of a `Stripped` one.
            start = len(text) - len(text.lstrip())
            reply = text if isinstance(text, Stripped) else text.strip()
        end = start + len(reply) if text.startswith(reply, start) else len(text)
        return Found(reply, (start, end), rule)


def may_be_marked(text: str) -> bool:
    """False for most texts that have no marker. A lone character is by far the quickest to find."""
    return (
        ("|" in text and ("<|" in text or "|>" in text))
        or ("[" in text and ("THINK]" in text or "TOOL_RESULTS]" in text))
        or "▷" in text
        or ("<" in text and "<ctrl" in text)
        or ("<" in text and (bool(_THINK_TAG.search(text)) or "_response" in text or "▁" in text))
        or "assistant" in text
        or text.startswith(REMNANT_STARTS)
        or text.endswith("message")
    )


def may_hold_output(text: str) -> bool:
    """Each opener of a tool's output has one of these in it."""
    return (
        ("_" in text and ("l_response" in text or "n_response>" in text or "TOOL_RESULTS" in text))
        or ("|" in text and ("|>ipython" in text or "|>tool" in text))
        or "▁output" in text
    )


def _outermost(text: str, done: frozenset[str]) -> str | None:
    """The dialect that opens first. A prompt may have opened `<think>` before any of them."""
    if "think" not in done and "</think>" in text and not text.lstrip().startswith(_OPENERS):
        return "think"
    if not may_be_marked(text):
        return None
    names = (_NAMES[marker[0]] for marker in _ANY.finditer(text))
    return next((name for name in names if name not in done), None)


@cache
def _strip(name: str, leading: bool) -> StripThink:
    return StripThink(dialect=TOOL_OUTPUT if name == TOOL else name, leading=leading)


strip_every_dialect = StripEveryDialect()
