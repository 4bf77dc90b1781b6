"""The body of a fenced block."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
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
# What may follow a closing fence: a closing tag, an end-of-text token or an agent's `<end_code>`.
_TOKEN = r"</\w+>|<[|｜][\w▁ ]{1,40}[|｜]>|<(?:end_\w+|eos|turn\|)>|\[/?EOS\]"
_CLOSER = rf"(?P<lead>[ \t>]*)(?P<fence>`{{3,}}|~{{3,}})[ \t\r]*(?:(?:{_TOKEN})[ \t\r]*)*$"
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
    position, minds_strings = 0, True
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
        language, quotes = _language(info), line["quotes"].count(">")
        closers = _closers(text, position, fence, quotes, items[-1])
        closer = next(closers, None)
        if closer and language == "python" and minds_strings:
            try:
                closer = _outside_strings(text, position, chain([closer], closers))
            except _UnclosedString:  # The code is wrong, or a fragment. The fences must decide.
                minds_strings = False
        end, resume = closer.span() if closer else (len(text), len(text))
        body = _body(text[position:end], line, indent)
        last = position + len(text[position:end].removesuffix("\n").removesuffix("\r"))
        yield _Block(language, body, position, last, bool(closer and (closer["fence"] or body)))
        position = resume


def _closers(
    text: str, start: int, fence: str, quotes: int, column: int
) -> Iterator[re.Match[str]]:
    """The lines that could end a block. A quoted one also ends where its quotation does."""
    for line in _closer_or_unquoted(quotes).finditer(text, start):
        if not line["fence"]:
            yield line
            return
        if line["fence"].startswith(fence) and line["lead"].count(">") == quotes:
            indent = len(line["lead"].rpartition(">")[2].expandtabs(4)) - bool(quotes)
            if indent - column <= _MAX_INDENT:
                yield line


@cache
def _closer_or_unquoted(quotes: int) -> re.Pattern[str]:
    unquoted = rf"(?!(?:[ \t]*>){{{quotes}}})(?=[\s\S]{{2}})|" if quotes else ""
    return re.compile(f"^(?:{unquoted}{_CLOSER})", re.MULTILINE)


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
