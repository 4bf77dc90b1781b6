"""Which of two replies a judge prefers."""

from collections.abc import Iterator

from attrs import field

from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import step
from ...text._lexicon import phrase, word
from ...text._quoting import is_anothers, is_own, is_set_in
from ...text._reply import MAX_SENTENCE, Reply
from ...text._voice import HEDGE, MAX_STATEMENTS, last_retraction
from .._kind import Kind, Mention, linked
from .._ranking import MAX_SENTENCES
from .._reading import ProseStep, confidence_option
from .._statements import Statement, after, sums_up
from ._comparisons import IN_ONE_RESPECT, comparisons, outcome_at
from ._preference_marks import A, B, mark_at, marks

MARK, NAMED = "a mark such as [[A>B]]", "a phrase such as 'Winner:'"
COMPARED, CONFLICT = "a sentence such as 'A is better'", "preferences that conflict"

# What a judge says counts in this order. Those of one strength must agree, but of final ones the
# last decides.
_PARTIAL, _PLAIN, _NAMED, _FINAL, _MARKED, _FINAL_MARK = range(6)

_WINNER = regex(
    rf"""{phrase("winner")}(?:["' ]{{0,6}}(?:[:=?]|(?=\n))| {{1,4}}{word("is")}|[是为])"""
    r"|\[result\]|\[result:|<(?:winner|verdict|choice|preference|result)>"
)
_THEREFORE = regex(word("therefore", "so"))
_OR = regex(rf"""[ "')\]]{{0,6}},? ?(?:{word("or", "and")}|/)(?: {phrase("perhaps")}\b(?= ))?""")
_RANKED_FIRST = regex(
    r"""\{\s{0,20}["']model["']: ?["'](model_[12])["'],\s{0,20}["']rank["']: ?1\b"""
)
_ALPACA = {"m": A, "M": B}
_HEADING = 40
_Said = tuple[Statement, object]  # a statement, and the value that it gives


class Preferences(Kind[str]):
    """The better side, as a judge marks it, names it or says it."""

    missing = "the reply prefers neither side, and gives no tie"
    runs_on = False

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        first = outcome_at(reply, start, end)
        if first and (joint := _OR.match(reply.lower, first.end, end)):
            second = outcome_at(reply, joint.end(), end)
            if second and second.value != first.value:
                return [Mention(HEDGE, first.start, second.end)]
        if first and (stated or _is_all_of(reply, first, end)):
            return [first]
        if end >= reply.end and (side := _ALPACA.get(reply.plain[start:end].strip())):
            return [Mention(side, start, start + 1)]
        return comparisons(reply, start, end)

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        # "A is better because B is wrong" denies nothing, so the usual denials are not looked for.
        found = self.mentions(reply, start, end, stated)
        return [self.together(reply, group) for group in linked(reply, found)]

    def statements(self, reply: Reply) -> list[Statement]:
        """The one statement that decides, or one that says that they conflict."""
        said = [*_marked(reply)]
        if not any(_is_outright(reply, one) for one, _ in said):
            said += [*self._named(reply), *self._compared(reply)]
        if any(_is_outright(reply, one) for one, _ in said):
            said = [one for one in said if _is_outright(reply, one[0])]
        retraction = last_retraction(reply)
        said = [one for one in said if one[0].start >= retraction] or said
        if not said:
            return []
        last, _ = max(said, key=lambda one: (one[0].strength, one[0].start))
        values = {value for one, value in said if one.strength == last.strength}
        if (last, HEDGE) in said or (
            len(values) > 1 and last.strength not in (_FINAL, _FINAL_MARK)
        ):
            return [last._replace(rule=CONFLICT)]
        return [last] if last.strength > _PARTIAL else []

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        _, start, end, rule, _ = statement
        if rule == CONFLICT:
            return Mention(HEDGE, start, end)
        if rule == MARK:
            return mark_at(reply, start)
        if rule == COMPARED:
            found = comparisons(reply, *reply.sentence(reply.index_at(start))[:2])
            return next(one for one in found if one.start == start)
        found = self.offers(reply, start, min(end, start + MAX_SENTENCE), stated=True)
        return found[0] if found else None

    def is_denied(self, reply: Reply, mention: Mention) -> bool:
        """A mark stands apart from its sentence: "A is right, B isn't [[A>B]]"."""
        return not mark_at(reply, mention.start) and super().is_denied(reply, mention)

    def _named(self, reply: Reply) -> Iterator[_Said]:
        said = [
            after(reply, *cue.span(), NAMED, _NAMED + sums_up(reply, cue.end()))
            for cue in list(_WINNER.finditer(reply.lower))[-50:]
        ]
        ranked = list(_RANKED_FIRST.finditer(reply.lower))[-MAX_STATEMENTS:]
        said += [Statement(one.start(), *one.span(1), "the first rank", _NAMED) for one in ranked]
        last = reply.sentence(reply.length - 1)
        if (bare := mark_at(reply, last.start)) and _is_all_of(reply, bare, last.end):
            said.append(Statement(bare.start, bare.start, bare.end, MARK, _FINAL))
        # To a judge, "the answer is B" and a box are the work that it judges, unless they end it.
        said += [
            one._replace(strength=_FINAL if one.is_enclosed else _PLAIN)
            for one in super().statements(reply)
            if reply.index_at(one.start) + 1 >= reply.length
            and not reply.lower[one.start : one.end].strip(" .()").isdigit()
        ]
        for one in said:
            is_said = is_own(reply, one.at) and not is_anothers(reply, one.at)
            if is_said and (found := self.stated(reply, one)):
                yield one, found.value

    def _compared(self, reply: Reply) -> Iterator[_Said]:
        for index in {*range(reply.length)[:2], *range(reply.length)[-MAX_SENTENCES:]}:
            start, end, _ = reply.sentence(index)
            if reply.lower[start:end].rstrip().endswith("?"):
                continue
            for group in linked(reply, comparisons(reply, start, end)[-MAX_STATEMENTS:]):
                one = self.together(reply, group)
                if is_own(reply, one.start):
                    strength = _strength(reply, one, end)
                    yield Statement(one.start, one.start, one.end, COMPARED, strength), one.value


def _strength(reply: Reply, comparison: Mention, end: int) -> int:
    """How much a comparison counts, in a sentence that ends at `end`."""
    concludes = sums_up(reply, min(comparison.end + 12, end - 1))
    if concludes or _follows(reply, comparison.start):
        return _PLAIN if IN_ONE_RESPECT in comparison.traits else _FINAL
    return _PARTIAL if IN_ONE_RESPECT in comparison.traits else _PLAIN


def _marked(reply: Reply) -> Iterator[_Said]:
    found = marks(reply)
    for mark in found:
        closes = mark is found[-1] and (_follows(reply, mark.start) or not _lead(reply, mark.start))
        strength = _FINAL_MARK if closes or sums_up(reply, mark.start) else _MARKED
        if is_set_in(reply, mark.start) and mark.end + _HEADING < reply.end:
            strength = _PLAIN
        yield Statement(mark.start, mark.start, mark.end, MARK, strength), mark.value


def _is_outright(reply: Reply, statement: Statement) -> bool:
    """Whether a verdict is more than a remark, and more than a quotation in mid-judgement."""
    is_last = statement.end + _HEADING > reply.end and sums_up(reply, statement.start)
    return statement.strength >= _NAMED and (is_last or not is_set_in(reply, statement.start))


def _follows(reply: Reply, position: int) -> bool:
    return bool(_THEREFORE.search(_lead(reply, position)))


def _lead(reply: Reply, position: int) -> str:
    """What comes before a position in its sentence."""
    start = reply.sentence(reply.index_at(position)).start
    return reply.lower[max(start, position - 200) : position].strip("\"' ")


def _is_all_of(reply: Reply, mention: Mention, end: int) -> bool:
    """Whether a side is a whole sentence at one end of the reply, and so no heading."""
    index = reply.index_at(mention.start)
    rest = reply.lower[mention.end : end].strip(" \"')]")
    return (index + 1 >= reply.length and rest in ("", ".")) or (
        index == 0 and rest in ("", ".") and not _has_a_twin(reply, mention)
    )


def _has_a_twin(reply: Reply, heading: Mention) -> bool:
    """Whether the other side's name heads a later part."""
    later = (reply.sentence(index) for index in range(1, min(reply.length, MAX_SENTENCES)))
    sides = (outcome_at(reply, start, end) for start, end, _ in later)
    return any(side and side.value != heading.value for side in sides)


@builder
@step
class Preference(ProseStep[str]):
    """`"A"`, `"B"` or `"tie"`, from a judgement that compares two replies.

    A mark such as `[[A>B]]` decides, and failing that what the judge says. Below `min_confidence`
    there is no answer.

    >>> preference("My final verdict is: [[B>>A]]"), preference("Response 1 is better.")
    ('B', 'A')
    >>> preference("[[C]]"), preference("Either [[A>B]] or [[A=B]].")
    ('tie', None)

    See also: `Label`, `JudgeScore`.
    """

    min_confidence: float = confidence_option()
    _kind: Preferences = field(init=False, factory=Preferences)


preference = named("preference", Preference())
