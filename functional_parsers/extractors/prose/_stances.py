"""What a sentence says of an option that it mentions: that it is so, that it isn't, or neither."""

import re

from ...core._regex import regex
from ._labels import are_linked
from ._option_texts import Mention
from ._reply import Reply

_RULED_OUT_BEFORE = regex(
    r"""
    (?: \bnot | n't | \bnor | neither | except | unlike | (?:rather|other)[ ]than | instead[ ]of
      | rul(?:es?|ing)[ ]out | (?:eliminat|exclud|discard|reject)\w* | 不是 | 排除 | 不选
    )
    (?:[ ]+(?:be|the|an?|options?|choices?|answer|choose|pick))* [ "'(\[]{0,8} \Z
    """,
    re.VERBOSE,
)
_REJECTED = r"""(?:
      not[ ](?:the[ ])?(?:correct|right|true|valid|possible|answer|best|an?[ ])
    | incorrect | wrong | false | out\b | ruled | eliminated | excluded | invalid | impossible
    | unlikely | tempting
)"""
RULED_OUT_AFTER = regex(
    rf"""
    [ )\]"']{{0,8}}
    (?: [^.,;()\n]{{0,60}}? \b(?:is|are|was|be|seems?)
        (?:[ ]+(?:also|all|both|\w+ly))* [ ]+{_REJECTED}
      | (?:(?:is|are|does|do)[ ]?n[o']t|cannot|can't|fails?)\b
      | 选?项?是?[错不]
    )
    """,
    re.VERBOSE,
)
_ASSERTED = regex(
    r"""
    (?:(?<!there[ ])\b(?:is|are|be|was|to|equals|guess|say) | [=≈是为于])
    (?:[ ]+(?:the|an?|option|about|\w+ly))* [ "'(\[]* \Z
    """,
    re.VERBOSE,
)
_CLAUSE_END = regex(r"[,;:]|\b(?:then|so|therefore)\b")
_IN_A_CONDITION = regex(
    r"\b(?:if|when|because|since|unless|whether|given)\b|\bthan (?:\w+ )?\Z|^ as\b"
)


def is_asserted(reply: Reply, mention: Mention, start: int) -> bool:
    """Whether the words before a mention say that it is the case: "the angle is 40°"."""
    return _ASSERTED.search(reply.lower, max(start, mention.start - 40), mention.start) is not None


def is_incidental(reply: Reply, mention: Mention, start: int, end: int) -> bool:
    """Whether an option's text is there for another reason: "if prey decrease", "than the moon"."""
    clause = _CLAUSE_END.split(reply.lower[max(start, mention.start - 160) : mention.start])[-1]
    if _IN_A_CONDITION.search(clause) and not is_asserted(reply, mention, start):
        return True
    following = reply.lower[mention.end : min(end, mention.end + 12)]
    return reply.lower[mention.start].isdigit() and following.lstrip(" °").startswith("=")


def not_ruled_out(reply: Reply, mentions: list[Mention], start: int, end: int) -> list[Mention]:
    """The mentions that are not denied. What is said of "A, B and C" is said of each.

    >>> mentions = [Mention(label, at, at + 1) for label, at in [("A", 0), ("B", 6), ("C", 22)]]
    >>> not_ruled_out(Reply("A and B are wrong, so C."), mentions, 0, 24)
    [Mention(label='C', start=22, end=23)]
    """
    groups: list[list[Mention]] = []
    for mention in mentions:
        if groups and are_linked(reply, groups[-1][-1].end, mention.start):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    kept = []
    for group in groups:
        first, last = group[0].start, group[-1].end
        if not _RULED_OUT_BEFORE.search(reply.lower, max(start, first - 40), first) and not (
            last < end and RULED_OUT_AFTER.match(reply.lower, last, min(end, last + 120))
        ):
            kept += group
    return kept
