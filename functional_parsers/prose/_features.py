"""The named features by which a mention is ranked, and those that tell a cut."""

from itertools import filterfalse

from ..core._found import NoAnswer
from ..text._lexicon import classes
from ..text._quoting import only_dresses
from ..text._reply import Reply, Sentence
from ..text._wrappers import is_stressed
from ._kind import Mention

ALONE, STRESSED, HEADS = "on its own", "in bold", "heads its sentence"
NAMES_ONE_FIRST = "the first to name one"
_TURNS = frozenset("therefore so then because if when but which as example note ;".split())
_OPENERS = frozenset("because if when as".split())
_JOINTS = _TURNS | frozenset("is are equals gives has pays changes = comma :".split())
_SOFT = frozenset("about only currency a the quote therefore then also now".split())
_TOPICS = frozenset("so finally total left answer check let find add not measure now also".split())
_ENDS = _TOPICS | {"therefore", "all", "then", "first", "each", "="}
_NEAR = frozenset("total left answer limit not each after remainder round changes measure".split())
_DRESS = frozenset("( ) quote stop currency % ° about = brace".split())
_UNIT = _DRESS | frozenset("word time letter operator digit times".split())


def features(
    reply: Reply, sentence: Sentence, mentions: list[Mention], place: list[str]
) -> list[list[str]]:
    """The features of each of a sentence's mentions. `place` has those of where the sentence is.

    >>> reply = Reply("Thus it is 7.")
    >>> (seven,) = features(reply, reply.sentence(0), [Mention(7, 11, 12)], ["from the end: 0"])
    >>> {"opens: therefore", "before: is", "after: stop"} < set(seven)
    True
    """
    # The classes of the sentence's words, in which each mention is one "value".
    words, places, start = ["start", "start"], [], sentence.start
    for mention in mentions:
        words += classes(reply.lower, start, mention.start)
        places.append(len(words))
        words.append("value")
        start = mention.end
    words += (*classes(reply.lower, start, sentence.end), "end", "end")
    shared = ["a mention", f"opens: {words[2]}", *place]
    shared += [f"with: {topic}" for topic in sorted(_TOPICS.intersection(words))]
    shared += ["in a question"] * (words[-3] == "?")
    if sentence.marker:
        shared.append("in a heading" if sentence.marker[0] == "#" else "in a list")
    found, where = [], place[0]
    for at, mention in zip(places, mentions, strict=True):
        before, after = words[at - 1 :: -1], words[at + 1 :]  # each with the nearest word first
        near, one = before[0], after[0]
        order = ("later", "first", "last", "only")[(at == places[0]) + 2 * (at == places[-1])]
        lead = next(filterfalse(_SOFT.__contains__, before))
        clause = next(filter(_TURNS.__contains__, before), "none")
        opens = clause in _OPENERS and clause in words[2:5]
        if opens and "comma" in before[: before.index(clause)]:
            clause = "main"  # "If it rains, 3 stay"
        own = [
            *shared,
            *mention.traits,
            f"before: {near}",
            f"before: {before[1]} {near}",
            f"after: {one}",
            f"after: {one} {after[1]}",
            f"between: {near} {one}",
            f"clause: {clause}",
            f"{order} in its sentence, clause: {clause}",
            f"next joint: {next(filter(_JOINTS.__contains__, after), 'none')}",
            f"{order} in its sentence, {where}",
            f"{order} in its sentence, led by: {lead}",
            f"{order} in its sentence, words after: {min(len(after) // 2 * 2 - 2, 6)}",
            *[f"near: {name}" for name in before[:5] if name in _NEAR],
        ]
        if near == "=":
            own.append(f"left side: {before[2]} {before[1]}, variable: {'letter' in before[2:7]}")
        if mention.traits:
            own.append(f"{HEADS if HEADS in mention.traits else mention.traits[-1]}, {where}")
        if place[-1] == NAMES_ONE_FIRST:
            own += [f"{trait}, {NAMES_ONE_FIRST}" for trait in mention.traits]
        if "(" in before and ")" not in before[: before.index("(")] and (near, one) != ("(", ")"):
            own.append("in brackets")
        is_short = at < 6 and len(after) < 10 and order == "only"
        if is_short and _DRESS.issuperset(before[:-2]) and _UNIT.issuperset(after[:-2]):
            own += [ALONE, f"{ALONE}, {where}"]
        if "**" in reply.raw and is_stressed(reply.raw, mention.start) and ":" not in after[:2]:
            own += [STRESSED, f"{STRESSED}, {where}"]
        if (quotation := reply.quotation_at(mention.start)) and not only_dresses(reply, quotation):
            is_all = quotation[1] - quotation[0] <= mention.end - mention.start + 4
            own.append("a quoted value" if is_all else "in a quotation")
        found.append(own)
    return found


def of_place(reply: Reply, index: int, said: range, where: str) -> list[str]:
    """The features of a sentence's place among those `said`. The first is the one to pair with."""
    place = [where]
    if index + 1 == said.stop:
        place.append("the only sentence" if index == said.start else "the last sentence")
    elif index == said.start:  # The rest may explain it, or work on from it.
        start, end, _ = reply.sentence(index + 1)
        words = classes(reply.lower, start, min(end, start + 24))
        is_apart = "\n" in reply.lower[reply.sentence(index).end : start]
        place = [
            *("first sentence", where),
            *(f"next sentence opens: {' '.join(words[:count])}" for count in (1, 2)),
            "a paragraph of its own" if is_apart else "its paragraph goes on",
            "sums follow" if reply.lower.find("=", start) > 0 else "no sums follow",
        ]
    elif said.stop - index > 8:
        place.append("far from either end")
    if "refuses" in reply.cues or "lacks a fact" in reply.cues:
        place += _of_misgivings(reply, index)
    return [*place, f"{place[0]}, of {min(len(said), 4)}"]


def _of_misgivings(reply: Reply, index: int) -> list[str]:
    """Where a sentence stands to those in which the reply refuses, or says that it lacks a fact."""
    start, end, _ = reply.sentence(index)
    found, count = [], 0
    for cue, name in [("refuses", "a refusal"), ("lacks a fact", "a lack of facts")]:
        spans = reply.cues.get(cue, [])
        count += len(spans)
        if spans and spans[0][0] < start:
            found.append(f"after {name}")
        if spans and spans[-1][0] >= end:
            found.append(f"before {name}")
    if "illustrates" in reply.cues and reply.cues["illustrates"][0][0] < end:
        found.append("in an illustration")
    return [*found, f"misgivings: {min(count, 3)}"]


def of_ending(reply: Reply, last: Mention) -> list[str]:
    """The features of a reply that lacks its full stop, and whose last mention is `last`.

    It was cut off if its other sentences have theirs, unless it reads like a conclusion.
    """
    lower, end = reply.lower, reply.end
    *earlier, (start, _, _) = map(reply.sentence, range(max(reply.length - 5, 0), reply.length))
    stops = [lower[s.start : s.end].rstrip()[-1:] for s in earlier if s.marker[:1] != "#"]
    has_stops = [stop == "." for stop in stops if stop != ":"]
    habit = (
        "stops: none" if not any(has_stops) else "stops: all" if all(has_stops) else "stops: some"
    )
    layout = "one sentence"
    if earlier:
        layout = "a new line" if "\n" in lower[earlier[-1].end : start] else "a paragraph"
    words, ending = classes(lower, max(start, end - 120), end) or ["word"], "no value"
    if last.start >= start:
        lead = classes(lower, max(start, last.start - 12), last.start)[-1:]
        ending = "a result" if lead in (["="], [":"], ["is"]) else "a value" if lead else "alone"
        ending = "no number" if isinstance(last.value, NoAnswer) else ending
        ending += f" and {min(len(classes(lower, last.end, end)), 3)} words"
    valued = "with a value" if last.start >= start else "no value"
    is_dressed = reply.raw.endswith(("**", "`", "$", "\\]", "\\)", "|"))
    # Its heading or its lead-in may say that this is the end.
    above = classes(lower, *earlier[-1][:2]) if stops and stops[-1] != "." else []
    is_plural = words[-1] == "word" and lower[end - 1] == "s"
    found = [
        *("at all", habit, layout, ending, f"{layout}, {ending}", f"{habit}, {ending}"),
        f"{valued}, opens: {words[0]}",
        f"ends: {'dress' if is_dressed else 'plural' if is_plural else words[-1]}",
        *(last.traits if last.start >= start else ()),
        *(f"{valued}, with: {topic}" for topic in sorted(_ENDS.intersection(words))),
        *(f"below: {topic}" for topic in sorted(_ENDS.intersection(above))),
    ]
    return [f"no full stop, {feature}" for feature in found]
