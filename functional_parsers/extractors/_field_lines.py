"""The ways in which Markdown and plain text write `name: value`."""

import re
from collections.abc import Iterator

from ..core._found import Found
from ..core._regex import regex
from ._stripped import stripped
from .prose._lexicon import word
from .prose._segments import Reply

LINE, ASIDE = "a line such as 'name: value'", "a field on the line of another"

_MAX_PREFIX = 80
_PREFIX = r"[ \t>]*(?:(?:[-*•+]|#{1,6}|\(?\d{1,2}[.)]|[✅❌✔👉➡]\ufe0f?)[ \t]+){0,3}[ \t]*[\"'\[]?"
_OPENS_A_LINE = regex(_PREFIX)
_KEY = r"[^\W\d][\w-]{0,40}(?: [\w-]{1,30}){0,3}"
FIELD = regex(rf"""{_PREFIX}{_KEY}["'\] ]{{0,6}}:(?!//)""")
# After a name: its scale, as in "Clarity (1-5)", and then what sets it off from its value.
_SCALE = r"""["'\]]?[ \t]{0,6}(?:\((?=[^()\n]{0,30}[\d/])[^()\n]{1,30}\)[ \t]{0,6})?"""
_SETS_OFF = regex(rf"{_SCALE}(?:(?P<colon>\??[ \t]{{0,4}}:|\?)|(?P<cell>\|)|(?=\n))")
_SCORE = r"[-+]?\d[\d.]{0,8}(?: ?/ ?\d{1,3})?"
_NEXT_SCORE = regex(rf" *{_SCORE} *(?=[,;|] *(?! |{word('or')}){_KEY} *: *{_SCORE})")
_A_SCORE = regex(rf"[^:]*: *{_SCORE}")
_SCORES_BEFORE = regex(rf"{_KEY} *: *{_SCORE} *[,;|] *\Z")
_BREAK_BEFORE = regex(r"(?:[.!,;|]|(?<=tion):) +\Z")
_RULE_BELOW = regex(r"\n[ |:]{0,8}---")
_BLANK = regex(r"\s*")
_WRAPPERS = ("***", "**", "*", "`", '"', "'")


def lines(reply: Reply, name: str) -> Iterator[tuple[int, Found[str]]]:
    """Each value that follows a name, which is a pattern, and where that name stands.

    >>> reply = Reply("- **Tone (1-5):** 4\\n| tone | 3 |\\nIts tone: bad")
    >>> [found.value for _, found in lines(reply, "tone")]
    ['4', '3']
    """
    lower, line, stop = reply.lower, 0, -1
    for key in re.finditer(rf"(?<![\w-]){name}(?![\w-])", lower):
        at = key.start()
        if not (sets_off := _SETS_OFF.match(lower, key.end())):
            continue
        if at > stop:
            line, stop, is_read = lower.rfind("\n", 0, at) + 1, _line_end(lower, at), False
        elif is_read:  # The rest of the line is the value of the first.
            continue
        opens = at - line < _MAX_PREFIX and _OPENS_A_LINE.fullmatch(lower, line, at)
        if sets_off["cell"]:
            found = _cell(reply, line, at, sets_off.end(), stop)
        elif opens:
            is_heading = any(mark in reply.raw[line:at] for mark in ("#", "**"))
            is_key = sets_off["colon"] or is_heading
            found = _value(reply, line, sets_off.end(), stop, LINE) if is_key else None
        else:
            rule = sets_off["colon"] and ":" in sets_off["colon"] and _within(reply, line, at, stop)
            found = _value(reply, at, sets_off.end(), stop, rule) if rule else None
        if found and found.value:
            is_read = True
            yield at, found


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _within(reply: Reply, line: int, at: int, stop: int) -> str | None:
    """The rule by which a name in the middle of a line is a field's, if there is one."""
    near = max(line, at - _MAX_PREFIX)
    if _SCORES_BEFORE.search(reply.lower, near, at) and _A_SCORE.match(reply.lower, at, stop):
        return ASIDE
    if not _BREAK_BEFORE.search(reply.lower, max(line, at - 12), at):
        return None
    other = FIELD.match(reply.lower, line, near + _MAX_PREFIX)
    if not other or other.end() > at or reply.cues_in("retracts", line, at):
        return LINE
    return ASIDE if stop >= reply.end else None


def _cell(reply: Reply, line: int, at: int, start: int, stop: int) -> Found[str] | None:
    """The second cell of a table's row that is not its header."""
    end = reply.lower.find("|", start, stop)
    is_first = at - line < _MAX_PREFIX and reply.lower[line:at].strip() == "|"
    if not is_first or end < 0 or _RULE_BELOW.match(reply.lower, stop):
        return None
    return _undressed(reply.raw, start, end, "a table's row")


def _value(reply: Reply, first: int, start: int, stop: int, rule: str) -> Found[str] | None:
    """The rest of the line, or if that is blank the next line, unless that is another field."""
    raw, lower = reply.raw, reply.lower
    if not lower[start:stop].strip():
        blank = _BLANK.match(lower, stop)
        first = start = max(lower.rfind("\n", stop, blank.end() if blank else stop) + 1, stop)
        stop = _line_end(lower, start)
        if FIELD.match(lower, start) or raw[start:stop].lstrip().startswith(("#", "```")):
            return None
    elif score := _NEXT_SCORE.match(lower, start, stop):
        stop = score.end()
    # Emphasis that opens before the value closes at its start, at its end or within it.
    opened = re.findall(r"\*{1,3}(?=\w)|`|(?<![\w])_{1,2}(?=[^\W_])", raw[first:start])[-1:]
    if opened and raw[first:start].count(opened[0]) % 2:
        mark = opened[0]
        if (close := raw.find(mark, start, stop)) >= 0:
            if not raw[start:close].strip():
                start = close + len(mark)
            else:
                found = _undressed(raw, start, stop, rule)
                value = found.value.replace(mark, "", 1).rstrip()
                begins = found.span[0] if found.span else start
                is_last = not raw[close + len(mark) : stop].strip()
                return (
                    _undressed(raw, start, close, rule)
                    if is_last
                    else Found(value, (begins, stop), rule)
                )
    return _undressed(raw, start, stop, rule)


def _undressed(raw: str, start: int, end: int, rule: str) -> Found[str]:
    """A stretch without the emphasis or the quotation marks that enclose all of it."""
    found = stripped(raw, start, end, rule)
    for mark in _WRAPPERS:
        inner = found.value.removesuffix(".").removesuffix(",")
        if (
            inner.startswith(mark)
            and inner.endswith(mark)
            and inner.count(mark) == 2
            and found.span
        ):
            start = found.span[0]
            found = stripped(raw, start + len(mark), start + len(inner) - len(mark), rule)
    return found
