"""A format as GBNF, for constrained decoding.

No rule refers to itself, so an engine can make one regular expression of them all. llguidance
needs that: its lexer doesn't go back, and would take a closing marker for more of the field.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from enum import Enum
from itertools import takewhile
from types import NoneType
from typing import Any, get_args, get_origin

from ..extractors._fitting import fields_in, is_model
from ..turns._dialects import DIALECTS, Dialect
from ._avoiding import avoiding, escaped
from ._kinds import Kind, choices_of, options_of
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
    edge,
    may_be_absent,
)
from ._reading import in_a_string
from ._states import Machine, Stop

MAX_JSON_DEPTH = 8
_LONGEST_UNNAMED = 30
_WHOLE = '"-"? ("0" | [1-9] [0-9]{0,99})'
_EXPONENT = '"e" ("-" [0-9]{1,3} | "+"? ([0-2]? [0-9]{1,2} | "30" [0-7]))'
_NUMBER = f'({_WHOLE} ("." [0-9]{{1,99}})? | "-"? [1-9] ("." [0-9]{{1,20}})? {_EXPONENT})'
_DATE = '[12] [0-9]{3} "-" ("0" [1-9] | "1" [0-2]) "-" ("0" [1-9] | "1" [0-9] | "2" [0-8])'
_SCALARS = {int: _WHOLE, float: _NUMBER, Decimal: _NUMBER, bool: '("true" | "false")'}
_ESCAPE = r'"\\" (["\\/bfnrt] | "u" [0-9a-f]{4})'
_NOT_IN_A_STRING = '"\\' + "".join(map(chr, range(1, 32)))
# The other dialects' markers are special tokens, which an engine allows only where it is told to.
_WRITTEN_OUT = [DIALECTS[name] for name in ("think", "thinking", "mistral", "hunyuan")]
_MARKERS = [one for its in _WRITTEN_OUT for one in (its.opener[-1], its.closer[-1])]
_REASONING = tuple(map(Stop, [*_MARKERS, "<tool_response>", "</tool_response>"]))


def grammar_of(format: Whole, machine: Machine, in_the_prompt: str) -> str:
    rules = _Rules(machine, in_the_prompt)
    return _written(rules.of(format, is_first=True), rules)


def reply_grammar_of(format: Whole, machine: Machine, dialect: Dialect) -> str:
    """The grammar of what follows the block of reasoning that opens the format."""
    rules, reply = _Rules(machine, ""), _after_reasoning(format, dialect)
    opens_with_a_marker = all(isinstance(part, Marker) for part in edge(reply, 0))
    line_ends = '"\\n"{0,2} ' if opens_with_a_marker else ""  # Models write two after the block.
    return _written(line_ends + rules.of(reply, is_first=True), rules)


def _after_reasoning(format: Whole, dialect: Dialect) -> Whole:
    if isinstance(format, Either):
        return Either(tuple(_after_reasoning(option, dialect) for option in format.options))
    parts = format.parts if isinstance(format, Row) else (format,)
    its_markers = {*dialect.opener, *dialect.closer}
    markers = [{m.text for m in all_parts(part) if isinstance(m, Marker)} for part in parts]
    end = max((n + 1 for n, some in enumerate(markers) if some & its_markers), default=0)
    block = [m.text for part in parts[:end] for m in all_parts(part) if isinstance(m, Marker)]
    is_one_block = not block or (block[-1] in dialect.closer and block[0] in its_markers)
    if not is_one_block or sum(text in dialect.closer for text in block) > 1 or not parts[end:]:
        raise ValueError(
            "reply_grammar needs a format that opens with one block of reasoning and goes on "
            "to a reply. Use grammar, on a server with no reasoning parser."
        )
    return Row(parts[end:]) if end else format  # type: ignore[arg-type]


def _written(whole: str, rules: "_Rules") -> str:
    lines = [f"{name} ::= {expression}" for expression, name in reversed(rules.names.items())]
    return "\n".join(["root ::= reply", f"reply ::= {whole}", *lines]) + "\n"


def _literal(text: str) -> str:
    return f'"{escaped(text)}"'


def _any_of(options: Sequence[str]) -> str:
    return f"({' | '.join(options)})"


class _Rules:
    def __init__(self, machine: Machine, in_the_prompt: str) -> None:
        self._machine, self._in_the_prompt = machine, in_the_prompt
        self.names: dict[str, str] = {}
        self._known: dict[Any, str] = {}

    def _named(self, expression: str) -> str:
        if len(expression) <= _LONGEST_UNNAMED:
            return expression
        # The names are only letters, since some engines take a digit or a hyphen amiss.
        letters = str(len(self.names)).translate(str.maketrans("0123456789", "abcdefghij"))
        return self.names.setdefault(expression, f"r{letters}")

    def of(self, part: Part, is_first: bool = False) -> str:
        """A part as `write` writes it, which leaves out a gap that would open the text."""
        match part:
            case Row(parts):
                leading = 1 + len([*takewhile(may_be_absent, parts)]) if is_first else 0
                return " ".join(self.of(one, at < leading) for at, one in enumerate(parts))
            case Either(options):
                return _any_of([self.of(option, is_first) for option in options])
            case Repeat(item, low, high):
                own_gap = isinstance(item, Row) and isinstance(item.parts[0], Gap)
                more = "" if own_gap else f"{self.of(part.between)} "
                times = f"{{{max(low - 1, 0)},{'' if high is None else high - 1}}}"
                again = f" ({more}{self._named(self.of(item))}){times}" * (high != 1)
                return f'({self._named(self.of(item, is_first))}{again} "\\n"?)' + "?" * (not low)
            case Slot(_, Kind() as kind):
                return self._field(part, kind) + "?" * kind.is_optional
            case Slot(_, Row() | Either() | Repeat() as inner):
                return self.of(inner, is_first)
        assert not isinstance(part, Slot)
        may_lack = isinstance(part, Gap) or part.text == self._in_the_prompt
        return _literal(part.text) + "?" * (is_first and may_lack)

    def _field(self, slot: Slot, kind: Kind) -> str:
        stops = tuple(dict.fromkeys([*self._machine.kept_out[slot], *_REASONING]))
        if kind.choices:
            return _any_of(list(map(_literal, kind.choices)))
        if kind.shape == "scalar":
            return f"({_SCALARS[kind.hint]})"
        if kind.shape == "json":
            safe = self._avoiding(tuple(in_a_string(stops)), without=_NOT_IN_A_STRING)
            string = self._named(f'"\\"" {safe} ({_ESCAPE} {safe})* "\\""')
            return f"({self._json(kind.hint, string, MAX_JSON_DEPTH)})"
        ends = [stop for fill in self._machine.fills if fill.slot is slot for stop in fill.stops]
        followers = [(slot.after or "\n" * stop.starts_line) + stop.text + "\n" for stop in ends]
        return "({})".format(
            self._avoiding(
                stops,
                followers=tuple(dict.fromkeys([*followers, "\n"])),
                starts_line="\n" in slot.before or slot in self._machine.starting_lines,
                may_be_blank=kind.shape == "verbatim",
            )
        )

    def _avoiding(self, stops: tuple[Stop, ...], **options: Any) -> str:
        if (key := (stops, *options.items())) not in self._known:
            self._known[key] = avoiding(stops, self._named, **options)
        return self._known[key]

    def _json(self, hint: Any, string: str, depth: int) -> str:
        """JSON of a type, as `json.dumps` spaces it."""
        if (key := (repr(hint), string, depth)) not in self._known:
            ways = [way for one in options_of(hint) for way in self._ways(one, string, depth)]
            self._known[key] = self._named(_any_of(ways or ['"null"']))
        return self._known[key]

    def _ways(self, hint: Any, string: str, depth: int) -> list[str]:
        origin, args = get_origin(hint) or hint, get_args(hint)

        def inner(hint: Any) -> str:
            return self._json(hint, string, depth - 1)

        def listed(opener: str, item: str, closer: str) -> list[str]:
            return [f'"{opener}" ({item} (", " {item})*)? "{closer}"']

        if choices := choices_of(hint):
            values = (one.value if isinstance(one, Enum) else one for one in choices)
            return [_literal(json.dumps(value, ensure_ascii=False)) for value in values]
        if origin in _SCALARS or origin in (str, NoneType, date):
            others = {str: string, NoneType: '"null"', date: f'"\\"" {_DATE} "\\""'}
            return [f'"\\"" {_NUMBER} "\\""' if origin is Decimal else (_SCALARS | others)[origin]]
        if origin is Any or origin is object:
            return [self._json(str | float | bool | None | dict | list, string, depth)]
        if not isinstance(origin, type):
            return [string]
        if is_model(origin):
            fields = fields_in(origin) if depth > 0 else []
            members = (f"{_literal(json.dumps(n) + ': ')} {inner(h)}" for n, h, _ in fields)
            return ['"{" ' + ' ", " '.join(members) + ' "}"'] * (depth > 0)
        if issubclass(origin, Mapping):
            member = f'{string} ": " {inner(args[1] if args else Any)}' if depth > 0 else ""
            return listed("{", member, "}") if member else ['"{}"']
        if origin is tuple and args and args[-1] is not ...:
            return ['"[" ' + ' ", " '.join(map(inner, args)) + ' "]"']
        if origin in (list, tuple, set, frozenset, Sequence):
            return listed("[", inner(args[0] if args else Any), "]") if depth > 0 else ['"[]"']
        return [string]
