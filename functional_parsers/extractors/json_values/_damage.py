"""Where a member's value ends when its quotes can't be trusted: braces and layout must tell."""

import re

from ...core._regex import regex

_KEY = r"""(?:"[^"\n]{1,80}"|'\w{1,80}')[ ]{0,2}:"""
STARTS_A_MEMBER = regex(rf"""{_KEY}\s*(?:["'\[{{\d.+-]|true|false|null)""")
_LAST_MEMBER = regex(rf"""{_KEY}\s*(?:"[^"\n]*"|[\w.-]+)\s*\}}""")
# What matters inside the value. A brace in quotes or after a backslash is only a character.
_SIGN = regex(
    rf"""
      \\. | "[{{}}]" | '[{{}}]'
    | (?P<opens>\{{) (?=(?P<before_key>\s*){_KEY}|)
    | (?P<closes>\}})
    | (?P<key>(?={_KEY})["'])
    | (?P<bare_key>,) (?=\s{{0,80}}\w{{1,80}}:)
    """,
    re.VERBOSE | re.DOTALL,
)
_AFTER_A_QUOTE = regex(r"""(?<!\\)["'`”]\s*(?:,\s*)?\Z""")
_AFTER_A_STOP = regex(r"[,.]\s*\Z")
_ENDS_ITS_LINE = regex(r"[ \t\r,]*(?:\n|```|\Z)")
_INSIDE_A_WORD = regex(r"[^\s`<*$.,}\]]")
_ENDS_THE_REPLY = regex(r"\s*(?:```|\Z)")
_LOOKBACK = 80


def end_of_damaged(text: str, key: re.Match[str], start: int, is_quoted: bool) -> int:
    """Where the next member or the object's closing brace is; with neither, the text's end."""
    indent, start = indent_of(text, key.start()), start + is_quoted
    braces = 0  # that the value itself has opened
    # For an object that the value quotes: the braces open before it, and whether its keys are
    # aligned with ours.
    quoted: tuple[int, bool] | None = None
    for sign in _SIGN.finditer(text, start):
        at = sign.start()
        if sign["opens"]:
            if sign["before_key"] is not None and not quoted:
                quoted = braces, indent_of(text, sign.end("before_key")) == indent
            braces += 1
        elif sign["closes"]:
            if not quoted and _closes_the_object(text, start, at, braces, is_quoted):
                return at
            braces = max(braces - 1, 0)
            quoted = None if quoted and quoted[0] == braces else quoted
        elif sign["key"]:
            is_aligned = indent is not None and indent_of(text, at) == indent
            if is_aligned and not (quoted and quoted[1]):
                return at
            if not quoted and _starts_a_member(text, start, at, braces, indent is None):
                return at
        elif sign["bare_key"]:
            has_ended = not is_quoted or text[at - 1] in "\"'"
            if key["bare"] and has_ended and not braces:
                return at
    return len(text)


def _closes_the_object(text: str, start: int, at: int, braces: int, is_quoted: bool) -> bool:
    is_closed = bool(_AFTER_A_QUOTE.search(text, max(at - _LOOKBACK, start), at))
    is_alone = indent_of(text, at) is not None and bool(_ENDS_ITS_LINE.match(text, at + 1))
    if braces:  # The value may have left one of its own open.
        return is_closed and is_alone and bool(_ENDS_THE_REPLY.match(text, at + 1))
    return is_alone or not is_quoted or (is_closed and not _INSIDE_A_WORD.match(text, at + 1))


def _starts_a_member(text: str, start: int, at: int, braces: int, in_one_line: bool) -> bool:
    """Whether a key that is not aligned with the others is the object's, and not the value's."""
    if not STARTS_A_MEMBER.match(text, at):
        return False
    near = max(at - _LOOKBACK, start)
    follows_a_quote = bool(_AFTER_A_QUOTE.search(text, near, at))
    if indent_of(text, at) is not None:
        return follows_a_quote or not braces
    last = _LAST_MEMBER.match(text, at)
    if braces:
        return bool(follows_a_quote and last and _ENDS_THE_REPLY.match(text, last.end()))
    return bool(follows_a_quote or last or (in_one_line and _AFTER_A_STOP.search(text, near, at)))


def indent_of(text: str, at: int) -> str | None:
    """The white space before `at`, if nothing else is before it on its line."""
    _, line_end, before = text[max(at - _LOOKBACK, 0) : at].rpartition("\n")
    return before if line_end and not before.strip() else None
