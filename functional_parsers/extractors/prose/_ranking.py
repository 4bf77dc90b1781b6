"""Stage four: a softmax over the mentions, in which giving no answer is a candidate too."""

from itertools import repeat
from math import exp, log
from typing import Any, NamedTuple

from ...core._found import NoAnswer
from ._features import ALONE, STRESSED, features, is_cut_off, of_ending
from ._kind import Kind, Mention
from ._lexicon import classes
from ._segments import Reply, Sentence

CUT_OFF = NoAnswer("the reply was cut off before it gave an answer")

# An answer that is not stated is near one end of the reply, so only these are weighed.
MAX_SENTENCES = 40  # from the end
MAX_MENTIONS = 12  # from the end, apart from those of a check
_OPENING_SENTENCES = 2
_FAR = 4
_OPENS_WITH_IT = frozenset(f"{how}, first sentence" for how in (ALONE, STRESSED))
_LONG = 200  # A shorter reply is weighed whole, however sure its end is.


class Candidate(NamedTuple):
    """A mention, its features, and the sum of their weights."""

    score: float
    mention: Mention
    features: list[str]


def weighed(
    kind: Kind[Any], reply: Reply, sentence: Sentence, mentions: list[Mention], place: list[str]
) -> list[Candidate]:
    """The candidates of one sentence."""
    weight = kind.weights.get
    return [
        Candidate(sum(map(weight, names, repeat(0.0))), mention, names)
        for mention, names in zip(mentions, features(reply, sentence, mentions, place), strict=True)
    ]


def candidates(kind: Kind[Any], reply: Reply, start: int = 0) -> list[Candidate]:
    """The mentions from `start` on that could be the answer, and last of all, no answer."""
    first, length = reply.index_at(start) if start else reply.first_said(), reply.length
    checks = reply.cues_in("checks", start + 1, reply.end)
    check = reply.index_at(checks[-1][0]) if checks else length
    is_cut = is_cut_off(reply)
    found: list[Candidate] = []
    rank, count, top = 0, 0, 0.0
    index, opening = length, first + _OPENING_SENTENCES
    while (index := index - 1) >= first:
        is_sure = count > 0 and reply.end > _LONG and top > kind.sure
        if is_sure:
            if not _is_set_apart(reply, first):
                break
            index = first
        elif index >= opening and (
            is_cut or count >= MAX_MENTIONS or index < length - MAX_SENTENCES
        ):
            index = opening - 1
        sentence = reply.sentence(index)
        if sentence.start < start:
            sentence = Sentence(start, max(start, sentence.end))
        mentions = kind.offers(reply, sentence.start, sentence.end)[-MAX_MENTIONS:]
        if not mentions or reply.is_listed(sentence.start):
            continue
        if index >= check > first:
            place = ["in a check"]
        elif is_cut:
            place = ["before a cut" if index + 1 < length else "in a cut sentence"]
        else:
            place = [f"from the end: {_FAR if is_sure else min(rank, _FAR)}"]
            rank, count = rank + 1, count + len(mentions)
        if index + 1 == length:
            place += ["the only sentence"] * (index == first)
        elif index == first:
            place = ["first sentence", *place, *_what_follows(reply, index)]
        elif index < opening:
            place.append("second sentence")
        found += weighed(kind, reply, sentence, mentions, place)
        top = max([candidate.score for candidate in found])
    nothing = Mention(CUT_OFF if is_cut else NoAnswer(kind.missing), reply.end, reply.end)
    later = [one for one in found if _OPENS_WITH_IT.isdisjoint(one.features)]
    if later and not is_cut and (names := of_ending(reply, _last(later))):
        # A cut is as likely as its own features make it, however good the best mention is.
        score = sum(map(kind.weights.get, names, repeat(0.0))) + _pooled(later)
        found.append(Candidate(score, nothing._replace(value=CUT_OFF), names))
    return [*found, Candidate(0.0, nothing, [])]


def _pooled(found: list[Candidate]) -> float:
    top = max([candidate.score for candidate in found])
    return top + log(sum([exp(candidate.score - top) for candidate in found]))


def _last(found: list[Candidate]) -> Mention:
    return max([candidate.mention for candidate in found], key=lambda mention: mention.start)


def _is_set_apart(reply: Reply, index: int) -> bool:
    """Whether a first sentence looks like an answer: short, in bold, or a paragraph by itself."""
    start, end, marker = reply.sentence(index)
    is_paragraph = reply.raw.startswith(".\n\n", end - 1)
    return not marker and (end - start < 24 or is_paragraph or "**" in reply.raw[start:end])


def _what_follows(reply: Reply, index: int) -> list[str]:
    """Whether the rest of the reply explains its first sentence or works on from it."""
    start, end, _ = reply.sentence(index + 1)
    words = classes(reply.lower, start, min(end, start + 24))[:2]
    above = reply.lower[reply.sentence(index).end : start]
    return [
        f"next sentence opens: {' '.join(words[:1])}",
        f"next sentence opens: {' '.join(words)}",
        "a paragraph of its own" if "\n" in above else "its paragraph goes on",
        "sums follow" if reply.lower.find("=", start) > 0 else "no sums follow",
    ]


def ranked(found: list[Candidate]) -> list[tuple[float, Candidate]]:
    """The candidates with their shares, the likeliest first. Mentions of one value pool theirs.

    >>> found = [Candidate(score, Mention(n, 0, 1), []) for score, n in [(2, 7), (2, 8), (1, 8)]]
    >>> [(candidate.mention.value, round(share, 2)) for share, candidate in ranked(found)]
    [(8, 0.58), (8, 0.58), (7, 0.42)]
    """
    top = max([candidate.score for candidate in found])
    keys = [
        None if isinstance(mention.value, NoAnswer) else mention.value for _, mention, _ in found
    ]
    pooled = dict.fromkeys(keys, 0.0)
    for key, candidate in zip(keys, found, strict=True):
        pooled[key] += exp(candidate.score - top)
    total = sum(pooled.values())
    shares = [(pooled[key] / total, candidate) for key, candidate in zip(keys, found, strict=True)]
    return sorted(shares, key=lambda pair: (-pair[0], -pair[1].score))
