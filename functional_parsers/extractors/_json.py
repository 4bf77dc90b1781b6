"""The JSON object or array in a reply."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._step import Extractor, P, step
from ..text._json import decode_whole
from ..text._json_escapes import MAY_HOLD_LATEX, with_latex_escaped
from ..text._json_repair import CutOff, Damaged, LooseReader
from ..text._literals import OverLimit
from ..text._noise import trimmed
from ._json_places import FENCED, RANKS, Candidate, candidates, ranks_of

_UNCLOSED = "the JSON was never closed"


@builder
@step
class JsonValue(Extractor[Any, P]):
    r"""The JSON object or array in a reply. Fenced values outrank bare ones.

    It must be valid unless `repair=True`. Either way, LaTeX stays as it was written.
    A value that was cut off is never an answer, and nor is a piece of it.

    >>> json_value('As [1] says: {"a": {"b": "}"}}'), json_value('{"a": [1], "b": [2')
    ({'a': {'b': '}'}}, None)
    >>> JsonValue(repair=True)(r"{'a': True, 'b': '\frac{1}{2}',}")
    {'a': True, 'b': '\\frac{1}{2}'}

    See also: `Key`, `Into`.
    """

    pick: P = "last"  # type: ignore[assignment]
    repair: bool = field(default=False, validator=flag)

    def find_backwards(self, text: str) -> Iterator[Found[Any] | NoAnswer]:
        text = text[: trimmed(text)[1]]
        try:
            places, answered = list(candidates(text, self.repair)), False
            for place, rank, value in self._best(text, places, self.repair):
                is_repaired = self.repair and value != _strictly(text[place.start : place.end])
                answered = True
                rule = f"{rank}, repaired" if is_repaired else rank
                yield Found(value, (place.start, place.end), rule)
            if not answered:
                reason = self._reason(text, places)
                yield NoAnswer(reason, feedback=reason.partition("; ")[0])
        except OverLimit as limit:
            yield NoAnswer(str(limit))

    def same(self, one: Any, other: Any) -> bool:
        # In Python, 1 == True.
        return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)

    _instruction = "Give one valid JSON object or array."

    def _best(
        self, text: str, places: list[Candidate], loosely: bool
    ) -> Iterator[tuple[Candidate, str, Any]]:
        """The values of the best rank that has any, the last one first."""
        ranks = ranks_of(text, places, wants_all=self.pick == "all")
        for rank in RANKS:
            answered = False
            for place, its_rank in zip(places[::-1], ranks[::-1], strict=True):
                if its_rank == rank and place.whole:
                    value = _value(text, place, loosely)
                    if value is not None:
                        answered = True
                        yield place, rank, value
            # Beside a value that is broken, "[1]" is a citation and not a second best.
            if answered or (rank != FENCED and {FENCED, rank} & {*ranks}):
                return

    def _reason(self, text: str, places: list[Candidate]) -> str:
        if not places:
            return "there is no JSON object or array"
        invalid = _why_invalid(text, places)
        if self.repair:
            return f"{invalid}; it could not be repaired" if invalid else _UNCLOSED
        with suppress(OverLimit):
            if any(self._best(text, list(candidates(text, loosely=True)), True)):
                fault = invalid or "the JSON has a stray or missing quote"
                return f"{fault}; try repair=True, which reads it"
        return f"{invalid}; try repair=True" if invalid else _UNCLOSED


def _why_invalid(text: str, places: list[Candidate]) -> str | None:
    """What is wrong with the last value that is not valid; `None` if it was never closed."""
    for place in reversed(places):
        if not place.whole:
            break
        try:
            decode_whole(text[place.start : place.end])
        except ValueError as error:
            if not place.in_broken:
                return f"the JSON is not valid ({error})"
    return None


def _value(text: str, place: Candidate, loosely: bool) -> Any:
    written = text[place.start : place.end]
    if place.value is not None and (loosely or not MAY_HOLD_LATEX.search(written)):
        return place.value
    if not loosely:
        return _strictly(written)
    with suppress(CutOff, Damaged):
        return LooseReader(written).value(0)[0]
    return None


def _strictly(written: str) -> Any:
    try:
        value, escaped = decode_whole(written), with_latex_escaped(written)
        return value if escaped is written else decode_whole(escaped)
    except OverLimit:
        raise
    except ValueError:
        return None


json_value = named("json_value", JsonValue())
