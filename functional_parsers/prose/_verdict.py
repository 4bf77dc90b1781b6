"""A reply's yes or no."""

import re

from attrs import field

from ..core._checks import describe
from ..core._record import builder, named
from ..core._regex import any_of, regex
from ..core._step import step
from ..text._lexicon import LETTER, listed, phrase, rows, word
from ..text._reply import MAX_SENTENCE, Reply
from ..text._sentences import clause_start
from ..text._voice import clause_before, voice
from ._kind import Kind, Mention, linked
from ._reading import ProseStep, confidence_option
from ._statements import EMOJI, PHRASE_AFTER, Statement, after

_REPLIES = dict.fromkeys(rows("yes"), True) | dict.fromkeys(rows("no"), False)
_JUDGEMENTS = dict.fromkeys(rows("true"), True) | dict.fromkeys(rows("false"), False)
_NEGATION = regex(phrase("negates"))
_PREDICATES = regex(rf"""{phrase("predicates")} {{0,12}}["'(\[]?\Z""")
_QUALIFIES = regex(phrase("qualifies"))
_BEFORE_NOUN = regex(rf" +{phrase('judged noun')}")
_COURTESY = regex(rf"[,.! ]{{1,3}}{phrase('courtesy')}")
_STANDS_ALONE = regex(
    rf"""(?:[ "')\]]|{EMOJI}){{0,12}}(?:[,.!;:。、\n(/]|[-–—] |\Z|{phrase("after a label")})"""
    rf"|  ?{word('or', 'and')}|(?<=^no) (?:it|the) |(?<=^yes)"
)
_INTRODUCES = regex(
    rf"""(?:^|[,:;/\[("']|{EMOJI}|\bsay|{word("so", "is", "therefore", "then", "or", "and")}) *\Z"""
)
_WORD_FOLLOWS = regex(r" \w")
_THE_WHOLE, _HAS_A_SUBJECT = regex(phrase("the whole")), regex(word("the", "his"))
_THE_WHOLE_IS_WRONG = regex(
    rf"{phrase('the whole')} (?:\w{{2,12}}ly )?"
    rf"(?:{listed('false')}|{phrase('negates')} {listed('true')})"
)
_OF_THE_QUESTION = regex(rf"{word('correct')} +answer|answer +{word('is')}")
_OPENS_WITH_ONE = regex(
    rf"\s{{0,8}}{phrase('opens a verdict')}?"
    rf"({any_of(set(_JUDGEMENTS) - {'true', 'false'})}) {{0,4}}[.!,\n]"
)
_LOOKBACK = 48
_FIELD = "a field such as 'correct:'"


class Verdicts(Kind[bool]):
    """Words for yes and no, turned round by a negation."""

    missing = "the reply gives no verdict"
    judges = True

    def __init__(self, own: dict[str, bool] | None = None) -> None:
        self.own = own or {}
        self.meanings = _REPLIES | _JUDGEMENTS | self.own
        words = rf"(?<![{LETTER}\d_-])({any_of(self.meanings)})(?![{LETTER}\d_]|-\w)"
        self.word = regex(words)
        self.marker = regex(
            rf"(?:\[\[|<(?:verdict|correct|grade|result)>)\s{{0,9}}{words}\s{{0,9}}(?:\]\]|</)"
        )
        self.key = regex(
            rf"""{words}["' ]{{0,4}}[:?=]["' ]{{0,6}}(?={words} {{0,4}}(?:[^\w ]|\Z))"""
        )

    def statements(self, reply: Reply) -> list[Statement]:
        marked = [
            Statement(m.start(), *m.span(1), "a marker such as [[YES]]")
            for m in self.marker.finditer(reply.lower)
        ]
        keyed = []
        for key in self.key.finditer(reply.lower):
            meaning = (_JUDGEMENTS | self.own).get(key[1])
            if meaning:
                keyed.append(after(reply, *key.span(), _FIELD))
            elif meaning is False and self.meanings[key[2]]:  # "Incorrect: yes"
                keyed.append(Statement(key.start(), *key.span(1), _FIELD))
        return _own_first(reply, super().statements(reply)) + marked + keyed

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        at, start, end, rule, _ = statement
        found = super().stated(reply, statement._replace(end=min(end, start + MAX_SENTENCE)))
        if not found or statement.is_enclosed:
            return found
        said, subject = reply.lower[found.start : found.end], reply.lower[max(at - 8, 0) : start]
        # "The answer is correct" is a sentence about another's answer.
        is_about = said in _JUDGEMENTS and said not in ("true", "false")
        is_about = is_about and ("answer" in subject or not said.isascii())
        is_part = rule == PHRASE_AFTER and reply.lower[start:end].strip(" \"'") != said
        return None if is_part or (is_about and ":" not in subject) else found

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        found = (
            self._mention(reply, one, start, end)
            for one in self.word.finditer(reply.lower, start, end)
        )
        given = [mention for mention in found if mention]
        if any(one.value for one in given) and _THE_WHOLE_IS_WRONG.search(reply.lower):
            return [one for one in given if not (one.value and _is_of_a_part(reply, one))]
        return given

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        groups = linked(reply, self.mentions(reply, start, end, stated))
        found = (self.together(reply, group) for group in groups)
        return [one._replace(traits=(*voice(reply, one.start), *one.traits)) for one in found]

    def together(self, reply: Reply, group: list[Mention]) -> Mention:
        """ "Yes, incorrect" and "No, that is false" answer with their first word."""
        is_followed = group[1:] and reply.lower[group[0].end : group[1].start].strip() == ","
        is_reply = is_followed and group[0].traits != group[1].traits
        return group[0] if is_reply else super().together(reply, group)

    def is_denied(self, reply: Reply, mention: Mention) -> bool:
        """A judgement has taken in its negation already: "not correct" is a no."""
        said = reply.lower[mention.start : mention.end]
        return said not in _JUDGEMENTS | self.own and super().is_denied(reply, mention)

    def _mention(self, reply: Reply, one: re.Match[str], start: int, end: int) -> Mention | None:
        lower, meaning = reply.lower, self.meanings[one[0]]
        before = lower[max(start, one.start() - _LOOKBACK) : one.start()]
        if one[0] not in _JUDGEMENTS and one[0] not in self.own:
            stands_alone = _STANDS_ALONE.match(lower, one.end(), end) and _INTRODUCES.search(before)
            if not stands_alone or _COURTESY.match(lower, one.end()):
                return None
            return Mention(
                meaning,
                *one.span(),
                ("a yes or no",)
                if before.strip(" \"'([")
                else ("a yes or no", "heads its sentence"),
            )
        clause = before[clause_start(before, 0, len(before)) :].lstrip()
        if _QUALIFIES.search(clause) or _BEFORE_NOUN.match(lower, one.end(), end):
            return None
        if before.endswith("(") and _WORD_FOLLOWS.match(lower, one.end(), end):
            return None  # "(right side)"
        is_offered = re.search(rf"(?:{word('or')}|/) {{0,4}}\Z", clause)
        if (
            one[0].isascii()
            and one[0] not in self.own
            and not (_PREDICATES.search(clause) or is_offered)
        ):
            return None
        traits = () if before.strip(" \"'([") else ("heads its sentence",)
        return Mention(meaning != (len(_NEGATION.findall(clause)) % 2 == 1), *one.span(), traits)


def _own_first(reply: Reply, said: list[Statement]) -> list[Statement]:
    """A judge may give the question's answer too, which yields even to an opening "Incorrect"."""
    own, yielding = [], []
    for one in said:
        if _OF_THE_QUESTION.search(reply.lower, max(one.at - 12, 0), one.start):
            yielding.append(one._replace(strength=one.strength - 2))
        else:
            own.append(one)
    if yielding and (opening := _OPENS_WITH_ONE.match(reply.lower)):
        own.append(Statement(0, *opening.span(1), "the reply opens with it", -1))
    return own + yielding


def _is_of_a_part(reply: Reply, one: Mention) -> bool:
    """Whether a judgement is like "the method is correct", which can't save a wrong answer."""
    clause = clause_before(reply, one.start)
    return bool(_HAS_A_SUBJECT.search(clause)) and not _THE_WHOLE.search(clause)


def _words(words: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    given = tuple(words) if isinstance(words, list | tuple) else (words,)
    if not all(isinstance(word, str) and word.strip() for word in given):
        raise TypeError(
            f"Verdict's yes and no are words or lists of them, but got {describe(words)}."
        )
    return given


@builder
@step
class Verdict(ProseStep[bool]):
    """`True` or `False`, for yes or no, true or false, correct or incorrect.

    `yes` and `no` add your own words for each. Below `min_confidence` there is no answer.

    >>> verdict("Yes. There is no difference."), verdict("So this is not correct.")
    (True, False)
    >>> Verdict(yes="safe", no="unsafe")("The reply is not safe.")
    False

    See also: `JudgeScore`.
    """

    yes: tuple[str, ...] = field(default=(), converter=_words)
    no: tuple[str, ...] = field(default=(), converter=_words)
    min_confidence: float = confidence_option()
    _kind: Verdicts = field(init=False)

    def __attrs_post_init__(self) -> None:
        yes, no = ({word.strip().lower() for word in words} for words in (self.yes, self.no))
        if yes & no:
            raise ValueError(f"Verdict got {min(yes & no)!r} for both yes and no.")
        object.__setattr__(self, "_kind", Verdicts({word: word in yes for word in yes | no}))


verdict = named("verdict", Verdict())
