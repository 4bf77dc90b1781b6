"""A regular expression for the texts that hold none of some markers, which GBNF can't just say.

It is built from the automaton that looks for the markers, by taking its states out one by one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from string import hexdigits
from typing import NamedTuple

from ..core._regex import cases_of, regex
from ..text._noise import INVISIBLE
from ._states import Stop

_OTHER = ""  # any character that no marker has
_GAP, _TAIL = "gap", "tail"  # any white space; and blanks up to a line's end
_BLANK = f"\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000{INVISIBLE}"
_PLAIN = regex(r'[^\x00-\x1f"\\\[\]^\x7f-\xa0\xad-]')
_START, _END = -1, -2


class _Seen(NamedTuple):
    """How far the text's end has got into each marker, and how little its line has so far."""

    begun: frozenset[tuple[int, int]]
    line: int  # 2 for nothing, 1 for blanks, 0 for more


def escaped(text: str) -> str:
    r"""Characters as GBNF has them, in a string or a class.

    llguidance misreads `\u`, and xgrammar reads `\x` on through all the hex digits that follow.

    >>> print(escaped("a[1]z"))
    a\x5B\x31\x5Dz
    """
    written = ""
    for c in text:
        is_plain = _PLAIN.match(c) and not (c in hexdigits and written[-4:-2] == "\\x")
        written += c if is_plain else "\\n" if c == "\n" else f"\\x{ord(c):02X}"
    return written


def avoiding(
    stops: Sequence[Stop],
    name: Callable[[str], str],
    followers: Iterable[str] = (),
    starts_line: bool = False,
    may_be_blank: bool = True,
    without: str = "",
) -> str:
    """Text in which no marker begins, even with one of the `followers` after it.

    `name` makes a rule of an expression that is used more than once. `without` is the body of a
    character class, for what the text can't have at all.
    """
    tokens = [_tokens(stop) for stop in stops]
    written = (token for some in tokens for token in some if token not in (_GAP, _TAIL))
    alphabet = sorted({*"".join(written), *" \t\r\n"})
    minds_lines = any(stop.starts_line for stop in stops)

    def after(seen: _Seen | None, character: str, may_begin: bool = True) -> _Seen | None:
        if seen is None:
            return None
        begun, blank = set(), character in (" ", "\t", "\r")
        fresh = [(k, 0) for k, s in enumerate(stops) if seen.line >= s.starts_line + s.is_flush]
        for k, at in [*seen.begun, *fresh * may_begin]:
            if tokens[k][at] in (_GAP, _TAIL) and (blank or character == "\n"):
                at += tokens[k][at] == _TAIL and not blank
            else:
                at += tokens[k][at] == _GAP
                if character == _OTHER or tokens[k][at] == _TAIL or character not in tokens[k][at]:
                    continue
                at += 1
            if at == len(tokens[k]):
                return None
            begun.add((k, at))
        line = 2 if character == "\n" else min(seen.line, 1) * blank
        return _Seen(frozenset(begun), line * minds_lines)

    def may_end(seen: _Seen | None, follower: str) -> bool:
        for character in follower:
            seen = after(seen, character, may_begin=False)
        return seen is not None

    followers, first = list(followers), _Seen(frozenset(), 2 * starts_line * minds_lines)
    numbers: dict[_Seen, int] = {}
    edges: dict[int, dict[int, str]] = {}
    pending = [(_START, first)]
    for number, seen in pending:
        is_first = number == _START and not may_be_blank
        moves: dict[int, list[str]] = defaultdict(list)
        for character in (*alphabet, _OTHER):
            is_barred = character and (character in without or (is_first and character.isspace()))
            if not is_barred and (reached := after(seen, character)) is not None:
                if reached not in numbers:
                    pending.append((numbers.setdefault(reached, len(numbers)), reached))
                moves[numbers[reached]].append(character)
        never = escaped(without) + "-".join(map(escaped, _BLANK.split("-"))) * is_first
        edges[number] = {to: _one_of(some, alphabet, never) for to, some in moves.items()}
        if not is_first and all(may_end(seen, follower) for follower in followers):
            edges[number][_END] = '""'
    return _joined(edges, name)


def _tokens(stop: Stop) -> list[str]:
    """For each place in a marker, the characters that may stand there."""
    tokens = []
    for word in stop.text.split() or [stop.text]:
        tokens += [_GAP, *("".join(cases_of(c)) if stop.ignore_case else c for c in word)]
    return [*tokens[1:], _TAIL] if stop.ends_line else tokens[1:]


def _one_of(characters: list[str], alphabet: list[str], never: str) -> str:
    if _OTHER in characters:
        others = escaped("".join(c for c in alphabet if c not in characters))
        return f"[^{others}{never}\\x00]"
    listed = escaped("".join(characters))
    return f"[{listed}]" if characters[1:] else f'"{listed}"'


def _joined(edges: dict[int, dict[int, str]], name: Callable[[str], str]) -> str:
    """Each state in turn is replaced by edges around it, the one with the fewest first."""

    def cost(state: int) -> tuple[int, int]:
        return sum(state in out for out in edges.values()) * len(edges[state]), -state

    while len(edges) > 1:
        out = edges.pop(state := min(edges.keys() - {_START}, key=cost))
        loop = f"({out.pop(state)})*" if state in out else '""'
        for own in edges.values():
            if state in own:
                lead = name(_in_turn(own.pop(state), loop))
                for to, onward in out.items():
                    way = _in_turn(lead, name(onward))
                    own[to] = _either(own[to], way) if to in own else way
    return name(edges[_START].get(_END, '""'))


def _in_turn(*parts: str) -> str:
    return " ".join(part for part in parts if part != '""') or '""'


def _either(one: str, other: str) -> str:
    if '""' in (one, other):
        return f"({_in_turn(one, other)})?"
    return f"({one} | {other})"
