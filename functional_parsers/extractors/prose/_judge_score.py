"""The score that a judge gives."""

from attrs import field, frozen

from ...core._checks import a_number, flag
from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import Reading, TextReader, no_answer
from ._kind import HEDGE, Found, Kind
from ._reading import read
from ._reply import Reply
from ._sentences import sentence_end
from ._statements import Statement

_BY_MARKER, _BY_CUE = "a marker such as [[7]]", "a phrase such as 'Score:'"
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?(?![.,]?\d)"
_SCALE = r"(?: {0,4}(?:\((?:out of |\d ?(?:-|to) ?)\d{1,3}\)|out of \d{1,3}))?"
_CUE = regex(
    rf"""(?:\b(?:score|rating|grade)\b|得分|评分|分数){_SCALE}["' ]{{0,8}}"""
    r"(?:[:=>为是]|is\b|of\b|would be\b|(?=\n))[\s\"']{0,12}(?:an? )?(?=-?\d)"
    r"|\b(?:rate|give|score) (?:it|this|the \w+|this \w+) {1,4}(?:an? |as )? {0,4}(?=\d)"
)
_MARKER = regex(rf"\[\[ ?(?={_NUMBER} ?(?:/ ?\d+)?\]\])")
_SCORE = regex(
    rf"[\s(\[]*({_NUMBER})(?:\]\])? {{0,4}}(?:(?:/|out of) {{0,4}}({_NUMBER}))?"
    r"(?P<or> {0,4}(?:-|–|to|or) {0,4}\d)?"
)
_ON_A_SCALE = regex(rf"(?<![\w./-]){_NUMBER} {{0,4}}(?:/|out of) {{0,4}}({_NUMBER})(?!/)")


class _Scores(Kind[float]):
    missing = "the reply gives no score"

    def __init__(self, high: float) -> None:
        self.high = high

    def marked(self, reply: Reply, start: int, end: int) -> list[Statement]:
        for pattern, rule in ((_MARKER, _BY_MARKER), (_CUE, _BY_CUE)):
            if cues := list(pattern.finditer(reply.lower, start, end)):
                limits = (min(end, cue.end() + 200) for cue in cues)
                return [
                    Statement(cue.start(), cue.end(), sentence_end(reply, cue.end(), limit), rule)
                    for cue, limit in zip(cues, limits, strict=True)
                ]
        return []

    def stated(self, reply: Reply, statement: Statement) -> Found[float]:
        # To a judge, "the answer is 7" and a box are usually the work that it is judging.
        if statement.rule not in (_BY_MARKER, _BY_CUE):
            return None
        return self._score(reply, statement.start, statement.end)

    def alone(self, reply: Reply, start: int, end: int) -> Found[float]:
        score = _SCORE.match(reply.lower, start, end)
        if not score or reply.lower[score.end() : end].strip(" .)]"):
            return None
        return self._score(reply, start, end)

    def within(self, reply: Reply, start: int, end: int) -> Found[float]:
        scores = [
            m for m in _ON_A_SCALE.finditer(reply.lower, start, end) if float(m[1]) == self.high
        ]
        return self._score(reply, scores[-1].start(), end) if scores else None

    def _score(self, reply: Reply, start: int, end: int) -> Found[float]:
        score = _SCORE.match(reply.lower, start, end)
        if not score or score["or"]:
            return score and HEDGE
        if score[2] and float(score[2]) != self.high:
            return no_answer(f"the score is out of {score[2]}, not {self.high}")
        return float(score[1]), *score.span(1), ""


@builder
@frozen(eq=False, repr=False)
class JudgeScore(TextReader[float]):
    """A judge's score, such as "Score: 7/10" or `[[7]]`, if it lies from `low` to `high`.

    `normalize` maps that range onto 0 to 1, which makes the score a reward.

    >>> judge_score("It misses 2 cases. Score: 7/10"), judge_score("Rating: [[11]]")
    (7.0, None)
    >>> JudgeScore(1, 5, normalize=True)("I would rate it 4 out of 5.")
    0.75

    See also: `verdict`.
    """

    low: float = field(default=0, validator=a_number)
    high: float = field(default=10, validator=a_number)
    normalize: bool = field(default=False, validator=flag)

    def __attrs_post_init__(self) -> None:
        if self.low >= self.high:
            raise ValueError(
                f"JudgeScore's low must be below its high, but got {self.low} and {self.high}."
            )

    def _read(self, text: str) -> Reading[float]:
        score, start, end, rule = read(_Scores(self.high), text)
        if score is not None and not self.low <= score <= self.high:
            return no_answer(f"the score {score:g} is not from {self.low} to {self.high}")
        if score is not None and self.normalize:
            score = (score - float(self.low)) / float(self.high - self.low)
        return score, start, end, rule


judge_score = named("judge_score", JudgeScore())
