"""A softmax over the mentions, in which giving no answer is a candidate too."""

from collections.abc import Sequence
from itertools import repeat
from math import exp, log
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from ..core._found import NoAnswer
from ..text._reply import Reply, Sentence
from ..text._voice import CUT_OFF, REFUSAL, SPEAKERS
from ._features import (
    ALONE,
    HEADS,
    NAMES_ONE_FIRST,
    STRESSED,
    features,
    of_ending,
    of_misgivings,
    of_place,
)
from ._kind import Kind, Mention

# An answer that is not stated is near one end of the reply, so only these are weighed.
MAX_SENTENCES = 40  # from the end
MAX_MENTIONS = 8  # from the end
_FAR = 4  # Sentences further from the end are alike.
_SURE_BY = 2.5  # how far a sure score is taken to be above all that was not weighed
_MAX_PREAMBLE = 24  # sentences
_OPENS_WITH_IT = frozenset(
    [f"{how}, first sentence" for how in (ALONE, STRESSED)]
    + [f"{how}, {NAMES_ONE_FIRST}" for how in (HEADS, SPEAKERS)]
)
_score = attrgetter("score")
_SHORT = 40  # A shorter reply needs no full stop.
_LONG = 200  # A shorter reply is weighed whole, however sure its end is.


class Candidate(NamedTuple):
    """A mention, its features, and the sum of their weights."""

    score: float
    mention: Mention
    features: list[str]


def candidates(
    kind: Kind[Any], reply: Reply, start: int = 0, stated: Sequence[Mention] = ()
) -> list[Candidate]:
    """The mentions from `start` on that could be the answer, and the ways of having none.

    `stated` has the values of the statements that decided nothing, with a trait that says why.
    """
    first, index = reply.index_at(start) if start else reply.first_said(), reply.length
    check, is_cut, rank = reply.check(), reply.is_cut_off(), 0
    # A closing check is no part of the working.
    said = range(first, check.start if first < check.start < index <= check.stop else index)
    opening = first if kind.is_common else _first_to_name_one(kind, reply, said)
    found: list[Candidate] = []
    while (index := index - 1) >= first:
        if rank and reply.end > _LONG and max(map(_score, found)) > kind.sure:
            if index > first:  # The answer may yet be among those that are passed over.
                found.append(_none(NoAnswer(kind.missing), kind.sure - _SURE_BY))
            if not _is_set_apart(reply, first):
                break
            index, rank = first, rank if index == first else _FAR
        elif is_cut or (rank and len(found) >= MAX_MENTIONS) or said.stop - index > MAX_SENTENCES:
            index = min(index, opening + 1)
        sentence = reply.sentence(index)
        if sentence.start < start:
            sentence = Sentence(start, max(start, sentence.end))
        mentions = kind.offers(reply, sentence.start, sentence.end)[-MAX_MENTIONS:]
        if marked := [one for one in stated if sentence.start <= one.start < sentence.end]:
            mentions = _merged(mentions, marked)
        if not mentions or reply.is_listed(sentence.start):
            continue
        if index in check and index > first:
            where = "in a check"
        elif is_cut:
            where = "before a cut" if index + 1 < reply.length else "in a cut sentence"
        else:
            where, rank = f"from the end: {min(rank, _FAR)}", rank + 1
        place = of_place(reply, index, said, where)
        if index == opening and not kind.is_common:
            place.append(NAMES_ONE_FIRST)
        for mention, names in zip(
            mentions, features(reply, sentence, mentions, place), strict=True
        ):
            found.append(_weighed(kind, mention, names))
    if is_cut and kind.is_common:
        found = [one for one in found if not _OPENS_WITH_IT.isdisjoint(one.features)]
    elif reply.end > _SHORT and not is_cut and reply.lacks_its_stop():
        found += _cut(kind, reply, [c for c in found if _OPENS_WITH_IT.isdisjoint(c.features)])
        is_cut = not found and _stops_short(reply)
    if kind.is_common and found and ("refuses" in reply.cues or "lacks a fact" in reply.cues):
        found += _declined(kind, reply, found)
    return [*found, _none(CUT_OFF if is_cut else NoAnswer(kind.missing), 0.0)]


def _stops_short(reply: Reply) -> bool:
    """Whether a long reply, whose other sentences have their stops, ends in the middle of one."""
    last = reply.sentence(reply.length - 1)
    return reply.end > _LONG and not last.marker and ". " in reply.lower[: last.start]


def _first_to_name_one(kind: Kind[Any], reply: Reply, said: range) -> int:
    """The first sentence that offers a value, which may come after a disclaimer or the options."""
    for index in said[:_MAX_PREAMBLE]:
        start, end, _ = reply.sentence(index)
        if not reply.is_listed(start) and kind.offers(reply, start, end):
            return index
    return said.start


def _merged(mentions: list[Mention], marked: list[Mention]) -> list[Mention]:
    """The marked mentions in order, with those of the others that they don't overlap."""
    others = [m for m in mentions if all(m.end <= n.start or m.start >= n.end for n in marked)]
    return sorted([*others, *marked], key=attrgetter("start"))


def _weighed(kind: Kind[Any], mention: Mention, names: list[str]) -> Candidate:
    return Candidate(sum(map(kind.weights.get, names, repeat(0.0))), mention, names)


def _none(reason: NoAnswer, score: float) -> Candidate:
    return Candidate(score, Mention(reason, 0, 0), [])


def _is_set_apart(reply: Reply, index: int) -> bool:
    """Whether a first sentence looks like an answer: short, in bold, or a paragraph by itself."""
    start, end, marker = reply.sentence(index)
    is_paragraph = reply.raw.startswith(".\n\n", end - 1)
    return not marker and (end - start < 24 or is_paragraph or "**" in reply.raw[start:end])


def _cut(kind: Kind[Any], reply: Reply, rivals: list[Candidate]) -> list[Candidate]:
    """That the reply was cut off."""
    if not rivals:
        return []
    last = max(rivals, key=attrgetter("mention.start"))
    is_last = ALONE in last.features and reply.lower[last.mention.end : reply.end] in ("", "%")
    if is_last and reply.lower[: last.mention.start].rstrip(" ").endswith("\n"):
        return []  # a value on a last line of its own
    return [_against_all(kind, CUT_OFF, of_ending(reply, last.mention), rivals)]


def _declined(kind: Kind[Any], reply: Reply, rivals: list[Candidate]) -> list[Candidate]:
    """That the reply's values only illustrate a refusal."""
    _, best, names = max(rivals, key=_score)
    if not best.end:
        return []
    return [_against_all(kind, REFUSAL, of_misgivings(reply, best, names), rivals)]


def _against_all(
    kind: Kind[Any], reason: NoAnswer, names: list[str], rivals: list[Candidate]
) -> Candidate:
    """A way of having no answer, whose odds against all its rivals are those of its features."""
    top = max(map(_score, rivals))
    score = top + log(sum([exp(one.score - top) for one in rivals]))
    score += sum(map(kind.weights.get, names, repeat(0.0)))
    return Candidate(score, Mention(reason, 0, 0), names)


def ranked(found: list[Candidate]) -> list[tuple[float, Candidate]]:
    """The candidates with their shares, the likeliest first. Mentions of one value pool theirs.

    >>> found = [Candidate(score, Mention(n, 0, 1), []) for score, n in [(2, 7), (2, 8), (1, 8)]]
    >>> [(candidate.mention.value, round(share, 2)) for share, candidate in ranked(found)]
    [(8, 0.58), (8, 0.58), (7, 0.42)]
    """
    found = sorted(found, key=_score, reverse=True)
    # Different things that are no answer, such as two formulas, lend each other nothing.
    keys = [one.mention[: 3 if type(one.mention.value) is NoAnswer else 1] for one in found]
    pooled = dict.fromkeys(keys, 0.0)
    for key, candidate in zip(keys, found, strict=True):
        pooled[key] += exp(candidate.score - found[0].score)
    total = sum(pooled.values())
    shares = [(pooled[key] / total, one) for key, one in zip(keys, found, strict=True)]
    return sorted(shares, key=itemgetter(0), reverse=True)
