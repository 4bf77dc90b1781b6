"""Pickling by name, so that what is stored doesn't depend on the module that a thing is in."""

import copyreg
import sys
from collections.abc import Callable, Iterator
from functools import reduce
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from ._table import ADDED_FIELDS, DROPPED_OPTIONS, PRIVATE_NAMES, REPLACED, UPGRADED

PACKAGE = "functional_parsers"
SUBPACKAGES = ("hosts", "runs", "testing")  # Each has public names of its own.
_FOLDERS = {name: folder for folder, names in PRIVATE_NAMES.items() for name in names.split()}

# These fill as modules are imported.
_NAMES: dict[Any, str] = {}
_PRIVATE: dict[str, Any] = {}


def find(name: str) -> Any:
    """What a stored name stands for today. An unknown one raises `AttributeError`.

    >>> find("Boxed")(), find("runs.Summary").__name__, find("empty_reasoning")
    (Boxed(), 'Summary', pipe())
    """
    if name in REPLACED:
        return _stand_in(REPLACED[name])
    if name in _FOLDERS:
        return _PRIVATE[name] if name in _PRIVATE else _search(name, _FOLDERS[name])
    path = name.split(".")
    if path[0] in SUBPACKAGES:
        import_module(f"{PACKAGE}.{path[0]}")
    return reduce(getattr, path, import_module(PACKAGE))


def _stand_in(name: str) -> Any:
    return getattr(import_module("._stand_ins", __package__), name)


def is_in_table(name: str) -> bool:
    """Whether `find` knows a name that is not public."""
    return name in REPLACED or name in _FOLDERS


def _search(name: str, folder: str) -> Any:
    from pkgutil import walk_packages

    package = import_module(f"{PACKAGE}.{folder}")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
        if name in _PRIVATE:
            return _PRIVATE[name]
    raise AttributeError(f"Nothing in {package.__name__} is named {name!r}.")


def rebuild(make: str | Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
    """Make a stored call, without the options that have since been dropped."""
    maker = find(make) if isinstance(make, str) else make
    name = _NAMES.get(maker, "")
    if name in UPGRADED:
        maker = _stand_in(UPGRADED[name])
    dropped = DROPPED_OPTIONS.get(name, ())
    return maker(*args, **{key: value for key, value in kwargs.items() if key not in dropped})


def blank(name: str, *args: Any) -> Any:
    """An instance of the named class, for `pickle` to fill."""
    cls = find(name)
    return cls.__new__(cls, *args)


def _reduce_record(record: Any) -> tuple[Any, ...]:
    maker = record._maker()
    return rebuild, (_NAMES.get(maker, maker), *record._arguments())


def _reduce_instance(value: Any) -> tuple[Any, ...]:
    name, usual = _NAMES[type(value)], value.__reduce_ex__(2)
    if isinstance(usual, str):  # It is a constant that stands beside its class, as a law does.
        return find, (f"{name.rpartition('.')[0]}.{usual}",)
    make, args, *state = usual
    if make is type(value):
        return rebuild, (name, args, {}), *state
    return blank, (name, *args[1:]), *state


def _filling(added: dict[str, Any]) -> Callable[[Any, dict[str, Any]], None]:
    def set_state(self: Any, state: dict[str, Any]) -> None:
        if hasattr(self, "__attrs_attrs__"):
            self.__init__(**added | state)
        else:
            vars(self).update(added | state)

    return set_state


def register(module: ModuleType, homes: dict[str, str]) -> None:
    """Have what a newly imported module defines pickle by name.

    `homes` has the module of each of the package's public names.
    """
    for name, public_module, value in _named_in(module, homes):
        if isinstance(value, FunctionType):
            _register_function(name, value, public_module)
        else:
            _register_class(name, value)
    for value in vars(module).values():
        if isinstance(value, type) and hasattr(value, "_maker"):
            copyreg.pickle(value, _reduce_record)


def _named_in(module: ModuleType, homes: dict[str, str]) -> Iterator[tuple[str, str, Any]]:
    """Each stored name, the public module that offers it, and what it names."""
    path = module.__name__.removeprefix(f"{PACKAGE}.")
    for name, value in list(vars(module).items()):
        if not isinstance(value, FunctionType | type) or not value.__module__.startswith(PACKAGE):
            continue
        if path in SUBPACKAGES and name in module.__all__:
            yield f"{path}.{name}", module.__name__, value
        elif homes.get(name) == f".{path}":
            yield name, PACKAGE, value
        elif _FOLDERS.get(name) == path.split(".")[0] and value.__module__ == module.__name__:
            _PRIVATE[name] = value
            yield name, f"{PACKAGE}.stored", value


def _register_function(name: str, function: FunctionType, public_module: str) -> None:
    # `pickle` names a function by its `__module__`, and has no hook for that. `doctest` would
    # then pass it over as another module's, unless its own module lists it in `__test__`.
    vars(sys.modules[function.__module__]).setdefault("__test__", {})[name] = function
    function.__module__ = public_module
    _NAMES[function] = name


def _register_class(name: str, cls: Any) -> None:
    # A class keeps its `__module__`, through which `inspect` finds its source.
    _NAMES[cls] = name
    for method, value in vars(cls).items():
        if isinstance(value, FunctionType | staticmethod):
            _NAMES[getattr(cls, method)] = f"{name}.{method}"
    if not hasattr(cls, "_maker"):
        copyreg.pickle(cls, _reduce_instance)
    if name in ADDED_FIELDS:
        cls.__setstate__ = _filling(ADDED_FIELDS[name])
