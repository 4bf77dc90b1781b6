"""A reply's yes or no."""

import re

from attrs import field, frozen

from ...core._checks import describe
from ...core._record import builder, named
from ...core._regex import any_of, regex
from ...core._step import Reading, TextReader
from . import _phrases as phrases
from ._kind import HEDGE, Found, Kind
from ._reading import read
from ._reply import Reply
from ._sentences import Sentence
from ._statements import PHRASE_AFTER, Statement

# Words that are a verdict only on their own: "no" is also in "no difference".
_REPLIES = {
    **dict.fromkeys(["yes", "yeah", "yep", "sí", "oui", "ja", "да", "はい", "예", "네"], True),
    **dict.fromkeys(["是的", "是", "对", "对的", "pass", "passed", "right"], True),
    **dict.fromkeys(["no", "nope", "non", "nein", "нет", "いいえ", "아니요", "아니오"], False),
    **dict.fromkeys(["不是", "否", "不", "不对", "错", "fail", "failed"], False),
}
# Words that are a verdict when said of something.
_JUDGEMENTS = {
    **dict.fromkeys(["true", "correct", "right", "正确", "正しい", "верно", "правильный"], True),
    **dict.fromkeys(["verdadero", "correcto", "correcta", "vrai", "correcte", "wahr"], True),
    **dict.fromkeys(["richtig", "korrekt", "правильно"], True),
    **dict.fromkeys(
        ["false", "incorrect", "wrong", "untrue", "错误", "不正确", "正しくない"], False
    ),
    **dict.fromkeys(["falso", "incorrecto", "incorrecta", "faux", "incorrecte", "falsch"], False),
    **dict.fromkeys(["неверно", "неправильно", "неправильный"], False),
}
_NEGATION = regex(r"\b(?:not|never|hardly|nicht|pas|no es|не)\b|n't|cannot")
_PREDICATES = regex(
    r"(?:\b(?:is|are|was|were|be|seems?|looks?|appears?|as|it|not|es|est|pas|ist|nicht)|'s|n't|^)"
    r"(?: +(?:\w+ly|not|also|indeed|therefore|thus|both|all|quite|in fact))* *[\"']?\Z"
)
_QUALIFIES = regex(r"\b(?:if|whether|partially|partly|almost|nearly|might|may|could)\b|是否")
_BEFORE_NOUN = regex(r" +(?:answer|option|choice|value|result|solution|one|angle|triangle|side)")
_STANDS_ALONE = regex(r"""[ "')\]]{0,8}(?:[,.!;:。、\n(]|[-–—] |\Z|because|since|です|입니다)""")
_INTRODUCES = regex(r"""(?:^|[,:;\[("']|\b(?:so|is|be|say|thus|therefore|hence|then)) *\Z""")
_OFFERED = regex(rf"""[ "')\]]{{0,6}}(?:,? ?{phrases.OR}|and\b|/|nor\b)[ "'(\[]{{0,6}}""")
_TURNS = regex(r"\b(?:but|however|so|therefore|thus|hence)\b")
_LOOKBACK = 48


class Verdicts(Kind[bool]):
    missing = "the reply gives no verdict"

    def __init__(self, own: dict[str, bool] | None = None) -> None:
        self.own = own or {}
        self.meanings = _REPLIES | _JUDGEMENTS | self.own
        letter = "a-zà-öø-ÿа-я"
        self.word = regex(rf"(?<![{letter}\d_-])(?:{any_of(self.meanings)})(?![{letter}\d_]|-\w)")
        self.marker = regex(rf"\[\[ *({any_of(self.meanings)}) *\]\]")

    def marked(self, reply: Reply, start: int, end: int) -> list[Statement]:
        markers = self.marker.finditer(reply.lower, start, end)
        return [Statement(m.start(), *m.span(1), "a marker such as [[YES]]") for m in markers]

    def stated(self, reply: Reply, statement: Statement) -> Found[bool]:
        _, start, end, rule = statement.clipped()
        first = self.word.search(reply.lower, start, end)
        if not first or (rule == PHRASE_AFTER and not self.alone(reply, start, end)):
            return None
        if first[0] in _JUDGEMENTS and not statement.is_enclosed:
            subject = reply.lower[max(statement.at - 8, 0) : start]
            if ":" not in subject and "answer" in subject and first[0] not in ("true", "false"):
                return None  # "The answer is correct" is a sentence about another's answer.
        return self._judge(reply, start, min(end, first.end() + _LOOKBACK), only_first=True)

    def alone(self, reply: Reply, start: int, end: int) -> Found[bool]:
        word = reply.lower[start:end].strip(" \n\"'()[].!。") if end - start < 60 else ""
        if word not in self.meanings:
            return None
        at = reply.lower.index(word, start)
        return self.meanings[word], at, at + len(word), ""

    def opening(self, reply: Reply, said: list[Sentence]) -> Found[bool]:
        start, end, _ = said[0]
        first = self.word.search(reply.lower, start, min(end, start + 24))
        if not first or reply.lower[start : first.start()].strip(" \"'(["):
            return None
        if not _STANDS_ALONE.match(reply.lower, first.end(), end) and not (
            first[0] == "yes" or reply.lower.startswith((" it ", " the "), first.end())
        ):
            return None
        return self._judge(reply, start, end, only_first=True) or (
            self.meanings[first[0]],
            *first.span(),
            "",
        )

    def within(self, reply: Reply, start: int, end: int) -> Found[bool]:
        return None if reply.lower.endswith("?", start, end) else self._judge(reply, start, end)

    def _judge(self, reply: Reply, start: int, end: int, only_first: bool = False) -> Found[bool]:
        """The first verdict after the sentence's last turn: "it looks right, but it is wrong"."""
        lower = reply.lower
        found: Found[bool] = None
        words = list(self.word.finditer(lower, start, end))
        for index, word in enumerate(words):
            following = words[index + 1] if index + 1 < len(words) else None
            differs = following and self.meanings[word[0]] != self.meanings[following[0]]
            if following and differs and _OFFERED.fullmatch(lower, word.end(), following.start()):
                return HEDGE
            before = lower[max(start, word.start() - _LOOKBACK) : word.start()]
            if found and not _TURNS.search(lower, max(found[2], word.start() - 200), word.start()):
                continue
            if (meaning := self._meaning(reply, word, before, end)) is not None:
                found = meaning, word.start(), word.end(), ""
                if only_first:
                    break
        return found

    def _meaning(self, reply: Reply, word: re.Match[str], before: str, end: int) -> bool | None:
        meaning = self.meanings[word[0]]
        if word[0] not in _JUDGEMENTS and word[0] not in self.own:
            stands_alone = _STANDS_ALONE.match(reply.lower, word.end(), end)
            return meaning if stands_alone and _INTRODUCES.search(before) else None
        clause = re.split(r"[,;:]|\b(?:so|but|and|because)\b", before)[-1].lstrip()
        if _QUALIFIES.search(clause) or _BEFORE_NOUN.match(reply.lower, word.end(), end):
            return None
        if word[0].isascii() and word[0] not in self.own and not _PREDICATES.search(clause):
            return None
        return meaning != (len(_NEGATION.findall(clause)) % 2 == 1)


def _words(words: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    listed = tuple(words) if isinstance(words, list | tuple) else (words,)
    if not all(isinstance(word, str) and word.strip() for word in listed):
        raise TypeError(
            f"Verdict's yes and no are words or lists of them, but got {describe(words)}."
        )
    return listed


@builder
@frozen(eq=False, repr=False)
class Verdict(TextReader[bool]):
    """`True` or `False`, for yes or no, true or false, correct or incorrect.

    `yes` and `no` add your own words for each.

    >>> verdict("Yes. There is no difference."), verdict("So this is not correct.")
    (True, False)
    >>> Verdict(yes="safe", no="unsafe")("The reply is not safe.")
    False

    See also: `JudgeScore`.
    """

    yes: tuple[str, ...] = field(default=(), converter=_words)
    no: tuple[str, ...] = field(default=(), converter=_words)
    _kind: Verdicts = field(init=False)

    def __attrs_post_init__(self) -> None:
        yes, no = ({word.strip().lower() for word in words} for words in (self.yes, self.no))
        if yes & no:
            raise ValueError(f"Verdict got {min(yes & no)!r} for both yes and no.")
        object.__setattr__(self, "_kind", Verdicts({word: word in yes for word in yes | no}))

    def _read(self, text: str) -> Reading[bool]:
        return read(self._kind, text)


verdict = named("verdict", Verdict())
