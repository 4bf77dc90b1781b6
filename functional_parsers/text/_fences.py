"""Where the code is: fences of any kind and length."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from ..core._found import Span
from ..core._regex import regex
from ._noise import END_TOKEN, STRAY_MARKER, trimmed

_ALIASES = {
    alias: names.split()[0]
    for names in [
        "python py python3 py3",
        "javascript js node mjs cjs",
        "typescript ts",
        "bash sh shell zsh",
        "cpp c++ cxx cc",
        "csharp c# cs",
        "go golang",
        "rust rs",
        "ruby rb",
        "kotlin kt",
        "haskell hs",
        "julia jl",
        "lean lean4",
        "yaml yml",
        "markdown md",
        "latex tex",
        "powershell pwsh ps1",
        "text txt plaintext",
    ]
    for alias in names.split()
}
FENCE = "(?:`{3,}|~{3,})"
_LINE = regex(
    r"""
    (?P<quotes>(?:[ ]{0,3}>[ ]?){0,8}) (?P<indent>[ \t]*)
    (?P<bullets>(?:(?:[-*+]|\d{1,9}[.)])[ ]{1,4}(?![ ])){0,8})
    (?P<rest>[^\n]*) \n?
    """,
    re.VERBOSE,
)
_OPENER = regex(r"(`{3,})([^`]*)|(~{3,})(.*)")
# CommonMark has no fence after other text, but models write `<answer>```python`.
_LATE_OPENER = regex(r"(?<=[>:：.!。])[ ]?(```)([A-Za-z][\w+#-]{0,20})\s*\Z")
# What may follow a closing fence: a closing tag, a model's special token, or a stray sign.
_NO_WORD = r"[^\x00-\x7f\w]"
_TOKEN = rf"</\w+>|<[|｜][\w▁ ]{{1,40}}[|｜]>|{END_TOKEN}|{STRAY_MARKER}|{_NO_WORD}"
_CLOSER = (
    r"(?:^(?P<lead>[ \t>]*)|(?=`)(?<!`))"
    rf"(?P<fence>{FENCE})[ \t\r]*(?:(?:{_TOKEN})[ \t\r]*){{0,8}}$"
)
# Python's comments and strings. One that is never closed ends with its line, or with the text.
_STARTS_TEXT = regex(r"""[#"']""")
_PYTHON_TEXT = regex(
    r"""
      \#[^\n]*
    | (?P<long>"{3}[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)* | '{3}[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*)
      (?P<closed>"{3}|'{3})?
    | "[^"\\\n]*(?:\\.[^"\\\n]*)*"? | '[^'\\\n]*(?:\\.[^'\\\n]*)*'?
    """,
    re.VERBOSE | re.DOTALL,
)
_LANGUAGE = regex(r"[\s{.]*([\w+#-]*)")
_OPENS_ANOTHER = regex(rf"(?m)^[ \t>]{{0,24}}({FENCE})\w[^`\n]*$")
_NEXT_FENCE = regex(r"`{3,}(?P<language>\w)?")
_MAX_INDENT = 3
_DIVIDER = regex(r"~{5,}[ \t\r]*\n")  # unless another line of tildes closes it
# Prose also quotes code in mid-line. A fence that begins its line is closed only at an end of one.
_CODE = regex(
    r"""
      ^[ \t>]{0,24} (?:(?:[-*+]|\d{1,2}[.)])[ ]{1,4})? (?P<tildes>~{3,})
      (?: .*? ^[ \t>]{0,24} (?P=tildes) ~* | .* )
    | ^[ \t>]{0,24} (?P<block>`{3,}) (?![^\n`]*`)
      (?: .*? (?: ^[ \t>]{0,24} (?P=block) `*(?![\w`])
                | (?<!`) (?P=block) `*(?=[ \t\r]*$|<) ) | .* )
    | (?P<run>`{3,}) (?: .*? (?<!`) (?P=run) `* | .* )
    | (?P<inline>``?) [^`\n]{1,300} (?P=inline)
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    """A fenced block. Its `body` spans `start:end`, and with its fences it spans `whole`."""

    language: str
    body: str
    start: int
    end: int
    closed: bool
    whole: Span


def language_of(info: str) -> str:
    """The one name of the language that follows an opening fence."""
    name = _LANGUAGE.match(info.lower())
    assert name
    return _ALIASES.get(name[1], name[1])


def code_spans(text: str) -> list[Span]:
    r"""All that is set as code, fenced or inline, with its marks. An open fence runs to the end.

    >>> code_spans("Use `x`:\n~~~\nx\n~~~\nDone.")
    [(4, 7), (9, 18)]
    """
    if "`" not in text and "~~~" not in text:
        return []
    spans = _code_from(text, 0)
    if spans and (divider := _DIVIDER.match(text, spans[-1][0])) and is_open(text, spans[-1]):
        spans[-1:] = _code_from(text, divider.end())
    return spans


def _code_from(text: str, start: int) -> list[Span]:
    return [(code.start(code.lastindex or 0), code.end()) for code in _CODE.finditer(text, start)]


def is_open(text: str, code: Span) -> bool:
    """Whether one of the `code_spans` is a fence that was never closed."""
    start, end = code
    fence = text[start] * 3
    return text.startswith(fence, start) and not text.endswith(fence, start + 4, end)


def sole_block(text: str) -> Block | None:
    r"""The closed block that is all of a text, if it is one.

    >>> sole_block("````c++\nx++;\n````\n").body
    'x++;'
    """
    start, end = trimmed(text)
    if not text.startswith(("```", "~~~"), start):
        return None
    block = next(blocks(text, start), None)
    return block if block and block.closed and block.whole[1] >= end else None


def blocks(text: str, position: int = 0) -> Iterator[Block]:
    """The fenced blocks from the line that begins at a position on, by CommonMark's rules."""
    minds_strings = True
    items = [0]  # the column at which each open list item's content starts
    last_fence = max(text.rfind("```"), text.rfind("~~~"))
    while position <= last_fence and (line := _LINE.match(text, position)):
        position = line.end()
        if not line["rest"].strip():
            continue
        indent = len(line["indent"].expandtabs(4))
        while items[-1] > indent:
            items.pop()
        if indent - items[-1] > _MAX_INDENT:
            continue
        if line["bullets"]:
            indent += len(line["bullets"])
            items.append(indent)
        opener = _OPENER.fullmatch(line["rest"]) or _LATE_OPENER.search(line["rest"][-40:])
        if not opener:
            continue
        fence, info = (group for group in opener.groups() if group is not None)
        language, quotes = language_of(info), line["quotes"].count(">")
        closers = _closers(text, position, fence, quotes, items[-1])
        closer = next(closers, None)
        if closer and language == "python" and minds_strings:
            try:
                closer = _outside_strings(text, position, chain([closer], closers))
            except _UnclosedString:  # The code is wrong, or a fragment. The fences must decide.
                minds_strings = False
        elif closer and language == "markdown":
            closer = _outermost(text, position, fence, chain([closer], closers))
        end, resume = closer.span() if closer else (len(text), len(text))
        body = _body(text[position:end], line, indent)
        last = position + len(text[position:end].removesuffix("\n").removesuffix("\r"))
        is_closed = bool(closer and (closer["fence"] or body))
        yield Block(language, body, position, last, is_closed, (line.start("rest"), resume))
        position = resume


def _closers(
    text: str, start: int, fence: str, quotes: int, column: int
) -> Iterator[re.Match[str]]:
    """The lines that could end a block. A quoted one also ends where its quotation does."""
    for line in _closer_or_unquoted(quotes).finditer(text, start):
        if not line["fence"]:
            yield line
            return
        if line["lead"] is None:
            if line["fence"].startswith(fence) and _closes_after_code(text, line):
                yield line
        elif line["fence"].startswith(fence) and line["lead"].count(">") == quotes:
            indent = len(line["lead"].rpartition(">")[2].expandtabs(4)) - bool(quotes)
            if indent - column <= _MAX_INDENT:
                yield line


def _closes_after_code(text: str, fence: re.Match[str]) -> bool:
    """Whether a fence at the end of a line of code is the block's: no other could close it."""
    if "```" in text[text.rfind("\n", 0, fence.start()) + 1 : fence.start()]:
        return False
    following = _NEXT_FENCE.search(text, fence.end())
    return not following or bool(following["language"])


@cache
def _closer_or_unquoted(quotes: int) -> re.Pattern[str]:
    unquoted = rf"^(?!(?:[ \t]*>){{{quotes}}})(?=[\s\S]{{2}})|" if quotes else ""
    return re.compile(f"{unquoted}{_CLOSER}", re.MULTILINE)


def _outermost(
    text: str, position: int, fence: str, closers: Iterator[re.Match[str]]
) -> re.Match[str] | None:
    """The first closer that closes no block of the Markdown that starts at `position`."""
    for closer in closers:
        inner = _OPENS_ANOTHER.findall(text, position, closer.start())
        if not closer["fence"] or not any(one.startswith(fence) for one in inner):
            return closer
        position = closer.end()
    return None


class _UnclosedString(Exception):
    pass


def _outside_strings(
    text: str, position: int, closers: Iterator[re.Match[str]]
) -> re.Match[str] | None:
    """The first closer that is not in a string of the Python code that starts at `position`."""
    for closer in closers:
        while start := _STARTS_TEXT.search(text, position, closer.start()):
            string = _PYTHON_TEXT.match(text, start.start())
            assert string
            position = string.end()
            if string["long"] and not string["closed"]:
                if _was_cut_off(text[string.start() : closer.start()], text[closer.end() :]):
                    return None
                raise _UnclosedString
        if position <= closer.start() or not closer["fence"]:
            return closer
    return None


def _was_cut_off(before: str, after: str) -> bool:
    """Whether a fence, in a string that is never closed, is the string's and not the block's."""
    opens_its_own = bool(after[1:2].strip()) and "```py" not in after
    return "```" in before or opens_its_own


def _body(lines: str, opening: re.Match[str], indent: int) -> str:
    """A block's lines without what the fence itself was indented and quoted by."""
    if opening["rest"].endswith("\r"):
        lines = lines.replace("\r\n", "\n")
    lines = lines.removesuffix("\n")
    if not indent and not opening["quotes"]:
        return lines
    quotes = opening["quotes"].count(">")
    return "\n".join(
        _unindented(line, quotes, opening["indent"], indent) for line in lines.split("\n")
    )


def _unindented(line: str, quotes: int, prefix: str, columns: int) -> str:
    for _ in range(quotes):
        if line.lstrip(" ").startswith(">"):
            line = line.lstrip(" ")[1:].removeprefix(" ")
    if "\t" in prefix and line.startswith(prefix):
        return line[len(prefix) :]
    return line[min(columns, len(line) - len(line.lstrip(" "))) :]
