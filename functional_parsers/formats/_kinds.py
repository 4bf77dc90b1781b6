"""What a field may hold: how each kind is read from its text, and written."""

import json
import math
import re
from collections.abc import Mapping, Sequence, Set
from decimal import Decimal
from enum import Enum
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from attrs import evolve, frozen

from ..core._checks import check_step
from ..core._found import unwrapped
from ..core._record import loadable, spell
from ..core._regex import any_case, any_of, regex
from ..core._run import for_the_model, gave_up, run
from ..core._step import step
from ..extractors._fitting import Misfit, fields_in, fields_of, fitted, is_model
from ..text._json import decode, extent
from ..text._literals import MAX_DIGITS, OverLimit

_DIGITS = rf"[0-9]{{1,{MAX_DIGITS}}}"
_DECIMAL = regex(rf"[-+]?(?:{_DIGITS}(?:\.{_DIGITS})?|\.{_DIGITS})(?:[eE][-+]?[0-9]{{1,3}})?")
_SCALARS = {
    int: ("a whole number", regex(rf"[-+]?{_DIGITS}")),
    float: ("a number", _DECIMAL),
    Decimal: ("a number", _DECIMAL),
    bool: ("true or false", regex("(?ai:true|false)")),
}
_IN_THOUSANDS = regex(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_FENCED = regex(r"(```|~~~)[`~]{0,9} ?[a-zA-Z5]{0,10}\s*")
_FENCE_END = regex(r"\s*[`~]{3,12}")


@loadable
@step
def verbatim(text: str) -> str:
    r"""The kind of a field that keeps its white space, and may be empty.

    >>> from functional_parsers import Format
    >>> Format("<code>\n{code}\n</code>", code=verbatim)("<code>\n    pass\n</code>")
    {'code': '    pass'}
    """
    return text


@frozen(eq=False)
class Kind:
    """`hint` is what the user gave, less any `| None`, and `words` say what the field should be."""

    shape: Literal["text", "verbatim", "scalar", "json", "step"]
    hint: Any
    words: str
    pattern: re.Pattern[str] | None = None  # of a scalar
    choices: Mapping[str, Any] | None = None  # of a `Literal` or an `Enum`, by their spelling
    is_optional: bool = False

    @property
    def may_be_empty(self) -> bool:
        return self.is_optional or self.shape == "verbatim"

    @property
    def is_one_word(self) -> bool:
        """Whether a value always has some text, and never white space."""
        words = [len(choice.split()) for choice in self.choices or ()]
        return self.shape == "scalar" and not self.is_optional and set(words) <= {1}

    def in_any_case(self) -> "Kind":
        if not self.choices:
            return self
        if len({choice.lower() for choice in self.choices}) < len(self.choices):
            raise ValueError(
                f"With ignore_case, no two choices may differ only in case: {self.words}."
            )
        return evolve(
            self, pattern=regex("|".join(map(any_case, sorted(self.choices, key=len)[::-1])))
        )

    def reach(self, text: str, start: int) -> int:
        """Where a value that has a syntax of its own ends. The field is at least that long."""
        if self.shape != "json":
            found = self.pattern and self.pattern.match(text, start)
            return found.end() if found else start
        at = fence.end() if (fence := _FENCED.match(text, start)) else start
        if not text.startswith(("{", "["), at):
            return start
        try:
            end = extent(text, at).end
        except OverLimit:
            return len(text)
        return closer.end() if fence and (closer := _FENCE_END.match(text, end)) else end

    def read(self, text: str, name: str) -> Any:
        """The value of a field's whole text. Raises `Misfit`, perhaps with more to say."""
        if self.shape == "step":
            if (value := unwrapped(self.hint(text))) is None:
                raise Misfit(f"{name} has no value: {_why_not(self.hint, text)}")
            return value
        if self.shape == "json":
            return fitted(self.hint, _decoded(text), name)
        if self.hint is int and _IN_THOUSANDS.fullmatch(text):
            text = text.replace(",", "")
        if not (self.pattern and self.pattern.fullmatch(text)):
            raise Misfit
        if self.choices:
            return self.choices[text if text in self.choices else _but_for_case(text, self.choices)]
        value = text.lower() == "true" if self.hint is bool else self.hint(text)
        if self.hint is float and math.isinf(value):
            raise Misfit
        return value

    def write(self, value: Any) -> str:
        if value is None:
            return ""
        if self.shape == "json":
            return json.dumps(value, ensure_ascii=False, default=_as_data)
        return spelling(value)


def _why_not(step: Any, text: str) -> str:
    return "; ".join(map(for_the_model, gave_up(run(step, text))))


def _but_for_case(text: str, choices: Mapping[str, Any]) -> str:
    return next(choice for choice in choices if re.fullmatch(any_case(choice), text))


def _decoded(text: str) -> Any:
    if fence := _FENCED.match(text):
        text = text[fence.end() :].rstrip("`~") if text.endswith(fence[1]) else ""
    try:
        if not (text.startswith(("{", "[")) and extent(text, 0).whole):
            raise Misfit
        return decode(text)
    except (ValueError, OverLimit):
        raise Misfit from None


def _as_data(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Set):
        return sorted(value, key=repr)
    fields = fields_of(value)
    return str(value) if fields is None else fields


def spelling(value: Any) -> str:
    value = value.value if isinstance(value, Enum) else value
    return str(value).lower() if isinstance(value, bool) else str(value)


def choices_of(hint: Any) -> Sequence[Any]:
    """The values of a `Literal` or an `Enum`; none for any other type."""
    is_an_enum = isinstance(hint, type) and not get_args(hint) and issubclass(hint, Enum)
    if is_an_enum:
        return list(hint)
    return get_args(hint) if get_origin(hint) is Literal else ()


def options_of(hint: Any) -> Sequence[Any]:
    """The members of a union, or the type itself."""
    hint = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]


def without_none(hint: Any) -> tuple[Any, bool]:
    """The `X` of `X | None`, and whether there was a `None`."""
    others = [option for option in options_of(hint) if option is not NoneType]
    return reduce(or_, others or [NoneType]), len(others) < len(options_of(hint))


def kind_of(hint: Any, name: str) -> Kind:
    hint, is_optional = without_none(hint)
    if is_optional:
        return evolve(kind_of(hint, name), is_optional=True)
    if hint is str or hint is verbatim:
        return Kind("text" if hint is str else "verbatim", hint, "text")
    if choices := {spelling(one): one for one in choices_of(hint)}:
        words = f"one of {', '.join(choices)}"
        return Kind("scalar", hint, words, regex(any_of(choices)), choices)
    origin = get_origin(hint) or hint
    if origin in (dict, Mapping) and get_args(hint)[:1] in ((int,), (float,), (bool,)):
        raise TypeError(f"The keys of Format's field {name} must be str, as JSON's are.")
    if origin in (dict, list, tuple, set, frozenset, Mapping, Sequence) or is_model(origin):
        return Kind("json", hint, f"JSON, as in {_sketch(hint)}")
    if isinstance(hint, type) and hint in _SCALARS:
        return Kind("scalar", hint, *_SCALARS[hint])
    if isinstance(origin, type) or origin is Union or hint is Any:
        raise TypeError(
            f"Format can't read the field {name} as {spell(hint)}. A kind is str, verbatim, a "
            "number, bool, a Literal, an Enum, a type that JSON holds, a format, or a step."
        )
    check_step(hint, f"The kind of Format's field {name}")
    return Kind("step", hint, "text")


def _sketch(hint: Any, depth: int = 3) -> str:
    """A type as a prompt shows it.

    >>> _sketch(list[dict[str, int | None]])
    '[{"...": integer or null, ...}, ...]'
    """
    origin, args = get_origin(hint) or hint, get_args(hint)
    if options_of(hint)[1:]:
        return " or ".join(_sketch(option, depth) for option in options_of(hint))
    if choices := choices_of(hint):
        return " or ".join(json.dumps(one, default=_as_data) for one in choices)
    if is_model(origin) and depth:
        members = (f'"{name}": {_sketch(inner, depth - 1)}' for name, inner, _ in fields_in(origin))
        return f"{{{', '.join(members)}}}"
    if origin in (dict, Mapping):
        return f'{{"...": {_sketch(args[1], depth)}, ...}}' if args else "{...}"
    if origin is tuple and args and args[-1] is not ...:
        return f"[{', '.join(_sketch(member, depth) for member in args)}]"
    if origin in (list, tuple, set, frozenset, Sequence):
        return f"[{_sketch(args[0], depth)}, ...]" if args else "[...]"
    names = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
    return names.get(origin, "...")
