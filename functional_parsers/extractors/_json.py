"""The JSON object or array in a reply."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import field

from ..core._checks import flag, import_extra
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ._json_text import OverLimit, decode, decode_at, decode_whole, extent

# json-repair is not linear, so one call gives it only so much to do.
_REPAIR_CHARACTERS = 20_000
_REPAIR_ATTEMPTS = 8

# What JSON begins with, or what was meant as JSON. Other brackets are prose.
_OPENS = regex(
    r"""
      \{ \s* (?: ["'}] | \w+\s*: | /[/*] | \Z )
    | \[ (?: [\s\d,.eE+-] | true | false | null | True | False | None | NaN | Infinity )*
         (?: [\[\]{"'] | [tfn]?\w{0,4}\Z )
    """,
    re.VERBOSE,
)
_IS_MEMBER = regex(r"""(?:["']\s*:|[\]}"'\d]\s*,|(?:true|false|null),|[\[{]|[{,]\s*\w+:)\s*\Z""")
_FENCE_BEFORE = regex(r"(?:```|~~~)[ ]*(json\w?)?\s*\Z", re.IGNORECASE)
_FENCE_AFTER = regex(r"\s*(?:```|~~~)")
_CITATION = regex(r"\[(?:[1-9]\d{0,2}(, ?[1-9]\d{0,2}){0,3}| )\]")
_SUBSCRIPT = regex(r"""(?<=[A-Za-z\d_)\]])(?<!json)(?:\{\}|\[(?:\d*|"\w*")\])|\[\d+\]\(""")
_LOOKBACK = 200
_QUICK_TRIES = 8

_FENCED, _BARE, _CITED = "a fenced value", "a value amid prose", "a list of numbers amid prose"


class _Candidate(NamedTuple):
    start: int
    end: int
    whole: bool
    value: Any = None  # if it is known already


def _candidates(text: str) -> Iterator[_Candidate]:
    position = tries = 0
    after_break = False
    while opener := _OPENS.search(text, position):
        start = opener.start()
        tries += 1
        value, end = (tries <= _QUICK_TRIES and decode_at(text, start)) or (None, 0)
        position, whole, pieces = (end, True, []) if end else extent(text, start)
        if not whole:
            yield _Candidate(start, position, False)
            after_break = True
        # Past a break, only its place tells a value of its own from a piece of the broken one.
        for first, last in [(start, position)] if whole else pieces:
            is_piece = after_break and _IS_MEMBER.search(text, max(first - _LOOKBACK, 0), first)
            if not is_piece and not _SUBSCRIPT.match(text, first):
                yield _Candidate(first, last, True, value)


def _ranks(text: str, found: list[_Candidate], keep_lists: bool) -> list[str]:
    ranks: list[str] = []
    for index, (start, end, _, _) in enumerate(found):
        near = max(start - 40, 0)
        fence = _FENCE_BEFORE.search(text, near, start)
        follows_fenced = ranks[-1:] == [_FENCED] and not text[found[index - 1].end : start].strip()
        if follows_fenced or (fence and (fence[1] or _FENCE_AFTER.match(text, end))):
            ranks.append(_FENCED)
        elif (cited := _CITATION.match(text, start)) and not (cited[1] and keep_lists):
            is_offered = text[near:start].rstrip(" ").endswith((":", "\n")) and not text[
                end : end + 2
            ].strip(" .\r\n")
            ranks.append(_BARE if is_offered else _CITED)
        else:
            ranks.append(_BARE)
    return ranks


@builder
@step
class JsonValue(Extractor[Any, P]):
    """The JSON object or array in a reply. Fenced values outrank bare ones.

    It is strict unless `repair=True`, which needs the `repair` extra. A piece of a value that was
    cut off is never an answer.

    >>> json_value('As [1] says: {"a": {"b": "}"}}'), json_value('{"a": [1], "b": [2')
    ({'a': {'b': '}'}}, None)
    >>> JsonValue(repair=True)("{'a': True,}")
    {'a': True}

    See also: `Key`, `Into`.
    """

    pick: P = "last"  # type: ignore[assignment]
    repair: bool = field(default=False, validator=flag)

    def find_backwards(self, text: str) -> Iterator[Found[Any] | NoAnswer]:
        yield from self._values(text)
        yield NoAnswer(self._reason(text))

    def _values(self, text: str) -> Iterator[Found[Any]]:
        repairs = _Repairs() if self.repair else None
        try:
            found = list(_candidates(text))
            ranks = _ranks(text, found, keep_lists=self.pick == "all")
            for rank in (_FENCED, _BARE, _CITED):
                answered = False
                for (start, end, whole, known), its_rank in zip(
                    found[::-1], ranks[::-1], strict=True
                ):
                    if whole and its_rank == rank:
                        value, mended = (
                            (known, False) if known else _value(text[start:end], repairs)
                        )
                        if value is not None:
                            answered = True
                            yield Found(
                                value, (start, end), f"{rank}, repaired" if mended else rank
                            )
                # Beside a value that is broken, "[1]" is a citation and not a second best.
                if answered or (rank == _BARE and set(ranks) != {_CITED}):
                    return
        except OverLimit:
            return

    def same(self, one: Any, other: Any) -> bool:
        # In Python, 1 == True.
        return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)

    def _reason(self, text: str) -> str:
        try:
            for start, end, whole, _ in list(_candidates(text))[::-1]:
                if not whole:
                    return "the JSON was never closed"
                decode(text[start:end])
        except OverLimit as limit:
            return str(limit)
        except ValueError as error:
            hint = (
                "it could not be repaired within the budget" if self.repair else "try repair=True"
            )
            return f"the JSON is not valid ({error}); {hint}"
        return "there is no JSON object or array"


class _Repairs:
    """What is left of one call's budget for json-repair."""

    def __init__(self) -> None:
        self._library = import_extra("json_repair", "repair", "JsonValue(repair=True)")
        self._characters, self._attempts = _REPAIR_CHARACTERS, _REPAIR_ATTEMPTS

    def mend(self, broken: str) -> Any:
        if len(broken) > self._characters or not self._attempts:
            return None
        self._characters -= len(broken)
        self._attempts -= 1
        try:
            mended = self._library.repair_json(broken, skip_json_loads=True)
        except Exception:  # Whatever it raises on model text, that text has no answer.
            return None
        # It makes something of anything, so what changed kind or lost its contents was prose.
        return decode_whole(mended) if mended[:1] == broken[0] and len(mended) > 2 else None


def _value(balanced: str, repairs: _Repairs | None) -> tuple[Any, bool]:
    """A candidate's value or `None`, and whether it needed repair."""
    try:
        return decode(balanced), False
    except OverLimit:
        raise
    except ValueError:
        pass
    try:
        return repairs and repairs.mend(balanced), True
    except ValueError:
        return None, True


json_value = named("json_value", JsonValue())
