"""Small pure functions that turn an LLM's completion into its answer and its reward."""

from importlib import import_module as _import_module

# Bound at once: importing the module `load` later would put it in the function's place.
from .stored._load import load as load

__version__ = "0.3.0"


def _homes() -> dict[str, str]:
    """The module of each name that `__init__.pyi` lists; `"."` for a subpackage."""
    import re

    stub = __spec__.loader.get_data(f"{__path__[0]}/__init__.pyi").decode()
    return {name: home for home, name in re.findall(r"from (\S+) import \(?\s*(\w+) as", stub)}


_HOMES = _homes()
__all__ = sorted(_HOMES.keys() - {"runs"})


def __getattr__(name: str) -> object:
    """Import a name when it is first used, so that a program pays only for the steps it has."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if _HOMES[name] == ".":
        return _import_module(f".{name}", __name__)
    value = globals()[name] = getattr(_import_module(_HOMES[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
