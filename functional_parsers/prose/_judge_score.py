"""The score that a judge gives."""

from typing import Any

from attrs import field

from ..core._checks import a_number, flag
from ..core._found import NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import step
from ..text._forms import form, lead_in_doubt
from ..text._lexicon import phrase, word
from ..text._reply import Reply
from ..text._voice import HEDGE, clause_before
from ._kind import Kind, Mention
from ._reading import ProseStep
from ._statements import MARK, NAMED, Statement, cued, is_tentative, sums_up

_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?(?![.]?\d|,\d{3})"
_OUT_OF = rf" {{0,4}}(?:/|{phrase('out of')}) {{0,4}}"
_FROM = rf"{phrase('before a scale')}(?:\d ?(?:[-–]|{phrase('range')}) ?|(?=\d{{1,3}}-[a-z]))"
_SCALE = regex(
    rf"[ ,]{{0,4}}[(\[]?(?:{_OUT_OF}|{_FROM})(?P<top>\d{{1,3}}){phrase('after a scale')}[)\]]?"
)
_MARKER = regex(
    rf"\[\[ ?(?={_NUMBER} ?(?:/ ?\d+|, ?{_NUMBER} ?)?\]\])|\[result\][\s:(]{{0,8}}(?=-?\d)"
    r"|<(?:final_)?(score|rating|grade)>\s{0,12}(?=-?\d[^<]{0,40}</(?:final_)?\1>)"
)
_CUE = regex(
    rf"""(?<!<){phrase("whose score")}?{phrase("in all")}?{phrase("score")}"""
    rf"""(?:{_SCALE.pattern})?["' ]{{0,8}}"""
    rf"""(?:[:=\]]|{phrase("score is")}|(?=\n))[\s"'\[:]{{0,32}}(?:an? )?(?=-?\d)"""
    rf"""|{phrase("rates")} {{0,4}}(?=\d)"""
)
_IN_ALL = regex(f"{phrase('whose score')}?{phrase('in all')}")
_ON_OFFER, _REVISED = regex(phrase("on offer")), regex(rf"{phrase('revised')}\Z")
_BEFORE_A_STEP = regex(rf"{phrase('before a step')}\Z")
_AFTER_A_STEP = regex(rf"{_NUMBER}(?:{_OUT_OF}{_NUMBER})? +{phrase('after a step')}")
_ADDS = regex(r"[\d./]{1,12}[^\W\d]? ?[+×*] ?\d")
_SUM = regex(r"(?:[-+×*/()\d. ]|(?<=\d)[^\W\d]){1,200}= ?(?=\d)")
# A pair heads the review, or each side has its own: "Assistant 1: 8, Assistant 2: 6".
_HEADS = regex(rf"\A\s{{0,8}}(?={_NUMBER}(?:, ?| {{1,4}}){_NUMBER}[ .]{{0,4}}\n)")
_SCORE_IS = rf"{phrase('score')} ?(?:[:=]|{phrase('score is')})"
_HAS = rf"""(?:["' ]{{0,4}}[:=]|[^\d\n.]{{0,30}}{_SCORE_IS}) {{0,8}}"""
_FIRST_SIDE, _SECOND_SIDE = (
    rf"{phrase('contestant')}[ _][{n}]{_HAS}(?=-?\d)" for n in ("1a", "2b")
)
_SIDES = regex(rf"{_FIRST_SIDE}(?=.{{1,400}}?\s{{0,8}}(?:[-*•] +)?{_SECOND_SIDE})")
_SECOND = regex(rf"(?:, ?| {{1,4}})(?=-?\d)|.{{0,400}}?\s{{0,8}}(?:[-*•] +)?{_SECOND_SIDE}")
_SCORE = regex(
    rf"({_NUMBER})(?:\]\])?(?:{_OUT_OF}({_NUMBER}))?"
    rf"(?P<hedge> {{0,4}}(?:[-–]|{phrase('range')}|{word('or')}) {{0,4}}\d+(?! ?[a-z]{{3}}))?"
)
_MENTION = regex(rf"(?<![\w./-]){_NUMBER}")

SIDES = "a score for each side"
_TWO_SCORES = NoAnswer("there are two scores; pass pair=True", feedback="there are two scores")


def _is_qualified(reply: Reply, said: Statement) -> bool:
    """Whether a score is in doubt, or has a name before it: "Clarity score"."""
    clause = clause_before(reply, said.at)
    is_named = form(clause, 0, len(clause)).endswith("word ")
    return is_named or bool(lead_in_doubt(reply, said.at))


def _strength(reply: Reply, said: Statement) -> int:
    """A total outranks a bare score, and that one of a named part, or one that "would" be given."""
    is_field = not reply.lower[max(said.start - 40, 0) : said.start].rstrip()[-1:].isalpha()
    if _IN_ALL.match(reply.lower, said.at) or sums_up(reply, said.at):
        return int(is_field)
    is_of_a_part = is_field and _is_qualified(reply, said)
    return -bool(is_of_a_part or is_tentative(reply, said.at, said.start))


def _is_a_step(reply: Reply, said: Statement) -> bool:
    """Whether a score only explains the scale: "A score of 5 requires citations"."""
    opening = max(reply.sentence(reply.index_at(said.at)).start, said.at - 40)
    if _BEFORE_A_STEP.search(reply.lower[opening : said.at]):
        return True
    is_field = ":" in reply.lower[said.at : said.start]
    return not is_field and bool(_AFTER_A_STEP.match(reply.lower, said.start))


def _since_revised(reply: Reply, said: list[Statement]) -> list[Statement]:
    """A revised score replaces all those before it."""
    for index in reversed(range(len(said))):
        if _REVISED.search(reply.lower, max(said[index].at - 12, 0), said[index].at):
            return said[index:]
    return said


class Scores(Kind[Any]):
    """Scores on a scale that ends at `high`, alone or as a `pair`."""

    missing = "the reply gives no score"
    runs_on, judges = False, True

    def __init__(self, high: float, pair: bool) -> None:
        self.high, self.pair = high, pair

    def statements(self, reply: Reply) -> list[Statement]:
        # To a judge, "the answer is 7" and a box are usually the work that it is judging.
        said = [
            one._replace(strength=_strength(reply, one))
            for one in cued(reply, _CUE, NAMED)
            if not _is_a_step(reply, one)
        ]
        said = self._without_marks_on_offer(reply, _since_revised(reply, said))
        if self.pair:
            said += cued(reply, _HEADS, "the reply opens with it", 2)
            said += cued(reply, _SIDES, SIDES, 1)
        return said + cued(reply, _MARKER, MARK, 3)

    def _without_marks_on_offer(self, reply: Reply, said: list[Statement]) -> list[Statement]:
        """A total of full marks, before a lone bare score or in brackets, only names the scale."""
        if sorted(one.strength for one in said) != [0, 1]:
            return said
        other, total = sorted(said, key=lambda one: one.strength)
        marks = _ON_OFFER.match(reply.lower, total.at) and self.stated(reply, total)
        is_full = marks and marks.value == self.high and not reply.lower.startswith("/", marks.end)
        is_no_sum = total.at < other.at or reply.lower.endswith("(", 0, total.at)
        return [other] if is_full and is_no_sum and not _is_qualified(reply, other) else said

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        at, start, end, rule, _ = statement
        scale = _SCALE.search(reply.lower, at, start) if rule == NAMED else None
        if scale and float(scale["top"]) != self.high:
            return Mention(self._off_the_scale(scale["top"]), start, end)
        if _ADDS.match(reply.lower, start, end) and not self.pair:
            if not (worked := _SUM.match(reply.lower, start, end)):
                return Mention(NoAnswer("the score is a sum that was never worked out"), start, end)
            start = worked.end()
        return self._scores(reply, start, reply.end if rule == SIDES else end)

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        """A score that is not stated opens or ends the reply alone, or names the scale: "6/10"."""
        found, is_at_an_end = [], reply.index_at(start) in (reply.first_said(), reply.length - 1)
        for number in _MENTION.finditer(reply.lower, start, end):
            score = _SCORE.match(reply.lower, number.start(), end)
            is_on_scale = score and score[2] and float(score[2]) == self.high
            is_first = number.start() - start < 4 and not reply.lower[start : number.start()].strip(
                "([ "
            )
            if (is_on_scale or is_first) and (one := self._scores(reply, number.start(), end)):
                stop = max(one.end, score.end() if score else 0)
                if is_on_scale or (is_at_an_end and not reply.lower[stop:end].strip(" .)]")):
                    found.append(one._replace(end=stop) if is_first else one)
        return found

    def _scores(self, reply: Reply, start: int, end: int) -> Mention | None:
        first, stop = self._score(reply, start, end)
        gap = _SECOND.match(reply.lower, stop, end)
        second = gap and self._score(reply, gap.end(), end)[0]
        if not first or not self.pair:
            is_pair = first and second and reply.lower.startswith("]", second.end)
            return Mention(_TWO_SCORES, start, end) if is_pair else first
        if not second:
            return Mention(NoAnswer("there is one score, not a pair"), start, end)
        flawed = [one for one in (first, second) if isinstance(one.value, NoAnswer)]
        return flawed[0] if flawed else Mention((first.value, second.value), start, second.end)

    def _score(self, reply: Reply, start: int, end: int) -> tuple[Mention | None, int]:
        if not (score := _SCORE.match(reply.lower, start, end)):
            return None, start
        value: float | NoAnswer = HEDGE if score["hedge"] else float(score[1])
        if score[2] and float(score[2]) != self.high:
            value = self._off_the_scale(score[2])
        return Mention(value, *score.span(1)), score.end()

    def _off_the_scale(self, top: str) -> NoAnswer:
        return NoAnswer(f"the score is out of {top}, not {self.high}")


@builder
@step
class JudgeScore(ProseStep[Any]):
    """A judge's score, such as "Score: 7/10" or `[[7]]`, if it lies from `low` to `high`.

    `normalize` maps that range onto 0 to 1, which makes the score a reward. `pair` reads the two
    scores of a judge that compares, as a tuple.

    >>> judge_score("It misses 2 cases. Score: 7/10"), judge_score("Rating: [[11]]")
    (7.0, None)
    >>> JudgeScore(1, 5, normalize=True)("[RESULT] 4"), JudgeScore(pair=True)("[[7, 9]]")
    (0.75, (7.0, 9.0))

    See also: `verdict`.
    """

    low: float = field(default=0, validator=a_number)
    high: float = field(default=10, validator=a_number)
    normalize: bool = field(default=False, validator=flag)
    pair: bool = field(default=False, validator=flag)
    _kind: Scores = field(init=False)

    def __attrs_post_init__(self) -> None:
        if self.low >= self.high:
            raise ValueError(
                f"JudgeScore's low must be below its high, but got {self.low} and {self.high}."
            )
        object.__setattr__(self, "_kind", Scores(self.high, self.pair))

    def _given(self, value: Any, text: str, end: int) -> Any:
        scores = value if self.pair else (value,)
        for score in scores:
            if not self.low <= score <= self.high:
                return NoAnswer(f"the score {score:g} is not from {self.low} to {self.high}")
        if self.normalize:
            scores = tuple((s - float(self.low)) / float(self.high - self.low) for s in scores)
        return scores if self.pair else scores[0]


judge_score = named("judge_score", JudgeScore())
