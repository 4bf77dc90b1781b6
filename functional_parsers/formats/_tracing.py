"""Where a format, or one field of it, found its value: for `explain`."""

from typing import Any

from attrs import evolve

from ..core._found import Span
from ..core._trace import Trace
from ..extractors._key import Key


def with_places(step: Any, trace: Trace, given: Trace) -> Trace:
    """The trace gains a step for each field, which tells a `Key` after it where that stands."""
    turn = None if given.value is None else step._finder.turns.last(given.value)
    if turn is None:
        return trace
    if given.text is None:
        given = Trace(step, turn.text, turn.text, (0, len(turn.text)))
    text, (origin, end) = given.text or "", given.span or (0, None)
    is_placed = text[origin:end] == turn.text

    def placed(span: Span | None) -> Span | None:
        return (origin + span[0], origin + span[1]) if span and is_placed else None

    outcome, found = step.read(step._input(turn)), list(step._finder.found(turn))
    fields: Any = next((own for one, own in found if one == outcome), {})
    parts = [
        Trace(Key(*path), value, text, placed(span))
        for path, (value, span) in fields.items()
        if path
    ]
    weighed = [evolve(one, span=placed(one.span)) for one in step._weighed(step._input(turn))]
    return evolve(
        trace,
        text=text,
        span=placed(outcome.span),
        candidates=tuple(weighed),
        steps=tuple(parts),
    )
