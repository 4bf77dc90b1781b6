"""Which of a reply's statements decides. Those that leave a doubt go to the ranking as features."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._forms import MAX_FORM, Doubt, lead_in_doubt
from ..text._lexicon import phrase, word
from ..text._quoting import is_own, is_set_in
from ..text._reply import Reply
from ..text._voice import (
    HEDGE,
    MAX_GAP,
    MAX_STATEMENTS,
    REFUSAL,
    alternative_after,
    declines,
    last_retraction,
)
from ._kind import Kind, Mention
from ._statements import BOX, PHRASE_AFTER, Statement, after

SAYS_MORE = NoAnswer("the stated answer says more than one value")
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
_WOULD = regex(phrase("would"))


class Stated(NamedTuple):
    """The value of the statement that decides, if one does, and those of the others, `marked`."""

    mention: Mention | None
    rule: str
    is_supposed: bool
    marked: list[Mention]


def stated_answer(kind: Kind[Any], reply: Reply) -> Stated:
    """The last statement that leaves no doubt decides.

    >>> from ._number import Numbers
    >>> stated = stated_answer(Numbers(), Reply("The answer is 4. Some say the answer is 5."))
    >>> stated.mention.value, [(one.value, one.traits[0]) for one in stated.marked]
    (4, [(5, 'stated, disowned')])
    """
    statements = kind.statements(reply)
    said = _by_precedence(reply, statements)[-MAX_STATEMENTS:] if statements else []
    marked: list[Mention] = []
    unclear = None  # the value of the last statement that is asserted but not understood
    fallback = None  # It yields to another statement, but to no mention.
    while said:
        statement = said.pop()
        _, start, end, rule, _ = statement
        if not (mention := kind.stated(reply, statement)):
            if declines(reply, start, end) and not _lead_in_doubt(reply, statement, start):
                return Stated(Mention(REFUSAL, 0, 0), "", False, marked)
            continue
        lead_in = _lead_in_doubt(reply, statement, mention.start)
        if kind.is_denied(reply, mention):
            doubt = Doubt.DISOWNED
        elif not lead_in and _has_rival(kind, reply, mention, statement, said[-2:]):
            return Stated(Mention(HEDGE, 0, 0), "", False, marked)
        else:
            doubt = max(lead_in, kind.doubt(reply, statement, mention))
        if not doubt:
            if statement.is_enclosed or not unclear or not kind.differ(reply, unclear, mention):
                return Stated(mention, rule, False, marked)
            doubt = Doubt.IN_A_SENTENCE
        elif doubt is Doubt.SAYS_MORE and not (lead_in or unclear or fallback):
            fallback = Stated(Mention(SAYS_MORE, start, end), rule, False, marked)
        elif rule == BOX and doubt is Doubt.SUPPOSED and _is_drawn_from_it(reply, statement):
            fallback = fallback or Stated(mention, rule, True, marked)
        if not lead_in and doubt in (Doubt.IN_A_SENTENCE, Doubt.SAYS_MORE):
            unclear = unclear or mention
        offered = kind.offers(reply, mention.end, min(end, mention.end + MAX_FORM))
        marked += [m._replace(traits=(_TRAITS[doubt], *m.traits)) for m in (mention, *offered)]
    return fallback or Stated(None, "", False, marked)


def _by_precedence(reply: Reply, statements: list[Statement]) -> list[Statement]:
    """The statements that the reply quotes as its own, and then those outside quotations."""
    outside, adopted = [], []
    for statement in statements:
        quotation = reply.quotation_at(statement.at)
        if not quotation or statement.start >= quotation[1] or not is_set_in(reply, statement.at):
            outside.append(statement)
        elif is_own(reply, statement.at):
            end = quotation[1]
            if reply.raw[end - 1] in "\"'”’`" and reply.raw[end - 2] != "`":
                end -= 1
            adopted.append(statement._replace(end=min(statement.end, end)))
    retraction = last_retraction(reply)

    def precedence(statement: Statement) -> tuple[bool, int, int]:
        return statement.start >= retraction, statement.strength, statement.at

    return [*sorted(adopted, key=precedence), *sorted(outside, key=precedence)]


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
        start = earlier[-1].end if earlier[-1].is_enclosed else rival.end
        if 0 <= statement.at - start < MAX_GAP:
            gap = reply.lower[start : statement.at]
            is_a_row_of_boxes = len(earlier) > 1 and _BETWEEN_BOXES.fullmatch(gap)
            if is_a_row_of_boxes or _BETWEEN_ALTERNATIVES.fullmatch(gap):
                return True
    return offers_another(kind, reply, mention, statement.end)


def offers_another(kind: Kind[Any], reply: Reply, mention: Mention, end: int) -> bool:
    """Whether another answer is offered after a mention, or after its sentence: "Or maybe 15"."""
    for at in {mention.end, end}:
        if (start := alternative_after(reply, at)) is not None:
            other = kind.stated(reply, after(reply, at, start, ""))
            if other and other.start - start < 16 and kind.differ(reply, mention, other):
                return True
    return False
