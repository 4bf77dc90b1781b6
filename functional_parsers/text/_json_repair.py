"""JSON as models write it: with other quotes, stray quotes, comments, and commas amiss.

Each value is first read as it should have been written. Where what follows it makes no sense, it
is text that runs to the next member. Nothing is supplied for a value that the text ends inside.
"""

import re
from contextlib import suppress
from typing import Any

from ..core._regex import regex
from ._fences import FENCE
from ._json import as_json
from ._json_escapes import unescaped
from ._literals import CONSTANTS, MAX_DEPTH, TOO_DEEP, LiteralReader, OverLimit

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
    | (?P<quote>["']) (?P<colonless>\w[\w ]{0,40}) (?P=quote) (?:\s*=|(?=[ ]["'\d\[{]))
    | (?P<bare>[\w$-]+(?:\.\w+){0,9}) \s*:
    """,
    re.VERBOSE,
)
_STARTS_A_VALUE = r"""(?:["'\[{\d.+-]|true|false|null)"""
_UNQUOTED = r"(?:-?\d[\d.]*|true|false|null)"
_CLOSED_SCALAR = rf"{_UNQUOTED}\s*(?:[\]}}]|,\s*[\"'\d])"
_PHRASE = r"""[^\W\d][^"{}\[\],:\n]{0,40}"""
# A key that is more than a word and lacks its quotes is known only by the value after it.
_DAMAGED_KEY = regex(
    rf"""
      "(?P<unclosed>\w[\w ]{{0,40}}):(?=[ ]*(?:"\w|[\[{{]|{_CLOSED_SCALAR}))
    | (?P<unopened>\w+|{_PHRASE})"\s*:
    | (?P<bare>{_PHRASE})(?<![ ])[ ]*:(?=\s*{_STARTS_A_VALUE})
    """,
    re.VERBOSE,
)
_CUT_KEY = regex(r"""(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*[\\"]?|'[^'\n]*'?|\w*)\s*\Z""")
_CONSTANTS = CONSTANTS | {name.upper(): CONSTANTS[name] for name in ("true", "false", "null")}
_CONSTANT = regex("|".join(_CONSTANTS))
_NUMBER = regex(r"[-+]?(?!0[0-9])\.?[0-9]")
_WORDS = regex(r"(?:[^\W\d][\w ./-]*|-?\d+/\d+\s*)?")
# What follows a brace that closed nothing.
CLOSED_TOO_SOON = regex(r'\s*(?:,\s*)?"[^"\n]{1,80}"\s*:')
_SCALAR = rf"""[ ]*(?:"[^"\n]*"|'[^'\n]*'|{_UNQUOTED})\s*"""
_IS_A_SCALAR = regex(rf" {_SCALAR}[,}}]")
# How text looks if it has swallowed a member, or the start of the next one's key.
_HOLDS_A_MEMBER = regex(
    rf"""
      \A {_UNQUOTED} , \s+ [^"':,]{{0,40}} ["':]
    | (?: \A[^\s"',]+ | ["'] ) , \s* ["']? {_PHRASE} ["']? : {_SCALAR} (?:,|\Z)
    | \A (?: "[^"]*" | '[^']*' ) , \s* \w+ [ ] {_SCALAR} (?:,|\Z)
    """,
    re.VERBOSE,
)
_ANY_KEY = regex(r"""["'][^"'\n]{1,80}["'] ?:|, ?[\w.]{1,40}: """)
_ANY_BARE_KEY = regex(r"""[\s,;]["']?[\w.]{1,40}["']? ?: """)
_AFTER_A_WHOLE_STRING = regex(r""""[^"]*"[\s,;]{1,9}[^"\s:]{1,40}: """)
_ENDS_IN_A_KEY = regex(r"""(?:"[^"\n]*"|[\w.-]+),\s*"?[^\W\d][\w ]{0,40}\Z""")
# Unlike an interval or a set, such as [0, \pi] or {1, 2}.
_IS_A_BRANCH = regex(
    r"""\{\s*(?:["']|[^\W\d]\w+:)|\[\s*["'{\[]|\[[^\[\]()\\]*(?:"|\]?\Z|\],\s*")"""
)
_QUOTED_BRACE = regex(r'"\}"')
_REST_OF_ITEM = regex(
    rf"""
      [^\n]*? (?<!\\) (?P<quote>["'])
      (?= \s*(?:,\s*)?\] | \s*,\s*(?:["'\[{{]|{_CLOSED_SCALAR}) | [ \r]*\n\s*["'] )
    | [^\n]*
    """,
    re.VERBOSE,
)
_IS_TWO_ITEMS = regex(r'[^"]*,\s*"[^"]*')  # of which the first lacks its closing quote
MAX_PASSES = 6  # over the text, in one call

# These tell where a value ends when its quotes can't be trusted.
_QUOTED_KEY = r"""(?:"[^"\n]{1,80}"|'\w{1,80}')[ ]{0,2}:"""
_STARTS_A_MEMBER = regex(rf"""{_QUOTED_KEY}\s*{_STARTS_A_VALUE}""")
_LAST_MEMBER = regex(rf"""{_QUOTED_KEY}\s*(?:"[^"\n]*"|[\w.-]+)\s*\}}""")
# What matters inside the value. A brace in quotes or after a backslash is only a character.
_SIGN = regex(
    rf"""
      \\. | "[{{}}]" | '[{{}}]'
    | (?P<opens>\{{) (?=(?P<before_key>\s*){_QUOTED_KEY}|)
    | (?P<closes>\}})
    | (?P<key>(?={_QUOTED_KEY})["'])
    | (?P<bare_key>,) (?=\s{{0,80}}\w{{1,80}}:)
    """,
    re.VERBOSE | re.DOTALL,
)
_AFTER_A_QUOTE = regex(r"""(?<!\\)["'`”]\s*(?:,\s*)?\Z""")
_AFTER_A_COMMA = regex(r",\s*\Z")
_AFTER_A_STOP = regex(r"[,.]\s*\Z")
_ENDS_ITS_LINE = regex(rf"[ \t\r,]*(?:\n|{FENCE}|\Z)")
_INSIDE_A_WORD = regex(r"[^\s`<*$.,}\]]")
_ENDS_THE_REPLY = regex(rf"\s*(?:{FENCE}|\Z)")
_LOOKBACK = 80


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
            return unescaped(body[0], quote[0]), body.end() + len(quote[0])
        if constant := _CONSTANT.match(text, start):
            return _CONSTANTS[constant[0]], constant.end()
        if _NUMBER.match(text, start) or text.startswith("(", start):
            return self._literal(start, depth)
        raise CutOff if _CUT_KEY.match(text, start) else Damaged

    def _literal(self, start: int, depth: int) -> tuple[Any, int]:
        """A number or a tuple, as Python means it."""
        reader = LiteralReader(self._text, start)
        try:
            return as_json(reader.value(depth)), reader.position
        except OverLimit:
            raise
        except ValueError:
            raise Damaged from None
        finally:
            self._budget -= reader.position - start

    def _scan(self, pattern: re.Pattern[str], start: int) -> re.Match[str]:
        """The match of a pattern that can't fail, paid for."""
        if self._budget < 0:
            raise Damaged
        scanned = pattern.match(self._text, start)
        assert scanned
        self._budget -= scanned.end() - start
        return scanned

    def _array(self, position: int, depth: int) -> tuple[list[Any], int]:
        text, items = self._text, list[Any]()
        while not text.startswith("]", start := self._scan(_GAP, position).end()):
            item, position = self._item(start, depth, may_be_words=depth > 1 or bool(items))
            items.append(item)
        return items, start + 1

    def _item(self, start: int, depth: int, may_be_words: bool) -> tuple[Any, int]:
        # Inside other JSON, a list's words may lack quotes. Alone, such a list is prose.
        text, word = self._text, self._scan(_WORDS, start)
        is_item = may_be_words and text.startswith((",", "]"), word.end())
        if is_item and word[0] and word[0].rstrip() not in _CONSTANTS:
            return word[0].rstrip(), word.end()
        item, end = self.value(start, depth)
        following = self._scan(_SPACE, end).end()
        if following == len(text):
            raise CutOff
        gap = text[end:following]
        # "1 000" may be one number.
        parts_numbers = "\n" in gap or not text[end - 1].isdigit()
        goes_on = text[following] in "\"'[{" or (parts_numbers and _NUMBER.match(text, following))
        if text[following] in ",]" or (gap and goes_on):
            return item, end
        rest = self._scan(_REST_OF_ITEM, end)
        written = text[start + 1 : rest.end() - 1]
        if text[start] not in "\"'" or not rest["quote"] or _IS_TWO_ITEMS.fullmatch(written):
            raise Damaged
        return unescaped(written), rest.end()

    def _object(self, position: int, depth: int) -> tuple[dict[str, Any], int]:
        text, members, lacks_a_value = self._text, dict[str, Any](), False
        while True:
            position = self._scan(_GAP, position).end()
            if text.startswith("}", position):
                position += 1
                if depth > 1 or not CLOSED_TOO_SOON.match(text, position):
                    return members, position
                if lacks_a_value:  # Then that value was an object, and lacks its opening brace.
                    raise Damaged
            elif key := _KEY.match(text, position) or _DAMAGED_KEY.match(text, position):
                name = unescaped(key[key.lastgroup or 0])
                members[name], position = self._member(key, depth)
                lacks_a_value |= not text[key.end() : position].strip()
            else:
                raise CutOff if _CUT_KEY.match(text, position) else Damaged

    def _member(self, key: re.Match[str], depth: int) -> tuple[Any, int]:
        text, start = self._text, self._scan(_SPACE, key.end()).end()
        with suppress(Damaged):
            value, end = self.value(start, depth)
            # Under one of JSON's keys, "(0, 1)" may be an interval or a point, so it stays text.
            is_maths = key.lastgroup == "double" and text[start] == "(" and isinstance(value, list)
            if (
                not is_maths
                and self._ends_a_member(end)
                and not self._took_the_last_brace(key, end)
            ):
                return value, end
        if _STARTS_A_MEMBER.match(text, start):  # The key has no value.
            return None, start
        # Only in the outermost object can the layout tell where a damaged branch ends.
        if self._budget < 0 or (depth > 1 and text.startswith(("{", "["), start)):
            raise Damaged
        end = _end_of_damaged(text, key, start, is_quoted=bool(_QUOTE.match(text, start)))
        self._budget -= end - start
        if end == len(text):
            raise CutOff
        written = text[start:end].rstrip().removesuffix(",").rstrip()
        # With no quotes on either side of the colon, more than a line is prose in braces.
        if not written or (key["bare"] and "\n" in written and not _QUOTE.match(written)):
            raise Damaged
        if _IS_A_BRANCH.match(written):
            return _closed(written, depth), end
        splits_a_key = text[end] != "}" and _ENDS_IN_A_KEY.match(text, start, end)
        if splits_a_key or _hides_a_member(written, is_bare=bool(key["bare"])):
            raise Damaged
        return unescaped(_unquoted(written)), end

    def _took_the_last_brace(self, key: re.Match[str], end: int) -> bool:
        """Whether a branch that was never closed ends the text with a brace of its parent's."""
        text = self._text
        if end < self._end or text[end - 1] != "}":
            return False
        own, its = _indent_of(text, key.start()), _indent_of(text, end - 1)
        return own is not None and its is not None and len(its) < len(own)

    def _ends_a_member(self, end: int) -> bool:
        text, gap = self._text, self._scan(_GAP, end)
        if text.startswith("}", gap.end()):
            return not _QUOTED_BRACE.match(text, gap.end() - 1)
        if key := _KEY.match(text, gap.end()):
            return not key["bare"] or bool(gap[0].strip(" ") or _IS_A_SCALAR.match(text, key.end()))
        if "," in gap[0] and gap[0][-1].isspace() and _DAMAGED_KEY.match(text, gap.end()):
            return True
        return gap.end() == len(text) or ("," in gap[0] and bool(_CUT_KEY.match(text, gap.end())))


def _hides_a_member(written: str, is_bare: bool) -> bool:
    """Whether damaged text holds what may be another member, before any object that it quotes."""
    own = written.partition("{")[0]
    if not _QUOTE.match(own) and (_ANY_BARE_KEY if is_bare else _ANY_KEY).search(own):
        return True
    return bool(_HOLDS_A_MEMBER.search(own) or _AFTER_A_WHOLE_STRING.match(own))


def _closed(branch: str, depth: int) -> Any:
    """An array or object that lacks only its last bracket. Other damage raises `Damaged`."""
    closed = branch + ("]" if branch.startswith("[") else "}")
    with suppress(CutOff):
        value, end = LooseReader(closed).value(0, depth)
        if end == len(closed):
            return value
    raise Damaged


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


def _end_of_damaged(text: str, key: re.Match[str], start: int, is_quoted: bool) -> int:
    """Where the next member or the object's closing brace is; with neither, the text's end."""
    indent, start = _indent_of(text, key.start()), start + is_quoted
    braces = 0  # that the value itself has opened
    # For an object that the value quotes: the braces open before it, and whether its keys are
    # aligned with ours.
    quoted: tuple[int, bool] | None = None
    for sign in _SIGN.finditer(text, start):
        at = sign.start()
        if sign["opens"]:
            if sign["before_key"] is not None and not quoted:
                quoted = braces, _indent_of(text, sign.end("before_key")) == indent
            braces += 1
        elif sign["closes"]:
            if not quoted and _closes_the_object(text, start, at, braces, is_quoted):
                return at
            braces = max(braces - 1, 0)
            quoted = None if quoted and quoted[0] == braces else quoted
        elif sign["key"]:
            is_aligned = indent is not None and _indent_of(text, at) == indent
            if is_aligned and not (quoted and quoted[1]):
                return at
            if not quoted and _starts_a_member(text, start, at, braces, indent is None):
                return at
            ending = _AFTER_A_QUOTE if is_quoted else _AFTER_A_COMMA
            if not (quoted or braces) and ending.search(text, max(at - _LOOKBACK, start), at):
                return at  # Its value has no quotes.
        elif sign["bare_key"]:
            has_ended = not is_quoted or text[at - 1] in "\"'"
            if key["bare"] and has_ended and not braces:
                return at
    return len(text)


def _closes_the_object(text: str, start: int, at: int, braces: int, is_quoted: bool) -> bool:
    is_closed = bool(_AFTER_A_QUOTE.search(text, max(at - _LOOKBACK, start), at))
    is_alone = _indent_of(text, at) is not None and bool(_ENDS_ITS_LINE.match(text, at + 1))
    if braces:  # The value may have left one of its own open.
        return is_closed and is_alone and bool(_ENDS_THE_REPLY.match(text, at + 1))
    return is_alone or not is_quoted or (is_closed and not _INSIDE_A_WORD.match(text, at + 1))


def _starts_a_member(text: str, start: int, at: int, braces: int, in_one_line: bool) -> bool:
    """Whether a key that is not aligned with the others is the object's, and not the value's."""
    if not _STARTS_A_MEMBER.match(text, at):
        return False
    near = max(at - _LOOKBACK, start)
    follows_a_quote = bool(_AFTER_A_QUOTE.search(text, near, at))
    if _indent_of(text, at) is not None:
        return follows_a_quote or not braces
    last = _LAST_MEMBER.match(text, at)
    if braces:
        return bool(follows_a_quote and last and _ENDS_THE_REPLY.match(text, last.end()))
    return bool(follows_a_quote or last or (in_one_line and _AFTER_A_STOP.search(text, near, at)))


def _indent_of(text: str, at: int) -> str | None:
    """The white space before `at`, if nothing else is before it on its line."""
    _, line_end, before = text[max(at - _LOOKBACK, 0) : at].rpartition("\n")
    return before if line_end and not before.strip() else None
