"""A marker in an argument of a tool call is text, as it is in quotes or in code."""

from bisect import bisect_right
from functools import cached_property

from ..core._regex import regex
from ..text._quoted import Quoted

# The edges of arguments that are written as bare text. Those in JSON stand in quotes.
_OPENS = regex(
    r"<\|tool_call>call:|<start_function_call>|<\|open\|> ?argument"
    r"|<(?:\w{1,8}:|ifm\||｜DSML｜ ?)?(?:param(?:eter)?[ =][^<>\n]{1,300}>|arg_value)"
)
_CLOSES = regex(
    r"<tool_call\|>|<end_function_call>|<\|close\|> ?argument"
    r"|</(?:\w{1,8}:|ifm\||｜DSML｜ ?)?(?:param|arg_value)"
)


class Verbatim(Quoted):
    """What stands in quotes, in code, or in an argument that is both opened and closed."""

    def holds(self, at: int) -> bool:
        return bisect_right(self._argument_edges, at) % 2 == 1 or super().holds(at)

    def unsure_from(self) -> int:
        edges = self._argument_edges
        left_open = _OPENS.search(self._text, edges[-1] if edges else 0)
        return min(super().unsure_from(), left_open.start() if left_open else len(self._text))

    @cached_property
    def _argument_edges(self) -> list[int]:
        text, edges, at = self._text, list[int](), 0
        while (opener := _OPENS.search(text, at)) and (
            closer := _CLOSES.search(text, opener.end())
        ):
            # An argument that a draft left open must not reach the end of a later one.
            *_, last = opener, *_OPENS.finditer(text, opener.end(), closer.start())
            edges += [last.end(), closer.start()]
            at = closer.end()
        return edges
