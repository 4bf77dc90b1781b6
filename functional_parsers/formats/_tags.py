"""The commonest format, by the names of its tags."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import Attribute, field

from ..core._checks import flag
from ..core._record import Record, builder, record
from ..extractors._tag import a_tag_name
from ..rewards._formats import FormGrader, Verdict
from ..turns._turn import Turn
from ._format import Format
from ._reward import FormatReward


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(names) if isinstance(names, list | tuple) else (names,)  # type: ignore[return-value]


def _tag_names(record: object, option: "Attribute[Any]", names: tuple[str, ...]) -> None:
    for name in names:
        a_tag_name(record, option, name)
    if not names or len(set(names)) < len(names):
        raise ValueError(f"TagFormat takes one or more different names, but got {names!r}.")


@builder
@record
class TagFormat(Record, FormGrader):
    """The share of assistant messages with each tag once, in order, not empty, and nothing outside.

    `prefilled` is for a chat template that opens the first tag in the prompt.

    >>> both = TagFormat(["plan", "answer"])
    >>> both("<plan>add</plan>\\n<answer>7</answer>"), both("<plan></plan><answer>7</answer>")
    (1.0, 0.0)

    See also: `Format`, whose reward this is.
    """

    names: tuple[str, ...] = field(converter=_names, validator=_tag_names)
    prefilled: bool = field(default=False, validator=flag)
    _reward: FormatReward = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        tags = (name.replace("{", "{{").replace("}", "}}") for name in self.names)
        template = "".join(
            f"<{tag}>{{{tag if tag.isidentifier() else f'tag_number_{n}'}}}</{tag}>"
            for n, tag in enumerate(tags, 1)
        )
        object.__setattr__(self, "_reward", Format(template, prefilled=self.prefilled).reward())

    @property
    def __name__(self) -> str:
        return "tag_format"

    def _turns_of(self, completion: Any, row: Mapping[str, Any]) -> tuple[Turn, ...]:
        return self._reward._turns_of(completion, row)

    def _of_a_turn(self, turn: Turn) -> Verdict:
        return self._reward._of_a_turn(turn)
