"""The named features by which a mention is ranked, and those of giving no answer."""

from itertools import chain

from ...core._found import NoAnswer
from ...core._regex import regex
from ._kind import Mention
from ._lexicon import classes, phrase
from ._plain import is_stressed
from ._segments import Reply, Sentence

ALONE, STRESSED = "on its own", "in bold"
_TURNS = frozenset("therefore so then because if when but which that as and example note ;".split())
_VERBS = frozenset("is are equals gives has pays changes =".split())
_TOPICS = frozenset(
    """therefore so finally total left answer check correct choose note let find add if not may
    measure extreme round now first then also each = : |""".split()
)
_STRUCTURE = _TURNS | _VERBS | {"(", ")"}
_WITH = {name: f"with: {name}" for name in _TOPICS}
_NEAR = {
    name: f"near: {name}"
    for name in "total left answer limit not each remainder round changes measure".split()
}
_DRESS = frozenset("( ) quote stop currency % ° about = brace".split())
_UNIT = frozenset(["word", "time", "letter", "operator", "digit", "times", "brace"])
_UNFINISHED = regex(rf"(?:[-+*/×÷=≈,:;(\[{{\\^]|\\[a-z]+|{phrase('unfinished')})(?:\.\.\.)?\Z")
_BARE_ITEM = regex(r"(?:^|(?<=\n)) ?(\d\d?)([.)])\Z")
_FAR = 4


def features(
    reply: Reply, sentence: Sentence, mentions: list[Mention], place: list[str]
) -> list[list[str]]:
    """The features of each of a sentence's mentions. `place` has those of where the sentence is.

    >>> reply = Reply("Thus it is 7.")
    >>> (seven,) = features(reply, reply.sentence(0), [Mention(7, 11, 12)], ["from the end: 0"])
    >>> {"opens: therefore", "before: is", "after: stop"} < set(seven)
    True
    """
    gaps, start = [], sentence.start  # the classes of the words between the mentions
    for mention in mentions:
        gaps.append(classes(reply.lower, start, mention.start))
        start = mention.end
    gaps.append(classes(reply.lower, start, sentence.end))
    shared = _of_sentence(sentence, gaps, place)
    found, turn, verbs, is_aside = [], "none", 0, False
    for index, mention in enumerate(mentions):
        gap, following = gaps[index], gaps[index + 1]
        for name in filter(_STRUCTURE.__contains__, gap):
            if name in _VERBS:
                verbs += 1
            elif name in _TURNS:
                turn, verbs = name, 0
            else:
                is_aside = name == "("
        is_last = index + 1 == len(mentions)
        far, near = gap[-2:] if gap[1:] else ["value" if index else "start"] * (2 - len(gap)) + gap
        one, two = (
            following[:2]
            if following[1:]
            else [*following, *["end" if is_last else "value"] * 2][:2]
        )
        order = ("last" if index else "only") if is_last else "later" if index else "first"
        structure = filter(_STRUCTURE.__contains__, following)
        own = [
            *shared,
            *mention.traits,
            f"before: {near}",
            f"before: {far} {near}",
            f"after: {one}",
            f"after: {one} {two}",
            f"between: {near} {one}",
            f"clause: {turn}",
            f"clause: {turn}, before: {near}",
            f"{order} in its sentence, verbs before: {min(verbs, 2)}",
            f"{order} in its sentence, {place[0]}",
            f"{order} in its sentence, next: {next(structure, 'none')}",
            *[_NEAR[name] for name in gap[-5:] if name in _NEAR],
        ]
        if "heads its sentence" in mention.traits:
            own.append(f"heads its sentence, {place[0]}")
        if is_aside and not (near == "(" and one == ")"):
            own.append("in brackets")
        if order == "only" and len(gap) < _FAR and _is_alone(gap, following):
            own += [ALONE, *(f"{ALONE}, {where}" for where in place)]
        if "**" in reply.raw and is_stressed(reply.raw, mention.start) and ":" not in (one, two):
            own += [STRESSED, f"{STRESSED}, {place[0]}"]
        if (quotation := reply.quotation_at(mention.start)) and not quotation.is_own:
            is_all = quotation.end - quotation.start <= mention.end - mention.start + _FAR
            own.append("a quoted value" if is_all else "in a quotation")
        found.append(own)
    return found


def _of_sentence(sentence: Sentence, gaps: list[list[str]], place: list[str]) -> list[str]:
    opener = f"opens: {gaps[0][0] if gaps[0] else 'value'}"
    shared = ["a mention", opener, *place, f"{place[0]}, {opener}"]
    shared += [_WITH[topic] for topic in sorted(_TOPICS.intersection(chain(*gaps)))]
    if gaps[-1][-1:] == ["?"]:
        shared.append("in a question")
    if sentence.marker:
        shared.append("in a heading" if sentence.marker[0] == "#" else "in a list")
    return shared


def _is_alone(before: list[str], after: list[str]) -> bool:
    """Whether a sentence has nothing but a value, its dress and a unit."""
    rest = [name for name in after if name not in _DRESS]
    return _DRESS.issuperset(before) and len(rest) < _FAR and _UNIT.issuperset(rest)


def _is_closed(reply: Reply) -> bool:
    """Whether the text ends in a full stop or a pleasantry."""
    last = reply.lower[max(reply.end - 3, 0) : reply.end]
    has_stop = (
        last.endswith((".", "!", "?", "。"))
        and last != "..."
        and not _BARE_ITEM.search(reply.lower, reply.end - 4)
    )
    return has_stop or not last or bool(reply.lower[reply.end : reply.end + 80].strip())


def is_cut_off(reply: Reply) -> bool:
    """Whether the text stops where no sentence or formula can.

    >>> [is_cut_off(Reply(text)) for text in ("We have 12, and the", "We have 12")]
    [True, False]
    """
    lower, end = reply.lower, reply.end
    if _is_closed(reply):
        return False
    start = lower.rfind("\n", 0, end) + 1
    line = lower[max(start, end - 300) : end]
    if item := _BARE_ITEM.fullmatch(line):
        return f"\n{int(item[1]) - 1}{item[2]} " in f"\n{lower}"
    if line.startswith("|") and (above := lower[max(start - 400, 0) : start].split("\n")[-2:-1]):
        return line.count("|") < above[0].count("|")
    if line.count("{") > line.count("}") or line.count("(") > line.count(")"):
        return True
    return bool(_UNFINISHED.search(line, max(len(line) - 20, 0))) and reply.plain[end - 1] != "A"


def of_ending(reply: Reply, last: Mention | None) -> list[str]:
    """The features of the way a reply ends, whose last mention is `last`.

    A reply that lacks its full stop was cut off if its other sentences have theirs.
    """
    if reply.length == 1 or _is_closed(reply):
        return []
    lower, end = reply.lower, reply.end
    start = reply.sentence(reply.length - 1).start
    line = lower.rfind("\n", 0, end)
    above = lower[max(line - 8, 0) : max(line, 0)].rstrip()[-1:]
    if line < reply.sentence(reply.length - 2).start:
        style = "a paragraph"
    else:
        style = {".": "below a stop", ":": "below a colon"}.get(above, "below no stop")
    words = classes(lower, max(start, end - 120), end) or ["word"]
    ending = "no value"
    if last and last.start >= start:
        lead = classes(lower, max(start, last.start - 12), last.start)[-1:]
        part = "a result" if lead in (["="], [":"], []) else "a value"
        part = "no number" if isinstance(last.value, NoAnswer) else part
        ending = f"{part} and {min(len(classes(lower, last.end, end)), _FAR)} words"
    is_dressed = reply.raw.endswith(("**", "```", "$", "\\]", "\\)", "|"))
    found = [
        "at all",
        f"opens: {words[0]}",
        style,
        ending,
        f"{style}, {ending}",
        f"ends: {'dress' if is_dressed else words[-1]}",
        f"{ending}, ends: {'s' if lower[end - 1] == 's' else words[-1] == 'word'}",
        f"{ending}, stops: {min(3 * lower.count('.' + chr(10)) // (lower.count(chr(10)) + 1), 1)}",
        *(_WITH[topic] for topic in sorted(_TOPICS.intersection(words))),
    ]
    if last and last.start >= start:
        found += last.traits
    if line >= 0:  # A heading or a lead-in may say that this is the end.
        heading = max(lower.rfind("\n\n", 0, line), end - 300, 0)
        topics = _TOPICS.intersection(classes(lower, heading, min(heading + 60, line)))
        found += [f"its paragraph {_WITH[topic]}" for topic in sorted(topics)]
    return [f"no full stop, {feature}" for feature in found]
