"""Lists, dicts and sets that can't change, so that a record which holds them can hash."""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn


def _refuse(self: object, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError("This value is frozen. To change it, make a copy with dict(…) or list(…).")


class FrozenDict(dict[Any, Any]):
    """A dict that equals, prints and serialises as a plain one, but hashes and never changes."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class FrozenList(list[Any]):
    """A list that equals, prints and serialises as a plain one, but hashes and never changes."""

    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)


class FrozenSet(frozenset[Any]):
    """What was given as a set, and so prints and thaws as one."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(set(self))


_SCALARS = frozenset([str, int, float, bool, type(None)])


def freeze(value: Any) -> Any:
    """A copy in which no list, dict or set can change.

    >>> frozen = freeze({"a": [1]})
    >>> frozen == {"a": [1]}, hash(frozen) == hash(freeze({"a": [1]}))
    (True, True)
    """
    if type(value) in _SCALARS:
        return value
    if type(value) is tuple:
        return tuple(map(freeze, value))
    if isinstance(value, set):
        return FrozenSet(value)
    if isinstance(value, list | Mapping):
        return _copy(value, FrozenDict, FrozenList, freeze)
    return value


def thaw(value: Any) -> Any:
    """A copy made of plain lists, dicts and sets, for the caller to keep.

    >>> thaw(freeze(([{1}], frozenset())))
    ([{1}], frozenset())
    """
    if type(value) is tuple:
        return tuple(map(thaw, value))
    if isinstance(value, FrozenSet):
        return set(value)
    return _copy(value, dict, list, thaw) if isinstance(value, FrozenDict | FrozenList) else value


def _copy(value: Any, new_dict: type, new_list: type, other: Callable[[Any], Any]) -> Any:
    # A loop, since tool arguments are nested as deeply as a model likes.
    root = [value]
    copies: dict[int, Any] = {}
    pending: list[Any] = [root]
    while pending:
        parent = pending.pop()
        kind: Any = dict if isinstance(parent, dict) else list
        for key, child in list(parent.items() if kind is dict else enumerate(parent)):
            if type(child) in _SCALARS:
                continue
            if isinstance(child, (list, Mapping)):
                if id(child) not in copies:
                    copies[id(child)] = (new_list if isinstance(child, list) else new_dict)(child)
                    pending.append(copies[id(child)])
                kind.__setitem__(parent, key, copies[id(child)])
            elif isinstance(child, tuple | set | FrozenSet):
                kind.__setitem__(parent, key, other(child))
    return root[0]
