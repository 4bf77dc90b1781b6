"""Finding a format in a text, in linear time."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ..core._found import NoAnswer, Span
from ..core._regex import regex
from ..core._rendering import shortened
from ..extractors._fitting import Misfit
from ..text._lexicon import word
from ..text._noise import INVISIBLE, trim
from ._kinds import Kind
from ._parts import Slot
from ._states import (
    LINE_END,
    PUNCTUATION,
    Break,
    Expect,
    Fill,
    Fork,
    Machine,
    State,
    Stop,
    pattern_of,
)

_SPACE, _SEEN = regex(r"\s*"), regex(rf"[^\s{INVISIBLE}]")
_REST_OF_LINE, _LINE = regex(r"[ \t\r]*(?:\n|\Z)"), regex(r"\S[^\n]*")
_STRING, _ESCAPE = regex(r'"(?:[^"\\]|\\[\s\S]?)*"?'), regex(r"\\(?:u....|.)")
_WORD, _LINK = regex(r"\w"), regex(rf"[ ,/]{{0,4}}(?:{word('or', 'and')} {{1,4}})?(?=[\[{{])")
_A_MENTION = regex(rf"\s*(?:(?:\.\.\.|…|{word('and')})\s*)?")  # "between <a> and </a>"
# A flood of openers puts many starts before one closer. A field reads the text only so many times.
_REREADINGS = 4
_SHOWN = 40


class Filled(NamedTuple):
    """A field's place, and its value unless that is just its text."""

    span: Span
    value: Any = ...


Event = Filled | int | None  # a field, the option that a fork took, or nothing
Chain = tuple[Event, Any] | None  # the first event, and the rest
Move = tuple[Event, State, int] | None


class Match(NamedTuple):
    start: int
    end: int
    events: Chain
    is_flawed: bool = False  # Its markers all stand, but it has no value.


class Scanner:
    """One text, and what is known of it. With `whole`, all of it must be the format."""

    def __init__(self, machine: Machine, text: str, whole: bool = False) -> None:
        self.machine, self.text, self._whole = machine, text, whole
        self._takes_misfits = self._has_misfits = False
        self._places: dict[Stop, list[int]] = {}
        self._known: dict[tuple[State, int], tuple[int, Chain] | None] = {}
        self._read = dict.fromkeys(machine.kept_out, 0)
        self._searched = 0
        self._later: list[int] = []  # the starts of the matches so far, negated to keep them sorted
        self._furthest, self._expected = (-1, -1), dict[str, str]()

    def matches(self) -> Iterator[Match]:
        """Each match, the last one first. None of them has another inside a field.

        So a mention of the opener is passed over, and a repeat grows backwards to its first item.
        """
        held = None
        for start in reversed(self.starts()):
            if not (found := self.match(start) or self._flawed(start)) or found.end == start:
                continue
            if held and found.end < held.end:
                if self.machine.is_a_list and not _WORD.search(self.text, found.end, held.start):
                    held = self.spoilt(held, "the list is broken up, or has too many items")
                if found.end > held.start:
                    continue
                yield held
            held = found
            self._later.append(-start)
        if not (held or self._expected) and self.machine.may_be_empty:
            held = self.match(len(self.text))
        if held:
            yield held

    def _flawed(self, start: int) -> Match | None:
        """A match but for a field's kind. It is an answer that was given, and no mere mention."""
        if self.machine.opening or not self._has_misfits or self._may_be_prose(start):
            return None
        found = self._lenient.match(start)
        return found and found._replace(is_flawed=True)

    def _may_be_prose(self, start: int) -> bool:
        """Whether only one character opens the format there, as it does any brackets."""
        telling = (stop for stop in self.machine.openers if len(stop.text) > 1)
        is_told = any(pattern_of(stop).match(self.text, start) for stop in telling)
        return not (is_told or self.machine.has_a_list)

    @cached_property
    def _lenient(self) -> Scanner:
        twin = Scanner(self.machine, self.text)
        twin._takes_misfits, twin._later, twin._places = True, self._later, self._places
        return twin

    def spoilt(self, match: Match, reason: str) -> Match:
        if not match.is_flawed:
            self._furthest, self._expected = (match.start, len(self.text)), {reason: "flaw"}
        return match._replace(is_flawed=True)

    def field_after(self, match: Match) -> Stop | None:
        """The opener of a field that is given again after a match, and so would go unread."""
        for opener, closer in self.machine.tags:
            start = (at := self.first(opener, match.end)) + len(opener.text)
            if (end := self.first(closer, start)) < len(self.text):
                is_a_repeat = self.text[at:end] + closer.text in self.text[match.start : match.end]
                if not (is_a_repeat or _A_MENTION.fullmatch(self.text, start, end)):
                    return opener
        return None

    def starts(self) -> list[int]:
        text, starts = self.text, set[int]()
        for stop in self.machine.openers:
            places = self.places(stop)
            if stop.text in PUNCTUATION:  # Later on a line, it is a hyphen and no bullet.
                places = [at for at in places if self.starts_line(at)] or places
            elif self.machine.has_a_list and stop._replace(starts_line=True) in self.machine.ends:
                places = places[:1] + [at for at in places[1:] if self.starts_line(at)]
            elif stop.text[0].isalpha() and stop.text[0].isascii():
                places = [at for at in places if not text[at - 1 : at].isalpha()] or places
            starts.update(places)
        if self.machine.opening:
            starts.update(line.start() for line in _LINE.finditer(text))
        return sorted(starts)

    def match(self, start: int) -> Match | None:
        """The format at one place, by a search in depth that remembers every outcome."""
        known, state, at = self._known, self.machine.start, start
        path: list[tuple[State, int, Event]] = []
        while True:
            while state is not None and (state, at) not in known:
                known[state, at] = None
                if not (move := _MOVES[type(state)](self, state, at)):
                    break
                path.append((state, at, move[0]))
                _, state, at = move
            if result := self._ending(at) if state is None else known[state, at]:
                end, events = result
                for state, at, event in reversed(path):
                    known[state, at] = end, (events := (event, events))
                return Match(start, end, events)
            move = None
            while path and not move:  # back to the last fork that has another option
                state, at, taken = path.pop()
                move = isinstance(taken, int) and self._forked(state, at, taken + 1)  # type: ignore[arg-type, assignment]
            if not move:
                return None
            path.append((state, at, move[0]))
            _, state, at = move

    def _ending(self, at: int) -> tuple[int, Chain] | None:
        if self._whole and (rest := self.skip(at)) < len(self.text):
            self._expect("nothing more", (rest, len(self.text)))
            return None
        return at, None

    def _marked(self, expect: Expect, at: int) -> Move:
        if found := expect.pattern.match(self.text, at):
            return None, expect.next, found.end()
        self._expect(f"`{expect.marker}`", (self.skip(at),) * 2)
        return None

    def _broken(self, state: Break, at: int) -> Move:
        if self.starts_line(at):
            return None, state.next, at
        if rest := _REST_OF_LINE.match(self.text, at):
            return None, state.next, rest.end()
        self._expect("a line end", (at, at))
        return None

    def _forked(self, fork: Fork, at: int, option: int = 0) -> Move:
        ahead = self.skip(at)
        is_committed = option and any(self.first(s, ahead) == ahead for s in fork.committed_by)
        if is_committed and self._limit(ahead) != ahead:
            return None
        return (option, fork.options[option], at) if option < len(fork.options) else None

    def _filled(self, fill: Fill, at: int) -> Move:
        text, slot, kind = self.text, fill.slot, fill.kind
        if self._read[slot] > _REREADINGS * len(text):
            return None
        start = self.skip(at)
        limit = self._limit(start + 1 if slot in self.machine.opening else at)
        reach = kind.reach(text, start)
        self._read[slot] += reach - start
        if kind.shape == "json" and start < reach <= limit:
            end, stop = reach, None
        else:
            least = at if kind.may_be_empty and reach == start else reach
            ends: list[tuple[int, Any]] = [(self.first(s, least), s) for s in fill.stops]
            end, stop = min(ends or [(limit, None)])
            if end > limit and not fill.may_end:
                for stop in fill.stops:
                    self._expect(str(stop), (min(start, limit), limit), f"the field {slot.name}")
                return None
            end, stop = (end, stop) if end <= limit else (limit, None)
        try:
            if not self._whole:
                end = self._uncut(fill, start, end, limit)
            return self.field(slot, kind, at, end, bool(stop and stop.starts_line)), fill.next, end
        except Misfit as misfit:
            self._expect(str(misfit), (min(start, end), end), is_a_flaw=True)
            self._has_misfits = True
            if not self._takes_misfits:
                return None
            may_be_a_mention = not (self.machine.has_a_list or fill.follows_a_field)
            is_given = not (may_be_a_mention and _A_MENTION.fullmatch(text, at, end))
            return (None, fill.next, end) if is_given else None

    def _uncut(self, fill: Fill, start: int, end: int, limit: int) -> int:
        """A field's end, past the brackets that it opens. Raises `Misfit` if it is only a piece."""
        text, name = self.text, fill.slot.name
        if fill.kind.shape == "json":
            link = fill.next is None and _LINK.match(text, end, limit)
            if link and text[link.end()] == text[start : start + 1]:
                raise Misfit(f"the field {name} is followed by another value")
        elif fill.brackets:
            opener, closer, first = fill.brackets[0], fill.brackets[1], end
            depth, line_end = text.count(opener, start, end), self.first(LINE_END, end)
            while depth and (next := self.first(Stop(closer), end + 1)) < min(line_end, limit):
                depth, end = depth + text.count(opener, end, next) - 1, next
            self._read[fill.slot] += end - start
            if depth and end > first:
                raise Misfit(f"the field {name} opens a bracket that it never closes")
        return end

    def field(self, slot: Slot, kind: Kind, start: int, end: int, ends_line: bool) -> Filled:
        """The field that fills a stretch. Raises `Misfit`, with the reason."""
        text = self.text
        is_strict = self._whole or slot in self.machine.opening
        if is_strict and (stop := self._held(slot, kind, start, end)):
            raise Misfit(f"the field {slot.name} holds {stop}")
        if kind.shape == "verbatim":
            return Filled(self._as_written(slot, start, end, ends_line))
        if not _SEEN.search(text, start, end) or (self._whole and not trim(text[start:end])):
            if kind.is_optional:
                return Filled((start, start), None)
            raise Misfit(f"the field {slot.name} is empty")
        start = self.skip(start)
        if kind.shape == "text":
            return Filled((start, end))
        self._read[slot] += end - start
        written = text[start:end].rstrip()
        try:
            if kind.hint is int and "," in written and self.machine.has_a_comma:
                raise Misfit  # `(5,100,200)` is three numbers, and not 5 and 100,200.
            return Filled((start, start + len(written)), kind.read(written, slot.name))
        except (Misfit, RecursionError) as error:
            usual = f"{slot.name} should be {kind.words}, but is {shortened(written, _SHOWN)!r}"
            raise Misfit((isinstance(error, Misfit) and str(error)) or usual) from None

    def _held(self, slot: Slot, kind: Kind, start: int, end: int) -> Stop | None:
        """A marker inside a field. JSON's own brackets are none, but its strings may hold one."""
        stops = () if kind.shape == "scalar" else self.machine.kept_out[slot]
        if kind.shape == "json":
            strings = _ESCAPE.sub('"', "".join(_STRING.findall(self.text, start, end)))
            return next((s for s in in_a_string(stops) if pattern_of(s).search(strings)), None)
        start = start if kind.shape == "verbatim" else self.skip(start)
        return next((stop for stop in stops if self.first(stop, start) < end), None)

    def _as_written(self, slot: Slot, start: int, end: int, ends_line: bool) -> Span:
        """Less the white space that the template has around the field."""
        text, after = self.text, slot.after or "\n" * ends_line
        before = slot.before.partition("\n")[2] if text[start - 1 : start] == "\n" else slot.before
        for gap in (before.replace("\n", "\r\n"), before):
            if text.startswith(gap, start, end):
                start += len(gap)
                break
        gaps = (after.replace("\n", "\r\n"), after, "")
        return start, end - len(next(gap for gap in gaps if text.endswith(gap, start, end)))

    def places(self, stop: Stop) -> list[int]:
        if (places := self._places.get(stop)) is None:
            places, search, at = self._places.setdefault(stop, []), pattern_of(stop).search, -1
            while found := search(self.text, at + 1):
                at = found.start()
                if not stop.starts_line or self.starts_line(at, stop.is_flush):
                    places.append(at)
        return places

    def first(self, stop: Stop, start: int) -> int:
        """Where a marker next stands, or a place beyond the text."""
        if self._searched <= len(self.text) and not stop.starts_line:  # A list would cost more.
            found = pattern_of(stop).search(self.text, start)
            at = found.start() if found else len(self.text) + 1
            self._searched += at - start
            return at
        places = self.places(stop)
        index = bisect_left(places, start)
        return places[index] if index < len(places) else len(self.text) + 1

    def starts_line(self, at: int, is_flush: bool = False) -> bool:
        while at and not is_flush and self.text[at - 1] in " \t\r":
            at -= 1
        return not at or self.text[at - 1] == "\n"

    def _limit(self, at: int) -> int:
        """Where the next match begins, which no field may pass."""
        index = bisect_right(self._later, -at)
        return -self._later[index - 1] if index else len(self.text)

    def skip(self, at: int) -> int:
        return _SPACE.match(self.text, at).end()  # type: ignore[union-attr]

    def _expect(self, what: str, span: Span, after: str = "", is_a_flaw: bool = False) -> None:
        """Note a failure. Those that got furthest are the reason."""
        if span > self._furthest:
            self._furthest, self._expected = span, {}
        if span == self._furthest:
            self._expected[what] = "flaw" if is_a_flaw else after

    def reason(self) -> NoAnswer:
        """Why there is no match. Alternatives that failed at one place are named together."""
        if not self._expected:
            openers = " or ".join(map(str, self.machine.openers))
            return NoAnswer(f"there is no {openers or 'text'}")
        (start, end), expected = self._furthest, self._expected
        if flaw := next((what for what in expected if expected[what] == "flaw"), None):
            return NoAnswer(flaw, (start, end))
        if after := next(filter(None, expected.values()), None):
            return NoAnswer(f"expected {' or '.join(expected)} after {after}", (start, end))
        found = self.text[start : start + _SHOWN].partition("\n")[0]
        instead = f"but found {found!r}" if found else "but the reply ends"
        return NoAnswer(f"expected {' or '.join(expected)}, {instead}", (start, start + len(found)))


_MOVES: dict[type, Callable[[Scanner, Any, int], Move]] = {
    Expect: Scanner._marked,
    Break: Scanner._broken,
    Fork: Scanner._forked,
    Fill: Scanner._filled,
}


def in_a_string(stops: Iterable[Stop]) -> list[Stop]:
    """The markers that a string of JSON must not hold."""
    unbound = (stop for stop in stops if not (stop.starts_line or stop.ends_line))
    return [stop for stop in unbound if len(stop.text) > 1 and '"' not in stop.text]
