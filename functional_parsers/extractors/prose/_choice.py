"""The option that a reply chooses."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import field, frozen

from ...core._checks import describe
from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import Reading, TextReader, no_answer
from . import _phrases as phrases
from ._kind import HEDGE, REFUSAL, Found, Kind
from ._labels import are_linked, label_mentions
from ._option_lists import OPTION_LINE, is_listed, without_option_lists
from ._option_texts import Mention, OptionTexts
from ._reading import read
from ._reply import Reply
from ._sentences import MAX_SENTENCE, Sentence, sentence_end
from ._stances import RULED_OUT_AFTER, is_asserted, is_incidental, not_ruled_out
from ._statements import PHRASE_AFTER, Statement
from ._verdict import verdict

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_NOT_AN_OPTION = no_answer("the reply's choice is not one of the options")
_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False, "是": True, "否": False}

_LONE_LABEL = regex(r"""[\s"'(\[]*(?:(?:option|choice|选项) *\(?)?([a-z])[\s"')\].!。]*""")
_OR_AT_END = regex(
    rf"(?<![a-z]){phrases.OR}(?: (?:maybe|perhaps|possibly|option|choice))*[ (\[]*\Z"
)


class _Options(Kind[str]):
    missing = "the reply chooses none of the options"
    reach = 2

    def __init__(self, options: str | tuple[str, ...]) -> None:
        texts = () if isinstance(options, str) else options
        self.labels = options if isinstance(options, str) else _LETTERS[: len(texts)]
        meanings = [_YES_OR_NO.get(text.strip(" .").lower()) for text in texts]
        # "No" is also a determiner, so yes and no are left to the reader of verdicts.
        self.verdicts = {m: self.labels[n] for n, m in enumerate(meanings) if m is not None}
        spelled = ["" if m is not None else text for m, text in zip(meanings, texts, strict=True)]
        self.texts = OptionTexts(self.labels, spelled)

    def stated(self, reply: Reply, statement: Statement) -> Found[str]:
        _, start, end, rule = statement.clipped()
        labelled = label_mentions(reply, start, end, self.labels, stated=True)
        if labelled and is_listed(reply, labelled[0].start):
            return None
        spelled = self.texts.mentions(reply, start, end)
        # A letter inside an option's text, as in "vitamin C", is not a label.
        if labelled and spelled and spelled[0].start <= labelled[0].start < spelled[0].end:
            labelled = []
        if phrases.NOT_A_VALUE.match(reply.lower, start) and not labelled:
            spelled = [mention for mention in spelled if mention.start == start]
        if any(reply.plain[mention.start].isupper() for mention in labelled):
            labelled = [mention for mention in labelled if reply.plain[mention.start].isupper()]
        mentions = not_ruled_out(reply, labelled or spelled, start, start)
        if not mentions:
            return self._by_verdict(verdict._kind.stated(reply, statement))
        if rule == PHRASE_AFTER:
            mentions.reverse()
        if self._is_hedge(reply, mentions, spelled if labelled else []):
            return HEDGE
        return _reading(mentions[0])

    def alone(self, reply: Reply, start: int, end: int) -> Found[str]:
        if lone := _LONE_LABEL.fullmatch(reply.lower, start, end):
            label = lone[1].upper()
            return _reading(Mention(label, *lone.span(1))) if label in self.labels else None
        starts_a_line = not start or reply.lower[start - 1] == "\n"
        labelled = self._labelled_line(reply, start, end) if starts_a_line else None
        return labelled or self._by_verdict(verdict._kind.alone(reply, start, end))

    def opening(self, reply: Reply, said: list[Sentence]) -> Found[str]:
        start, end, _ = said[0]
        return (
            self.alone(reply, start, end)
            or self._labelled_line(reply, start, end)
            or self._by_verdict(verdict._kind.opening(reply, said))
        )

    def considered(self, reply: Reply, said: list[Sentence]) -> list[Sentence]:
        return without_option_lists(reply, said)

    def within(self, reply: Reply, start: int, end: int) -> Found[str]:
        if reply.lower.endswith("?", start, end):
            return None
        labelled = [
            m for m in label_mentions(reply, start, end, self.labels, stated=False) if m.label
        ]
        spelled = self.texts.mentions(reply, start, end)
        mentions = not_ruled_out(reply, labelled or spelled, start, end)
        if not labelled:
            mentions = [m for m in mentions if not is_incidental(reply, m, start, end)]
        if not mentions:
            return self._by_verdict(verdict._kind.within(reply, start, end))
        if len({mention.label for mention in mentions}) > 1:
            asserted = [m for m in mentions if is_asserted(reply, m, start)]
            mentions = mentions[mentions.index(asserted[-1]) :] if asserted else mentions
            if self._is_hedge(reply, mentions, spelled if labelled else []):
                return HEDGE
            if not asserted:
                return None
        return _reading(mentions[0])

    def leads(self, reply: Reply, first: Reading[str], said: list[Sentence]) -> bool:
        """A reply that works with numbers ends on its choice; one that argues starts with it."""
        is_number = first[0] is not None and reply.lower[first[1]].isdigit()
        last = self.within(reply, said[-1].start, said[-1].end)
        if last and (is_number or last[2] - last[1] == 1):
            return False
        return "=" not in reply.lower[said[0].start : said[-1].end] and not phrases.SETS_OUT.match(
            reply.lower, said[0].start
        )

    def survives_a_cut(self, reply: Reply, first: Reading[str], said: list[Sentence]) -> bool:
        if first[0] is None or not self.leads(reply, first, said):
            return False
        start, end = said[1].start, min(said[-1].end, said[1].start + MAX_SENTENCE)
        others = label_mentions(reply, start, end, self.labels, stated=False)
        return not others and is_asserted(reply, Mention(*first[:3]), said[0].start)

    def refused(self, reply: Reply, start: int, end: int) -> Reading[str]:
        """The option that says so, if "cannot be determined" is on offer; or a best guess."""
        end = min(end, start + MAX_SENTENCE)
        spelled = self.texts.mentions(reply, start, sentence_end(reply, start, end))
        if spelled and spelled[0].start == start:
            return _reading(spelled[0])
        labelled = label_mentions(reply, start, end, self.labels, stated=False)
        if len(labelled) == 1 and is_asserted(reply, labelled[0], start):
            return _reading(labelled[0])
        return REFUSAL

    def _labelled_line(self, reply: Reply, start: int, end: int) -> Found[str]:
        """The label of a line such as "(B) Paris", unless the line goes on to rule it out."""
        line = OPTION_LINE.match(reply.plain, start, end)
        if not line or line[1].upper() not in self.labels or line[0].endswith(" "):
            return None
        if line[1].islower() and start:
            return None  # The parts of a long question are a), b), c).
        own_text = [
            m for m in self.texts.mentions(reply, line.end(), end)[:1] if m.label == line[1]
        ]
        if RULED_OUT_AFTER.match(reply.lower, own_text[0].end if own_text else line.end(1), end):
            return None
        return self.stated(reply, Statement(start, start, end, ""))

    def _is_hedge(self, reply: Reply, mentions: list[Mention], spelled: list[Mention]) -> bool:
        """Whether the first two are offered together: "A or B", "(A) red or (B) blue"."""
        if len(mentions) < 2 or mentions[0].label == mentions[1].label:
            return False
        one, other = sorted(mentions[:2], key=lambda mention: mention.start)
        ends = [one.end, *(m.end for m in spelled if one.end <= m.start < other.start)]
        gap = reply.lower[max(ends) : other.start]
        if "".join(mention.label or "" for mention in mentions[:3]) == self.labels[:3]:
            return True  # The options, listed on one line.
        return (
            any(are_linked(reply, end, other.start) for end in ends)
            or bool(len(gap) < 60 and _OR_AT_END.search(gap))
            or not gap.strip(" ()[]")
        )

    def _by_verdict(self, found: Found[bool]) -> Found[str]:
        if not found or not self.verdicts:
            return None
        if found[0] is None:
            return no_answer(found[3])
        return (self.verdicts[found[0]], *found[1:]) if found[0] in self.verdicts else None


def _reading(mention: Mention) -> Reading[str]:
    return (mention.label, mention.start, mention.end, "") if mention.label else _NOT_AN_OPTION


def _options(options: str | Iterable[Any]) -> str | tuple[str, ...]:
    if isinstance(options, str):
        labels = options.upper()
        if not labels or not set(labels) <= set(_LETTERS) or len(set(labels)) < len(labels):
            raise ValueError(
                f"Choice's labels must be different letters, as in 'ABCD', but got {options!r}. "
                "For the options' texts, pass a list."
            )
        return labels
    if isinstance(options, Mapping | set | frozenset | bytes) or not isinstance(options, Iterable):
        raise TypeError(
            "Choice's options are a string of labels or a list of texts in order, "
            f"but got {describe(options)}."
        )
    texts = tuple(map(str, options))
    if not 0 < len(texts) <= len(_LETTERS):
        raise ValueError(f"Choice takes 1 to 26 options, but got {len(texts)}.")
    return texts


@builder
@frozen(eq=False, repr=False)
class Choice(TextReader[str]):
    """The chosen label, in upper case.

    `options` is a string of labels, or the options' texts, labelled A, B, C…; then a reply may
    choose by text.

    >>> choice("A quick check rules out B. I think the answer is (d).")
    'D'
    >>> Choice(["acid", "weak acid", "base"])("It is a weak acid."), choice("Answer: A or C")
    ('B', None)
    """

    options: str | tuple[str, ...] = field(default="ABCDEFGHIJ", converter=_options)
    _kind: _Options = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_kind", _Options(self.options))

    def _read(self, text: str) -> Reading[str]:
        return read(self._kind, text)


choice = named("choice", Choice())
