"""An import hook, since `pickle.loads` finds a name by importing the module that once had it."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from . import _names
from ._names import PACKAGE, SUBPACKAGES, find, is_in_table, register
from ._table import OLD_MODULES

_OLD_FOLDERS = {f"{PACKAGE}.{folder}" for folder in OLD_MODULES}
_OLD_FILES = {
    f"{PACKAGE}.{folder}.{file}" for folder, files in OLD_MODULES.items() for file in files.split()
}


class _Finder:
    """Finds this package's modules as Python would, and an empty one for each that is gone."""

    def __init__(self, homes: dict[str, str]) -> None:
        self._homes = homes

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(f"{PACKAGE}."):
            return None
        spec: Any = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            if name not in _OLD_FOLDERS and name not in _OLD_FILES:
                return None
            spec = ModuleSpec(name, None, is_package=name in _OLD_FOLDERS)
        spec.loader = _Loader(spec.loader, self._homes)
        found: ModuleSpec = spec
        return found


class _Loader:
    """Runs a module with its own loader, if it has one, and then registers its names."""

    def __init__(self, loader: Any, homes: dict[str, str]) -> None:
        self._loader, self._homes = loader, homes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)  # `python -m` asks for the code, and runs it itself.

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        if self._loader:
            module.__loader__ = module.__spec__.loader = self._loader
            self._loader.exec_module(module)
            register(module, self._homes)
        if module.__name__ in _OLD_FILES:
            module.__getattr__ = partial(_moved, module.__name__, self._homes)


def _moved(module: str, homes: dict[str, str], name: str) -> Any:
    """What an old pickle looks for in a module that no longer has it."""
    folder = module.split(".")[1]
    if name in homes or is_in_table(name):
        return find(name)
    if folder in SUBPACKAGES and name in getattr(sys.modules[f"{PACKAGE}.{folder}"], "__all__", ()):
        return find(f"{folder}.{name}")
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def install(homes: dict[str, str]) -> None:
    """Start the hook, before any other module of the package is imported."""
    sys.meta_path.insert(0, _Finder(homes))
    register(_names, homes)
    # If this one were imported, it would take the place of the function `load` in the package.
    old_load = sys.modules[f"{PACKAGE}.load"] = ModuleType(f"{PACKAGE}.load")
    vars(old_load)["__getattr__"] = partial(_moved, old_load.__name__, homes)
