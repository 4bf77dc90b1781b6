"""The rules of `verifiers` 0.3.1 for tagged fields, which differ from those of `Tag`."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from ..core._record import Record, builder
from ..messages._roles import role_of
from ..messages._text import join_text_parts
from ._quirks import lenient_messages


def xml_field(text: str, name: str, last: bool = False) -> str | None:
    """The first or last `<name>…</name>`, pairing each opener with the next closer.

    >>> xml_field("<a> <a>1</a> <a>2</a>", "a"), xml_field("<a> <a>1</a> <a>2</a>", "a", True)
    ('<a>1', '2')
    """
    opener, closer = f"<{name}>", f"</{name}>"
    # A search for one character is many times quicker, and often skips most of the text.
    found, rest = None, text.find("<")
    while (start := text.find(opener, rest)) >= 0:
        start += len(opener)
        if (end := text.find(closer, start)) < 0:
            break
        if not last:
            return text[start:end].strip()
        found, rest = text[start:end], end + len(closer)
    return None if found is None else found.strip()


def xml_answer(completion: Any, name: str) -> str | None:
    """A string's last field, or the first one in the last assistant message that has any."""
    if type(completion) is not list:
        if isinstance(completion, str):
            return xml_field(completion, name, True)
        completion = lenient_messages(completion)
    for message in completion[::-1]:
        if (type(message) is dict and message.get("role") == "assistant") or (
            role_of(message) == "assistant"
        ):
            answer = xml_field(join_text_parts(message) or "", name)
            if answer is not None:
                return answer
    return None


@builder
@frozen(eq=False, repr=False)
class XmlAnswer(Record):
    """`xml_answer` as a step. With no name it finds nothing, as for a field outside the schema."""

    name: str | None
    _positional = 1

    def __call__(self, completion: Any, /) -> str | None:
        return None if self.name is None else xml_answer(completion, self.name)


def xml_format_score(
    text: str, schema: Sequence[tuple[str, list[str]]], parsed: Any = None
) -> float:
    """Up to 0.4 for the share of fields present, and 0.2 each for spacing, start and end.

    `parsed` is what a subclass's own `parse` made of the text, stripped and not.

    >>> xml_format_score("<a>1</a>", [("a", ["a"]), ("b", ["b"])])
    0.6000000000000001
    """
    present, any_whole, well_spaced = 0, False, True
    tags = text[text.find("<") : text.rfind(">") + 1]
    for _, names in schema:
        seen = False
        for name in names:
            if parsed:
                whole = getattr(parsed[0], name, None) is not None
                well_spaced &= not whole or getattr(parsed[1], name, None) is not None
                seen = seen or whole or f"<{name}>" in tags or f"</{name}>" in tags
            elif (start := tags.find(f"<{name}>")) >= 0:
                whole = any_whole or tags.rfind(f"</{name}>") >= start + len(name) + 2
                seen = True
            else:
                whole, seen = False, seen or f"</{name}>" in tags
            any_whole = any_whole or whole
        present += seen
    # The order of these sums is 0.3.1's, so that the floats are equal to the last bit.
    score = 0.4 * (present / len(schema)) if any_whole else 0.0
    if well_spaced:
        score += 0.2
    text = text.strip()
    for name in schema[0][1]:
        if text.startswith(f"<{name}>"):
            score += 0.2
            break
    for name in schema[-1][1]:
        if text.endswith(f"</{name}>"):
            score += 0.2
            break
    return score
