"""Small pure functions that turn an LLM's completion into its answer and its reward."""

from importlib import import_module as _import_module

from .stored._finder import install as _install

__version__ = "0.4.0"


def _homes() -> dict[str, str]:
    """The module of each name that `__init__.pyi` imports; `"."` for a subpackage."""
    import ast

    stub = ast.parse(__spec__.loader.get_data(f"{__path__[0]}/__init__.pyi"))
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    return {alias.name: f".{node.module or ''}" for node in imports for alias in node.names}


_HOMES = _homes()
__all__ = sorted(_HOMES.keys() - {"runs"})
_install(_HOMES)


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
