"""The parser for replies made of tagged fields."""

from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any

from ..core._checks import describe
from ..core._pipeline import Pipeline, pipe
from ..core._step import not_text
from ._parser import Parser
from ._quirks import unchanged
from ._xml_quirks import XmlAnswer, xml_answer, xml_field, xml_format_score


class XMLParser(Parser):
    """Reads and writes `<field>…</field>`. A tuple gives a field several names, the first its own.

    `parse_answer` gives a string's last answer, or the first one in the last assistant message that
    has any. As in `verifiers` 0.3.1, `extract_fn` is stored and never applied.

    >>> parser = XMLParser(["plan", ("answer", "result")])
    >>> parser.parse("<plan>add</plan><result>7</result>")
    namespace(plan='add', answer=None, result='7')
    >>> parser.parse_answer(parser.format(plan="add", answer=7))
    '7'

    See also: `Tag`, `TagFormat`.
    """

    def __init__(
        self,
        fields: Iterable[str | tuple[str, ...]],
        answer_field: str = "answer",
        extract_fn: Callable[[str], Any] = unchanged,
    ) -> None:
        super().__init__(extract_fn=extract_fn)
        self.answer_field = answer_field
        self._fields: list[tuple[str, list[str]]] = []
        for names in map(_names_of, fields):
            if any(names[0] == name for name, _ in self._fields):
                raise ValueError(
                    f"XMLParser's fields must differ, but {names[0]!r} is a duplicate."
                )
            self._fields.append((names[0], names))
        if any(name == "think" for name, _ in self._fields):
            self.logger.warning(
                "A 'think' field is found only when the completion holds both of its tags. Chat "
                "templates such as Qwen3's and DeepSeek-R1's supply or remove them."
            )

    def parse(self, text: str, strip: bool = True, last: bool = False) -> Any:
        """An object with an attribute for every name: the first or `last` value, or `None`.

        Values are stripped whatever `strip` says, as in `verifiers` 0.3.1.
        """
        if not isinstance(text, str):
            raise not_text(XMLParser.parse, text)
        parsed = SimpleNamespace()
        for _, names in self._fields:
            for name in names:
                setattr(parsed, name, xml_field(text, name, last))
        return parsed

    def get_fields(self) -> list[str]:
        """Each field's own name, in order."""
        return [name for name, _ in self._fields]

    def get_format_str(self) -> str:
        """A description of the format, for a prompt."""
        labels = (f"[ {' | '.join(names)} ]" if names[1:] else name for name, names in self._fields)
        return "\n".join(f"<{label}>\n...\n</{label}>" for label in labels)

    def format(self, **kwargs: Any) -> str:
        """A reply in this format. A field's value may be given under any of its names."""
        blocks = []
        for name, names in self._fields:
            value = next((kwargs[given] for given in names if given in kwargs), None)
            if value is None:
                wanted = " or ".join(f"{given}=…" for given in names)
                raise ValueError(f"format has no value for the field {name!r}. Pass {wanted}.")
            blocks.append(f"<{name}>\n{value}\n</{name}>")
        return "\n".join(blocks)

    def _answer_in(self, text: str, **options: bool) -> Any:
        parsed = self.parse(text, **options)
        return getattr(parsed, self.answer_field, None) if parsed else None

    def _answer_of(self, completion: Any) -> Any:
        texts = self._texts_backwards(completion)
        return xml_answer(texts, self._answer_in, is_a_string=isinstance(completion, str))

    def _as_pipeline(self) -> Pipeline[Any, Any]:
        known = any(self.answer_field in names for _, names in self._fields)
        return pipe(XmlAnswer(self.answer_field if known else None))

    def _score_format(self, completion: Any) -> float:
        scores = [
            xml_format_score(text, self._fields, self.parse(text), self.parse(text, strip=False))
            for text in self._texts_backwards(completion)
        ]
        # Added in the order of the messages, the floats are those of 0.3.1 to the last digit.
        return sum(reversed(scores)) / len(scores) if scores else 0.0


def _names_of(field: object) -> list[str]:
    names: list[Any] = list(field) if isinstance(field, tuple) else [field]
    if not names:
        raise ValueError("An XMLParser field's tuple of names must not be empty.")
    if not all(isinstance(name, str) for name in names):
        raise TypeError(
            f"An XMLParser field is a string or a tuple of strings, but got {describe(field)}."
        )
    return names
