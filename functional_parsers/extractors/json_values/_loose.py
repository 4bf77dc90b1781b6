"""JSON as models write it: with other quotes, stray quotes, comments, and commas amiss.

Each value is first read as it should have been written. Where what follows it makes no sense, it
is text that runs to the next member. Nothing is supplied for a value that the text ends inside.
"""

import re
from contextlib import suppress
from typing import Any

from ...core._regex import regex
from .._json_text import OverLimit, decode
from .._limits import MAX_DEPTH, TOO_DEEP
from ._damage import STARTS_A_MEMBER, end_of_damaged, indent_of
from ._escapes import unescaped

_CLOSERS = {'"""': '"""', "'''": "'''", "```": "```", '"': '"', "'": "'", "`": "`", "“": "”"}
_QUOTE = regex("|".join(_CLOSERS))
_BODIES = {
    opener: regex(rf"[^\\{closer[0]}]*(?:(?:\\.|(?!{closer}){closer[0]})[^\\{closer[0]}]*)*", re.S)
    for opener, closer in _CLOSERS.items()
}
_COMMENT = r"//[^\n]*(?![^\n])|/\*[^*]{0,500}\*/|\#[ ][^\n]*(?![^\n])"
_GAP = regex(rf"(?:[\s,;]+|{_COMMENT})*")
_SPACE = regex(rf"(?:\s+|{_COMMENT})*")
_KEY = regex(
    r"""
      "(?P<double>[^"\\\n]*(?:\\.[^"\\\n]*)*)" \s*:
    | '(?P<single>[^'\\\n]*(?:\\.[^'\\\n]*)*)' \s*:
    | “(?P<curly>[^“”\n]*)” \s*:
    | "(?P<colonless>\w+)" (?:\s*=|(?=[ ]["\d\[{]))
    | (?P<bare>[\w$-]+) \s*:
    """,
    re.VERBOSE,
)
_HALF_QUOTED_KEY = regex(r'"(?P<unclosed>\w+):(?=[ ]*"\w)|(?P<bare>\w+)"\s*:')
_CUT_KEY = regex(r"""(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*[\\"]?|'[^'\n]*'?|\w*)\s*\Z""")
_CONSTANTS = {
    "true": True,
    "false": False,
    "null": None,
    "True": True,
    "False": False,
    "None": None,
}
_CONSTANT = regex("|".join(_CONSTANTS))
_NUMBER = regex(r"(?:\+|(-))?(?=\.?[0-9])(0|[1-9][0-9]*|)(\.[0-9]*)?([eE][-+]?[0-9]+)?")
_WORDS = regex(r"(?:[^\W\d][\w .-]*)?")
CLOSED_TOO_SOON = regex(
    r'\s*(?:,\s*)?"[^"\n]{1,80}"\s*:'
)  # It follows a brace that closed nothing.
_QUOTED_BRACE = regex(r'"\}"')
_REST_OF_ITEM = regex(
    r"""[^\n]*?(?<!\\)(?P<quote>["'])(?=\s*(?:,\s*)?\]|\s*,\s*["'\[{]|[ \r]*\n\s*["'])|[^\n]*"""
)
MAX_PASSES = 6  # over the text, in one call


class Damaged(ValueError):
    """Text that makes no sense as JSON, even loosely."""


class CutOff(ValueError):
    """A value that the text ends inside."""


class LooseReader:
    r"""Reads the values of one text. Damage makes it look twice, so it has a budget.

    >>> LooseReader('''{a: 'x', "b": "the "best" one\n "c": [True,],} etc.''').value(0)
    ({'a': 'x', 'b': 'the "best" one', 'c': [True]}, 45)
    """

    def __init__(self, text: str) -> None:
        self._text, self._end = text, len(text.rstrip())
        self._budget = MAX_PASSES * len(text)

    def value(self, start: int, depth: int = 0) -> tuple[Any, int]:
        """The value at `start` and its end. It raises `Damaged` or `CutOff`."""
        text = self._text
        if text.startswith(("{", "["), start):
            if depth >= MAX_DEPTH:
                raise OverLimit(TOO_DEEP)
            return (self._object if text[start] == "{" else self._array)(start + 1, depth + 1)
        if quote := _QUOTE.match(text, start):
            body = self._scan(_BODIES[quote[0]], quote.end())
            if not text.startswith(_CLOSERS[quote[0]], body.end()):
                # JSON's strings have no line ends, so with one the quote may just be missing.
                raise Damaged if "\n" in body[0].rstrip() else CutOff
            return unescaped(body[0]), body.end() + len(quote[0])
        if constant := _CONSTANT.match(text, start):
            return _CONSTANTS[constant[0]], constant.end()
        if number := _NUMBER.match(text, start):
            sign, whole, part, power = number.groups("")
            part = ".0" if part == "." else part
            return decode(f"{sign}{whole or 0}{part}{power}"), number.end()
        raise CutOff if _CUT_KEY.match(text, start) else Damaged

    def _scan(self, pattern: re.Pattern[str], start: int) -> re.Match[str]:
        """The match of a pattern that can't fail, paid for."""
        if self._budget < 0:
            raise Damaged
        scanned = pattern.match(self._text, start)
        assert scanned
        self._budget -= scanned.end() - start
        return scanned

    def _array(self, position: int, depth: int) -> tuple[list[Any], int]:
        text, items = self._text, []
        while not text.startswith("]", start := self._scan(_GAP, position).end()):
            # Inside other JSON, a list's words may lack quotes. Alone, such a list is prose.
            word = self._scan(_WORDS, start)
            is_item = depth > 1 and text.startswith((",", "]"), word.end())
            if is_item and word[0] and word[0].rstrip() not in _CONSTANTS:
                item, position = word[0].rstrip(), word.end()
            else:
                item, position = self.value(start, depth)
            following = self._scan(_SPACE, position).end()
            if following == len(text):
                raise CutOff
            lacks_a_comma = following > position and text[following] in "\"'[{"
            if text[following] not in ",]" and not lacks_a_comma:
                rest = self._scan(_REST_OF_ITEM, position)
                if text[start] not in "\"'" or not rest["quote"]:
                    raise Damaged
                item, position = unescaped(text[start + 1 : rest.end() - 1]), rest.end()
            items.append(item)
        return items, start + 1

    def _object(self, position: int, depth: int) -> tuple[dict[str, Any], int]:
        text, members = self._text, dict[str, Any]()
        while True:
            position = self._scan(_GAP, position).end()
            if text.startswith("}", position):
                position += 1
                if depth > 1 or not CLOSED_TOO_SOON.match(text, position):
                    return members, position
            elif key := _KEY.match(text, position) or _HALF_QUOTED_KEY.match(text, position):
                name = unescaped(key[key.lastgroup or 0])
                members[name], position = self._member(key, depth)
            else:
                raise CutOff if _CUT_KEY.match(text, position) else Damaged

    def _member(self, key: re.Match[str], depth: int) -> tuple[Any, int]:
        text, start = self._text, self._scan(_SPACE, key.end()).end()
        with suppress(Damaged):
            value, end = self.value(start, depth)
            if self._ends_a_member(end) and not self._took_the_last_brace(key, end):
                return value, end
        if STARTS_A_MEMBER.match(text, start):  # The key has no value.
            return None, start
        # Only the outermost object keeps a damaged branch, as text.
        if self._budget < 0 or (depth > 1 and text.startswith(("{", "["), start)):
            raise Damaged
        end = end_of_damaged(text, key, start, is_quoted=bool(_QUOTE.match(text, start)))
        self._budget -= end - start
        if end == len(text):
            raise CutOff
        written = text[start:end].rstrip().removesuffix(",").rstrip()
        # With no quotes on either side of the colon, more than a line is prose in braces.
        if not written or (key["bare"] and "\n" in written and not _QUOTE.match(written)):
            raise Damaged
        return unescaped(_unquoted(written)), end

    def _took_the_last_brace(self, key: re.Match[str], end: int) -> bool:
        """Whether a branch that was never closed ends the text with a brace of its parent's."""
        text = self._text
        if end < self._end or text[end - 1] != "}":
            return False
        own, its = indent_of(text, key.start()), indent_of(text, end - 1)
        return own is not None and its is not None and len(its) < len(own)

    def _ends_a_member(self, end: int) -> bool:
        text, gap = self._text, self._scan(_GAP, end)
        if text.startswith("}", gap.end()):
            return not _QUOTED_BRACE.match(text, gap.end() - 1)
        if key := _KEY.match(text, gap.end()):
            return not key["bare"] or "," in gap[0] or "\n" in gap[0]
        return gap.end() == len(text) or ("," in gap[0] and bool(_CUT_KEY.match(text, gap.end())))


def _unquoted(written: str) -> str:
    """Damaged text without the quotes around it, of which either may be missing.

    >>> [_unquoted(text) for text in ('"a "b" c"', '"a', 'a"', '"a" or b')]
    ['a "b" c', 'a', 'a', '"a" or b']
    """
    if not (quote := _QUOTE.match(written)):
        return written.removesuffix('"') if written.count('"') % 2 else written
    inside, closer = written[quote.end() :], _CLOSERS[quote[0]]
    if inside.endswith(closer):
        return inside.removesuffix(closer)
    return written if inside.count(closer) % 2 else inside
