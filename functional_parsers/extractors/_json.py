"""The JSON object or array in a reply."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ._json_candidates import Candidate, candidates
from ._json_loose import CutOff, Damaged, LooseReader
from ._json_repair import LastResort
from ._json_text import OverLimit, decode_whole

# A value of an earlier rank outranks any of a later one.
_RANKS = _FENCED, _BARE, _SLIGHT, _ASIDE = (
    "a fenced value",
    "a value amid prose",
    "a list of numbers amid prose",
    "a number in brackets amid prose",
)
_FENCE_BEFORE = regex(r"(?:```|~~~)[ ]*(json\w?)?\s*\Z", re.IGNORECASE)
_FENCE_AFTER = regex(r"\s*(?:```|~~~)")
# What prose writes for a citation, an index, an interval or nothing.
_MAY_BE_PROSE = regex(r"\[(?:(?P<index>-?\d{1,3})|\d{1,3}(?P<more>, ?\d{1,3}){1,3}| ?)\]|\{\}")
_OFFERS = regex(r"(?::|\b(?:answer|output|result)[ ]is)[\s*`$]*\Z", re.IGNORECASE)
_CITES = regex(r"\b(?:sources?|ref\w*|see(?: also)?|cf|note|citations?|index)\W*\Z", re.IGNORECASE)
_LEADS_TO = regex(r"(?:\A|\n|=|\b(?:is|are|be|gets?|gives|returns))[ *`$]*\Z")
_ENDS_ITS_LINE = regex(r"[ .*`$\r]*(?:\n|</\w|\Z)")
_ENDS_THE_REPLY = regex(r"[\s.*`$]*\Z")
_FOOTNOTE = regex(r":|[ ]+[A-Z]|[ ]+http")
_LOOKBACK = 40


@builder
@step
class JsonValue(Extractor[Any, P]):
    r"""The JSON object or array in a reply. Fenced values outrank bare ones.

    It is strict unless `repair=True`, which needs the `repair` extra and keeps LaTeX as it was
    written. A value that was cut off is never an answer, and nor is a piece of it.

    >>> json_value('As [1] says: {"a": {"b": "}"}}'), json_value('{"a": [1], "b": [2')
    ({'a': {'b': '}'}}, None)
    >>> JsonValue(repair=True)(r"{'a': True, 'b': '\frac{1}{2}',}")
    {'a': True, 'b': '\\frac{1}{2}'}

    See also: `Key`, `Into`.
    """

    pick: P = "last"  # type: ignore[assignment]
    repair: bool = field(default=False, validator=flag)

    def find_backwards(self, text: str) -> Iterator[Found[Any] | NoAnswer]:
        last_resort = LastResort() if self.repair else None
        try:
            places = list(candidates(text, loosely=self.repair))
            ranks = _ranks(text, places, keep_lists=self.pick == "all")
            for rank in _RANKS:
                answered = False
                for place, its_rank in zip(places[::-1], ranks[::-1], strict=True):
                    if its_rank == rank and (found := _read(text, place, rank, last_resort)):
                        answered = True
                        yield found
                # Beside a value that is broken, "[1]" is a citation and not a second best.
                if answered or (rank == _BARE and {_FENCED, _BARE} & {*ranks}):
                    break
            if not answered:
                yield NoAnswer(self._reason(text, places))
        except OverLimit as limit:
            yield NoAnswer(str(limit))

    def same(self, one: Any, other: Any) -> bool:
        # In Python, 1 == True.
        return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)

    def _reason(self, text: str, places: list[Candidate]) -> str:
        if not places:
            return "there is no JSON object or array"
        is_readable = not self.repair and _reads_loosely(text, places)
        fault = next(filter(None, (_fault(text, place) for place in places[::-1])), None)
        if is_readable:
            fault = fault if fault is not _UNCLOSED else "the JSON has a stray or missing quote"
            return f"{fault}; try repair=True, which reads it"
        if not fault or fault is _UNCLOSED:
            return _UNCLOSED
        return f"{fault}; {'it could not be repaired' if self.repair else 'try repair=True'}"


_UNCLOSED = "the JSON was never closed"


def _fault(text: str, place: Candidate) -> str | None:
    if not place.whole:
        return _UNCLOSED
    try:
        decode_whole(text[place.start : place.end])
    except ValueError as error:
        return f"the JSON is not valid ({error})"
    return None


def _reads_loosely(text: str, places: list[Candidate]) -> bool:
    """Whether a value that strict reading refused has a loose reading."""
    reader = LooseReader(text)
    for place in places:
        with suppress(CutOff, Damaged, OverLimit):
            if _fault(text, place) and reader.value(place.start):
                return True
    return False


def _ranks(text: str, places: list[Candidate], keep_lists: bool) -> list[str]:
    ranks: list[str] = []
    for index, place in enumerate(places):
        before = text[max(place.start - _LOOKBACK, 0) : place.start]
        fence = _FENCE_BEFORE.search(before)
        earlier = places[index - 1]
        follows_fenced = (
            ranks[-1:] == [_FENCED]
            and earlier.whole
            and not text[earlier.end : place.start].strip()
        )
        if follows_fenced or (fence and (fence[1] or _FENCE_AFTER.match(text, place.end))):
            ranks.append(_FENCED)
        else:
            ranks.append(_rank_amid_prose(text, place, before, keep_lists))
    return ranks


def _rank_amid_prose(text: str, place: Candidate, before: str, keep_lists: bool) -> str:
    slight = _MAY_BE_PROSE.match(text, place.start)
    ends_its_line = _ENDS_ITS_LINE.match(text, place.end)
    if not place.whole:
        return _BARE
    # After an object that broke, only its place tells a value from what that object's text quotes.
    if place.in_broken:
        is_object = text[place.start] == "{" and not slight
        is_last = _OFFERS.search(before) and _ENDS_THE_REPLY.match(text, place.end)
        return _BARE if (ends_its_line and is_object) or is_last else _ASIDE
    if not slight or (slight["more"] and keep_lists):
        return _BARE
    is_index = bool(slight and slight["index"])
    if is_index and _CITES.search(before):
        return _ASIDE
    has_its_own_line = before.rstrip(" ").endswith("\n") and (keep_lists or not is_index)
    if (has_its_own_line or _OFFERS.search(before)) and ends_its_line:
        return _BARE
    is_aside = is_index and (_FOOTNOTE.match(text, place.end) or not _LEADS_TO.search(before))
    return _ASIDE if is_aside else _SLIGHT


def _read(
    text: str, place: Candidate, rule: str, last_resort: LastResort | None
) -> Found[Any] | None:
    if not place.whole:
        return None
    span, written, value = (place.start, place.end), text[place.start : place.end], place.value
    if not last_resort:
        value = _strictly(written) if value is None else value
        return None if value is None else Found(value, span, rule)
    if value is None:
        try:
            value = LooseReader(written).value(0)[0]
        except (CutOff, Damaged):
            value = last_resort.mend(written)
    if value is None:
        return None
    return Found(value, span, rule if value == _strictly(written) else f"{rule}, repaired")


def _strictly(written: str) -> Any:
    try:
        return decode_whole(written)
    except OverLimit:
        raise
    except ValueError:
        return None


json_value = named("json_value", JsonValue())
