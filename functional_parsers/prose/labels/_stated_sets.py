"""The set of options that a statement gives: all of its list, and nothing that it rejects."""

from itertools import pairwise

from ...core._found import NoAnswer
from ...core._regex import regex
from ...text._lexicon import phrase, word
from ...text._reply import Reply
from ...text._voice import HEDGE, clause_before, is_meant
from .._kind import Mention
from ._option_review import PREDICATE, RIGHT, UNSURE, WRONG, remarks, verdict_after
from ._selections import ASIDE, CLOSERS, LETTERS, POINT, Item, Selections

ANY_LABELS = "ABCDEFGHIJ"
UNKNOWN_OPTIONS = NoAnswer(
    "the reply chooses all options; pass options to say which they are",
    feedback="the reply does not name the options that it chooses",
)

CLOSES = regex(
    rf"{CLOSERS}{ASIDE}(?: {phrase('before a letter')})? {{0,3}}"
    rf"(?:[.!。;\n]|\Z|,? ?{phrase('after a label')}|,? (?:{word('but')} )?{phrase('negates')})"
)
_FILLER = regex(rf"(?:[\s,]|{phrase('filler')}|\[(?=\n)|(?:[-*•]|1[.)]) ){{0,40}}")
_ALL = regex(rf"{phrase('all options')}(?:(?: are \w+)?,? (?P<except>{phrase('except')}))?")
_REJECTS = regex(rf"\b{phrase('fails')}|{phrase('denied before')}")
_REASONS = regex(rf"{phrase('after a label')}|{word('as', 'when', 'which')}|[:—]| - |\((?!.\))")
_VERB = regex(rf" +({phrase('linking verb')})")
_PLURAL = regex(phrase("plural verb"))
_COMMA = regex("[,;]")
_ECHO = 4  # So many options in a row from the first, with their texts, are the question's list.
_REST = 200


def stated_items(selections: Selections, reply: Reply, start: int) -> list[Item]:
    """The list that comes after the words that introduce an answer."""
    filler = _FILLER.match(reply.lower, start)
    return selections.items(reply, filler.end() if filler else start, is_due=True)


def stated_set(selections: Selections, reply: Reply, items: list[Item]) -> Mention | None:
    """What a stated list comes to, or `None` if it only begins a discussion of the options."""
    if _is_a_review(selections, reply, items) or not (items := _without_rejected(reply, items)):
        return None
    found = selections.chosen(reply, items)
    return found._replace(value=HEDGE) if _leaves_one_open(selections, reply, found) else found


def all_options(selections: Selections, reply: Reply, start: int) -> Mention | None:
    """The options of "all of the above" or "all except B", if that begins at a position.

    >>> all_options(Selections("ABC", ()), Reply("All but B."), 0).value
    ('A', 'C')
    """
    if not (said := _ALL.match(reply.lower, start)):
        return None
    left_out = selections.items(reply, said.end(), is_due=True) if said["except"] else []
    is_whole = CLOSES.match(reply.lower, said.end()) or verdict_after(reply, said.end()) == RIGHT
    if not left_out and (said["except"] or not is_whole):
        return None
    if selections.labels == ANY_LABELS and not selections.has_texts:
        return Mention(UNKNOWN_OPTIONS, *said.span())
    others = selections.chosen(reply, left_out) if left_out else Mention((), *said.span())
    if not isinstance(others.value, tuple):
        return others
    labels = tuple(sorted(set(selections.labels) - set(others.value)))
    return Mention(labels, start, others.end) if labels else None


def is_glossed(reply: Reply, items: list[Item]) -> bool:
    """Whether a list is written as "B) its text" is."""
    return bool(POINT.match(reply.lower, items[0].start + 1))


def is_an_echo(selections: Selections, reply: Reply, items: list[Item]) -> bool:
    """Whether a list only repeats the question's."""
    is_long = len(items) >= min(_ECHO, len(selections.labels))
    is_in_order = selections.labels.startswith("".join(item.labels for item in items))
    return is_long and is_in_order and is_glossed(reply, items)


def is_chosen(reply: Reply, item: Item) -> bool:
    """Whether the words before an item leave it chosen, unlike "the wrong ones are"."""
    colon = reply.lower.rfind(":", max(item.start - 4, 0), item.start)
    lead = clause_before(reply, item.start if colon < 0 else colon)
    return is_meant(reply, item.start) and not _REJECTS.search(lead)


def _is_a_review(selections: Selections, reply: Reply, items: list[Item]) -> bool:
    if not is_glossed(reply, items) or not (items[1:] or reply.is_listed(items[0].start)):
        return False
    sentences = range(reply.index_at(items[0].start), reply.index_at(items[-1].start) + 1)
    starts = {item.start for item in items}
    found = remarks(selections, reply, sentences)
    return any(one.verdict in (WRONG, UNSURE) and one.mention.start in starts for one in found)


def _without_rejected(reply: Reply, items: list[Item]) -> list[Item]:
    """A list without the subject of a clause that follows it: "A and C, B is wrong"."""
    said = PREDICATE.match(reply.lower, items[-1].end)
    if not said or not said["verb"] or verdict_after(reply, items[-1].end) != WRONG:
        return items
    if not _PLURAL.match(said["verb"]):
        return items[:-1]
    gaps = enumerate(pairwise(items), 1)
    breaks = [n for n, (a, b) in gaps if _COMMA.search(reply.lower, a.end, b.start)]
    kept = items[: breaks[-1]] if breaks else []
    return kept if any(item.joint == "and" for item in kept) else []


def _leaves_one_open(selections: Selections, reply: Reply, found: Mention) -> bool:
    """Whether the rest of a list's clause names another option, and doesn't rule it out."""
    if not isinstance(found.value, tuple) or POINT.match(reply.lower, found.end):
        return False
    verb = _VERB.match(reply.lower, found.end)
    if (
        verb
        and found.value[1:]
        and not _PLURAL.match(verb[1])
        and not verdict_after(reply, found.end)
    ):
        return not reply.cues_in("follows", found.end, verb.end())  # "A, and B is a metal"
    end = min(reply.rest_of_sentence(found.end), found.end + _REST)
    reasons = _REASONS.search(reply.lower, found.end, end)
    for other in LETTERS.finditer(reply.plain, found.end, reasons.start() if reasons else end):
        is_new = other[0] in selections.labels and other[0] not in found.value
        if is_new and (items := selections.items(reply, other.start(), False, glossed=False)):
            return is_chosen(reply, items[0]) and not verdict_after(reply, items[-1].end)
    return False
