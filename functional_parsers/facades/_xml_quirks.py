"""The rules of `verifiers` 0.3.1 for tagged fields, which differ from those of `Tag`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..core._found import Found, NoAnswer
from ..core._record import builder
from ..core._step import Extractor, step
from ..turns._text import all_replies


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


def xml_answer(backwards: Iterable[str], answer_in: Callable[..., Any], is_a_string: bool) -> Any:
    """A string's last answer, or the first one in the last assistant message that has any."""
    for text in backwards:
        if (answer := answer_in(text, last=True) if is_a_string else answer_in(text)) is not None:
            return answer
    return None


@builder
@step(takes="value")
class XmlAnswer(Extractor[str]):
    """`xml_answer` as a step. With no name it finds nothing, as for a field outside the schema."""

    name: str | None

    def read(self, completion: Any) -> Found[str] | NoAnswer:
        if self.name is None:
            return NoAnswer("the answer's field is not one of the parser's fields")
        texts = reversed(all_replies(completion) or ())
        answer = xml_answer(texts, partial(xml_field, name=self.name), isinstance(completion, str))
        return NoAnswer(f"there is no closed <{self.name}>") if answer is None else Found(answer)


def xml_format_score(
    text: str, schema: Sequence[tuple[str, list[str]]], parsed: Any, unstripped: Any
) -> float:
    """Up to 0.4 for the share of fields present, and 0.2 each for spacing, start and end.

    `parsed` and `unstripped` are what the parser made of the text, with and without `strip`. Unlike
    in 0.3.1, a field that is empty is not present.
    """
    present, any_whole, well_spaced = 0, False, True
    for _, names in schema:
        seen = False
        for name in names:
            whole = getattr(parsed, name, None) is not None
            well_spaced &= not whole or getattr(unstripped, name, None) is not None
            if getattr(parsed, name, None) == "":
                continue
            seen = seen or whole or f"<{name}>" in text or f"</{name}>" in text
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
