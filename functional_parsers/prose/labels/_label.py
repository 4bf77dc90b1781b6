"""Which of the user's labels a reply gives."""

from collections.abc import Iterable
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

from attrs import field

from ...core._found import NoAnswer
from ...core._record import builder
from ...core._regex import regex
from ...core._step import step
from ...text._lexicon import phrase, rows, word
from ...text._quoting import is_anothers, is_reported
from ...text._reply import MAX_SENTENCE, Reply
from ...text._voice import (
    HEDGE,
    MAX_STATEMENTS,
    are_linked,
    is_conditional,
    is_denied_after,
    is_meant,
    is_of_others,
)
from ...text._wrappers import is_stressed
from .._kind import Kind, Mention
from .._letters import letters
from .._reading import ProseStep, confidence_option
from .._statements import MARK, NAMED, PHRASE, Statement, after
from ._label_names import LETTER, NUMBER, LabelNames, checked_labels, names_of

NOT_A_LABEL = NoAnswer("what the reply gives is not one of the labels")
MAX_NAMED = 200  # Only so many of the labels that one sentence names are weighed.

_NAME = rf"\b{phrase('label')}"
_CUE = regex(
    rf"""{_NAME}["' ]{{0,6}}(?:(?P<field>[:=])|(?=\n)|(?<=[ ])(?:{word("is")}|would be))"""
    rf"|{phrase('labels as')}|\[result\]"
)
_ENCLOSED = regex(
    rf"\[\[([^\[\]\n]{{1,200}})\]\]|<({phrase('label')}|grade|verdict)>([^<]{{1,200}})</\2>"
)
_DRESS = r"""[ "'(\[]{0,8}"""
_SHORT_OF = regex(rf"{phrase('short of')}{_DRESS}\Z")
_DESCRIBES = regex(rf"{phrase('describes')}{_DRESS}\Z")
_GOES_ON = regex(rf" {{1,3}}(?!{phrase('after a class')})(?=[^\W_])")
_AFTER_A_SUBJECT = regex(rf" {{1,3}}{phrase('after a subject')}")
_NOT_QUITE = regex(rf"{phrase('not quite')} +\Z")
_CONCEDED = regex(rf"{phrase('although')}[^,;:]*\Z")
_OR_ELSE = regex(rf"[ ,(]{{1,4}}(?:\w+ ){{0,2}}{phrase('unsure')}(?: \w+){{0,2}} +")
_OR = regex(rf"""["')\] ]{{0,6}}{word("or")} +\w""")
_CLASS_NOUN = regex(rf" {_NAME}")
_ANSWERED_NO = regex(rf"""["' ]{{0,4}}[:?=]["' ]{{0,6}}(?:{"|".join(rows("no"))}|false)(?! ?\w)""")
_LAST_WORD = regex(r" \w+[.!]?\s*\Z")
_DUE = regex(
    rf"""(?:^|[:(\[{{>]|\d(?:,| ?[-–]| {phrase("range")})"""
    rf"""|{word("is", "so", "therefore", "as", "or", "and")}|{_NAME}"""
    rf"""|{phrase("rates")})(?: an?)?[ ,"']{{0,8}}\Z"""
)
_OUT_OF = rf" ?(?:/|{phrase('out of')}) ?"
_SCALE, _SCALE_BEFORE = regex(rf"{_OUT_OF}(\d{{1,9}})"), regex(rf"\d{_OUT_OF}\Z")
_RANGE = regex(rf" ?(?:[-–]|{phrase('range')}) ?")
_REASONS = regex(
    rf"{phrase('after a label')}|{word('as', 'that', 'which', 'but', 'and', 'dash', ':')}"
)
_HEADS = regex(r"""[ "')\]]{0,6}(?:[:|\n(]|[-–—] (?!\d[^.\n]{0,40}=)|\Z)""")
_JUDGEMENTS = frozenset(rows("true") + rows("false"))
_NUMERAL = regex(r"-?\d+(?:\.\d+)?")
_I_DO = regex(rf"{phrase('the speaker')}(?: +(?:\w{{2,14}}ly|{word('will')}))*\Z")
_COUNTS_OFF = regex(rf"{phrase('counts off')}[^.\n]*: *\Z")
_NEXT_MEMBER = regex(r', {0,8}"\w{1,40}":')
_NEAR = 40
_OWN_VERB = "after 'I'"
_HEADS_IT, _BEFORE_A_NOUN, _SHOUTED = "heads its sentence", "before a noun", "in capitals, as given"


class Labels(Kind[Any]):
    """Labels, each found by its own name or by a synonym."""

    missing = "the reply gives none of the labels"

    def __init__(self, names: list[tuple[str, Any]]) -> None:
        self.names = LabelNames(names)
        self.shouted = frozenset(name for name, _ in names if name.isupper() and len(name) > 1)
        self.top = max((float(name) for name, _ in names if _NUMERAL.fullmatch(name)), default=None)

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        named = list(self.names.mentions(reply, start, end))[-MAX_NAMED:]
        if not named:
            return []
        has_letters = any(LETTER in one.traits for one in named)
        found = letters(reply, start, end, ascii_uppercase, stated) if has_letters else []
        lettered, starts = {letter.start for letter in found}, {one.start for one in named}
        given: list[Mention | None] = []
        for one in named:
            goes_on = _GOES_ON.match(reply.lower, one.end, end)
            before = reply.lower[max(start, one.start - _NEAR) : one.start]
            traits = self._traits(reply, one, before, bool(goes_on and goes_on.end() not in starts))
            marked = one._replace(traits=traits)
            if LETTER in one.traits:
                given.append(marked if one.start in lettered else None)
            elif NUMBER in one.traits:
                given.append(self._number(reply, marked, before))
            else:
                given.append(marked if _is_a_name(reply, marked, before, end, stated) else None)
        return [one for one in given if one]

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        groups: list[list[Mention]] = []
        for one in self.mentions(reply, start, end, stated):
            gap = (groups[-1][-1].end, one.start) if groups else None
            if gap and (are_linked(reply, *gap) or _is_an_alternative(reply, *gap)):
                groups[-1].append(one)
            else:
                groups.append([one])
        return [
            self._offered(reply, group, stated)
            for group in groups
            if _is_given(reply, group[0].start, group[-1].end, end)
            and (stated or not self._is_listed(reply, group[0]))
        ]

    def _offered(self, reply: Reply, group: list[Mention], stated: bool) -> Mention:
        """What a group comes to. "Positive or mixed" is a hedge, though "mixed" is no label."""
        if not stated and _are_counted_off(reply, group):
            return group[-1]
        one = self.together(reply, group)
        is_open = stated and _OR.match(reply.lower, group[-1].end)
        return one._replace(value=HEDGE) if is_open else one

    def statements(self, reply: Reply) -> list[Statement]:
        said = [
            _within_its_member(reply, after(reply, *cue.span(), NAMED, -(not cue["field"])))
            for cue in list(_CUE.finditer(reply.lower))[-MAX_STATEMENTS:]
        ]
        said += [
            Statement(mark.start(), *mark.span(1 if mark[1] else 3), MARK)
            for mark in list(_ENCLOSED.finditer(reply.lower))[-MAX_STATEMENTS:]
        ]
        return [one for one in super().statements(reply) + said if not is_anothers(reply, one.at)]

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        at, start, end, rule, _ = statement
        end = min(end, start + MAX_SENTENCE)
        found = super().stated(reply, statement._replace(end=end))
        if not found:
            is_field = reply.lower[at:start].rstrip(" \"'").endswith((":", "="))
            is_a_value = is_field and 0 < len(reply.lower[start:end].split()) <= 3
            return Mention(NOT_A_LABEL, start, end) if is_a_value else None
        if self._is_listed(reply, found) and "\n" in reply.lower[at:start]:
            return None
        # "The answer is correct" is a sentence about another's answer, and no last word on it.
        is_about = (
            rule == PHRASE
            and ":" not in reply.lower[at:start]
            and "answer" in reply.lower[at:start]
        )
        is_loose = _SHOUTED not in found.traits
        is_judgement = reply.lower[found.start : found.end] in _JUDGEMENTS - {"true", "false"}
        return None if is_about and is_loose and is_judgement else found

    def _number(self, reply: Reply, one: Mention, before: str) -> Mention | None:
        """A number where a label is due, unlike that of "2 cats". "4/5" must name the top one."""
        if not _DUE.search(before) or _SCALE_BEFORE.search(before):
            return None
        if scale := _SCALE.match(reply.lower, one.end):
            return one if float(scale[1]) == self.top else one._replace(value=NOT_A_LABEL)
        return None if _BEFORE_A_NOUN in one.traits else one

    def _traits(self, reply: Reply, one: Mention, before: str, goes_on: bool) -> tuple[str, ...]:
        before = before.strip(" \"'([")
        traits = {
            _HEADS_IT: not before,
            "after a colon": before.endswith(":"),
            _OWN_VERB: _I_DO.search(before),
            "conceded": _CONCEDED.search(before),
            _BEFORE_A_NOUN: goes_on,
            _SHOUTED: reply.plain[one.start : one.end] in self.shouted,
        }
        return tuple(trait for trait, holds in traits.items() if holds)

    def _is_listed(self, reply: Reply, one: Mention) -> bool:
        """Whether a label heads one of the lines of a list in which other labels head others."""
        index = reply.index_at(one.start)
        if index >= reply.length or self._heading(reply, index) is None:
            return False
        around = range(reply.length)[max(index - 2, 0) : index + 3]
        if reply.cues_in("retracts", reply.sentence(around[0]).start, one.start):
            return False
        return len({self._heading(reply, n) for n in around} - {None}) > 1

    def _heading(self, reply: Reply, index: int) -> Any:
        start, end, _ = reply.sentence(index)
        first = next(self.names.mentions(reply, start, min(end, start + 4 * _NEAR)), None)
        opens = first and not reply.lower[start : first.start].strip(" \"'([|")
        return first.value if first and opens and _HEADS.match(reply.lower, first.end) else None


def _within_its_member(reply: Reply, said: Statement) -> Statement:
    """A statement that is a member of a JSON object ends where the next member begins."""
    following = _NEXT_MEMBER.search(reply.lower, said.start, min(said.end, said.start + 200))
    return said._replace(end=following.start()) if following else said


def _is_a_name(reply: Reply, one: Mention, before: str, end: int, stated: bool) -> bool:
    """Whether a label's words name it here, unlike those of "the correct answer"."""
    if reply.lower[one.start : one.end] in _JUDGEMENTS and _NOT_QUITE.search(before):
        return False
    if _BEFORE_A_NOUN not in one.traits:
        return not is_reported(reply, one.start) or bool(_CLASS_NOUN.match(reply.lower, one.end))
    is_short = _HEADS_IT in one.traits and (stated or _LAST_WORD.match(reply.lower, one.end, end))
    is_set_apart = _SHOUTED in one.traits or is_stressed(reply.raw, one.start)
    is_said = _DESCRIBES.search(before) or _AFTER_A_SUBJECT.match(reply.lower, one.end, end)
    return bool(is_short or is_set_apart or is_said or _OWN_VERB in one.traits)


def _are_counted_off(reply: Reply, group: list[Mention]) -> bool:
    """Whether labels are the steps of a count: "Count 2 days from Monday: Tuesday, Wednesday"."""
    gaps = {reply.lower[one.end : other.start].strip() for one, other in pairwise(group)}
    start = group[0].start
    return gaps == {","} and bool(_COUNTS_OFF.search(reply.lower, max(start - 2 * _NEAR, 0), start))


def _is_an_alternative(reply: Reply, end: int, start: int) -> bool:
    """Whether two labels are the ends of a range, or the second "could be" right as well."""
    is_a_range = _RANGE.fullmatch(reply.lower, end, start) and reply.lower[end:start] != " - "
    return bool(is_a_range or _OR_ELSE.fullmatch(reply.lower, end, start))


def _is_given(reply: Reply, start: int, end: int, limit: int) -> bool:
    """Whether a label is neither denied, supposed nor given only in part."""
    reasons = _REASONS.search(reply.lower, end, min(limit, end + 2 * _NEAR))
    return (
        is_meant(reply, start)
        and not is_of_others(reply, start)
        and not _ANSWERED_NO.match(reply.lower, end)
        and not is_conditional(reply, end)
        and not _SHORT_OF.search(reply.lower, max(start - _NEAR, 0), start)
        and not is_denied_after(reply, end, reasons.start() if reasons else limit)
    )


@builder
@step
class Label(ProseStep[Any]):
    """One of `labels`, spelt as you spelt it: a class, or a judge's named grade.

    Labels are strings or numbers, and a dict gives each one's synonyms. The longest name wins, and
    one that is negated doesn't count. Below `min_confidence` there is no answer.

    >>> Label(["CORRECT", "INCORRECT", "NOT_ATTEMPTED"])("It is not correct. Grade: not attempted")
    'NOT_ATTEMPTED'
    >>> Label({1: ["positive", "good"], 0: "negative"})("It isn't negative. I'd call it good.")
    1

    See also: `Choice`, `Verdict`, `Field`.
    """

    labels: Iterable[Any] = field(converter=checked_labels)
    min_confidence: float = confidence_option()
    _kind: Labels = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_kind", Labels(list(names_of(self.labels))))

    @property
    def _instruction(self) -> str:
        return f"Answer with one of {', '.join(map(str, self.labels))}."
