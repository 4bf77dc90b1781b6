"""Where a reader of a value amid text looks first: the reply's answer tag, or else its box."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from attrs import evolve

from ..core._found import Found, NoAnswer, Span
from ..core._regex import regex
from ..text._quoting import is_own
from ..text._reply import Reply
from ._boxed import boxed
from ._tag import Tag

T = TypeVar("T")

_ANSWER_TAG = Tag("answer", ignore_case=True)
_LEFT_OPEN = regex(r"(?im)^[ \t]{0,8}<answer>")
_OPENS_A_CELL = regex(r"(?:[&|]|[\d\]},], ?|(?<!\\)\[)[ $]{0,4}\Z")
_ENDS_A_CELL = regex(r"(?:\s{0,4}\})?[ $]{0,4}(?:[&|]|\\\\|,? ?\d|\])")
_STATES = regex(
    r"(?i)(?:\A|\b(?:answer|result|solution)s?(?: is| are)?)[\W_]{0,12}(?:boxed|fbox)\W{0,4}\Z"
)
_NEAR = 40  # characters before a box in which to look for that
_GOES_ON = regex(r" [a-z]")
_WORD = regex(r"(?<![\\\w])[^\W\d]{2}")


def marked_first(
    read: Callable[[str], Iterator[Found[T] | NoAnswer]], text: str, size: Callable[[T], int]
) -> Iterator[Found[T] | NoAnswer]:
    """What `read` finds in each marked answer, the last first; or, with none, in the whole text.

    A box in the working gives way to a value of several parts after it. `size` counts the parts.
    """

    def several_parts(text: str) -> Found[T] | None:
        last = next(read(text), None)
        return last if isinstance(last, Found) and size(last.value) > 1 else None

    def gives_way(box: Found[str]) -> bool:
        start, end = span_of(box)
        if _STATES.search(text, max(start - _NEAR, 0), start) or several_parts(box.value):
            return False
        later = several_parts(text)
        return bool(later and span_of(later)[0] > end)

    marks: Sequence[Found[str] | NoAnswer] = []
    if "<" in text or "box" in text:
        reply = Reply(text)
        marks = _tags(reply)
        if not marks and (found := _whole_boxes(reply)) and not gives_way(found[0]):
            marks = found
    if not marks:
        yield from read(text)
    for mark in marks:
        if isinstance(mark, NoAnswer):
            yield mark
            return
        for outcome in read(mark.value):
            if isinstance(outcome, NoAnswer):
                yield outcome
                return  # What stands before a broken answer is a draft.
            yield evolve(outcome, span=mark.span)
            break


def span_of(found: Found[Any] | NoAnswer) -> Span:
    assert isinstance(found, Found) and found.span
    return found.span


def _is_given(reply: Reply, position: int) -> bool:
    """Whether a mark is the reply's answer, and not one that it quotes or talks about."""
    quotation = reply.quotation_at(position)
    is_in_a_sentence = quotation and _GOES_ON.match(reply.raw, quotation[1])
    return not is_in_a_sentence and is_own(reply, position)


def _tags(reply: Reply) -> list[Found[str] | NoAnswer]:
    tags = [tag for tag in _ANSWER_TAG.find_backwards(reply.raw) if isinstance(tag, Found)]
    opener = _LEFT_OPEN.search(reply.raw, span_of(tags[0])[1] if tags else 0)
    if opener and _is_given(reply, opener.end()):
        return [NoAnswer("<answer> was never closed")]
    return [tag for tag in tags if _is_given(reply, span_of(tag)[0])]


def _whole_boxes(reply: Reply) -> list[Found[str]]:
    """The reply's boxes, unless the last holds only a cell, a row or an item of the value."""
    text = reply.raw
    found = [box for box in boxed.find_backwards(text) if isinstance(box, Found)]
    if not found:
        return []
    start, end = span_of(found[0])
    opens = text.rfind("\\", 0, start)
    is_a_cell = _OPENS_A_CELL.search(text, max(opens - 8, 0), opens) or _ENDS_A_CELL.match(
        text, end
    )
    follows_a_box = found[1:] and not _WORD.search(text, span_of(found[1])[1], opens)
    return [] if is_a_cell or follows_a_box or not _is_given(reply, start) else found
