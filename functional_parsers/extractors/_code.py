"""The body of a fenced block."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from attrs import Attribute, field
from attrs.validators import optional

from ..core._checks import flag, non_empty
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ..text._fences import Block, blocks, language_of
from ..text._noise import opening

_DEFINITION = regex(
    r"""(?mx)^[ \t]{0,40}
      (?:(?:export|default|pub(?:\(\w+\))?|async|local|data
           |public|private|static|final|abstract)[ ]){0,4}
      (?: (?:def|class|function\*?|fn|fun|func(?:[ ]\([^()\n]{1,80}\))?|struct|interface|theorem
            |type(?=[ ]\w+[ ]struct))
          [ ]+(\w+) (?=[ ]*(?:[(:{<\[;]|extends|implements|struct|\r?$))
        | (?:const|let|var)[ ](\w+)(?::[^=\n]{1,80})?[ ]?=[ ]?(?:async[ ])?
          (?:function\b|(?:\w+|\([^=\n]{0,200})[ ]?=>)
        | (\w+)[ ]?(?:=[ ]?lambda\b|<-[ ]?function\b)
        | (?!else|return|new)(?:[\w:<>,\[\]*&]{1,60}[ ]){1,4}[*&]?(?!if\b|for\b|while\b)
          (?:\w{1,60}::)?(\w+)[ ]?\([^();]{0,300}\)[\w ,]{0,60}\s?\{ )"""
)
_TRIES_OUT = regex(r"(?i)main\Z|test")
_NAME, _LAMBDA = regex(r"\w+"), regex(r"\b(\w+) ?= ?lambda\b")


def _a_flag_or_a_name(record: object, option: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, bool) and not (isinstance(value, str) and value.isidentifier()):
        raise TypeError(f"CodeBlock's defines must be True, False or a name, but got {value!r}.")


@builder
@step(positional=1)
class CodeBlock(Extractor[str, P]):
    r"""The body of a fenced block, by CommonMark's rules.

    `language` may be any of a language's usual names, in any case. `keep_unfinished` also accepts
    a last block that was never closed. With `defines`, only a block that defines a function or a
    class counts; or, given a name, one that defines that.

    >>> CodeBlock("python")("```py\nif a:\n    b()\n```\nRun it:\n```sh\npython a.py\n```")
    'if a:\n    b()'
    >>> code_block("```\nx ="), CodeBlock(keep_unfinished=True)("```\nx =")
    (None, 'x =')
    """

    language: str | None = field(default=None, validator=optional(non_empty))
    pick: P = "last"  # type: ignore[assignment]
    keep_unfinished: bool = field(default=False, validator=flag)
    defines: bool | str = field(default=False, validator=_a_flag_or_a_name)

    if TYPE_CHECKING:

        def __init__(
            self,
            language: str | None = None,
            pick: P = ...,
            keep_unfinished: bool = False,
            defines: bool | str = False,
        ) -> None: ...

    def find(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        wanted = self.language and language_of(self.language)
        found = blocks(text, opening(text) if text[:1].strip() else 0)
        in_language = (block for block in found if wanted in (None, block.language))
        for block in self._defining(list(in_language)) if self.defines else in_language:
            if block.closed or (self.keep_unfinished and block.body):
                yield Found(block.body, (block.start, block.end), "a fenced block")
            else:
                yield NoAnswer("the code block was never closed")
        what = "a function or a class" if self.defines is True else self.defines
        kind = f"{self.language or 'fenced'} code block"
        yield NoAnswer(f"there is no {kind} that defines {what}" if what else f"there is no {kind}")

    def _defining(self, found: list[Block]) -> list[Block]:
        names = [{"".join(groups) for groups in _DEFINITION.findall(one.body)} for one in found]
        if self.defines is not True:
            names = [some & {self.defines} for some in names]
        else:  # A block that only tries out an earlier one's function is a use of that.
            earlier: set[str] = set()
            for block, some in zip(found, names, strict=True):
                own = {n for n in some - {*_LAMBDA.findall(block.body)} if not _TRIES_OUT.match(n)}
                if not own and ({*_NAME.findall(block.body)} - some) & earlier:
                    some.clear()
                earlier |= some
        return [block for block, some in zip(found, names, strict=True) if some]


code_block = named("code_block", CodeBlock())
