"""Telling a letter that names an option from an article, a pronoun or a point of a triangle."""

import re

from ...core._regex import regex
from . import _phrases as phrases
from ._option_texts import Mention
from ._reply import Reply, is_stressed

_LETTER = regex(
    r"(?<![A-Za-z]')(?<![A-Za-z\d\\_^°∠△⊙À-ÖØ-öø-ÿ])[A-Za-z](?![A-Za-z\d_^À-ÖØ-öø-ÿ]|'\w|-[a-z]{2}|\.[a-z]\.)"
)
_ANNOUNCED = regex(
    r"(?:\b(?:options?|choices?|letter|answers?|choose|pick|select|go with|opción|variante?)"
    r"""|选项|选择?|вариант)[ :"'(\[]{0,12}\Z"""
)
_AFTER_A_VERB = regex(r"""(?:\b(?:is|be|it's|say|so|therefore,?)|[是为:])[ "']{0,12}\Z""")
_CLOSES = regex(r"""[ "']{0,12}(?:[.,;:!。\n)\]]|\Z|because\b|since\b|选?项)""")
_STARTS_A_PHRASE = regex(
    r" {1,3}(?!(?:is|and|or|because|since|as|was|would|seems|fits|but)\b)[a-z\d]"
)
_COMPUTES = regex(r" {0,3}[=+*/<>]")
_LINKED = regex(
    rf"""
    [ )\]"']{{0,8}} (?:[,、/&] | ,?[ ]?(?:{phrases.OR}|and\b|nor\b|和|与))
    (?:[ ]?(?:maybe|perhaps|possibly|option|choice))* [ (\["']{{0,8}}
    """,
    re.VERBOSE,
)


def label_mentions(reply: Reply, start: int, end: int, labels: str, stated: bool) -> list[Mention]:
    """The labels named between two positions. Where an answer is `stated`, a bare one will do.

    >>> reply = Reply("A line from point B shows that I need (C) or D.")
    >>> [mention.label for mention in label_mentions(reply, 0, 47, "ABCDI", stated=False)]
    ['C', 'D']
    """
    found: list[Mention] = []
    for letter in _LETTER.finditer(reply.plain, start, end):
        at = letter.start()
        linked = bool(found) and are_linked(reply, found[-1].end, at)
        if _is_label(
            reply, at, start, end, bare=linked or (stated and _is_first(reply, start, at))
        ):
            label = letter[0].upper()
            if label in labels or letter[0].isupper():
                found.append(Mention(label if label in labels else None, at, at + 1))
    return found


def are_linked(reply: Reply, end: int, start: int) -> bool:
    """Whether only a comma, an "and" or an "or" lies between two mentions."""
    return start - end < 40 and _LINKED.fullmatch(reply.lower, end, start) is not None


_FILLER = regex(
    r"""(?:[\s"'(\[{,]|(?:the|both|either|most|likely|probably|clearly|definitely|therefore|thus"""
    r"|indeed|actually|still|also|then|la|el|die|option|i meant?)\b){0,40}"
)


def _is_first(reply: Reply, start: int, at: int) -> bool:
    return at - start < 60 and _FILLER.fullmatch(reply.lower, start, at) is not None


def _is_label(reply: Reply, at: int, start: int, end: int, bare: bool) -> bool:
    plain, lower = reply.plain, reply.lower
    letter = plain[at]
    before, after = plain[max(at - 12, 0) : at].rstrip(" "), plain[at + 1 : at + 12].lstrip(" ")
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        is_argument = before[-2:-1].isascii() and before[-2:-1].isalpha() and not bare
        announced = _ANNOUNCED.search(lower, max(at - 24, 0), at) or _AFTER_A_VERB.search(
            before[:-1]
        )
        return bool(announced) or (
            not is_argument and (letter.isupper() or bare or not after[1:].strip(". "))
        )
    if _COMPUTES.match(plain, at + 1, end) and not after.startswith("/"):
        return False
    closes = _CLOSES.match(lower, at + 1, end) is not None
    is_word = (
        not closes
        and (letter in "AI" or letter.islower())
        and _STARTS_A_PHRASE.match(plain, at + 1, end)
    )
    if _ANNOUNCED.search(lower, max(at - 24, 0), at) or after.startswith("选项"):
        return not is_word or (letter.isupper() and not before.endswith(":"))
    if bare:
        return (closes or letter.isupper()) and (
            not is_word or (is_stressed(reply, at) and reply.raw.startswith("**", at + 1))
        )
    if letter.islower():
        return False
    if after.startswith(")") and "(" not in before:
        return True
    if reply.raw[max(at - 2, 0) : at + 3] == f"**{letter}**":
        return True
    return closes and _AFTER_A_VERB.search(lower, max(at - 24, start), at) is not None
