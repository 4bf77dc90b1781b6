"""The short text that a reply states as its answer."""

from ..core._found import Found, NoAnswer
from ..core._record import loadable
from ..core._regex import regex
from ..core._step import step
from ..extractors._stripped import stripped
from ..text._fences import blocks
from ..text._forms import Doubt
from ..text._lexicon import phrase, word
from ..text._noise import trimmed
from ..text._reply import MAX_SENTENCE, Reply
from ..text._sentences import without_stop
from ..text._voice import FEW_WORDS, HEDGE
from ..text._wrappers import unwrapped, with_openers
from ._kind import Kind, Mention
from ._reading import reading
from ._statements import BOX, HASHES, PHRASE_AFTER, Statement

_MAX_LAYERS = 4  # of wrappers, full stops and halves of emphasis
_CLOSERS = regex(r"(?:\*{1,3}|_{1,2}|\$|`|\\\)){0,3}")
_HALF_BOLD = regex(r"\*\*([^*]+)|([^*]+)\*\*")  # The other half is around the phrase.
_INITIAL, _REASONS = regex(r"(?<![^\W\d_])\w\. "), regex(phrase("reasons"))
_NEW_SENTENCE = regex(rf"\s{{0,80}}(?:\Z|{phrase('new sentence')})")
_LEADS_UP = regex(rf"\s*{phrase('leads up')}{{0,4}}")
_NO_VALUE = regex(phrase("placeholder", "abstains"))
_NOT_A_VALUE = regex(phrase("not a value"))
_DENIES = regex(rf"{phrase('negates')} +\w")  # in lower case, unlike "Never Let Me Go"
_FEW_WORDS = r"(?:[^\s=<>]+ +){0,2}[^\s=<>]+"
_ALTERNATIVES = regex(
    rf"{phrase('either')}|{_FEW_WORDS} +\(?{word('or')} +(?!{word('more', 'so')}){_FEW_WORDS}\Z"
)
_BARE_VALUE = regex(r"(?:[-+]?\d[\d,]*(?:[./]\d+)?%?|\(?[A-J]\)?|(?i:yes|no|true|false))")
_PARAGRAPH = regex(r"(?:[^\s][^\n]{0,400}(?:\n|\Z)){1,100}")
_SHORT_REPLY = regex(r"(?!#+(?:\s|\Z))[^\s?](?:[^\n?]{0,118}[^\s?:,;(-])?")  # and no heading
_MAX_WORDS = 14
# In lower case, these make a sentence or a doubt of some words. A title has them in capitals.
_NO_PHRASE = regex(rf"{word('is')}|{phrase('no short answer')}|^(?i:{phrase('opens no answer')})")
_UNCLOSED = regex(r"\\boxed|\\fbox|<answer>")


class _Texts(Kind[str]):
    missing = "the reply states no answer"
    table = "stated"

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        """A first line that is a bare number, label, yes or no. Other prose states nothing."""
        is_line = reply.length == 1 or "\n" in reply.raw[end : end + 4]
        if reply.index_at(start) or not is_line or reply.sentence(0).marker:
            return []
        start, end = _unwrapped(reply.raw, with_openers(reply.raw, start), end, drop_full_stop=True)
        is_bare = _BARE_VALUE.fullmatch(reply.plain, start, end)
        return [Mention(reply.raw[start:end], start, end)] if is_bare else []

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        at, start, end, rule, _ = statement
        if not statement.is_enclosed:
            if block := _block(reply, statement):
                found = stripped(reply.raw, *block, "")
                return Mention(found.value, *(found.span or block))
            if rule not in (HASHES, PHRASE_AFTER):
                end = _value_end(reply, start, end)
            lead = _LEADS_UP.match(reply.lower, start, end)
            start = lead.end() if lead else start
            says_how = _NOT_A_VALUE.match(reply.lower, start, end)
            is_denial = says_how or _DENIES.match(reply.plain, start, end)
            if is_denial and ":" not in reply.lower[at:start]:
                return None
            if _NO_VALUE.match(reply.lower, start, end):
                return None
            if _UNCLOSED.search(reply.raw, start, end) or reply.cues_in("refuses", start - 1, end):
                return None
            if _ALTERNATIVES.match(reply.lower[start : min(end, start + 120)].rstrip(" .")):
                return Mention(HEDGE, start, end)
            start = with_openers(reply.raw, start)
        start, end = _unwrapped(reply.raw, start, end, drop_full_stop=rule != BOX)
        return Mention(reply.raw[start:end], start, end) if start < end else None

    def doubt(self, reply: Reply, statement: Statement, mention: Mention) -> Doubt:
        """A text is all that was stated."""
        return Doubt.NONE

    def differ(self, reply: Reply, one: Mention, other: Mention) -> bool:
        """A longer text after an "or" is a remark, and no other answer."""
        return one.value != other.value and len(str(other.value).split()) <= FEW_WORDS


def _block(reply: Reply, statement: Statement) -> tuple[int, int] | None:
    """A value of several lines, below its phrase: a code block, or the rows of a grid."""
    line = reply.raw.rfind("\n", statement.at, statement.start) + 1
    if not line:
        return None
    below = reply.raw.index("\n", statement.at) + 1
    block = next(blocks(reply.raw[: statement.start + MAX_SENTENCE], below), None)
    if block and block.closed and block.whole[0] <= statement.start:
        return block.start, block.end
    lines = _PARAGRAPH.match(reply.raw, line)
    rows = [row.strip() for row in lines[0].splitlines()] if lines else []
    return lines.span() if lines and rows[1:] and len(set(map(len, rows))) == 1 else None


def _value_end(reply: Reply, start: int, end: int) -> int:
    """Where a value ends: past an initial such as "J. K.", and before its reasons."""
    for _ in range(4):
        initial = _INITIAL.match(reply.plain, end - 2)
        if not initial or not initial[0].isupper() or _NEW_SENTENCE.match(reply.lower, end):
            break
        end = min(reply.rest_of_sentence(end + 1), end + 200)
    if reasons := _REASONS.search(reply.lower, start, end):
        end = reasons.start()
    closers = _CLOSERS.match(reply.raw, end)
    is_opened = "`" in reply.raw[max(start - 3, 0) : end]
    return closers.end() if closers and (is_opened or closers[0] != "`") else end


def _unwrapped(text: str, start: int, end: int, drop_full_stop: bool) -> tuple[int, int]:
    """A value without the pairs around it and its closing full stop.

    >>> _unwrapped('**"a."**.', 0, 9, drop_full_stop=True)
    (3, 4)
    """
    for _ in range(_MAX_LAYERS):
        given = start, end = trimmed(text, start, end)
        start, end = unwrapped(text, start, without_stop(text, *given) if drop_full_stop else end)
        value = text[start:end]
        if half := _HALF_BOLD.fullmatch(text, start, end):
            start, end = half.span(half.lastindex or 0)
        elif value.startswith("**") and value.count("**") == 2 and value.find("**", 2) > 2:
            start, end = start + 2, start + value.find("**", 2)
        if (start, end) == given:
            break
    return start, end


_TEXTS = _Texts()


def _whole_reply(said: str) -> Mention | None:
    """A reply that is only a name or a few words, and no sentence.

    >>> _whole_reply("**Oslo**.").value, _whole_reply("She has 4."), _whole_reply("Rome or Oslo")
    ('Oslo', None, None)
    """
    if not _SHORT_REPLY.fullmatch(said) or len(said.split()) > _MAX_WORDS:
        return None
    start, end = _unwrapped(said, 0, len(said), drop_full_stop=True)
    value = said[start:end]
    if _NO_VALUE.match(value.lower()) or _ALTERNATIVES.match(value) or _NO_PHRASE.search(value):
        return None
    return Mention(value, start, end) if value and not _UNCLOSED.search(value) else None


@loadable
@step
def final_answer(text: str) -> Found[str] | NoAnswer:
    """The short text that a reply states as its answer, without its wrappers or full stop.

    The last statement wins, and a reply that is only a few words is itself the answer. A refusal,
    a hedge and prose that states nothing give `None`.

    >>> final_answer("Work…\\n**Final Answer:** Lisbon."), final_answer("It may well be Lisbon.")
    ('Lisbon', None)

    See also: `number`, `choice`, `verdict`.
    """
    (mention, rule, confidence, _), part = reading(_TEXTS, text)
    if mention.value == NoAnswer(_TEXTS.missing) and (whole := _whole_reply(part.said)):
        mention, rule, confidence = whole, "the whole reply", 1.0
    if isinstance(mention.value, NoAnswer):
        return mention.value
    start, end = part.placed(mention.start, mention.end)
    said = part.reply[start - part.origin : end - part.origin]
    return Found(said, (start, end), rule, confidence)
