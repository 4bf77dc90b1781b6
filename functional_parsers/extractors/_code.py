"""The body of a fenced block."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from attrs import field
from attrs.validators import optional

from ..core._checks import flag, non_empty
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step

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
_LATE_OPENER = regex(r"(?<=[>:：])[ ]?(```)([A-Za-z][\w+#-]{0,20})\s*\Z")
_CLOSER = regex(
    r"^(?P<lead>[ \t>]*)(?P<fence>`{3,}|~{3,})[ \t]*(?:</\w+>|<\|\w+\|>)?[ \t\r]*$", re.MULTILINE
)
_LANGUAGE = regex(r"[\s{.]*([\w+#-]*)")
_MAX_INDENT = 3


class _Block(NamedTuple):
    language: str
    body: str
    start: int
    end: int
    closed: bool


def _language(info: str) -> str:
    name = _LANGUAGE.match(info.lower())
    assert name
    return _ALIASES.get(name[1], name[1])


def _blocks(text: str) -> Iterator[_Block]:
    position = 0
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
        closer = _closer(text, position, fence, line["quotes"].count(">"), items[-1])
        end = closer.start() if closer else len(text)
        body = _body(text[position:end], line, indent)
        last = position + len(text[position:end].removesuffix("\n").removesuffix("\r"))
        yield _Block(_language(info), body, position, last, closer is not None)
        position = closer.end() if closer else len(text)


def _closer(text: str, start: int, fence: str, quotes: int, column: int) -> re.Match[str] | None:
    for line in _CLOSER.finditer(text, start):
        if line["fence"].startswith(fence) and line["lead"].count(">") == quotes:
            indent = len(line["lead"].rpartition(">")[2].expandtabs(4)) - bool(quotes)
            if indent - column <= _MAX_INDENT:
                return line
    return None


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


@builder
@step(positional=1)
class CodeBlock(Extractor[str, P]):
    r"""The body of a fenced block, by CommonMark's rules.

    `language` may be any of a language's usual names, in any case. `keep_unfinished` also accepts
    a last block that was never closed.

    >>> CodeBlock("python")("```py\nif a:\n    b()\n```\nRun it:\n```sh\npython a.py\n```")
    'if a:\n    b()'
    >>> code_block("```\nx ="), CodeBlock(keep_unfinished=True)("```\nx =")
    (None, 'x =')
    """

    language: str | None = field(default=None, validator=optional(non_empty))
    pick: P = "last"  # type: ignore[assignment]
    keep_unfinished: bool = field(default=False, validator=flag)

    if TYPE_CHECKING:

        def __init__(
            self, language: str | None = None, pick: P = ..., keep_unfinished: bool = False
        ) -> None: ...

    def find(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        wanted = self.language and _language(self.language)
        for block in _blocks(text):
            if wanted not in (None, block.language):
                continue
            if block.closed or (self.keep_unfinished and block.body):
                yield Found(block.body, (block.start, block.end), "a fenced block")
            else:
                yield NoAnswer("the code block was never closed")
        yield NoAnswer(f"there is no {self.language or 'fenced'} code block")


code_block = named("code_block", CodeBlock())
