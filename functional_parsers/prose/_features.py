"""The named features by which a mention is ranked, and those that tell a cut."""

from itertools import filterfalse

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._lexicon import classes, word
from ..text._quoting import only_dresses
from ..text._reply import Reply, Sentence
from ..text._wrappers import is_stressed
from ._kind import Mention

ALONE, STRESSED, HEADS = "on its own", "in bold", "heads its sentence"
NAMES_ONE_FIRST = "the first to name one"
PUT_FORWARD = frozenset(
    [ALONE, STRESSED, HEADS, "before: =", "before: is"]
    + [f"with: {topic}" for topic in ("total", "answer", "left")]
    + [f"clause: {turn}" for turn in ("so", "therefore", "but")]
)
_TURNS = frozenset("therefore so then because if when but which as example note ;".split())
_OPENERS = frozenset("because if when as".split())
_SOFT = frozenset("about only currency a the quote therefore then also now".split())
_TOPICS = frozenset("so finally total left answer check let find add not measure now also".split())
_ENDS = _TOPICS | {"therefore", "all", "then", "first", "each", "="}
_CONCLUDES = PUT_FORWARD | {"the last sentence", "the only sentence", "first sentence", "new"}
# by whether a mention is the first of its sentence, and whether the last
_ORDERS = {
    (True, True): "only",
    (True, False): "first",
    (False, True): "last",
    (False, False): "later",
}
_BECAUSE = regex(word("because"))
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
    words, positions, start = ["start", "start", "start"], [], sentence.start
    for mention in mentions:
        words += classes(reply.lower, start, mention.start)
        positions.append(len(words))
        words.append("value")
        start = mention.end
    words += (*classes(reply.lower, start, sentence.end), "end", "end")
    shared = _of_sentence(sentence, words, place)
    found = []
    for at, mention in zip(positions, mentions, strict=True):
        before, after = words[at - 1 :: -1], words[at + 1 :]  # each with the nearest word first
        order = _ORDERS[at == positions[0], at == positions[-1]]
        names = shared + _of_neighbours(before, after, order, place[0])
        names += _of_traits(mention, place)
        if order == "only" and _is_alone(before, after):
            names += [ALONE, f"{ALONE}, {place[0]}"]
        if "**" in reply.raw and is_stressed(reply.raw, mention.start) and ":" not in after[:2]:
            names += [STRESSED, f"{STRESSED}, {place[0]}"]
        if (quotation := reply.quotation_at(mention.start)) and not only_dresses(reply, quotation):
            is_all = quotation[1] - quotation[0] <= mention.end - mention.start + 4
            names.append("a quoted value" if is_all else "in a quotation")
        found.append(names)
    return found


def _of_sentence(sentence: Sentence, words: list[str], place: list[str]) -> list[str]:
    opens = f"opens: {words[3]}"
    found = ["a mention", opens, f"{opens} {words[4]}", f"{opens}, {place[0]}", *place]
    found += [f"with: {topic}" for topic in sorted(_TOPICS.intersection(words))]
    if words[-3] == "?":
        found.append("in a question")
    if sentence.marker:
        found.append("in a heading" if sentence.marker[0] == "#" else "in a list")
    return found


def _of_neighbours(before: list[str], after: list[str], order: str, where: str) -> list[str]:
    """The features of the words around a mention."""
    clause = next(filter(_TURNS.__contains__, before), "none")
    opens_the_sentence = clause in _OPENERS and clause in before[-6:]
    if opens_the_sentence and "comma" in before[: before.index(clause)]:
        clause = "main"  # "If it rains, 3 stay"
    found = [
        f"before: {before[0]}",
        f"before: {before[1]} {before[0]}",
        f"before: {before[2]} {before[1]} {before[0]}",
        f"after: {after[0]}",
        f"after: {after[0]} {after[1]}",
        f"between: {before[0]} {after[0]}",
        f"clause: {clause}",
        f"{order} in its sentence, clause: {clause}",
        f"{order} in its sentence, {where}",
        f"{order} in its sentence, led by: {next(filterfalse(_SOFT.__contains__, before))}",
    ]
    is_in_brackets = "(" in before and ")" not in before[: before.index("(")]
    if is_in_brackets and (before[0], after[0]) != ("(", ")"):
        found.append("in brackets")
    return found


def _of_traits(mention: Mention, place: list[str]) -> list[str]:
    """What its kind says of a mention, alone and paired with where it stands."""
    if not (traits := mention.traits):
        return []
    found = [*traits, f"{HEADS if HEADS in traits else traits[-1]}, {place[0]}"]
    if place[-1] == NAMES_ONE_FIRST:
        found += [f"{trait}, {NAMES_ONE_FIRST}" for trait in traits]
    return found


def _is_alone(before: list[str], after: list[str]) -> bool:
    """Whether a mention has only dress and a unit around it."""
    is_short = len(before) < 7 and len(after) < 10
    return is_short and _DRESS.issuperset(before[:-3]) and _UNIT.issuperset(after[:-2])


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
    return [*place, f"{place[0]}, of {min(len(said), 4)}"]


def of_misgivings(reply: Reply, best: Mention, its_features: list[str]) -> list[str]:
    """The features of a reply that refuses or says that it lacks a fact, and yet has a value."""
    found, count = ["at all"], 0
    for cue, name in [("refuses", "a refusal"), ("lacks a fact", "a lack of facts")]:
        spans = reply.cues.get(cue, [])
        count += len(spans)
        if spans and spans[0][0] < best.start:
            found.append(f"after {name}")
        if spans and spans[-1][0] >= best.end:
            found.append(f"before {name}")
    if reply.cues_in("illustrates", 0, best.end):
        found.append("in an illustration")
    if _BECAUSE.search(reply.lower, best.end, reply.rest_of_sentence(best.end)):
        found.append("a reason follows")
    found.append(f"so many: {min(count, 3)}")
    found += [name for name in its_features if name in _CONCLUDES]
    return [f"misgivings, {feature}" for feature in found]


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
