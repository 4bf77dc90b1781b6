"""The public way to write a step: `Extractor` and `@step`. Their types are in `_step.pyi`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial, wraps
from itertools import takewhile
from types import FunctionType, GenericAlias, MethodType
from typing import Any, Generic, Literal, TypeVar, get_args

import attrs
from attrs import field, frozen

from ._checks import describe, one_of
from ._found import Found, NoAnswer, unwrapped
from ._frozen import freeze
from ._kinds import AnyStep, Gives, Reader, Source, Takes, adapted
from ._record import Record, short_name

T = TypeVar("T")
P = TypeVar("P")
Pick = Literal["last", "first", "only", "all"]
_OUTCOMES = (Found, NoAnswer)
_TEXT = ("text", "reply")

_PICK_FIELD = field(default="last", kw_only=True, validator=one_of(*get_args(Pick)))
_PICK: Any = attrs.fields(attrs.make_class("Picking", {"pick": _PICK_FIELD})).pick


class Extractor(Record, Reader, Generic[T, P]):
    """The parent of a step with options. Write its fields and `find`, and put `@step` above it.

    >>> @step
    ... class Word(Extractor[str]):
    ...     initial: str
    ...
    ...     def find(self, text):
    ...         yield from (Found(word) for word in text.split() if word[0] == self.initial)
    ...         yield NoAnswer(f"no word begins with {self.initial}")
    >>> Word("b")("a big box"), Word("b", pick="all")("a big box"), Word("c")("a big box")
    ('box', ('big', 'box'), None)

    See also: `step`, `extract`, `candidates`.
    """

    __slots__ = ()
    # `Extractor[str]` leaves out the type of `pick`, which `Generic` allows only from Python 3.13.
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError(f"{type(self).__name__} is not a step yet. Put @step above its class.")

    def _input(self, value: Any) -> Any:
        return value if type(value) is str else _taken(self, self._takes, value)

    def find(self, text: Any, /) -> Iterable[Found[T] | NoAnswer]:
        """Every answer, in reading order. With none, the first `NoAnswer` is the reason."""
        if type(self).find_backwards is Extractor.find_backwards:
            return [self.read(text)]
        return _turned_round(self.find_backwards(text))

    def find_backwards(self, text: Any, /) -> Iterable[Found[T] | NoAnswer]:
        """Every answer, the last one first. With this, the usual `pick` reads only the end."""
        return _turned_round(self.find(text))

    def same(self, one: T, other: T, /) -> bool:
        """Whether two answers are the same one, for `pick="only"`."""
        return bool(one == other)

    def read(self, text: str, /) -> Found[T] | NoAnswer:
        """The answer that `pick` chooses. A step that writes its own `read` has no `pick`."""
        pick, found, reason = self.pick, [], None
        for outcome in self.find_backwards(text) if pick == "last" else self.find(text):
            if not self._is_answer(outcome):
                reason = reason or (outcome if isinstance(outcome, NoAnswer) else None)
            elif pick in ("last", "first"):
                return outcome
            else:
                found.append(outcome)
        return self._several(found) if found else reason or NoAnswer("nothing was found")

    def _several(self, found: list[Any]) -> Found[Any] | NoAnswer:
        first, last = found[0], found[-1]
        if self.pick == "all":
            span = first.span and last.span and (first.span[0], last.span[1])
            return Found(tuple([one.value for one in found]), span, f"all {len(found)} answers")
        if all(self.same(one.value, last.value) for one in found):
            return last
        return NoAnswer(
            'there are different answers, and pick is "only"',
            feedback="there are different answers",
        )

    def _is_answer(self, outcome: object) -> bool:
        if isinstance(outcome, Found):
            return outcome.value is not None
        if isinstance(outcome, NoAnswer):
            return False
        raise TypeError(
            f"{type(self).__name__} must give a Found or a NoAnswer, but gave {describe(outcome)}. "
            "Wrap an answer as Found(value, span=(start, end))."
        )

    def _weighed(self, value: Any) -> Iterable[Any]:
        return filter(self._is_answer, self.find(value))


def _turned_round(outcomes: Iterable[Any]) -> list[Any]:
    """The answers in the other order, and then the reasons in their own."""
    outcomes = list(outcomes)
    reasons = [outcome for outcome in outcomes if isinstance(outcome, NoAnswer)]
    return [outcome for outcome in outcomes[::-1] if not isinstance(outcome, NoAnswer)] + reasons


def step(
    logic: Any = None,
    /,
    *,
    takes: Takes | None = None,
    gives: Gives | None = None,
    positional: int | None = None,
) -> Any:
    """Make a step of an `Extractor`'s subclass, or of a function that may give a `Found`.

    `takes` tells a `Reward` which part of the turn to hand to the step, and `gives` whether its
    result may still hold reasoning; by default a step takes the `"reply"` and gives an `"answer"`.
    `positional` is how many fields print without their names; by default those with no default do.

    >>> @step
    ... def initial(text):
    ...     return Found(text[0], span=(0, 1)) if text else NoAnswer("the text is empty")
    >>> initial("abc"), initial(""), initial(None)
    ('a', None, None)

    See also: `Extractor`.
    """
    for name, label, known in (("takes", takes, Takes), ("gives", gives, Gives)):
        if label is not None and label not in get_args(known):
            raise ValueError(f"step's {name} must be one of {get_args(known)}; got {label!r}.")
    if logic is None:
        return partial(step, takes=takes, gives=gives, positional=positional)
    if isinstance(logic, type) and issubclass(logic, Extractor):
        logic._takes, logic._gives = takes or logic._takes, gives or logic._gives
        return _record(logic, positional)
    if isinstance(logic, type) or not callable(logic):
        raise TypeError(
            f"@step goes above a function or a subclass of Extractor, but got {describe(logic)}. "
            "Write class Name(Extractor[str])."
        )
    return _function(logic, takes or "reply", gives or "answer")


def _record(cls: type[Extractor[Any, Any]], positional: int | None) -> Any:
    picks = cls.read is Extractor.read
    if picks and cls.find is Extractor.find and cls.find_backwards is Extractor.find_backwards:
        raise TypeError(f"{cls.__name__} needs a method find(self, text) that yields each Found.")

    def completed(_: type, options: list[Any]) -> list[Any]:
        if picks and all(option.name != "pick" for option in options):
            options = [*options, _PICK]
        return [
            option.evolve(validator=option.validator or _PICK.validator)
            if picks and option.name == "pick"
            else option.evolve(converter=option.converter or freeze)
            for option in options
        ]

    record: Any = frozen(cls, eq=False, repr=False, field_transformer=completed)
    required = takewhile(lambda a: a.default is attrs.NOTHING, attrs.fields(record))
    leading = sum(option.init and not option.kw_only for option in required)
    record._positional = leading if positional is None else positional
    return record


@frozen
class _Function(Reader):
    """The logic behind a function that `@step` made."""

    function: AnyStep
    logic: AnyStep
    _takes: Takes
    _gives: Gives

    def _input(self, value: Any) -> Any:
        return _taken(self.function, self._takes, value)

    def read(self, value: Any) -> Any:
        return self.logic(value)


def _function(logic: AnyStep, takes: Takes, gives: Gives) -> AnyStep:
    @wraps(logic)
    def function(value: Any, /) -> Any:
        return None if value is None else unwrapped(logic(_taken(function, takes, value)))

    function.__dict__["_reader"] = _Function(function, logic, takes, gives)
    return function


@adapted.register(FunctionType)
def _reader_of_a_function(function: Any) -> Reader | None:
    reader = function.__dict__.get("_reader")
    # `functools.wraps` copies the attribute to a user's wrapper, whose own code must still run.
    return reader if reader and reader.function is function else None


@adapted.register(MethodType)
def _reader_of_a_method(method: Any) -> Reader | None:
    """An object may say what its methods take, as the parsers do."""
    reader_of = getattr(method.__self__, "_reader_of", None)
    return reader_of(method) if reader_of else None


def _taken(step: object, takes: Takes, value: Any) -> Any:
    """The value, or the part of it that a step of text takes."""
    if takes not in _TEXT or isinstance(value, str):
        return value
    if isinstance(value, Source):
        return value.part(takes)
    raise not_text(step, value)


def not_text(step: object, value: object) -> TypeError:
    """The error for a text step that was given something else."""
    name = short_name(step)
    read_first = f"Put reply_text before it: pipe(reply_text, {name})."
    if isinstance(value, bytes | bytearray):
        came, fix = "bytes", "Decode them first: data.decode()."
    elif isinstance(value, _OUTCOMES):
        came, fix = f"a {type(value).__name__}", "Put @step above the function that gave it."
    elif isinstance(value, list | tuple) and value and isinstance(value[0], str):
        came, fix = "several texts", f"Map it over them: each({name})."
    elif isinstance(value, list | tuple):
        came, fix = "a list of messages", read_first
    elif isinstance(value, Mapping) or hasattr(value, "__dict__"):
        came, fix = describe(value), read_first
    else:
        came, fix = describe(value), f"Convert it first: pipe(str, {name})."
    return TypeError(f"{name} reads text, but got {came}. {fix}")
