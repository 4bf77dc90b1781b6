"""A format as states that lead to one another. Reading visits each once at a place, at most."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from attrs import define

from ..core._regex import any_case
from ..text._literals import CLOSER_OF, MAX_DIGITS
from ._kinds import Kind
from ._parts import (
    Either,
    Gap,
    Marker,
    Part,
    Repeat,
    Row,
    Slot,
    Whole,
    all_parts,
    is_bracketed,
    may_be_absent,
)

MAX_STATES = 20_000
# Any text has these, so a field may hold one unless it ends there.
PUNCTUATION = frozenset(":.-*")


class Stop(NamedTuple):
    """A marker, with what must hold of the line that it is on."""

    text: str
    starts_line: bool = False
    ends_line: bool = False
    is_flush: bool = False  # It isn't even indented.
    then: str = ""  # a pattern of what must follow it
    ignore_case: bool = False
    starts_word: bool = False  # No letter stands before it.

    def __str__(self) -> str:
        if self in (LINE_END, SPACE):
            return "a line end" if self == LINE_END else "white space"
        place = " on a line of its own" if self.ends_line else " on a new line"
        return f"`{self.text}`{place}" if self.starts_line else f"`{self.text}`"


LINE_END, SPACE = Stop("\n"), Stop("", then=r"\s")
# The letters and accents of Latin, Greek and Cyrillic, which put spaces between their words.
_LETTER = r"[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u052f\u1e00-\u1fff]"
_ENDS_A_WORD = f"(?!{_LETTER})"
_IN_A_WORD = f"(?:{_LETTER}|[0-9_])"
# The last marker is no piece of a longer word or number: "/10" of "/100", or the "." of "3.5".
_ENDS_THERE = f"(?!(?<={_IN_A_WORD}){_IN_A_WORD}|(?<=[0-9][.,])[0-9])"


@cache
def pattern_of(stop: Stop) -> re.Pattern[str]:
    """It begins with plain text, which makes a search for it quick."""
    spelt = any_case if stop.ignore_case else re.escape
    words = r"[ \t\r\n]*".join(map(spelt, stop.text.split() or stop.text))
    if stop.starts_word:
        first = spelt(stop.text[0])
        words = f"{first}(?<!{_LETTER}.){words.removeprefix(first)}"
    line_end = r"(?=[ \t\r]*(?:\n|\Z))" if stop.ends_line else ""
    return re.compile(words + stop.then + line_end)


@define(eq=False)
class Expect:
    stop: Stop
    next: State
    pattern: re.Pattern[str]  # with any white space before it

    @property
    def marker(self) -> str:
        return self.stop.text


@define(eq=False)
class Break:
    next: State


@define(eq=False)
class Fill:
    slot: Slot
    kind: Kind
    next: State
    stops: tuple[Stop, ...] = ()  # The field ends at the first of these,
    may_end: bool = False  # or with the reply.
    brackets: str = ""  # those around it, if they are a pair
    follows_a_field: bool = False  # with only white space between


@define(eq=False)
class Fork:
    """Its options are tried in turn. After a repeat's own opener, the format can't just end."""

    options: list[State]
    committed_by: tuple[Stop, ...] = ()


State = Expect | Break | Fill | Fork | None  # `None` is the end.


class Machine:
    """The states of a format. It raises `ValueError` if there is more than one way to read it."""

    def __init__(self, format: Whole) -> None:
        self._states: list[State] = []
        self._repeats: list[Fork] = []
        self.start = self._before(format, None)
        first = list(_ahead(self.start))
        self.openers = tuple(
            _as_a_word(stop) if stop.then == _ENDS_A_WORD else stop for stop in _stops(first)
        )
        self.may_be_empty = may_be_absent(format)
        self.opening = {state.slot for state, _ in first if isinstance(state, Fill)}
        broken = (one for s in self._states if isinstance(s, Break) for one in _ahead(s))
        self.starting_lines = {s.slot for s, _ in (*first, *broken) if isinstance(s, Fill)}
        for fork in self._repeats:
            if any(state is None for state, _ in _ahead(fork.options[1])):
                fork.committed_by = _stops(_ahead(fork.options[0]))
        self.fills = [state for state in self._states if isinstance(state, Fill)]
        for fill in self.fills:
            _find_its_end(fill)
        for opener, fill in self._led_in():
            if [stop.text for stop in fill.stops] == [CLOSER_OF.get(bracket := opener.text[-1])]:
                fill.brackets = bracket + CLOSER_OF[bracket]
        self.ends = {stop for fill in self.fills for stop in fill.stops}
        self.has_a_comma = any(stop.text.startswith(",") for stop in self.ends)
        self.kept_out = self._kept_out()
        self.is_a_list = isinstance(format, Repeat) and not format.optional
        self.has_a_list = any(isinstance(p, Repeat) and not p.optional for p in all_parts(format))
        self.tags = self._tags()

    def _before(self, part: Part, next: State) -> State:
        """The state that reads a part, and then goes on to `next`."""
        match part:
            case Marker(text, ignore_case):
                own = Stop(text, then=_what_follows(text, next), ignore_case=ignore_case)
                return self._added(Expect(own, next, re.compile(rf"\s*{pattern_of(own).pattern}")))
            case Gap(_, breaks):
                return self._added(Break(next)) if breaks else next
            case Slot(_, Kind() as kind):
                return self._added(Fill(part, kind, next))
            case Slot(_, Row() | Either() | Repeat() as inner):
                return self._before(inner, next)
            case Either(options):
                return self._added(Fork([self._before(option, next) for option in options]))
            case Row(parts):
                for one in reversed(parts):
                    next = self._before(one, next)
            case Repeat():
                return self._repeated(part, next)
        return next

    def _repeated(self, repeat: Repeat, after: State) -> State:
        if may_be_absent(repeat.item):
            raise ValueError("A format that may be empty can't be repeated, or made optional.")

        def item(number: int, next: State) -> State:
            state = self._before(repeat.item, next)
            return self._before(repeat.between, state) if number else state

        def fork(more: State) -> Fork:
            self._repeats.append(made := Fork([more, after]))
            return made

        state, counted = after, repeat.at_most
        if counted is None:
            state, counted = fork(None), max(repeat.at_least, 1)
            state.options[0] = item(1, state)
        for number in reversed(range(counted)):
            state = item(number, state)
            state = state if number < repeat.at_least else fork(state)
        return state

    def _added(self, state: State) -> State:
        if len(self._states) == MAX_STATES:
            raise ValueError(
                f"With its repeats counted out, this format has over {MAX_STATES:,} parts. "
                "Leave out at_most, and check the length of the value."
            )
        self._states.append(state)
        return state

    def _kept_out(self) -> dict[Slot, tuple[Stop, ...]]:
        """The markers that each field may not hold. One character counts only beside the field."""
        everywhere, own = dict.fromkeys(self.openers), defaultdict[Slot, list[Stop]](list)
        for state in self._states:
            if isinstance(state, Expect):
                everywhere |= dict.fromkeys(_stops(_ahead(state.next)))
                for fill, _ in _ahead(state.next) if state.marker not in PUNCTUATION else ():
                    if isinstance(fill, Fill) and len(state.marker) == 1:
                        own[fill.slot].append(_as_a_word(state.stop))
            elif isinstance(state, Fill):
                everywhere |= dict.fromkeys(state.stops)
                own[state.slot] += state.stops
        everywhere = dict.fromkeys(map(_anywhere, everywhere))
        telling = [stop for stop in everywhere if len(stop.text) > 1 or stop.starts_line]
        return {slot: tuple(dict.fromkeys([*telling, *map(_anywhere, own[slot])])) for slot in own}

    def _tags(self) -> list[tuple[Stop, Stop]]:
        """The bracketed markers around each field but the first."""
        tags = {
            (opener, stop)
            for opener, fill in self._led_in()
            if is_bracketed(Marker(opener.text), -1) and opener not in self.openers
            for stop in fill.stops
            if stop != SPACE
        }
        return sorted(tags)

    def closers(self) -> tuple[str, ...]:
        """The markers that end the format, and that can't stand earlier in it."""
        markers = [state for state in self._states if isinstance(state, Expect)]
        last = [one for one in markers if all(s is None for s, _ in _ahead(one.next))]
        earlier = [one.marker for one in markers if one not in last]
        found = []
        for marker in (one.marker for one in reversed(last)):
            is_held = any(self._may_hold(fill, marker) for fill in self.fills)
            if not is_held and not any(marker in other for other in earlier):
                needs_a_line = any(stop.text == marker and stop.starts_line for stop in self.ends)
                found.append(f"\n{marker}" if needs_a_line else marker)
        return tuple(dict.fromkeys(found))

    def _may_hold(self, fill: Fill, marker: str) -> bool:
        if fill.kind.shape == "scalar":
            return any(marker in text for text in fill.kind.choices or ["-+0123456789.,e"])
        if fill.kind.shape == "json" and not any(map(str.isalpha, marker)):
            return True
        return all(stop.text != marker for stop in self.kept_out[fill.slot])

    def _led_in(self) -> Iterator[tuple[Stop, Fill]]:
        """Each field that comes straight after a marker, with that marker."""
        for state in self._states:
            if isinstance(state, Expect) and isinstance(state.next, Fill):
                yield state.stop, state.next


def _what_follows(marker: str, next: State) -> str:
    """A marker that ends in a word is the whole word, and "Step" of "Step {n}:" needs the rest."""
    if next is None:
        return _ENDS_THERE if marker[-1].isalnum() or marker[-1] in ".," else ""
    if not (isinstance(next, Fill) and re.match(_LETTER, marker[-1])):
        return ""
    if next.kind.hint is int and isinstance(next.next, Expect) and next.next.marker in PUNCTUATION:
        return rf"(?=\s{{0,9}}[-+]?\d{{1,{MAX_DIGITS}}}\s{{0,9}}{re.escape(next.next.marker)})"
    return _ENDS_A_WORD if next.slot.before else ""


def _anywhere(stop: Stop) -> Stop:
    """A field may hold "to" inside a longer word, and the "Step" of "Step 1:" with no number."""
    if stop.then == _ENDS_A_WORD or stop.then.startswith("(?="):
        return stop
    return stop._replace(then="", starts_word=False)


def _as_a_word(stop: Stop) -> Stop:
    """The "to" of "{a} to {b}" is not the end of "Toronto"."""
    is_a_word = bool(re.match(_LETTER, stop.text))
    return stop._replace(starts_word=is_a_word and not stop.starts_line)


def _ahead(state: State) -> Iterator[tuple[Expect | Fill | None, bool]]:
    """Each marker, field or end that can come next, and whether a line must end before it."""
    pending, seen = [(state, False)], set()
    while pending:
        if (one := pending.pop()) in seen:
            continue
        seen.add(one)
        match one:
            case Fork(options), breaks:
                pending += [(option, breaks) for option in reversed(options)]
            case Break(next), _:
                pending.append((next, True))
            case state, breaks:
                yield state, breaks


def _stops(ahead: Iterable[tuple[State, bool]]) -> tuple[Stop, ...]:
    markers = ((state, breaks) for state, breaks in ahead if isinstance(state, Expect))
    stops = (
        marker.stop._replace(starts_line=breaks, ends_line=isinstance(marker.next, Break))
        for marker, breaks in markers
    )
    return tuple(dict.fromkeys(stops))


def _find_its_end(fill: Fill) -> None:
    ahead = list(_ahead(fill.next))
    stops = _stops(ahead)
    if fill.slot.after:
        stops = tuple(map(_as_a_word, stops))
    if fill.kind.shape == "verbatim" and fill.slot.after.endswith("\n"):
        stops = tuple(stop._replace(is_flush=stop.starts_line) for stop in stops)
    fill.may_end = any(state is None for state, _ in ahead)
    for state, breaks in ahead:
        if isinstance(state, Fill) and not breaks and fill.kind.shape != "json":
            if not (fill.kind.is_one_word and fill.slot.after):
                raise ValueError(
                    f"Nothing shows where the field {fill.slot.name} ends and {state.slot.name} "
                    "begins. Put a marker or a line end between them; or put a space, and give "
                    f"the first a kind that is one word, as in {fill.slot.name}=int."
                )
            state.follows_a_field = True
            # It also ends where the next one would, which is then found to be empty.
            stops, fill.may_end = (*stops, SPACE, *state.stops), fill.may_end or state.may_end
        if breaks and (isinstance(state, Fill) or (len(ahead) == 1 and state is None)):
            stops = (*stops, LINE_END)
    fill.stops = tuple(dict.fromkeys(stops))
