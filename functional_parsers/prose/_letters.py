"""Telling a letter that names an option from an article, a pronoun or a point of a triangle."""

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._lexicon import phrase, word
from ..text._reply import Reply
from ..text._voice import are_linked
from ._kind import Mention

NOT_AN_OPTION = NoAnswer("the reply's choice is not one of the options")

_LETTER = regex(
    r"(?<![A-Za-z]')(?<![A-Za-z\d\\_^°∠△⊙À-ÖØ-öø-ÿ])[A-Za-z]"
    r"(?![A-Za-z\d_^À-ÖØ-öø-ÿ]|'\w|-[a-z]{2}|\)-\w|\.[a-z]\.| {0,3}[=+*<>])"
    r"(?!(?<=I),? (?:and |or |& )?I[IV]{1,2}\b)"  # "I and II" are Roman numerals.
)
_ANNOUNCED = regex(rf"""{phrase("announces")}[ :"'(\[]{{0,12}}\Z""")
_NAMED_AFTER = regex(phrase("announces after"))
_AFTER_A_VERB = regex(
    rf"""(?:{phrase("before a choice")}|:|{word("is", "so", "therefore")},?)[ "']{{0,12}}\Z"""
)
_LEADS = word(*"comma ; ( is are and but as if when with also then add by may to".split())
_LEADS_TO_ONE = regex(rf"(?:{_LEADS}|{phrase('versus')}|\|) {{0,8}}\Z")
_REASON_FOLLOWS = regex(  # but not the verb of "B, however, is wrong"
    rf"[,;] (?![^,.]{{1,40}}, {phrase('linking verb')})| (?:[–—]|\(\w\w|{phrase('after a label')})"
)
_CLOSES = regex(rf"""[ "']{{0,12}}(?:[.,;:!。\n)\]]|\Z|{phrase("after a label")})""")
_STARTS_A_PHRASE = regex(rf" {{1,3}}(?!{phrase('said of a label')})[a-z\d]")
_STARTS_A_SENTENCE = regex(
    rf" {{1,3}}(?:{phrase('said of the speaker')}|(?!{phrase('said of a label')})[a-z\d])"
)
_FILLER = regex(rf"""(?:[\s"'(\[{{,]|{phrase("filler")}){{0,40}}""")


def letters(reply: Reply, start: int, end: int, labels: str, stated: bool) -> list[Mention]:
    """The labels named between two positions. Where an answer is `stated`, a bare one will do.

    >>> reply = Reply("A line from point B shows that I need (C) or D.")
    >>> [mention.value for mention in letters(reply, 0, 47, "ABCDI", stated=False)]
    ['C', 'D']
    """
    found: list[Mention] = []
    for letter in _LETTER.finditer(reply.plain, start, end):
        at, label = letter.start(), letter[0].upper()
        is_first = at - start < 60 and _FILLER.fullmatch(reply.lower, start, at)
        gap = reply.lower[found[-1].end : at] if found and at - found[-1].end < 16 else ")"
        is_linked = gap.strip() != ")" and are_linked(reply, at - len(gap), at)
        is_all = is_first and end - at < 16 and not reply.lower[at + 1 : end].strip(" \"')].!。")
        is_led_to = letter[0] == label and _LEADS_TO_ONE.search(reply.lower, max(at - 24, 0), at)
        is_due = is_linked or is_all or (stated and (is_first or is_led_to))
        if how := _how_named(reply, at, start, end, bool(is_due)):
            traits = (f"a label, {how}", *["heads its sentence"] * bool(is_first))
            if label in labels or (letter[0] == label and (stated or is_linked)):
                found.append(
                    Mention(label if label in labels else NOT_AN_OPTION, at, at + 1, traits)
                )
    capitals = [mention for mention in found if reply.plain[mention.start].isupper()]
    return capitals or found


def _how_named(reply: Reply, at: int, start: int, end: int, is_due: bool) -> str | None:
    """What shows that a letter is a label. Where one `is_due`, it needs only not to be a word."""
    plain, lower = reply.plain, reply.lower
    letter, near = plain[at], max(at - 24, 0)
    before, after = plain[max(at - 12, 0) : at].rstrip(" "), plain[at + 1 : at + 12].lstrip(" ")
    closes = _CLOSES.match(lower, at + 1, end)
    is_bold = reply.raw[max(at - 2, 0) : at + 3] == f"**{letter}**"
    is_word = not (closes or is_bold) and (letter in "AI" or letter.islower())
    starts = _STARTS_A_SENTENCE if letter == "I" else _STARTS_A_PHRASE
    is_word = is_word and bool(starts.match(plain, at + 1, end))
    if _ANNOUNCED.search(lower, near, at) or _NAMED_AFTER.match(after):
        return "announced" if not is_word or (letter.isupper() and before[-1:] != ":") else None
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        is_argument = plain[max(at - 2, 0) : at - 1].isalpha() and before[-2:-1].isascii()
        is_label = (
            letter.isupper() or not after[1:].strip(". ") or _AFTER_A_VERB.search(before[:-1])
        )
        return "in brackets" if is_due or (is_label and not is_argument) else None
    if is_due:
        return "bare" if (closes or letter.isupper()) and not is_word else None
    if at == 0 and _REASON_FOLLOWS.match(lower, 1):
        return "before its reason"
    if letter.islower() and at:
        return None
    if (after.startswith(")") and "(" not in before) or (
        at == start and after.startswith((".", ":", "、", "- "))
    ):
        return "in brackets"
    return (
        "bare"
        if is_bold or (closes and _AFTER_A_VERB.search(lower, max(near, start), at))
        else None
    )
