"""What a format's reader gives."""

import re
from collections.abc import Callable
from typing import Any


class Untyped(str):
    """An argument that its format writes as bare text, whatever its type."""

    __slots__ = ()


class Elements(list[tuple[str, Any]]):
    """An argument written as named elements, which may mean an object or an array."""

    __slots__ = ()


Call = tuple[str, dict[str, Any]]
# The calls after an opening match, and where to go on from. A reader that fails goes on from as
# far as it looked, so that no text is read twice.
Calls = tuple[list[Call], int]
Reader = Callable[[str, re.Match[str]], Calls]
