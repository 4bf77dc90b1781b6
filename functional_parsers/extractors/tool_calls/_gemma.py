"""Gemma 4's arguments, `{title:<|"|>Dune<|"|>,year:1965}`, read by rewriting them as JSON."""

import json
import re
from contextlib import suppress

from ...core._regex import regex
from .._json_text import decode_whole
from ._call import Calls

_QUOTE = '<|"|>'
_MARK = regex(r"""\s*(?:(?P<quote><\|"\|>)|(?P<string>"(?:[^"\\\n]|\\.)*")|(?P<mark>[\[\]{},:]))""")
_BARE_KEY = regex(r"[^\[\]{},:<]+")
_BARE_VALUE = regex(r"(?:[^\[\]{},<)]|\)(?![ \n]?<tool_call\|>))+")
_CALL_END = regex(r"\s*(\)\s*)?(?=<tool_call\|>)")
_AS_IN_PYTHON = {"True": "true", "False": "false", "None": "null"}
_LITERAL = regex(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


def gemma_arguments(text: str, opening: re.Match[str]) -> Calls:
    """The arguments after a name. Some checkpoints put them in round brackets, or give none."""
    is_round = text.startswith("(", opening.end())
    written, position = ["{"] * is_round, opening.end() + is_round
    brackets = written.copy()
    while not (end := _CALL_END.match(text, position)):
        is_key = brackets[-1:] == ["{"] and written[-1] != ":"
        piece, position = _piece(text, position, is_key)
        if piece is None:
            return [], position
        if piece in ("{", "["):
            brackets.append(piece)
        elif piece in ("}", "]"):
            del brackets[-1:]
            if written[-1:] == [","]:
                written.pop()
        written.append(piece)
    with suppress(ValueError):
        arguments = decode_whole(" ".join(written) + "}" * bool(end[1]) or "{}")
        if isinstance(arguments, dict):
            return [(opening[1], arguments)], end.end()
    return [], end.end()


def _piece(text: str, start: int, is_key: bool) -> tuple[str | None, int]:
    """The next mark, key or value as JSON, and its end."""
    if not (token := _MARK.match(text, start)):
        if not (bare := (_BARE_KEY if is_key else _BARE_VALUE).match(text, start)):
            return None, start
        word = bare[0].strip()
        word = word if is_key else _AS_IN_PYTHON.get(word, word)
        return word if _LITERAL.fullmatch(word) and not is_key else json.dumps(word), bare.end()
    if not token["quote"]:
        return token["string"] or token["mark"], token.end()
    if (end := text.find(_QUOTE, token.end())) < 0:
        return None, len(text)
    return json.dumps(text[token.end() : end]), end + len(_QUOTE)
