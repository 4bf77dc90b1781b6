"""json-repair, for the damaged JSON that our own loose reading makes no sense of."""

import json
import re
from typing import Any

from ...core._checks import import_extra
from ...core._regex import regex
from .._json_text import decode_whole
from ._escapes import unescaped

# json-repair is not linear, so one call gives it only so much to do.
MAX_REPAIR_CHARACTERS = 20_000
MAX_REPAIR_ATTEMPTS = 8

_BACKSLASHED = regex(r'(?:[^"\\]|\\[^"])+')
_STAND_IN = "\ue000"  # a character for private use
_STRING = regex(r'"[^"\\]*(?:\\.[^"\\]*)*"')


class LastResort:
    """What is left of one call's budget for json-repair."""

    def __init__(self) -> None:
        self._library = import_extra("json_repair", "repair", "JsonValue(repair=True)")
        self._characters, self._attempts = MAX_REPAIR_CHARACTERS, MAX_REPAIR_ATTEMPTS

    def mend(self, broken: str) -> Any:
        """The value of text whose brackets balance, or `None`."""
        if len(broken) > self._characters or not self._attempts:
            return None
        self._characters -= len(broken)
        self._attempts -= 1
        try:
            # It would take LaTeX for escapes, so it is not shown any backslash but a quote's.
            hidden = _BACKSLASHED.sub(lambda run: run[0].replace("\\", _STAND_IN), broken)
            mended = self._library.repair_json(hidden, skip_json_loads=True, ensure_ascii=False)
            # It makes something of anything, so what changed kind or lost its contents was prose.
            if mended[:1] != broken[0] or len(mended) <= 2 or _STAND_IN in broken:
                return None
            return decode_whole(_STRING.sub(_restored, mended))
        except Exception:  # Whatever it raises on model text, that text has no answer.
            return None


def _restored(string: re.Match[str]) -> str:
    return json.dumps(unescaped(json.loads(string[0]).replace(_STAND_IN, "\\")))
