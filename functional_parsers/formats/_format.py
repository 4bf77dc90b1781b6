"""A reply's format, stated once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import or_
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin, overload

import attrs

from ..core._checks import describe, flag, one_of
from ..core._found import Found, NoAnswer
from ..core._record import Arguments, builder, record, spell, spell_call
from ..core._step import Extractor, Pick
from ..core._trace import Trace
from ..extractors._fitting import fields_in, is_model
from ..matchers._exact import same_data
from ._changes import in_any_case, of_class
from ._field import FormatField
from ._finder import Finder
from ._instruction import instruction_for
from ._kinds import Kind, kind_of, without_none
from ._parts import Either, Repeat, Row, Slot, Whole, literals_and_names, may_be_absent, row_of
from ._reward import FormatReward
from ._tracing import with_places
from ._values import text_of

if TYPE_CHECKING:
    import typing_extensions

    T = typing_extensions.TypeVar("T", default=Any)
else:
    T = TypeVar("T")
U = TypeVar("U")
One = Literal["last", "first", "only"]

_TAGS = "<{name}>{value}</{name}>"


@builder
@record(init=False)
class Format(Extractor[T, Any]):
    r"""A reply's format, written as for `str.format`, with the kind of each field that isn't text.

    It is an extractor, which finds the format wherever it stands and gives its fields. `prefilled`
    is for a chat template that writes the format's first marker in the prompt. With `ignore_case`,
    markers and the words of a `Literal` or an `Enum` match in any case.

    >>> reply = Format("<think>{thought}</think>\n<answer>{answer}</answer>", answer=int)
    >>> reply("<think>6*7</think> <answer>42</answer>")
    {'thought': '6*7', 'answer': 42}
    >>> reply.reward().grade("<think>6*7</think> <answer>four</answer>").reason
    "answer should be a whole number, but is 'four' (at character 28)"
    >>> either = Format("Action: {tool}") | Format("Answer: {answer}")
    >>> either("So.\nAnswer: 42"), either.many().write([{"tool": "add"}, {"answer": "42"}])
    ({'answer': '42'}, 'Action: add\nAnswer: 42')

    See also: `feedback`, `verbatim`, `weighted`.
    """

    pick: Pick = attrs.field(validator=one_of(*get_args(Pick)))
    prefilled: bool = attrs.field(validator=flag)
    _whole: Whole = attrs.field()
    # the call that built it
    _call: tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]] = attrs.field()
    _finder: Finder = attrs.field(init=False)
    _entire: Format = attrs.field(init=False)  # a whole turn: under `pick="all"`, one or more
    _takes = "turn"

    @overload
    def __init__(
        self: Format[tuple[dict[str, Any], ...]],
        template: str,
        /,
        *,
        pick: Literal["all"],
        prefilled: bool = ...,
        ignore_case: bool = ...,
        **kinds: Any,
    ) -> None: ...
    @overload
    def __init__(
        self: Format[dict[str, Any]],
        template: str,
        /,
        *,
        pick: One = ...,
        prefilled: bool = ...,
        ignore_case: bool = ...,
        **kinds: Any,
    ) -> None: ...
    def __init__(
        self,
        template: str,
        /,
        *,
        pick: Pick = "last",
        prefilled: bool = False,
        ignore_case: bool = False,
        **kinds: Any,
    ) -> None:
        names = _names_in(template)
        if unknown := [name for name in kinds if name not in names]:
            raise ValueError(f"Format's template has no field {unknown[0]}; it has {names}.")
        given = {name: kinds[name] for name in names if kinds.get(name, str) is not str}
        row = row_of(template, {name: _kind(given.get(name, str), name) for name in names})
        call = Format, (template,), given | _options(pick, prefilled, ignore_case)
        self.__attrs_init__(pick, prefilled, in_any_case(row) if ignore_case else row, call)

    if TYPE_CHECKING:

        def __call__(self, completion: Any, /) -> T | None: ...  # type: ignore[override]

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_finder", Finder.of(self._whole, self.pick, self.prefilled))
        entire, whole = self, self._whole
        if self.pick == "all" and not (isinstance(whole, Repeat) or may_be_absent(whole)):
            entire = _made(
                "last", self.prefilled, Repeat(whole, 1, None), (Format.many, (self,), {})
            )
        object.__setattr__(self, "_entire", entire)

    @overload
    @staticmethod
    def of(
        cls: type[U],
        field: str = ...,
        *,
        pick: Literal["all"],
        prefilled: bool = ...,
        ignore_case: bool = ...,
    ) -> Format[tuple[U, ...]]: ...
    @overload
    @staticmethod
    def of(
        cls: type[U],
        field: str = ...,
        *,
        pick: One = ...,
        prefilled: bool = ...,
        ignore_case: bool = ...,
    ) -> Format[U]: ...
    @staticmethod
    def of(
        cls: type,
        field: str = _TAGS,
        *,
        pick: Pick = "last",
        prefilled: bool = False,
        ignore_case: bool = False,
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
        row, args = Row(tuple(slots), cls), (cls,) if field == _TAGS else (cls, field)
        call = Format.of, args, _options(pick, prefilled, ignore_case)
        return _made(pick, prefilled, in_any_case(row) if ignore_case else row, call)

    @overload
    def into(self: Format[tuple[Any, ...]], cls: type[U]) -> Format[tuple[U, ...]]: ...
    @overload
    def into(self, cls: type[U]) -> Format[U]: ...
    def into(self, cls: type) -> Format:
        """This format, giving an instance of a class, from which its fields take their kinds."""
        if not is_model(cls):
            raise TypeError(
                "into takes a dataclass, an attrs class or a pydantic model, "
                f"but got {describe(cls)}."
            )
        call: Any = Format.into, (self, cls), {}
        return _made(self.pick, self.prefilled, of_class(self._whole, cls), call)

    def field(self, name: str) -> FormatField:
        """A step that reads one field by its own markers, though the rest be flawed.

        >>> Format("<a>{a}</a><b>{b}</b>", b=int).field("b")("<a></a> So <b>2</b>.")
        2
        """
        return FormatField(self, name)

    def many(self, at_least: int = 0, at_most: int | None = None) -> Format[tuple[T, ...]]:
        """This format again and again, which gives a tuple."""
        is_a_count = type(at_least) is int and at_least >= 0
        if not (is_a_count and (at_most is None or at_most >= max(at_least, 1))):
            raise ValueError(f"many needs 0 <= at_least <= at_most, but got {at_least}, {at_most}.")
        options = {name: n for name, n in (("at_least", at_least), ("at_most", at_most)) if n}
        repeat = Repeat(self._whole, at_least, at_most)
        return _made(self.pick, self.prefilled, repeat, (Format.many, (self,), options))

    def optional(self) -> Format[T]:
        """This format or nothing, which gives `None`."""
        repeat = Repeat(self._whole, 0, 1, optional=True)
        return _made(self.pick, self.prefilled, repeat, (Format.optional, (self,), {}))

    def __or__(self, other: Format[U]) -> Format[T | U]:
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
        alternatives = self._call[1] if self._call[0] is or_ else ()
        for side in alternatives:
            with suppress(ValueError):
                return self._checked(side.write(value), value)
        try:
            text = text_of(self._whole, value)
        except ValueError as error:
            raise ValueError(f"This format can't write that: {error}.") from None
        return self._checked(text, value)

    def _checked(self, text: str, value: Any) -> str:
        found = next(
            (one.value for one in self.find_backwards(text) if isinstance(one, Found)), None
        )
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

        finder = self._entire._finder
        in_the_prompt = self._finder.turns.opener if self.prefilled else ""
        return grammar_of(finder.whole, finder.machine, in_the_prompt)

    @property
    def reply_grammar(self) -> str:
        """`grammar` for what follows the reasoning, for a server with a reasoning parser."""
        from ._grammar import reply_grammar_of

        finder = self._entire._finder
        if not finder.turns.dialect:
            return self.grammar
        return reply_grammar_of(finder.whole, finder.machine, finder.turns.dialect)

    @property
    def stop(self) -> tuple[str, ...]:
        """The stop strings that end the format. None of them can stand earlier in it."""
        return self._entire._finder.machine.closers()

    def spans(self, text: Any) -> Any:
        """The value's shape, with each field's `(start, end)` in the text; `None` with no value.

        >>> Format("<a>{n}</a>").many().spans("<a>1</a><a>22</a>")
        ({'n': (3, 4)}, {'n': (11, 13)})
        """
        if text is None or (self.pick != "all" and self(text) is None):
            return None
        outcomes = self._finder.found(text, as_spans=True)
        spans = [outcome.value for outcome, _ in outcomes if isinstance(outcome, Found)][::-1]
        if self.pick == "all":
            return tuple(spans) or None
        return spans[0] if self.pick == "first" else spans[-1]

    def find_backwards(self, text: Any) -> Iterator[Found[Any] | NoAnswer]:
        return (outcome for outcome, _ in self._finder.found(text))

    @property
    def _instruction(self) -> str:
        return self.instruction

    @property
    def _needs_markers(self) -> bool:
        return self._finder.turns.dialect is not None

    def _input(self, value: Any) -> Any:
        return value if type(value) is str else self._finder.turns.last(value) or value

    def _refined(self, trace: Trace, given: Trace) -> Trace:
        return with_places(self, trace, given)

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
        if make in (Format.many, Format.optional, Format.into):
            return spell_call(f"{args[0]._before_a_dot()}.{make.__name__}", args[1:], options)
        return spell_call(make.__qualname__, args, options)

    def _before_a_dot(self) -> str:
        return f"({self!r})" if self._call[0] is or_ else repr(self)


def _made(pick: Pick, prefilled: bool, whole: Whole, call: Any) -> Format:
    made = object.__new__(Format)
    made.__attrs_init__(pick, prefilled, whole, call)
    return made


def _options(pick: Pick, prefilled: bool, ignore_case: bool) -> dict[str, Any]:
    """Those that differ from their defaults."""
    if not isinstance(ignore_case, bool):
        raise TypeError(f"Format's ignore_case is True or False, but got {describe(ignore_case)}.")
    given = {"pick": pick, "prefilled": prefilled, "ignore_case": ignore_case}
    defaults = {"pick": "last", "prefilled": False, "ignore_case": False}
    return {name: value for name, value in given.items() if value != defaults[name]}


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
