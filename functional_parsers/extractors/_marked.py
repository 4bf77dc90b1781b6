"""Where a reader of a value amid text looks first: the reply's answer tag, or else its box."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from attrs import evolve

from ..core._found import Found, NoAnswer
from ..core._regex import regex
from ..text._quoting import is_own
from ..text._reply import Reply
from ._boxed import boxed, boxes
from ._tag import Tag

T = TypeVar("T")

_ANSWER_TAG = Tag("answer", ignore_case=True)
_LEFT_OPEN = regex(r"(?im)^[ \t]{0,8}<answer>")
_OPENS_A_CELL = regex(r"(?:[&|]|[\d\]},], ?|(?<!\\)\[)[ $]{0,4}\Z")
_ENDS_A_CELL = regex(r"[ $]{0,4}(?:[&|]|\\\\|,? ?\d|\])")
_GOES_ON = regex(r" [a-z]")
_WORD = regex(r"(?<![\\\w])[^\W\d]{2}")


def marked_first(
    read: Callable[[str], Iterator[Found[T] | NoAnswer]], text: str
) -> Iterator[Found[T] | NoAnswer]:
    """What `read` finds in each marked answer, the last first; or, with none, in the whole text."""
    marks = _tags(text) or _whole_boxes(text)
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


def _is_given(reply: Reply, position: int) -> bool:
    """Whether a mark is the reply's answer, and not one that it quotes or talks about."""
    quotation = reply.quotation_at(position)
    is_in_a_sentence = quotation and _GOES_ON.match(reply.raw, quotation[1])
    return not is_in_a_sentence and is_own(reply, position)


def _tags(text: str) -> list[Found[str] | NoAnswer]:
    if "<" not in text:
        return []
    reply = Reply(text)
    tags = [
        (tag, tag.span)
        for tag in _ANSWER_TAG.find_backwards(text)
        if isinstance(tag, Found) and tag.span
    ]
    opener = _LEFT_OPEN.search(text, tags[0][1][1] if tags else 0)
    if opener and _is_given(reply, opener.end()):
        return [NoAnswer("<answer> was never closed")]
    return [tag for tag, (start, _) in tags if _is_given(reply, start)]


def _whole_boxes(text: str) -> list[Found[str] | NoAnswer]:
    """The reply's boxes, unless the last holds only a cell, a row or an item of the value."""
    found = [box for box in boxed.find_backwards(text) if isinstance(box, Found)]
    if not found or not found[0].span or not _is_given(Reply(text), found[0].span[0]):
        return []
    start, end = found[0].span
    together = [box for box in boxes(text) if start <= box.start < end]
    opens, closes = together[-1].opens, together[0].closes
    if _OPENS_A_CELL.search(text, max(opens - 8, 0), opens) or _ENDS_A_CELL.match(text, closes):
        return []
    if found[1:] and found[1].span and not _WORD.search(text, found[1].span[1], opens):
        return []
    return [*found]
