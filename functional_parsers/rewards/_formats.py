"""Rewards for a completion's format."""

from collections.abc import Iterable
from typing import Any

from attrs import Attribute, field

from ..core._checks import flag
from ..core._record import Record, builder, named, record
from ..extractors._tag import a_tag_name
from ..messages._reasoning import reasoning_of
from ..messages._select import last_turn, messages_from
from ..messages._text import assistant_texts, join_text_parts
from ..text._noise import trim
from ..think._dialects import Dialect, a_dialect
from ..think._markers import markers_of, reasons_then_replies


def _share(passed: list[bool]) -> float:
    return sum(passed) / len(passed) if passed else 0.0


@builder
@record
class ThinkFormat(Record):
    """The share of assistant messages that are one block of reasoning and then a reply.

    `prefilled` is for a chat template that opens the block in the prompt. Reasoning that the server
    split out counts as the block.

    >>> think_format("<think>a</think>b"), think_format("a</think>b")
    (1.0, 0.0)
    >>> ThinkFormat(prefilled=True)("a</think>b")
    1.0
    """

    prefilled: bool = field(default=False, validator=flag)
    dialect: str | Dialect = field(default="think", validator=a_dialect)

    @property
    def __name__(self) -> str:
        return "think_format"

    def __call__(self, completion: Any, **_: Any) -> float:
        markers, passed = markers_of(self.dialect), []
        messages = messages_from("assistant", completion)
        for message in messages:
            text = join_text_parts(message) or ""
            if reasons_then_replies(text, markers, self.prefilled):
                passed.append(True)
                continue
            turn = last_turn(completion) if message is messages[-1] else [message]
            is_reply = bool(trim(text)) and not markers.any.search(text)
            passed.append(is_reply and any(map(reasoning_of, turn)))
        return _share(passed)


think_format = named("think_format", ThinkFormat())


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(names) if isinstance(names, list | tuple) else (names,)  # type: ignore[return-value]


def _tag_names(record: object, option: "Attribute[Any]", names: tuple[str, ...]) -> None:
    for name in names:
        a_tag_name(record, option, name)
    if not names or len(set(names)) < len(names):
        raise ValueError(f"TagFormat takes one or more different names, but got {names!r}.")


@builder
@record
class TagFormat(Record):
    """The share of assistant messages with each tag once, in order, not empty, and nothing outside.

    `prefilled` is for a chat template that opens the first tag in the prompt.

    >>> both = TagFormat(["plan", "answer"])
    >>> both("<plan>add</plan>\\n<answer>7</answer>"), both("<plan></plan><answer>7</answer>")
    (1.0, 0.0)
    """

    names: tuple[str, ...] = field(converter=_names, validator=_tag_names)
    prefilled: bool = field(default=False, validator=flag)
    _positional = 1

    @property
    def __name__(self) -> str:
        return "tag_format"

    def __call__(self, completion: Any, **_: Any) -> float:
        return _share([self._follows(trim(text)) for text in assistant_texts(completion)])

    def _follows(self, text: str) -> bool:
        first = f"<{self.names[0]}>"
        rest = text = first + text if self.prefilled and first not in text else text
        for name in self.names:
            opener, closer = f"<{name}>", f"</{name}>"
            outside, _, rest = rest.partition(opener)
            inside, closed, rest = rest.partition(closer)
            if trim(outside) or not (closed and trim(inside)):
                return False
            if text.count(opener) > 1 or text.count(closer) > 1:
                return False
        return not rest.strip()
