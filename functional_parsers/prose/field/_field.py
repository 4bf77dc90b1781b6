"""The field of one name that a text gives as its own."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from attrs import Attribute, field

from ...core._checks import non_empty
from ...core._found import Found, NoAnswer
from ...core._record import builder
from ...core._step import Extractor, P, step
from ...extractors._tag import Tag
from ...text._json_members import Object, member_text, objects
from ...text._noise import placing
from ...text._quoting import in_own_voice, is_left_open
from ...text._reply import Reply
from ...text._voice import CUT_OFF, HEDGE, RETRACTED, disowning, is_hedged_after, last_retraction
from ...text._wrappers import plain
from .._reading import answering_part
from ._lines import ASIDE, FIELD, Entry, lines

_MAX_LEAD = 200
_IN_BROKEN_JSON = "in an object that was never closed"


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
        reply = Reply(part.said)
        entries = sorted(_entries(reply, self.name), key=lambda entry: entry.at)
        retraction = _retraction(reply) if entries else 0
        mended = [entry for entry in entries if entry.at >= retraction > 0]
        own = _in_own_voice(reply, mended) or _in_own_voice(reply, entries)
        if not own and entries and entries[-1].rule == _IN_BROKEN_JSON:
            yield NoAnswer(f"{self.name!r} is {_IN_BROKEN_JSON}")
        elif not own:
            yield NoAnswer(
                f"{self.name!r} is only quoted" if entries else f"there is no field {self.name!r}"
            )
        elif veto := _veto(reply, own[-1], entries[-1], retraction):
            yield veto
        else:
            placed, at = placing(part.reply), part.at
            for entry in own:
                start, end = placed(at + entry.start, at + entry.end)
                yield Found(entry.value, (part.origin + start, part.origin + end), entry.rule)


def _entries(reply: Reply, name: str) -> Iterator[Entry]:
    """Each field of a name, whoever wrote it."""
    words = re.split("[ _-]+", plain(name).lower().strip(" _-"))
    pattern = "[ _-]{0,3}".join(map(re.escape, words))
    written = list(objects(reply.raw))
    for member in _members(reply.raw, written, pattern):
        lead = reply.lower[max(member.at - _MAX_LEAD, 0) : member.at].rstrip().rpartition("\n")[2]
        yield member._replace(rule=ASIDE) if FIELD.fullmatch(lead) else member
    starts = [one.start for one in written]
    for entry in (*lines(reply, pattern), *_tags(reply.raw, words)):
        index = bisect_right(starts, entry.at)
        if not index or written[index - 1].end <= entry.at:
            yield entry
        elif not written[index - 1].members:
            yield entry._replace(rule=_IN_BROKEN_JSON)


def _members(text: str, written: list[Object], pattern: str) -> Iterator[Entry]:
    for one in written:
        named = [member for member in one.members if re.fullmatch(pattern, member.key.lower())]
        # What is nested deeper may be a copy of the reply that is being judged.
        depth = min((member.depth for member in named), default=0)
        for member in named:
            if member.depth == depth and (value := member_text(text, member)):
                quote = text[member.start] in "\"'"
                yield Entry(
                    one.start, member.start + quote, member.end - quote, value, "a JSON member"
                )


def _tags(text: str, words: list[str]) -> Iterator[Entry]:
    if "</" not in text or any("<" in word or ">" in word for word in words):
        return
    for name in {joint.join(words) for joint in ("_", "-", " ", "")}:
        for found in Tag(name, ignore_case=True, attributes=True).find(text):
            if isinstance(found, Found) and found.value and found.span:
                yield Entry(text.rfind("<", 0, found.span[0]), *found.span, found.value, found.rule)


def _in_own_voice(reply: Reply, entries: list[Entry]) -> list[Entry]:
    """The fields outside quotations; failing those, the ones that the text quotes as its own."""
    whole = [entry for entry in entries if entry.rule != _IN_BROKEN_JSON]
    main = in_own_voice(reply, [e for e in whole if e.rule != ASIDE], attrgetter("at"))
    return main or in_own_voice(reply, whole, attrgetter("at"))


def _retraction(reply: Reply) -> int:
    """Where the text last takes back what it said. The value of a field takes back nothing."""
    end = last_retraction(reply)
    line = FIELD.match(reply.lower, reply.lower.rfind("\n", 0, end) + 1)
    return 0 if line and line.end() < end else end


def _veto(reply: Reply, own: Entry, last: Entry, retraction: int) -> NoAnswer | None:
    # A retraction that goes on to mend one field leaves the others as they were.
    is_taken_back = own.at < retraction and ":" not in reply.lower[retraction:]
    if is_taken_back or ((disowned := disowning(reply, own.end)) and disowned.outright):
        return RETRACTED
    if is_hedged_after(reply, own.end):
        return HEDGE
    # The graded reply could plant a field, and then an opener to hide the judge's own behind.
    if last.value != own.value and (last.rule == _IN_BROKEN_JSON or is_left_open(reply, last.at)):
        return NoAnswer("a later field of that name is in a quotation that was never closed")
    return None
