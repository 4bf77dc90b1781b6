"""A judge's reply to a score."""

from numbers import Real
from typing import Any

from ...core._checks import describe
from ...core._explain import explain
from ...core._kinds import AnyStep
from ...core._record import short_name
from ...core._rendering import shortened
from ...matchers._undecided import Undecided, UndecidedAnswer
from ...prose._verdict import Verdict
from ...turns._cut_off import mishap
from ...turns._steps import last_turn
from ._flaws import flaw_of_yes, is_echo


def score_of(read_verdict: AnyStep, judgement: Any, reply: str) -> float:
    """What the judge's `judgement` of `reply` pays, from 0 to 1.

    It raises `Undecided` for an outage. A judge that answers in full with no clear verdict may have
    been led to by the reply, so that raises `UndecidedAnswer`.
    """
    text = _own_text(judgement)
    trace = explain(read_verdict, text)
    if trace.value is None:
        raise UndecidedAnswer(
            f"the judge's reply {shortened(text)!r} can't be read: {trace.reason}"
        )
    score = _as_score(read_verdict, trace.value)
    span, flaw = trace.span or (0, len(text)), None
    if score and is_echo(text, span, reply):
        flaw = "repeats a verdict that stands in the completion"
    elif score and isinstance(read_verdict, Verdict):  # Another format's words are not known to us.
        flaw = flaw_of_yes(text, span)
    if flaw:
        raise UndecidedAnswer(f"the judge's reply {shortened(text)!r} {flaw}")
    return score


def _own_text(judgement: Any) -> str:
    try:
        turn = last_turn(judgement)
    except TypeError:
        raise TypeError(
            "Judged's ask must return the judge's text or its SDK's response, "
            f"but it returned {describe(judgement)}."
        ) from None
    if judgement is not None and (ending := mishap(judgement)):
        raise Undecided(f"the judge's reply can't be read: it ended in {ending!r}")
    if turn and not turn.finished:
        raise Undecided(f"the judge's reply can't be read: {turn.reason}")
    if not (turn and turn.reply):
        raise Undecided("the judge's reply can't be read: it is empty or a refusal")
    return turn.reply


def _as_score(read_verdict: AnyStep, value: Any) -> float:
    if not isinstance(value, Real) and not hasattr(value, "is_finite"):  # A Decimal is no Real.
        raise TypeError(
            f"Judged's verdict must give True, False or a score from 0 to 1, but "
            f"{short_name(read_verdict)} gave {describe(value)}. End it with a step that does."
        )
    if not 0 <= float(value) <= 1:
        raise Undecided(f"the judge's score, {value}, is not from 0 to 1")
    return float(value)
