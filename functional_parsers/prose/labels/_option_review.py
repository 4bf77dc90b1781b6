"""What a reply says of the options one by one: "A is true, B is not. C: correct"."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ...core._regex import regex
from ...text._lexicon import phrase, word
from ...text._quoting import is_own
from ...text._reply import Reply
from ...text._sentences import NEW_CLAUSE
from ...text._voice import HEDGE, is_denied_before, is_meant
from .._kind import Mention
from ._selections import ASIDE, CAPITAL, CLOSERS, MAX_GLOSS, Selections

MAX_REVIEWED = 150  # Only so many of the last sentences are read for verdicts on the options.
MAX_ADDED_WITHIN = 5000  # characters after a choice
_MAX_ADDITIONS = _MAX_CLAUSES = 26
RIGHT, WRONG, UNSURE, DISCUSSED = "right", "wrong", "unsure", "discussed"
_LIKEWISE = "as the one before"

_ADVERBS = rf"(?: {{0,4}}(?:{phrase('as well')}|both|all|the|only|indeed|\w{{2,12}}ly\b)){{0,3}}"
_JUDGED = (
    rf"{_ADVERBS}(?P<not> {{0,4}}not\b)?{_ADVERBS} {{0,6}}"
    rf"(?:{phrase('holds')}|(?P<fails>{phrase('fails')}))"
)
_ENDS = (
    rf"(?: (?:{phrase('before a letter')}|ones?\b))? {{0,4}}"
    rf"(?:[^\w ?]|\Z|{phrase('after a label', 'as well')}"
    rf"|{word('and', 'as', 'but', 'when', 'so')}|here\b)"
)
_VERB = rf"{_ADVERBS} {{0,4}}(?P<verb>{phrase('linking verb')})"
PREDICATE = regex(
    rf"{CLOSERS}{ASIDE}(?:{_VERB}| {{0,4}}[-–—:.=→(|])?(?:{_JUDGED}(?={_ENDS})"
    rf"|(?(verb)(?:(?<=n't)| not\b)(?= ?[.,;\n]|\Z)|(?!)))"
)
_ANYWHERE = regex(rf"(?:\b{_VERB}|[-–—:.(→\n] {{0,4}}|(?=[✓✔✅✗✘❌])){_JUDGED}(?={_ENDS})")
_CLAUSE = regex(rf"(?:(?:{NEW_CLAUSE}|{word('when', 'that')}) {{0,4}})+")
_CLOSES = regex(rf"{CLOSERS}(?: ?{phrase('as well')})?[.!。]?\s*\Z")
_AS_WELL = regex(phrase("as well"))
_UNSURE = regex(phrase("unsure"))
_CONCLUDES = regex(rf"{word('therefore', 'so')}|\bonly\b")
_MARKED = regex(r"(?:\[(?P<right>[x✓])\]|\[ \]|(?P<ticked>[✓✔✅☑])|[✗✘❌☐])\ufe0f? {0,4}")


class Remark(NamedTuple):
    """Some options, what is said of them, and the words that `lead` up to them."""

    mention: Mention
    verdict: str
    lead: str
    adds: bool = False  # "C is right too"


def remarks(selections: Selections, reply: Reply, sentences: Iterable[int]) -> list[Remark]:
    """What the reply says of options in some of its sentences, in its own voice.

    >>> reply = Reply("A and B aren't true.\\nC) Gold. Correct.")
    >>> found = remarks(Selections("ABC", ()), reply, range(3))
    >>> [(remark.mention.value, remark.verdict) for remark in found]
    [(('A', 'B'), 'wrong'), (('C',), 'right')]
    """
    found = [
        remark
        for index in sentences
        for remark in _in_sentence(selections, reply, *reply.sentence(index)[:2])
        if is_own(reply, remark.mention.start)
    ]
    settled: list[Remark] = []
    for index, one in enumerate(found, 1):
        if one.verdict == DISCUSSED:
            one = _judged_below(
                reply, one, found[index].mention.start if index < len(found) else reply.end
            )
        elif one.verdict == _LIKEWISE:
            is_rejected = settled and settled[-1].verdict == WRONG
            one = one._replace(verdict=WRONG if is_rejected else RIGHT)
        settled.append(one)
    return settled


def with_additions(selections: Selections, reply: Reply, found: Mention) -> Mention:
    """A choice with what the reply goes on to add: "C is also right"."""
    if not isinstance(found.value, tuple):
        return found
    cues = _AS_WELL.finditer(reply.lower, found.end, min(reply.end, found.end + MAX_ADDED_WITHIN))
    adding = {reply.index_at(cue.start()) for cue in islice(cues, _MAX_ADDITIONS)}
    sentences = sorted({max(index - back, 0) for index in adding for back in (0, 1)})
    for mention, verdict, _, adds in remarks(selections, reply, sentences):
        if adds and mention.start >= found.end and verdict in (RIGHT, UNSURE):
            if verdict == UNSURE:
                return found._replace(value=HEDGE)
            found = Mention(tuple(sorted({*found.value, *mention.value})), found.start, mention.end)
    return found


def verdict_after(reply: Reply, end: int) -> str | None:
    """What is said of the options that end at a position, if it is that they are right or wrong."""
    said = PREDICATE.match(reply.lower, end)
    return _verdict(said[0], said["fails"], said["not"]) if said else None


def _verdict(said: str, fails: str | None, negated: str | None) -> str:
    if _UNSURE.search(said):
        return UNSURE
    is_negated = bool(negated) or "n't" in said or said.endswith("not")
    return RIGHT if bool(fails) == is_negated else WRONG


def _in_sentence(selections: Selections, reply: Reply, start: int, end: int) -> Iterator[Remark]:
    lower, read = reply.lower, start
    places = {clause.end() for clause in _CLAUSE.finditer(lower, start, end)}
    places |= {capital.start() for capital in CAPITAL.finditer(reply.plain, start, end)}
    for at in [start, *sorted(places)[:_MAX_CLAUSES]]:
        marked = _MARKED.match(lower, at) if at == start else None
        items = at >= read and selections.items(reply, marked.end() if marked else at, False, False)
        if not items:
            continue
        mention = selections.chosen(reply, items)
        read, lead = mention.end, lower[max(start, mention.start - 80) : mention.start]
        rest = _CLAUSE.split(lower[read : min(end, read + 40)])[0]
        adds = bool(_AS_WELL.search(lead[-20:]) or _AS_WELL.search(rest))
        verdict = verdict_after(reply, read)
        if marked:
            verdict = RIGHT if marked["right"] or marked["ticked"] else WRONG
        elif _UNSURE.match(rest.strip()) or _UNSURE.search(lead):
            verdict = UNSURE
        elif not isinstance(mention.value, tuple):
            verdict = UNSURE if verdict or at == start else None
        elif not verdict and adds and _CLOSES.match(lower, read, end):
            verdict = _LIKEWISE
        is_meant_so = is_meant(reply, mention.start) and not is_denied_before(
            reply, mention.start, start
        )
        if (verdict or at == start) and is_meant_so:
            yield Remark(mention, verdict or DISCUSSED, lead, adds and bool(verdict))


def _judged_below(reply: Reply, remark: Remark, limit: int) -> Remark:
    """An option with the verdict that its discussion comes to."""
    start, end = remark.mention.end, min(limit, remark.mention.end + 3 * MAX_GLOSS)
    found = [*_ANYWHERE.finditer(reply.lower, start, end)]
    verdicts = {_verdict(one[0], one["fails"], one["not"]) for one in found}
    if len(verdicts) > 1:
        return remark._replace(verdict=UNSURE)
    return remark._replace(verdict=verdicts.pop()) if verdicts else remark


def tally(reply: Reply, found: list[Remark]) -> Mention | None:
    """The options that are found right, or a hedge if the fate of another is left open."""
    right = [one for one in found if one.verdict == RIGHT]
    if not right:
        return None
    if found[0].adds:  # It adds to a choice that wasn't read.
        return found[0].mention._replace(value=HEDGE)
    last = right[-1]
    is_summary = len(last.mention.value) > 1 or _CONCLUDES.search(last.lead)
    earlier = {label for one in right[:-1] for label in one.mention.value}
    # "So C is right" may end the discussion of C alone.
    if is_summary and not last.adds and (earlier <= set(last.mention.value) or "only" in last.lead):
        found = [one for one in found[found.index(last) :] if one.verdict != DISCUSSED]
    verdicts: dict[str, str] = {}
    for one in found:
        if not isinstance(one.mention.value, tuple):
            return one.mention
        is_listed = one.verdict == DISCUSSED and reply.is_listed(one.mention.start)
        for label in () if is_listed else one.mention.value:
            if one.verdict != DISCUSSED or label not in verdicts:
                verdicts[label] = one.verdict
    labels = tuple(sorted(label for label in verdicts if verdicts[label] == RIGHT))
    span = next(one for one in found if one.verdict == RIGHT).mention.start, found[-1].mention.end
    is_open = UNSURE in verdicts.values() or DISCUSSED in verdicts.values()
    return Mention(HEDGE if is_open else labels, *span) if labels else None
