"""The ways in which Markdown and plain text write `name: value`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core._regex import regex
from ...text._fences import FENCE, blocks
from ...text._json import extent
from ...text._lexicon import word
from ...text._literals import OverLimit
from ...text._noise import trimmed
from ...text._reply import Reply
from ...text._wrappers import unwrapped

_LINE, _ROW = "a line such as 'name: value'", "a table's row"
ASIDE = "a field inside another"

_MAX_PREFIX = 80
_PREFIX = (
    r"[ \t>]{0,80}(?:(?:[-*•+]|#{1,6}|\(?\d{1,2}[.)]|[✅❌✔👉➡]\ufe0f?)[ \t]{1,24}){0,3}[\"'\[]?"
)
_OPENS_A_LINE = regex(_PREFIX)
_KEY = r"[^\W\d][\w-]{0,40}(?: [\w-]{1,30}){0,3}"
FIELD = regex(rf"""{_PREFIX}{_KEY}["'\] ]{{0,6}}:(?!//)""")
# After a name: its scale, as in "Clarity (1-5)", and then what sets it off from its value.
_SCALE = r"""["'\]]?[ \t]{0,6}(?:\((?=[^()\n]{0,30}[\d/])[^()\n]{1,30}\)[ \t]{0,6})?"""
_SETS_OFF = regex(rf"{_SCALE}(?:(?P<sign>\??[ \t]{{0,4}}:|\?|[-–—](?= +\d))|(?P<cell>\|)|(?=\n))")
_SCORE = r"[-+]?\d[\d.]{0,8}(?: ?/ ?\d{1,3})?"
_NEXT_SCORE = regex(rf" *{_SCORE} *(?=[,;|] *(?! |{word('or')}){_KEY} *: *{_SCORE})")
_A_SCORE = regex(rf" *{_SCORE}")
_SCORES_BEFORE = regex(rf"{_KEY} *: *{_SCORE} *[,;|] *\Z")
_BREAK_BEFORE = regex(r"(?:[.!,;|]|(?<=tion):) +\Z")
_RULE_BELOW = regex(r"\n[ |:]{0,8}---")
_OPENS_A_BLOCK, _AN_INTERVAL = (
    regex(rf"{FENCE}[^`~\n]*\n"),
    regex(r"\[(?:[^\[\]()\n\"']|\([^()\n]{0,40}\)){1,200}\)"),
)
_OPENS_A_VALUE = regex(r"""\**\s{0,80}(?P<first>```|~~~|\{(?=\s*["'])|\[(?=\s*["'{\[\d]))""")
_BLANK = regex(r"\s*")
_CLOSER = regex(r"</(?:b|i|em|strong)>|\}")
_EMPHASIS = regex(r"\*{1,3}(?=\w)|`|(?<!\w)_{1,2}(?=[^\W_])")


class Entry(NamedTuple):
    """A field that begins `at` a position, with its value and that value's span."""

    at: int
    start: int
    end: int
    value: str
    rule: str


def lines(reply: Reply, name: str) -> Iterator[Entry]:
    """Each value that follows a name, which is given as a pattern.

    >>> reply = Reply("- **Tone (1-5):** 4\\n| tone | 3 |\\nIts tone: bad")
    >>> [entry.value for entry in lines(reply, "tone")]
    ['4', '3']
    """
    lower, line, stop, read = reply.lower, 0, -1, 0
    for key in re.finditer(rf"(?<![\w-]){name}(?![\w-])", lower):
        at = key.start()
        if at < read or not (sets_off := _SETS_OFF.match(lower, key.end())):
            continue
        if at > stop:
            line, stop = lower.rfind("\n", 0, at) + 1, _line_end(lower, at)
        if not (rule := _rule(reply, line, at, sets_off, stop)):
            continue
        if rule == _ROW:
            start, end, value = _undressed(
                reply.raw, sets_off.end(), lower.find("|", sets_off.end())
            )
        else:
            start, end, value = _value(reply, max(line, at - _MAX_PREFIX), sets_off.end(), stop)
        read = max(end, stop) if value else max(end, read)
        if value:
            yield Entry(at, start, end, value, rule)


def _rule(reply: Reply, line: int, at: int, sets_off: re.Match[str], stop: int) -> str | None:
    """The rule by which a name is a field's, if there is one. Its line spans `line:stop`."""
    lower, is_near = reply.lower, at - line < _MAX_PREFIX
    if sets_off["cell"]:
        is_first = is_near and lower[line:at].strip() == "|" and "|" in lower[sets_off.end() : stop]
        return _ROW if is_first and not _RULE_BELOW.match(lower, stop) else None
    if is_near and _OPENS_A_LINE.fullmatch(lower, line, at):
        is_heading = any(mark in reply.raw[line:at] for mark in ("#", "**"))
        return _LINE if sets_off["sign"] or is_heading else None
    if not sets_off[0].endswith(":"):
        return None
    if _SCORES_BEFORE.search(lower, max(line, at - _MAX_PREFIX), at):
        return ASIDE if _A_SCORE.match(lower, sets_off.end()) else None
    if not _BREAK_BEFORE.search(lower, max(line, at - 12), at):
        return None
    other = FIELD.match(lower, line, line + 2 * _MAX_PREFIX)
    if not other or other.end() > at or reply.cues_in("retracts", line, other.end()):
        return _LINE
    return ASIDE if stop >= reply.end else None


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _value(reply: Reply, first: int, start: int, stop: int) -> tuple[int, int, str]:
    """The rest of a line from `start`, or else what is below. The name begins at `first`."""
    raw, lower = reply.raw, reply.lower
    if whole := _over_lines(raw, start):
        return whole
    if not lower[start:stop].strip():
        return _below(reply, stop)
    if score := _NEXT_SCORE.match(lower, start, stop):
        stop = score.end()
    if closer := _CLOSER.match(raw, start):
        start = closer.end()
    # Emphasis that opens before the value closes at its start, at its end or within it.
    name = raw[first:start]
    mark = next((mark for mark in _EMPHASIS.findall(name) if name.count(mark) % 2), None)
    if not mark or (close := raw.find(mark, start, stop)) < 0:
        return _undressed(raw, start, stop)
    inside, outside = raw[start:close], raw[close + len(mark) : stop]
    if inside.strip() and outside.strip():
        return *_undressed(raw, start, stop)[:2], (inside + outside).strip()
    return (
        _undressed(raw, start, close)
        if inside.strip()
        else _undressed(raw, close + len(mark), stop)
    )


def _over_lines(raw: str, start: int) -> tuple[int, int, str] | None:
    """A fenced block or JSON that begins at a position and goes on below. It is "" if left open."""
    if not (opens := _OPENS_A_VALUE.match(raw, start)):
        return None
    start = opens.start("first")
    if opens["first"] not in "{[":
        if not _OPENS_A_BLOCK.match(raw, start):
            return None
        block = next(blocks(raw, start), None)
        return block and (block.start, block.end, block.body if block.closed else "")
    if _AN_INTERVAL.match(raw, start):
        return None
    try:
        end, is_whole, _ = extent(raw, start)
    except OverLimit:
        end, is_whole = len(raw), False
    return (start, end, raw[start:end] * is_whole) if raw.find("\n", start, end) > 0 else None


def _below(reply: Reply, position: int) -> tuple[int, int, str]:
    """The paragraph after the end of a line, as far as the next field or heading."""
    blank = _BLANK.match(reply.lower, position)
    start = end = (
        reply.lower.rfind("\n", position, blank.end() if blank else position) + 1 or position
    )
    while end < len(reply.raw):
        stop = _line_end(reply.lower, end)
        line = reply.raw[end:stop].strip()
        if not line or line.startswith(("#", "```", "~~~")) or FIELD.match(reply.lower, end):
            break
        if line.startswith("**") and line.endswith("**") and end > start:
            break
        end = stop + 1
    return _undressed(reply.raw, start, min(end, len(reply.raw)))


def _undressed(raw: str, start: int, end: int) -> tuple[int, int, str]:
    """A stretch without the wrappers or quotation marks that enclose it, but a formula's."""
    start, end = trimmed(raw, start, end)
    closed = end - raw.endswith((".", ","), start, end)
    inside = unwrapped(raw, start, closed)
    is_formula = raw.startswith(("$", "\\(", "\\["), start) and "{" not in raw[start : inside[0]]
    if inside != trimmed(raw, start, closed) and not is_formula:
        start, end = inside
    return start, end, raw[start:end]
