"""A named value in a form: a `name: value` line, a JSON member or a tag."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from attrs import Attribute, field

from ..core._checks import non_empty
from ..core._found import Found, NoAnswer
from ..core._record import builder
from ..core._step import Extractor, P, step
from ._field_lines import ASIDE, FIELD, lines
from ._members import Object, member_text, objects
from ._tag import Tag
from .prose._plain import plain
from .prose._ranking import CUT_OFF
from .prose._reading import answering_part
from .prose._rules import RETRACTED
from .prose._segments import Reply
from .prose._voice import last_retraction, own_from

_JOINTS = r"[ _-]+"


def _a_name(record: object, option: "Attribute[Any]", name: str) -> None:
    non_empty(record, option, name)
    bare = name.strip(" *#:<>/")
    if not any(map(str.isalnum, name)) or "\n" in name:
        raise ValueError(f"Field's name must be one line with a letter or digit, but got {name!r}.")
    if name.strip().endswith(":") or name.startswith(("<", "**")):
        raise ValueError(f"Field takes a name without markup, but got {name!r}. Write {bare!r}.")


@builder
@step
class Field(Extractor[str, P]):
    r"""The text of a `name: value` line, or of a JSON member or a tag of that name.

    Letter case and Markdown don't matter. A field that the text only quotes doesn't count.

    >>> Field("correct")('It ends "correct: yes".\n**Correct:** no\nconfidence: 90')
    'no'
    >>> Field("final answer")('{"final_answer": 4}'), Field("correct")("incorrect: yes")
    ('4', None)

    See also: `fields`, `Label`, `After`.
    """

    name: str = field(validator=_a_name)  # type: ignore[misc]
    pick: P = "last"  # type: ignore[assignment]

    if TYPE_CHECKING:  # Type checkers would put `pick` first, where the parent has it.

        def __init__(self, name: str, pick: P = ...) -> None: ...

    def find(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        if not (part := answering_part(text, runs_on=False)):
            yield CUT_OFF
            return
        offset, reply = part[0], Reply(text[slice(*part)])
        found = sorted(self._anywhere(reply), key=lambda one: one[0])
        retraction = last_retraction(reply) if found else 0
        mended = [one for one in found if one[0] >= retraction > 0]
        own = _in_own_voice(reply, mended) or _in_own_voice(reply, found)
        if own and own[-1].span[0] < retraction and _takes_all_back(reply, retraction):
            yield RETRACTED
            return
        for one in own:
            yield Found(one.value, (one.span[0] + offset, one.span[1] + offset), one.rule)
        yield NoAnswer(
            f"{self.name!r} is only quoted" if found else f"there is no field {self.name!r}"
        )

    def _anywhere(self, reply: Reply) -> Iterator[tuple[int, Found[str]]]:
        """Each field of this name and where it begins, whoever wrote it."""
        words = re.split(_JOINTS, plain(self.name).lower().strip(" _-"))
        name = "[ _-]{0,3}".join(map(re.escape, words))
        written = list(objects(reply.raw))
        yield from _members(reply.raw, written, name)
        starts = [one.start for one in written]
        for at, found in (*lines(reply, name), *_tags(reply.raw, words)):
            index = bisect_right(starts, at)
            if not index or written[index - 1].end <= at:
                yield at, found


def _members(text: str, written: list[Object], name: str) -> Iterator[tuple[int, Found[str]]]:
    for one in written:
        named = [member for member in one.members if re.fullmatch(name, member.key.lower())]
        # What is nested deeper may be a copy of the reply that is being judged.
        depth = min((member.depth for member in named), default=0)
        for member in named:
            if member.depth == depth and (value := member_text(text, member)):
                is_string = text[member.start] in "\"'"
                span = member.start + is_string, member.end - is_string
                yield one.start, Found(value, span, "a JSON member")


def _tags(text: str, words: list[str]) -> Iterator[tuple[int, Found[str]]]:
    if "</" not in text or any("<" in word or ">" in word for word in words):
        return
    for name in {joint.join(words) for joint in ("_", "-", " ", "")}:
        for found in Tag(name, ignore_case=True, attributes=True).find(text):
            if isinstance(found, Found) and found.value and found.span:
                yield text.rfind("<", 0, found.span[0]), found


def _in_own_voice(reply: Reply, found: list[tuple[int, Found[str]]]) -> list[Any]:
    """The fields outside quotations; failing those, the ones that the text quotes as its own."""
    voiced = [(own_from(reply, at), at, one) for at, one in found]
    own = [
        (one.rule == ASIDE, begins != at, one) for begins, at, one in voiced if begins is not None
    ]
    best = min((rank[:2] for rank in own), default=None)
    return [rank[2] for rank in own if rank[:2] == best]


def _takes_all_back(reply: Reply, retraction: int) -> bool:
    """Whether a retraction is the text's own, and is not followed by the field that it mends."""
    line = reply.lower.rfind("\n", 0, retraction) + 1
    own_line = FIELD.match(reply.lower, line)
    is_in_a_field = (
        own_line and own_line.end() < retraction - 4 and "}" not in reply.lower[line:retraction]
    )
    return not is_in_a_field and ":" not in reply.lower[retraction:]
