"""Stage three: a statement decides, and a hedge, refusal, retraction or cut vetoes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._forms import MAX_FORM, Doubt, lead_in_doubt
from ..text._lexicon import phrase, word
from ..text._quoting import is_own, is_reported, is_set_in
from ..text._reply import Reply
from ..text._voice import (
    CUT_OFF,
    DENIED,
    HEDGE,
    MAX_STATEMENTS,
    REFUSAL,
    RETRACTED,
    SPEAKERS,
    alternative_after,
    declines,
    last_retraction,
    retraction_after,
)
from ._features import ALONE, HEADS, STRESSED
from ._kind import Kind, Mention
from ._ranking import Candidate, candidates, ranked
from ._statements import BOX, PHRASE_AFTER, Statement, after

CERTAIN = 0.99  # the confidence of a stated answer
_SUPPOSED = 0.8
_SAYS_MORE = NoAnswer("the stated answer says more than one value")
_TRAITS = {
    Doubt.IN_A_SENTENCE: "stated, in a sentence",
    Doubt.SUPPOSED: "stated, supposed",
    Doubt.SAYS_MORE: "stated, disowned",
    Doubt.DISOWNED: "stated, disowned",
}

_PERHAPS = rf"[\s,]*(?:{phrase('perhaps')}\s+){{0,3}}"
_BOX = r"(?:\\boxed|\\fbox)?\s*\{?\s*"
_BETWEEN_ALTERNATIVES = regex(
    rf"[\s}},.;(]*(?:{word('or', 'and')}|[,/]|{phrase('alternatively')}){_PERHAPS}{_BOX}"
)
_BETWEEN_BOXES = regex(r"[\s}]*\\boxed\s*\{\s*")
_DANGLES = regex(rf" {{0,8}}(?:[-+*/=×]|{word('or', 'times')})\Z")
_DOUBTS, _WOULD = regex(phrase("doubts")), regex(phrase("would"))
_OR = regex(word("or"))
_TURN = regex(rf"(?!{phrase('although')}){word('but', 'so', 'therefore', ';')}")
_REASON, _SPEAKER = regex(word("because")), regex(phrase("the speaker"))
_PUT_FORWARD = frozenset(
    [ALONE, STRESSED, HEADS, "before: =", "before: is", "with: total", "with: answer", "near: left"]
    + [f"clause: {turn}" for turn in ("so", "therefore", "but")]
)
_MAX_GAP = 60


Shares = Sequence[tuple[float, Candidate]]


class Ruling(NamedTuple):
    """What a reply comes to, and the mentions that were ranked on the way."""

    mention: Mention
    rule: str = ""
    confidence: float = CERTAIN
    weighed: Shares = ()


def ruling(kind: Kind[Any], reply: Reply) -> Ruling:
    """The answer that a reply states, or else the likeliest one that it mentions.

    >>> from ._number import Numbers
    >>> ruling(Numbers(), Reply("The answer is 4. No, wait, it is 5."))[:2]
    (Mention(value=5, start=33, end=34, ...), 'a correction')
    """
    if not reply.length:
        return _veto(NoAnswer(kind.missing))
    stated, marked = _by_statement(kind, reply)
    found = stated or _by_rank(kind, reply, 0, marked)
    if isinstance(found.mention.value, NoAnswer):
        return found
    if found.weighed and kind.is_denied(reply, found.mention):
        return _veto(DENIED, found.weighed)
    return _second_thoughts(kind, reply, found, marked) or found


def _veto(reason: NoAnswer, weighed: Shares = ()) -> Ruling:
    return Ruling(Mention(reason, 0, 0), weighed=weighed)


def _in_own_voice(reply: Reply, said: list[Statement]) -> list[Statement]:
    """The statements outside quotations; failing those, ones that the reply quotes as its own."""
    outside, adopted = [], []
    for statement in said:
        quotation = reply.quotation_at(statement.at)
        if not quotation or statement.start >= quotation[1] or not is_set_in(reply, statement.at):
            if not is_reported(reply, statement.at):
                outside.append(statement)
        elif is_own(reply, statement.at):
            end = quotation[1]
            end -= reply.raw[end - 1] in "\"'”’`" and reply.raw[end - 2] != "`"
            adopted.append(statement._replace(end=min(statement.end, end)))
    retraction = last_retraction(reply)

    def precedence(statement: Statement) -> tuple[bool, int, int]:
        return statement.start >= retraction, statement.strength, statement.at

    return [*sorted(adopted, key=precedence), *sorted(outside, key=precedence)]


def _by_statement(kind: Kind[Any], reply: Reply) -> tuple[Ruling | None, list[Mention]]:
    """What the statement that decides comes to, if one does, and the values of the others."""
    said = kind.statements(reply)
    said = said and _in_own_voice(reply, said)[-MAX_STATEMENTS:]
    marked: list[Mention] = []
    unclear = None  # the value of the last statement that is asserted but not understood
    fallback = None  # It yields to another statement, but to no mention.
    while said:
        statement = said.pop()
        _, start, end, rule, _ = statement
        if not (mention := kind.stated(reply, statement)):
            if declines(reply, start, end) and not _lead_in_doubt(reply, statement, start):
                later = None if kind.is_common else _concluded_after(kind, reply, end, marked)
                return later or _veto(REFUSAL), marked
            continue
        lead_in = _lead_in_doubt(reply, statement, mention.start)
        is_denied = kind.is_denied(reply, mention)
        doubt = Doubt.DISOWNED if is_denied else max(lead_in, kind.doubt(reply, statement, mention))
        if not statement.is_enclosed and _DANGLES.match(reply.lower, mention.end, reply.end):
            return _veto(CUT_OFF), marked
        if not lead_in and not is_denied and _has_rival(kind, reply, mention, statement, said[-2:]):
            return _veto(HEDGE), marked
        if not doubt:
            if statement.is_enclosed or not unclear or not kind.differ(reply, unclear, mention):
                return Ruling(mention, rule), marked
            doubt = Doubt.IN_A_SENTENCE
        elif doubt is Doubt.SAYS_MORE and not (lead_in or unclear or fallback):
            fallback = _concluded_after(kind, reply, end, marked) or _veto(_SAYS_MORE)
        elif rule == BOX and doubt is Doubt.SUPPOSED and _is_drawn_from_it(reply, statement):
            fallback = fallback or Ruling(mention, rule, _SUPPOSED)
        if not lead_in and doubt in (Doubt.IN_A_SENTENCE, Doubt.SAYS_MORE):
            unclear = unclear or mention
        offered = kind.offers(reply, mention.end, min(end, mention.end + MAX_FORM))
        marked += [m._replace(traits=(_TRAITS[doubt], *m.traits)) for m in (mention, *offered)]
    return fallback, marked


def _concluded_after(
    kind: Kind[Any], reply: Reply, end: int, marked: list[Mention]
) -> Ruling | None:
    """The answer that the reply goes on to, after a statement that gave none."""
    if end + 8 >= reply.end:
        return None
    later = _by_rank(kind, reply, end, marked)
    if isinstance(later.mention.value, NoAnswer):
        return None
    _, best = later.weighed[0]
    return None if kind.is_common and _PUT_FORWARD.isdisjoint(best.features) else later


def _is_drawn_from_it(reply: Reply, box: Statement) -> bool:
    """Whether the reply ends on what follows from a premise: "If the side is 6, the area is …"."""
    index = reply.index_at(box.at)
    lead = reply.lower[max(reply.sentence(index).start, box.at - 200) : box.at]
    return index + 1 == reply.length and ", " in lead and not _WOULD.search(lead)


def _lead_in_doubt(reply: Reply, statement: Statement, value_at: int) -> Doubt:
    return lead_in_doubt(reply, value_at if statement.rule == PHRASE_AFTER else statement.at)


def _has_rival(
    kind: Kind[Any], reply: Reply, mention: Mention, statement: Statement, earlier: list[Statement]
) -> bool:
    r"""Whether another answer is offered beside a stated one: "\boxed{1} or \boxed{2}"."""
    rival = kind.stated(reply, earlier[-1]) if earlier else None
    if rival and kind.differ(reply, rival, mention):
        gap = (earlier[-1].end if earlier[-1].is_enclosed else rival.end, statement.at)
        links = [_BETWEEN_ALTERNATIVES, _BETWEEN_BOXES][: len(earlier)]
        if 0 <= gap[1] - gap[0] < _MAX_GAP and any(p.fullmatch(reply.lower, *gap) for p in links):
            return True
    return _offers_another(kind, reply, mention, statement.end)


def _offers_another(kind: Kind[Any], reply: Reply, mention: Mention, end: int) -> bool:
    """Whether another answer is offered after a mention, or after its sentence: "Or maybe 15"."""
    for at in {mention.end, end}:
        if (start := alternative_after(reply, at)) is not None:
            other = kind.stated(reply, after(reply, at, start, ""))
            if other and other.start - start < 16 and kind.differ(reply, mention, other):
                return True
    return False


def _by_rank(kind: Kind[Any], reply: Reply, start: int, marked: list[Mention]) -> Ruling:
    weighed = ranked(candidates(kind, reply, start, marked))
    share, best = weighed[0]
    _, mention, features = best
    refusals = reply.cues_in("refuses", start, reply.end)[-MAX_STATEMENTS:]
    if refusals and any(_overrules(kind, reply, *refusal, best) for refusal in refusals):
        return _veto(REFUSAL, weighed)
    if _is_hedged(kind, reply, mention, weighed):
        return _veto(HEDGE, weighed)
    rule = "the reply opens with it" if "first sentence" in features else "the conclusion"
    return Ruling(mention, "an answer on its own" if ALONE in features else rule, share, weighed)


def _is_hedged(kind: Kind[Any], reply: Reply, mention: Mention, weighed: Shares) -> bool:
    """Whether the reply offers its answer beside another, in the sentence before or later on."""
    said = reply.lower[mention.start : mention.end]
    for _, (_, other, _) in weighed:
        if other.value is HEDGE and other.start > mention.start:
            hedge = reply.lower[other.start : other.end]
            if said in hedge.split() and _OR.search(hedge):
                return True
        elif 0 < other.end < mention.start < other.end + _MAX_GAP:
            offer = alternative_after(reply, reply.rest_of_sentence(other.end))
            if offer and 0 <= mention.start - offer < 3 and kind.differ(reply, other, mention):
                return True
    if reply.end - mention.end <= 3:
        return False
    return _offers_another(kind, reply, mention, reply.rest_of_sentence(mention.end))


def _overrules(kind: Kind[Any], reply: Reply, at: int, end: int, best: Candidate) -> bool:
    """Whether the refusal that spans `at:end` stands, rather than a mention."""
    (_, mention, features), sentence = best, reply.sentence(reply.index_at(end - 1))
    if isinstance(mention.value, NoAnswer):
        return True
    if mention.start >= sentence.end:  # What comes after it must be put forward as the answer.
        return kind.is_common and _PUT_FORWARD.isdisjoint(features)
    if mention.end > at:  # It may be an option, as "cannot be determined" is.
        return mention.start >= end and not _TURN.search(reply.lower, end, mention.start)
    clause = reply.lower[max(sentence.start, end - 200) : end].rpartition(",")[2]
    is_set_apart = not {ALONE, STRESSED, HEADS, SPEAKERS}.isdisjoint(features)
    if is_set_apart or reply.quotation_at(end - 1) or _REASON.search(clause):
        return False
    return bool(_SPEAKER.search(clause)) or (kind.runs_on and not kind.judges)


def _second_thoughts(
    kind: Kind[Any], reply: Reply, found: Ruling, marked: list[Mention]
) -> Ruling | None:
    """What becomes of an answer that the reply goes on to question."""
    end = found.mention.end
    if reply.end - end < 8:
        return None
    if retraction := retraction_after(reply, end):
        start = retraction.end
        corrected = _by_rank(kind, reply, start, marked)
        if corrected.mention.value == NoAnswer(kind.missing) or len(corrected.weighed) == 1:
            if mention := kind.stated(reply, after(reply, start, start, "")):
                return Ruling(mention, "a correction")
            return _veto(RETRACTED) if retraction.outright else None
        return corrected._replace(rule="a correction")
    if reply.is_cut_off() and _DOUBTS.search(reply.lower, end):
        return _veto(CUT_OFF)
    return None
