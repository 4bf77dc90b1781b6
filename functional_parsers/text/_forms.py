"""The forms of a statement that we understand: its lead-in, and the words around its value.

Each function gives the `Doubt` that some words leave, which is `NONE` for a known, harmless form.
"""

import re
from collections.abc import Iterable
from enum import IntEnum

from ..core._found import Span
from ..core._regex import any_of, regex
from ._lexicon import CLASS_OF, phrase, terms, tokens
from ._quoting import is_anothers, is_reported
from ._reply import Reply
from ._voice import clause_before, is_negated, is_of_others, is_supposed


class Doubt(IntEnum):
    """Why a stated value doesn't simply stand, from the least reason to the greatest."""

    NONE = 0
    IN_A_SENTENCE = 1  # "Answer: Tom has 5 left"
    SUPPOSED = 2  # "If we round it, the answer is 5"
    SAYS_MORE = 3  # "The answer is 5 more than 10"
    DISOWNED = 4  # "Some would say that the answer is 5"


MAX_FORM = 240  # So many characters on each side of a value are read.

_WITHHOLDS = regex(phrase("withholds"))


def lead_in_doubt(reply: Reply, at: int) -> Doubt:
    """A lead-in asserts its answer, unless it denies, supposes or reports it.

    >>> leads = "Long story short the", "If so, the", "The runner-up", "Some would say the"
    >>> [lead_in_doubt(Reply(f"{lead} answer is 5"), len(lead) + 1).name for lead in leads]
    ['NONE', 'SUPPOSED', 'DISOWNED', 'DISOWNED']
    """
    if is_negated(reply, at) or is_anothers(reply, at) or is_of_others(reply, at):
        return Doubt.DISOWNED
    if is_reported(reply, at) or _WITHHOLDS.search(clause_before(reply, at)):
        return Doubt.DISOWNED
    return Doubt.SUPPOSED if is_supposed(reply, at) else Doubt.NONE


# A form is a row of classes of words, as the ranking has them, with a few more.
_ALTERS = terms("changes a number") - terms("noun all the same")
_CLASS_OF = dict.fromkeys(_ALTERS, "alters") | dict.fromkeys(terms("adverb"), "adverb") | CLASS_OF
_CLASS_OF["/"] = "per"
_BY_ENDING = {"ly": "adverb", "ed": "participle"}


def form(lower: str, start: int, end: int, rivals: Iterable[Span] = ()) -> str:
    """The classes of the words between two positions, each with a space after it.

    >>> form("boxes, rounded from 4.5", 0, 23, [(20, 23)])
    'word comma round from rival '
    """
    names = []
    for at, stop in [*rivals, (end, end)]:
        for token in tokens(lower, start, at):
            by_ending = _BY_ENDING.get(token[-2:], "word") if len(token) > 4 else "word"
            names.append(_CLASS_OF.get(token, by_ending))
        names.append("rival")
        start = stop
    return "".join(f"{name} " for name in names[:-1])


def _of(names: str) -> str:
    return f"(?:(?:{any_of(names.split())})[ ])"


_ANY = r"(?:\S+[ ])"
_DRESS = _of("quote ( ) brace stop check correct about only adverb currency now then therefore")
_BEFORE_A_VALUE = rf"""
    \(\ {_ANY}\)\ | (?:equals|is)\ to\ | limit\ adverb\ | {_of("total amount")}of\ | {_DRESS}
  | {_of("a the we that this is will let : dash also choose")}"""
_LEAD = regex(
    rf"""{_of("of operator per")}? (?:(?=(?P<one>{_BEFORE_A_VALUE}))(?P=one))*
       | {_ANY}* {_of("= equals")} (?:to\ )? {_DRESS}*""",
    re.VERBOSE,
)
_RELATES = regex(
    rf"(?<!total ){_of('of to by from after limit operate times alters but may')}(?:the )?\Z"
)
_TURNS = regex(rf"{_ANY}*{_of('comma ; because but and so which')}")
_HAS_A_VERB = regex(rf"that |{_ANY}*{_of('is are has gives pays will find participle we')}")


def lead_doubt(lead: str, is_field: bool, is_strict: bool) -> Doubt:
    """What the form between a phrase and its value leaves in doubt.

    >>> leads = ["about currency ", "word has ", "a word of "]
    >>> [lead_doubt(lead, is_field=False, is_strict=True).name for lead in leads]
    ['NONE', 'IN_A_SENTENCE', 'SAYS_MORE']
    """
    if _LEAD.fullmatch(lead):
        return Doubt.NONE
    if not is_field and _TURNS.match(lead):  # "The answer is odd, because 3 is"
        return Doubt.SUPPOSED
    has_a_verb = _HAS_A_VERB.match(lead)
    is_related = _RELATES.search(lead) and not (is_field and has_a_verb)
    is_sentence = not is_related and (has_a_verb or is_field or not is_strict)
    return Doubt.IN_A_SENTENCE if is_sentence else Doubt.SAYS_MORE


_NOUN = rf"""(?:
    (?:{_of("more participle first")}|rival\ (?:dash\ )?)?
    {_of("word time currency % ° letter times left total amount measure explain |")}
    (?: {_of("operator per")}(?:dash\ |brace\ )*{_of("word time letter digit")}
      | dash\ word\ | more\ )*
  | per\ {_of("word time")}
  | {_of("quote brace ) stop check correct about only adverb now then each all")}
)"""
_SETTING = rf"""(?:
    {_of("in for of to from by with after a")} {_of("the a his this these first")}* {_NOUN}
  | {_of("in of")} these\ | {_of("in for with after")} (?:the\ )? rival\ {_NOUN}
  | (?<=word\ ) in\ rival\ | remainder\ (?:brace\ )? {_of("rival digit")}
)"""
_REASON = rf"{_of('because which round therefore')}|{_of('as so')}(?!{_of('is are will word')})"
_BREAK = (
    rf"{_of('comma ; : ( dash but if when not = arrow')}|and {_of('we he this that the there')}"
)
_DESCRIBED = rf"(?:(?<=word\ )|(?<=currency\ )) (?:{_of('participle he')}|the\ rival\ (?=word))"
_COUNTS = regex(
    rf"(?:{_NOUN}|{_SETTING}|{_DESCRIBED}|are\ left\ |is\ {_DRESS}*(?=\Z))*", re.VERBOSE
)
_ENDS_ITS_CLAUSE = regex(rf"\Z|{_BREAK}|{_REASON}|as ")
_REMARK = regex(rf"(?:(?!{_REASON}){_ANY})*")
_OPENS = rf"{_of('comma ; : ( ) dash quote and but adverb')}*"
_AT_MOST = rf"in (?:the |a )?(?:word )?{_of('limit extreme choose')}{_of('stop ) comma')}*\Z"
_QUALIFIES = regex(rf"{_OPENS}(?:or |{_AT_MOST})|{_ANY}*\? ")
_ALTERS_A_NUMBER = regex(
    rf"{_OPENS}(?:{_of('limit extreme operate alters')}|{_of('gives more')}or[ ])"
    rf"|{_of('comma ; and')}+(?:letter[ ]=[ ])?rival[ ]"
    rf"(?!{_of('word time dash')}|of[ ](?:these|\Z))",
    re.VERBOSE,
)
_OFFERS = regex(
    rf"{_ANY}*(?:{_of('also may will or if')}|{_of('so as')}{_of('is are')}|when .*when )"
)
_TAKES_BACK = regex(
    rf"comma which (?:is (?:adverb )?not (?:the )?correct |{_of('will may')}also is rival )"
)
_BOTH = regex(rf"{_of(') stop :')}these (?:{_of('( ) and')}*rival )+{_of(') stop')}*\Z")
_CONDITION = regex(rf"{_ANY}*if ")


def rest_doubt(rest: str, is_strict: bool, in_passing: bool) -> Doubt:
    """What the form between a value and the end of its sentence leaves in doubt.

    If it `is_strict`, the value's own clause may add only a unit or a noun, and their setting. Up
    to a reason, the rest names no rival; or, where values turn up `in_passing`, it offers none.

    >>> rests = ["word in rival word stop ", "more limit rival ", "if we round ", "if is rival "]
    >>> [rest_doubt(rest, is_strict=True, in_passing=True).name for rest in rests]
    ['NONE', 'SAYS_MORE', 'SUPPOSED', 'SAYS_MORE']
    """
    counts = _COUNTS.match(rest) if is_strict else None
    if counts and not _ENDS_ITS_CLAUSE.match(rest, counts.end()):
        return Doubt.SAYS_MORE
    before_a_reason = _REMARK.match(rest, counts.end() if counts else 0)
    remark = before_a_reason[0] if before_a_reason else ""
    if _TAKES_BACK.search(rest):
        return Doubt.SAYS_MORE
    if _BOTH.match(remark):  # The option reads "Both (A) and (B)".
        return Doubt.NONE
    if _QUALIFIES.match(remark) or (is_strict and _ALTERS_A_NUMBER.match(remark)):
        return Doubt.SAYS_MORE
    if "rival " in remark and (not in_passing or _OFFERS.match(remark)):
        return Doubt.SAYS_MORE
    return Doubt.SUPPOSED if _CONDITION.match(remark) else Doubt.NONE
