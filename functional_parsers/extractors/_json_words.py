"""JSON's types and values, in words that a model can act on."""

import json
from typing import Any

from ..core._rendering import shortened

TYPE_WORDS = {
    bool: "true or false",
    float: "a number",
    int: "a whole number",
    str: "text",
    list: "an array",
    dict: "an object",
    type(None): "null",
}


def shown(value: Any) -> str:
    return shortened(json.dumps(value, ensure_ascii=False, default=str, skipkeys=True), 60)
