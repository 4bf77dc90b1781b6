"""Errors for a programmer's mistakes: what was expected, what came, and the likely fix."""

import math
import reprlib
from collections.abc import Callable
from importlib import import_module
from numbers import Number
from types import ModuleType
from typing import Any, cast

from attrs import Attribute

Validator = Callable[[Any, "Attribute[Any]", Any], None]


def describe(value: object) -> str:
    """A value's type and a glimpse of it.

    >>> describe(b"42")
    "bytes (b'42')"
    """
    try:
        return f"{type(value).__name__} ({reprlib.repr(value)})"
    except ValueError:  # Python refuses to print a very long int.
        return type(value).__name__


def _option(record: object, option: "Attribute[Any]") -> str:
    return f"{type(record).__name__}'s {option.name}"


def one_of(*choices: object) -> Validator:
    """A validator for an option with a fixed set of values."""

    def check(record: object, option: "Attribute[Any]", value: object) -> None:
        if value not in choices:
            listed = ", ".join(getattr(choice, "__name__", repr(choice)) for choice in choices)
            raise ValueError(f"{_option(record, option)} must be one of {listed}; got {value!r}.")

    return check


def non_empty(record: object, option: "Attribute[Any]", value: object) -> None:
    """A validator for an option that is text."""
    if not isinstance(value, str):
        raise TypeError(f"{_option(record, option)} must be a string, but got {describe(value)}.")
    if not value:
        raise ValueError(f"{_option(record, option)} must not be empty.")


def flag(record: object, option: "Attribute[Any]", value: object) -> None:
    """A validator for an option that is on or off."""
    if not isinstance(value, bool):
        raise TypeError(
            f"{_option(record, option)} must be True or False, but got {describe(value)}. "
            "Pass options by name."
        )


def a_number(record: object, option: "Attribute[Any]", value: Any) -> None:
    """A validator for an option that is a finite number."""
    if not isinstance(value, Number) or isinstance(value, bool | complex):
        raise TypeError(f"{_option(record, option)} must be a number, but got {describe(value)}.")
    if not math.isfinite(cast("float", value)):
        raise ValueError(f"{_option(record, option)} must be finite, but got {value}.")


def at_least(least: float, whole: bool = False, optional: bool = False) -> Validator:
    """A validator for an amount."""

    def check(record: object, option: "Attribute[Any]", value: Any) -> None:
        if value is None and optional:
            return
        a_number(record, option, value)
        if value < least or (whole and not isinstance(value, int)):
            kind = "a whole number, " * whole
            raise ValueError(
                f"{_option(record, option)} must be {kind}{least} or more; got {value}."
            )

    return check


def check_step(step: object, place: str) -> None:
    """Raise unless `step` can be called on a value."""
    if not callable(step):
        raise TypeError(
            f"{place} must be a step (a function of one argument), but got {describe(step)}."
        )
    if isinstance(step, type) and hasattr(step, "_maker"):
        raise TypeError(
            f"{place} must be a step, but got the class {step.__name__}. "
            f"Build it first: {step.__name__}(…)."
        )


def a_step(record: object, option: "Attribute[Any]", value: object) -> None:
    """A validator for an option that is a step."""
    check_step(value, _option(record, option))


def missing_extra(extra: str, package: str, needed_by: str) -> ImportError:
    """The error for a package that an extra would have installed."""
    return ImportError(
        f"{needed_by} needs {package}, which is not installed. "
        f'Install the "{extra}" extra: pip install "functional-parsers[{extra}]"',
        name=package,
    )


def import_extra(module: str, extra: str, needed_by: str) -> ModuleType:
    """Import an optional dependency on first use."""
    try:
        return import_module(module)
    except ImportError as error:
        raise missing_extra(extra, module, needed_by) from error
