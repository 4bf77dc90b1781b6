"""The reply without its reasoning."""

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._step import Extractor, step
from ._dialects import Dialect, a_dialect, erased
from ._fold import advance, beginning, joined
from ._markers import Markers, markers_of
from ._text import SplitOff

_UNFINISHED = NoAnswer("the reasoning was never finished, so there is no reply")
NO_CLOSER = NoAnswer("the marker that closes the reasoning is required, and it is absent")


class Stripped(str):
    """A reply whose reasoning is off, though it mentions a marker. It is not stripped again."""

    __slots__ = ()


@builder
@step(takes="text", gives="reply")
class StripThink(Extractor[str]):
    """The text after the last closing marker, or all of it if there is none; stripped.

    Reasoning that is still open at the end gives `None`, unless `keep_unfinished`. `prefilled`
    says that the prompt opened it. `required` gives `None` when there is no closing marker.
    `dialect` is a name, a `Dialect` or `"auto"`. With `leading`, only a block that opens the text
    is reasoning, up to its first closer, so the reply may mention the markers.

    >>> strip_think("<think>6*7</think> It is 42."), strip_think("<think>6*7 is")
    ('It is 42.', None)
    >>> StripThink(dialect="auto")("[THINK]6*7[/THINK]42")
    '42'
    >>> StripThink(leading=True)("<think>Easy.</think> End it with `</think>`.")
    'End it with `</think>`.'

    See also: `SplitThink`, `ThinkStream`.
    """

    required: bool = field(default=False, validator=flag)
    prefilled: bool = field(default=False, validator=flag)
    dialect: str | Dialect = field(default="think", validator=a_dialect)
    keep_unfinished: bool = field(default=False, validator=flag)
    leading: bool = field(default=False, validator=flag)
    _markers: Markers = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_markers", markers_of(self.dialect))

    def read(self, text: str) -> Found[str] | NoAnswer:
        # `keep_unfinished` asks for the text as it stands, which is what `verifiers` reads.
        if isinstance(text, SplitOff) and not self.keep_unfinished:
            return StripThink(dialect=self.dialect, leading=self.leading).read(str(text))
        if self.leading:
            return self._after_the_leading_block(text)
        markers = self._markers
        if markers.deciding:
            markers = markers.narrowed(text)
        # Searching from the end means that the length of the reasoning costs nothing.
        start = 0
        for closer in markers.closers:
            if (found := text.rfind(closer)) >= 0 and found + len(closer) > start:
                start = found + len(closer)
        if not start and (cause := self._erased(text)):
            return cause
        if not start and self.required:
            return NO_CLOSER
        rest = text[start:]
        if not self.keep_unfinished:
            if not start and self.prefilled:
                return _UNFINISHED
            for opener in markers.openers:
                if opener in rest:
                    return _UNFINISHED
        if markers.dropped:
            reply = markers.any_dropped.sub("", rest).strip()
            offset = rest.find(reply)
            begin, end = (offset, offset + len(reply)) if offset >= 0 else (0, len(rest))
        else:
            reply = rest.strip()
            begin = 0 if reply is rest else len(rest) - len(rest.lstrip())
            end = begin + len(reply)
        rule = "after the reasoning" if start else "no reasoning"
        return Found(reply, (start + begin, start + end), rule)

    def _erased(self, text: str) -> NoAnswer | None:
        is_at_risk = self.dialect != "think" and not self.keep_unfinished
        return erased(text, self.dialect) if is_at_risk else None

    def _after_the_leading_block(self, text: str) -> Found[str] | NoAnswer:
        state, _ = advance(beginning(self.dialect, self.prefilled, True), text, is_last=True)
        if not state.closed and (cause := self._erased(text)):
            return cause
        if self.required and not state.closed:
            return NO_CLOSER
        if state.inside and not self.keep_unfinished:
            return _UNFINISHED
        if state.inside:
            reply = state.markers.any_dropped.sub("", text).strip()
        else:
            reply = joined(state.reply)
        start = text.rfind(reply)
        if not state.inside and state.markers.any.search(reply):
            reply = Stripped(reply)
        rule = "after the reasoning" if state.closed else "no reasoning"
        return Found(reply, (start, start + len(reply)) if start >= 0 else None, rule)


strip_think = named("strip_think", StripThink())
