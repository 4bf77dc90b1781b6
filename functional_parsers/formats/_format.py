"""A reply's format, stated once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from operator import or_
from typing import Any, get_args, get_origin

from attrs import evolve, field

from ..core._checks import describe, flag, one_of
from ..core._found import Found, NoAnswer, Span
from ..core._record import Arguments, builder, record, spell, spell_call
from ..core._step import Extractor, Pick
from ..core._trace import Trace
from ..extractors._fitting import Misfit, fields_in, is_model
from ..extractors._key import Key
from ..matchers._exact import same_data
from ..turns._select import NO_REPLY
from ._instruction import instruction_for
from ._kinds import Kind, kind_of, without_none
from ._parts import (
    Either,
    Repeat,
    Row,
    Slot,
    Whole,
    literals_and_names,
    may_be_absent,
    row_of,
)
from ._reading import Match, Scanner
from ._reward import FormatReward
from ._states import Machine
from ._turns import Turns
from ._values import Path, text_of, value_of

_TAGS = "<{name}>{value}</{name}>"
Fields = Mapping[Path, tuple[Any, Span | None]]


@builder
@record(init=False)
class Format(Extractor[Any, Any]):
    r"""A reply's format, written as for `str.format`, with the kind of each field that isn't text.

    It is an extractor, which finds the format wherever it stands and gives its fields. `prefilled`
    is for a chat template that writes the format's first marker in the prompt.

    >>> reply = Format("<think>{thought}</think>\n<answer>{answer}</answer>", answer=int)
    >>> reply("<think>6*7</think> <answer>42</answer>")
    {'thought': '6*7', 'answer': 42}
    >>> reply.reward().grade("<think>6*7</think> <answer>four</answer>").reason
    "answer should be a whole number, but is 'four' (at character 28)"
    >>> either = Format("Action: {tool}") | Format("Answer: {answer}")
    >>> either("So.\nAnswer: 42"), either.many().write([{"tool": "add"}, {"answer": "42"}])
    ({'answer': '42'}, 'Action: add\nAnswer: 42')

    See also: `Key`, `verbatim`, `weighted`.
    """

    pick: Pick = field(validator=one_of(*get_args(Pick)))
    prefilled: bool = field(validator=flag)
    _whole: Whole = field()
    _call: tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]] = field()  # that built it
    _machine: Machine = field(init=False)
    _turns: Turns = field(init=False)
    _entire: Format = field(init=False)  # what a whole turn is: under `pick="all"`, one or more
    _takes = "turn"

    def __init__(
        self, template: str, /, *, pick: Pick = "last", prefilled: bool = False, **kinds: Any
    ) -> None:
        names = _names_in(template)
        if unknown := [name for name in kinds if name not in names]:
            raise ValueError(f"Format's template has no field {unknown[0]}; it has {names}.")
        given = {name: kinds[name] for name in names if kinds.get(name, str) is not str}
        row = row_of(template, {name: _kind(given.get(name, str), name) for name in names})
        call = Format, (template,), given | _options(pick, prefilled)
        self.__attrs_init__(pick, prefilled, row, call)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_machine", Machine(self._whole))
        object.__setattr__(self, "_turns", Turns.of(self._whole, self.prefilled))
        entire, whole = self, self._whole
        if self.pick == "all" and not (isinstance(whole, Repeat) or may_be_absent(whole)):
            entire = _made(
                "last", self.prefilled, Repeat(whole, 1, None), (Format.many, (self,), {})
            )
        object.__setattr__(self, "_entire", entire)

    @staticmethod
    def of(
        cls: type, field: str = _TAGS, *, pick: Pick = "last", prefilled: bool = False
    ) -> Format:
        """The format of a dataclass, an attrs class or a pydantic model, with a field to a line.

        `field` is each one's template. A `list` repeats its field, and `X | None` may be left out.
        """
        if not is_model(cls) or not fields_in(cls):
            raise TypeError(
                "Format.of takes a dataclass, an attrs class or a pydantic model with some fields, "
                f"but got {describe(cls)}."
            )
        slots = [Slot(name, _member(field, name, hint)) for name, hint, _ in fields_in(cls)]
        call = Format.of, (cls, field)[: 1 + (field != _TAGS)], _options(pick, prefilled)
        return _made(pick, prefilled, Row(tuple(slots), cls), call)

    def many(self, at_least: int = 0, at_most: int | None = None) -> Format:
        """This format again and again, which gives a tuple."""
        is_a_count = type(at_least) is int and at_least >= 0
        if not (is_a_count and (at_most is None or at_most >= max(at_least, 1))):
            raise ValueError(f"many needs 0 <= at_least <= at_most, but got {at_least}, {at_most}.")
        options = {name: n for name, n in (("at_least", at_least), ("at_most", at_most)) if n}
        repeat = Repeat(self._whole, at_least, at_most)
        return _made(self.pick, self.prefilled, repeat, (Format.many, (self,), options))

    def optional(self) -> Format:
        """This format or nothing, which gives `None`."""
        repeat = Repeat(self._whole, 0, 1, optional=True)
        return _made(self.pick, self.prefilled, repeat, (Format.optional, (self,), {}))

    def __or__(self, other: Format) -> Format:
        """The first of two formats that fits."""
        if not isinstance(other, Format):
            fix = "Write f.optional()." if other is None else "Use first_of for other steps."
            raise TypeError(f"| joins two formats, but got {describe(other)}. {fix}")
        if other._call[0] is or_:
            return self | other._call[1][0] | other._call[1][1]  # type: ignore[no-any-return]
        own = self._whole.options if isinstance(self._whole, Either) else (self._whole,)
        pick = other.pick if self.pick == "last" else self.pick
        either = Either((*own, other._whole))
        return _made(pick, self.prefilled or other.prefilled, either, (or_, (self, other), {}))

    def reward(self, partial: bool = False) -> FormatReward:
        """The share of assistant turns that are this format and nothing else.

        With `partial`, any other turn earns a share for the markers and fields that are in place.
        """
        return FormatReward(self, partial)

    def write(self, value: Any) -> str:
        """The text of a value. It raises `ValueError` unless that reads back, and would be paid."""
        if self._entire is not self and isinstance(value, tuple | list):
            return self._entire.write(value)
        for side in self._call[1] if self._call[0] is or_ else ():
            with suppress(ValueError):
                return self._checked(side.write(value), value)
        try:
            text = text_of(self._whole, value)
        except ValueError as error:
            raise ValueError(f"This format can't write that: {error}.") from None
        return self._checked(text, value)

    def _checked(self, text: str, value: Any) -> str:
        found = next((one.value for one, _ in self._found(text) if isinstance(one, Found)), None)
        reason = self.reward().grade(text).reason
        if reason or not same_data(found, value):
            why = reason or f"it would be read as {found!r:.200}"
            raise ValueError(f"This format can't write {value!r:.200}: {why}.")
        return text

    @property
    def instruction(self) -> str:
        """A short text for the prompt, which shows the format and the kind of each field."""
        return instruction_for(self._whole)

    @property
    def grammar(self) -> str:
        """GBNF for constrained decoding, as vLLM, SGLang and llama.cpp take it."""
        from ._grammar import grammar_of

        entire = self._entire
        return grammar_of(entire._whole, entire._machine, self._turns.opener * self.prefilled)

    def find_backwards(self, text: Any) -> Iterator[Found[Any] | NoAnswer]:
        return (outcome for outcome, _ in self._found(text))

    def _found(self, completion: Any) -> Iterator[tuple[Found[Any] | NoAnswer, Fields]]:
        turn = self._turns.last(completion)
        if isinstance(read := self._turns.text(turn) if turn else NO_REPLY, NoAnswer):
            yield read, {}
            return
        (text, shift), scanner = read, Scanner(self._machine, read[0])

        def placed(span: Span | None) -> Span | None:
            if shift is None or span is None or span[1] + shift < 0:
                return None
            return max(span[0] + shift, 0), span[1] + shift

        for match in self._counted(scanner):
            try:
                if self._turns.is_in_reasoning(match, scanner):
                    raise Misfit("the format stands only inside the reasoning")
                value, fields = value_of(self._whole, match, text)
            except Misfit as misfit:
                yield NoAnswer(str(misfit), placed(match[:2])), {}
                continue
            moved = {p: (one, placed(at)) for p, (one, at) in fields.items()} if shift != 0 else {}
            yield Found(value, placed(match[:2]), "the format"), moved or fields
        flaw = scanner.reason()
        yield NoAnswer(flaw.reason, placed(flaw.span)), {}

    def _counted(self, scanner: Scanner) -> Iterator[Match]:
        """The matches from the last, unless `pick` would have to pass over one that is flawed."""
        matches = scanner.matches()
        weighed = list(islice(matches, 1) if self.pick == "last" else matches)
        if weighed and self.pick in ("last", "only"):
            if self._turns.reasons_on(weighed[0], scanner):
                weighed[0] = scanner.spoilt(weighed[0], "the reasoning after it was never finished")
            elif opener := scanner.field_after(weighed[0]):
                weighed[0] = scanner.spoilt(weighed[0], f"{opener} stands after the format's end")
        if not any(one.is_flawed for one in (weighed[-1:] if self.pick == "first" else weighed)):
            yield from (one for one in chain(weighed, matches) if not one.is_flawed)

    @property
    def _needs_markers(self) -> bool:
        return self._turns.dialect is not None

    def _input(self, value: Any) -> Any:
        return value if type(value) is str else self._turns.last(value) or value

    def _refined(self, trace: Trace, given: Trace) -> Trace:
        """It has a step for each field, which tells a `Key` after it where that stands."""
        turn = None if given.value is None else self._turns.last(given.value)
        if turn is None:
            return trace
        if given.text is None:
            given = Trace(self, turn.text, turn.text, (0, len(turn.text)))
        text, (origin, end) = given.text or "", given.span or (0, None)
        is_placed = text[origin:end] == turn.text

        def placed(span: Span | None) -> Span | None:
            return (origin + span[0], origin + span[1]) if span and is_placed else None

        outcome, found = self.read(self._input(turn)), list(self._found(turn))
        fields = next((own for one, own in found if one == outcome), {})
        parts = [
            Trace(Key(*path), value, text, placed(span))
            for path, (value, span) in fields.items()
            if path
        ]
        weighed = [evolve(f, span=placed(f.span)) for f, _ in found[::-1] if isinstance(f, Found)]
        return evolve(
            trace,
            text=text,
            span=placed(outcome.span),
            candidates=tuple(weighed),
            steps=tuple(parts),
        )

    def _maker(self) -> Callable[..., Any]:
        return self._call[0]

    def _arguments(self) -> Arguments:
        return self._call[1:]

    def _key(self) -> tuple[Any, ...]:
        return self._call[0], *Extractor._key(self)

    def __repr__(self) -> str:
        make, args, options = self._call
        if make is or_:
            return " | ".join(map(spell, args))
        if make in (Format.many, Format.optional):
            return spell_call(f"{args[0]._before_a_dot()}.{make.__name__}", (), options)
        return spell_call(make.__qualname__, args, options)

    def _before_a_dot(self) -> str:
        return f"({self!r})" if self._call[0] is or_ else repr(self)


def _made(pick: Pick, prefilled: bool, whole: Whole, call: Any) -> Format:
    made = object.__new__(Format)
    made.__attrs_init__(pick, prefilled, whole, call)
    return made


def _options(pick: Pick, prefilled: bool) -> dict[str, Any]:
    return ({"pick": pick} if pick != "last" else {}) | ({"prefilled": True} if prefilled else {})


def _names_in(template: object) -> list[str]:
    if not isinstance(template, str) or not template.strip():
        raise (ValueError if isinstance(template, str) else TypeError)(
            f"Format takes a template such as '<a>{{answer}}</a>', but got {describe(template)}. "
            "For a class, write Format.of(cls)."
        )
    names = [name for _, name in literals_and_names(template) if name]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Format's template has the field {twice[0]} twice. Rename one of them.")
    return names


def _kind(hint: Any, name: str) -> Kind | Whole:
    return hint._whole if isinstance(hint, Format) else kind_of(hint, name)


def _member(template: str, name: str, hint: Any) -> Whole:
    """One field of a class, on a line of its own."""
    pieces = literals_and_names(template)
    names = [one for _, one in pieces if one]
    if names.count("value") != 1 or set(names) != {"name", "value"}:
        raise ValueError(
            f"Format.of's field needs {{name}} and one {{value}}, as in {_TAGS}; got {template!r}."
        )
    hint, is_optional = without_none(hint)
    is_repeated = get_origin(hint) is list and not is_optional
    own = {"name": name, "value": f"{{{name}}}", None: ""}
    braced = "".join(t.replace("{", "{{").replace("}", "}}") + own[one] for t, one in pieces)
    kind = kind_of(get_args(hint)[0] if is_repeated else str if hint is Any else hint, name)
    row = row_of(f"\n{braced.strip()}", {name: kind}, bare=True)
    return (
        Repeat(row, 0, None if is_repeated else 1, is_optional)
        if is_repeated or is_optional
        else row
    )
