"""The body of a fenced block."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import field
from attrs.validators import optional

from ..core._checks import flag, non_empty
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._step import Extractor, P, step
from ..text._fences import blocks, language_of
from ..text._noise import opening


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
        wanted = self.language and language_of(self.language)
        for block in blocks(text, opening(text) if text[:1].strip() else 0):
            if wanted not in (None, block.language):
                continue
            if block.closed or (self.keep_unfinished and block.body):
                yield Found(block.body, (block.start, block.end), "a fenced block")
            else:
                yield NoAnswer("the code block was never closed")
        yield NoAnswer(f"there is no {self.language or 'fenced'} code block")


code_block = named("code_block", CodeBlock())
