"""A run as a `Trace`, in which each answer has its place in the reply's text."""

import math
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from ._checks import check_step
from ._found import Found, NoAnswer, Span
from ._kinds import AnyStep, Combinator, Reader, Source, all_steps, kind_of, labels_of
from ._run import NO_INPUT, Run, failure, run
from ._trace import Trace


def explain(step: AnyStep, completion: Any) -> Trace:
    """Run a step and say where its answer was, or why there is none.

    >>> from functional_parsers import boxed, pipe, strip_think
    >>> explain(pipe(strip_think, boxed), "<think>6*7</think> It is 42.")
    No answer: there is no \\boxed{…}
    pipe          -> None
      strip_think -> 'It is 42.'  (after the reasoning)
      boxed       -> None  (there is no \\boxed{…})

    See also: `Trace`, `candidates`.
    """
    check_step(step, "The first argument of explain")
    ran = Run(step, None, NO_INPUT, None) if completion is None else run(step, completion)
    return _traced(ran, _start(completion))


def candidates(step: AnyStep, text: Any) -> tuple[Found[Any], ...]:
    """Every `Found` that a step weighed, in reading order. In a pipeline, its last extractor's.

    >>> from functional_parsers import Tag
    >>> [(found.value, found.span) for found in candidates(Tag("a"), "<a>1</a> or <a>2</a>")]
    [('1', (3, 4)), ('2', (15, 16))]

    See also: `explain`.
    """
    check_step(step, "The first argument of candidates")
    return explain(step, text).candidates


def _start(value: Any) -> Trace:
    """The trace of a value that is met before any text. The first that is met is the reply's."""
    if isinstance(value, Source):
        return Trace(_start, value, value.text)
    if isinstance(value, str):
        return Trace(_start, value, value, (0, len(value)))
    return Trace(_start, value)


def _traced(ran: Run, given: Trace) -> Trace:
    """The trace of a run, whose input is the value that `given` ends in."""
    kind = kind_of(ran.step)
    if isinstance(kind, Combinator):
        return _of_a_combinator(ran, given, kind._is_a_chain)
    trace = _of_one_step(ran, given, kind)
    return kind._refined(trace, given) if kind else trace


def _of_one_step(ran: Run, given: Trace, reader: Reader | None) -> Trace:
    origin = _origin(ran.given, given)
    weighed = reader._weighed(ran.given) if reader and ran.given is not None else ()
    placed = tuple(evolve(one, span=_placed(one, origin, ran, given)) for one in weighed)
    if ran.value is None:
        fault = _moved(ran.outcome.span, origin) if isinstance(ran.outcome, NoAnswer) else None
        step, reason = failure(ran)
        return Trace(step, None, given.text, fault, None, reason, step, candidates=placed)
    found = ran.outcome
    if not isinstance(found, Found):
        found = Found(ran.value, sole_place(ran.value, ran.given))
    if given.text is None or (isinstance(ran.value, Source) and not found.span):
        reached = _start(ran.value)
    else:
        reached = Trace(ran.step, ran.value, given.text, _placed(found, origin, ran, given))
    return evolve(
        reached,
        step=ran.step,
        rule=found.rule or None,
        confidence=found.confidence,
        candidates=placed or (evolve(found, span=reached.span),),
    )


def _origin(read: Any, given: Trace) -> int | None:
    """Where what a step read begins in the reply's text, if it stands there as it is."""
    if isinstance(given.value, Source):
        if given.value.text != given.text:
            return None
        if isinstance(read, str):
            return given.value.place_of(read)
        return 0 if read is given.value else None
    if isinstance(read, str) and given.text is not None and given.span:
        place = sole_place(read, given.text[slice(*given.span)])
        return given.span[0] + place[0] if place else None
    return None


def _moved(span: Span | None, origin: int | None) -> Span | None:
    return None if span is None or origin is None else (origin + span[0], origin + span[1])


def _placed(found: Found[Any], origin: int | None, ran: Run, given: Trace) -> Span | None:
    """Where an answer stands in the reply's text, or else where what it was made from does."""
    if found.span:
        return _moved(found.span, origin)
    if isinstance(found.value, str) and not isinstance(ran.given, str):
        return None  # It is some part of a value, and equal text elsewhere would be no proof.
    is_the_whole_text = given.span == (0, len(given.text or ""))
    return None if is_the_whole_text and found.value is not ran.given else given.span


def sole_place(result: Any, value: Any) -> Span | None:
    """Where a function found its result, if there is only one place that it could have."""
    if isinstance(result, str) and isinstance(value, str):
        at = value.find(result)
        if at >= 0 and value.find(result, at + 1) < 0:
            return at, at + len(result)
    return None


def _of_a_combinator(ran: Run, given: Trace, is_a_chain: bool) -> Trace:
    parts: list[Trace] = []
    for part in ran.inner:
        if is_a_chain and parts:
            before = parts[-1]
        elif isinstance(given.value, list | tuple) and part.given is not ran.given:
            # An item's place in the text is not known, and no item may pass for the text itself.
            before = Trace(ran.step, part.given, given.text or "")
        else:
            before = given
        parts.append(_traced(part, before))
    text = next(filter(None, (one.text for one in (*reversed(parts), given))), given.text)
    weighed = _last_weighed(parts) if is_a_chain else _all_weighed(parts)
    whole = Trace(ran.step, ran.value, text, steps=tuple(parts), candidates=weighed)
    if ran.value is None:
        step, reason = failure(ran)
        fault = next((part.span for part in parts if part.failed_step is step), None)
        return evolve(whole, span=fault, reason=reason, failed_step=step)
    if isinstance(ran.outcome, Found):
        because = "".join(f", because {part.reason}" for part in parts if part.reason)
        return evolve(whole, rule=ran.outcome.rule + because)
    if not parts or ran.outcome is not parts[-1].value:
        return evolve(whole, span=given.span) if ran.outcome is ran.given else whole
    path = parts if is_a_chain else parts[-1:]  # the steps that the answer came through
    rule = next((part.rule for part in reversed(path) if part.rule), None)
    sure = [part.confidence for part in path if part.confidence is not None]
    return evolve(
        whole, span=path[-1].span, rule=rule, confidence=math.prod(sure) if sure else None
    )


def _all_weighed(parts: Iterable[Trace]) -> tuple[Found[Any], ...]:
    weighed = (found for part in parts for found in part.candidates)
    return tuple(sorted(weighed, key=lambda found: found.span or (0, 0)))


def _last_weighed(parts: list[Trace]) -> tuple[Found[Any], ...]:
    """What the last step that extracts an answer weighed."""
    for part in reversed(parts):
        if any(labels_of(step)[1] == "answer" for step in all_steps(part.step)):
            return part.candidates
    return parts[-1].candidates if parts else ()
