"""The body of a fenced block."""

from collections.abc import Iterator
from itertools import pairwise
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
        | (?!else|return|new|>>>)(?:[\w:<>,\[\]*&]{1,60}[ ]){1,4}[*&]?(?!if\b|for\b|while\b)
          (?:\w{1,60}::)?(\w+)[ ]?\([^();]{0,300}\)[\w ,]{0,60}\s?\{ )"""
)
_TRIES_OUT = regex(r"(?i)main\Z|test")
_DOES_SOMETHING = regex(r"\w\(|\blambda\b|=>|;")
_PRESENTS = regex(r"(?i)\s*[^\n]{0,80}\bhere(?:['’]s| is) an? [^\n]{1,400}\s*")
_OFFERS = regex(
    r"(?i)\b(?:if you|you (?:can|could|may|might)|(?:can|could) (?:also )?be|alternative"
    r"|another (?:way|approach|option)|more efficient|better to)"
)
_FINDS_FAULT = regex(
    r"(?i)\b(?:wait|oops|sorry|apolog|actually|wrong|mistake|bug|fix(?!ed )|incorrect|corrected"
    r"|fail|skeleton|stub|outline|draft|naive|todo|(?:gives|raises) an error|instead:|submit"
    r"|revised|final (?:answer|code|solution|version)|brute|attempt|too slow|time limit)"
    r"|(?:not|n['’]t) (?:work|handle|right|correct)"
)
_USE, _LAMBDA = regex(r"\b(\w+)(?: ?\(|[.,)<]|::)"), regex(r"\b(\w+) ?= ?lambda\b")


def _a_flag_or_a_name(record: object, option: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, bool) and not (isinstance(value, str) and value.isidentifier()):
        raise TypeError(f"CodeBlock's defines must be True, False or a name, but got {value!r}.")


def _defined(block: Block) -> set[str]:
    return {"".join(groups) for groups in _DEFINITION.findall(block.body)}


def _in_language(found: list[Block], language: str) -> list[Block]:
    """The blocks that name a language. If none does, or none defines anything, the unnamed too."""
    labelled = [block for block in found if block.language == language]
    unnamed = [block for block in found if not block.language]
    if not labelled or not unnamed or any(map(_defined, labelled)):
        return labelled or unnamed
    return sorted([*labelled, *filter(_defined, unnamed)], key=lambda block: block.start)


def _without_uses(found: list[Block]) -> list[Block]:
    """The blocks, but for those that only try out what an earlier one defines, or show a result."""
    kept: list[Block] = []
    earlier: set[str] = set()
    for block in found:
        names = _defined(block)
        lambdas = {*_LAMBDA.findall(block.body)}
        has_its_own = any(not _TRIES_OUT.match(name) for name in names - lambdas)
        uses = not earlier.isdisjoint({*_USE.findall(block.body)} - names)
        is_output = (
            bool(earlier)
            and block.closed
            and block.language in ("", "text", "output", kept[-1].language)
            and not _DOES_SOMETHING.search(block.body)
        )
        if has_its_own or not (uses or is_output):
            kept.append(block)
            earlier |= names
    return kept


def _only_offers_more(text: str, found: list[Block]) -> bool:
    """Whether a reply opens with its solution, finds no fault, and only offers other versions."""
    if len(found) < 2 or not _PRESENTS.fullmatch(text, 0, found[0].whole[0]):
        return False
    names = _defined(found[0])
    return not _FINDS_FAULT.search(text) and all(
        _OFFERS.search(text, before.whole[1], block.whole[0]) and names & _defined(block)
        for before, block in pairwise(found)
    )


@builder
@step(positional=1)
class CodeBlock(Extractor[str, P]):
    r"""The body of a fenced block, by CommonMark's rules.

    `language` may be any of a language's usual names, in any case; where no fence names it, those
    that name none count. A block that only uses what an earlier one defines is passed over, unless
    `pick` is `"all"`. Of two versions the last counts, unless the reply opens with the first and
    only offers the other. `keep_unfinished` also accepts a last block that was never closed. With
    `defines`, only a block that defines a function or a class counts; or, given a name, one
    that defines that.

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
        for block in self._candidates(text):
            if block.closed or (self.keep_unfinished and block.body):
                yield Found(block.body, (block.start, block.end), "a fenced block")
            else:
                yield NoAnswer("the code block was never closed")
        what = "a function or a class" if self.defines is True else self.defines
        kind = f"{self.language or 'fenced'} code block"
        yield NoAnswer(f"there is no {kind} that defines {what}" if what else f"there is no {kind}")

    def _candidates(self, text: str) -> list[Block]:
        found = list(blocks(text, opening(text) if text[:1].strip() else 0))
        if self.language:
            found = _in_language(found, language_of(self.language))
        if isinstance(self.defines, str):
            found = [block for block in found if self.defines in _defined(block)]
        elif len(found) > 1 and (self.defines or self.pick != "all"):
            found = _without_uses(found)
        if self.pick == "last" and _only_offers_more(text, found):
            return found[:1]
        return list(filter(_defined, found)) if self.defines else found


code_block = named("code_block", CodeBlock())
