"""The options that a reply chooses, where several may be right."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from attrs import field

from ...core._found import NoAnswer
from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import step
from ._choice import checked_options
from ._kind import HEDGE, Kind, Mention
from ._lexicon import phrase, word
from ._option_review import PREDICATE, RIGHT, UNSURE, WRONG, remarks, tally, verdict_after
from ._reading import ProseStep, confidence_option
from ._segments import Reply
from ._selections import ASIDE, CLOSERS, LETTERS, POINT, Item, Selections
from ._statements import MAX_STATEMENTS, PHRASE_AFTER, Statement, after
from ._voice import clause_before, is_meant

SEVERAL, OPENING = "a phrase such as 'the answers are'", "the reply is a list of options"
REVIEW = "the options that the reply finds right"
UNKNOWN_OPTIONS = NoAnswer(
    "the reply chooses all of the options; pass options to say which they are"
)

_ANY_LABELS = "ABCDEFGHIJ"
_STATES = regex(phrase("states several"))
_NOT_ITS_OWN = regex(phrase("not its own") + r" {0,12}\Z")
_FILLER = regex(rf"(?:[\s,]|{phrase('filler')}|\[(?=\n)|(?:[-*•]|1[.)]) ){{0,40}}")
_ALL = regex(rf"{phrase('all options')}(?:(?: are \w+)?,? (?P<except>{phrase('except')}))?")
_INTRODUCES = regex(rf"(?:{word('is', 'are', 'so', 'therefore', 'choose', 'left')}|:),? ")
_CLOSES = regex(
    rf"{CLOSERS}{ASIDE}(?: {phrase('before a letter')})? {{0,3}}"
    rf"(?:[.!。;\n]|\Z|,? ?{phrase('after a label')})"
)
_REJECTS = regex(rf"\b{phrase('fails')}|{phrase('denied before')}")
_REASONS = regex(rf"{phrase('after a label')}|{word('as', 'when', 'which')}|[:—]| - ")
_PLURAL = regex(phrase("plural verb"))
_ECHO = 4  # So many options in a row from the first, with their texts, are the question's list.


class Sets(Kind[tuple[str, ...]]):
    """Sets of options, stated as a list or found right one by one."""

    missing = "the reply chooses none of the options"

    def __init__(self, options: str | tuple[str, ...]) -> None:
        texts = () if isinstance(options, str) else options
        self.labels = options if isinstance(options, str) else ascii_uppercase[: len(texts)]
        self.selections = Selections(self.labels, texts)

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        """The lists that end a sentence. One that is only talked about is no choice."""
        found: list[Mention] = []
        leads = [lead.end() for lead in _INTRODUCES.finditer(reply.lower, start, end)]
        for at in [start, *leads[-MAX_STATEMENTS:]]:
            is_due = at == start and reply.length == 1
            items = [] if found and at < found[-1].end else self.selections.items(reply, at, is_due)
            if not items or not _CLOSES.match(reply.lower, items[-1].end):
                continue
            if _is_chosen(reply, items[0]) and (at > start or self._is_apart(reply, items[0])):
                one = self._with_additions(reply, self.selections.chosen(reply, items))
                found.append(one._replace(traits=("heads its sentence",) * (at == start)))
        return found

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        return self.mentions(reply, start, end, stated)

    def statements(self, reply: Reply) -> list[Statement]:
        said = [one for one in super().statements(reply) if one.rule != PHRASE_AFTER]
        said += [
            after(reply, *cue.span(), SEVERAL)
            for cue in list(_STATES.finditer(reply.lower))[-MAX_STATEMENTS:]
            if not _NOT_ITS_OWN.search(reply.lower, max(cue.start() - 40, 0), cue.start())
            and is_meant(reply, cue.start())
        ]
        start = reply.sentence(reply.first_said()).start
        whole = [
            Statement(start, start, reply.end, OPENING, -2),
            Statement(0, 0, reply.end, REVIEW, -1),
        ]
        # A list may go on through several statements, as in "\boxed{A} and \boxed{C}".
        read = 0
        for one in sorted(said, key=lambda one: one.start)[-MAX_STATEMENTS:]:
            if one.start >= read:
                items = self._items(reply, one)
                read = items[-1].end if items else read
                whole.append(one)
        return whole

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        if statement.rule == REVIEW:
            return self._reviewed(reply)
        items = self._items(reply, statement)
        if not items:
            return self._all(reply, statement)
        if self._is_no_choice(reply, statement, items):
            return None
        if not (items := _without_the_rejected(reply, items)):
            return None
        found = self.selections.chosen(reply, items)
        return (
            found._replace(value=HEDGE)
            if self._leaves_one_open(reply, found)
            else self._with_additions(reply, found)
        )

    def _is_apart(self, reply: Reply, item: Item) -> bool:
        """Whether an item that opens a sentence is neither a heading nor in a list from above."""
        index = reply.index_at(item.start)
        above = index and self.selections.items(reply, reply.sentence(index - 1).start, False)
        is_heading = reply.length > 1 and POINT.match(reply.lower, item.end)
        return not is_heading and not (above and above[-1].end > item.start)

    def _items(self, reply: Reply, statement: Statement) -> list[Item]:
        filler = _FILLER.match(reply.lower, statement.start)
        return self.selections.items(
            reply, filler.end() if filler else statement.start, is_due=True
        )

    def _all(self, reply: Reply, statement: Statement) -> Mention | None:
        """ "All of the above", or "all except B"."""
        if not (said := _ALL.match(reply.lower, statement.start)):
            return None
        left_out = self.selections.items(reply, said.end(), is_due=True) if said["except"] else []
        if (
            not left_out
            and not _CLOSES.match(reply.lower, said.end())
            and verdict_after(reply, said.end()) != RIGHT
        ):
            return None
        if self.labels == _ANY_LABELS and not self.selections.has_texts:
            return Mention(UNKNOWN_OPTIONS, *said.span())
        others = self.selections.chosen(reply, left_out) if left_out else Mention((), *said.span())
        if not isinstance(others.value, tuple):
            return others
        labels = tuple(sorted(set(self.labels) - set(others.value)))
        return Mention(labels, said.start(), others.end) if labels else None

    def _is_no_choice(self, reply: Reply, statement: Statement, items: list[Item]) -> bool:
        """Whether a list only repeats the question's, or begins a discussion of the options."""
        is_glossed = bool(POINT.match(reply.lower, items[0].start + 1))
        if is_glossed and any(
            remark.verdict in (WRONG, UNSURE)
            and any(
                remark.mention.start == item.start
                for item in items[len(items) == 1 and not reply.is_listed(items[0].start) :]
            )
            for remark in remarks(self.selections, reply)
        ):
            return True
        listed = "".join(item.labels for item in items)
        is_echo = self.labels.startswith(listed) and len(items) >= min(_ECHO, len(self.labels))
        if is_glossed and is_echo and statement.rule != SEVERAL and not statement.is_enclosed:
            return True
        if statement.rule != OPENING:
            return False
        line_end = reply.lower.find("\n", items[-1].end, reply.end)
        return not (is_glossed and line_end < 0)

    def _leaves_one_open(self, reply: Reply, found: Mention) -> bool:
        """Whether the rest of a list's clause names another option, and doesn't rule it out."""
        if not isinstance(found.value, tuple) or POINT.match(reply.lower, found.end):
            return False
        end = min(reply.rest_of_sentence(found.end), found.end + 200)
        reasons = _REASONS.search(reply.lower, found.end, end)
        for letters in LETTERS.finditer(
            reply.plain, found.end, reasons.start() if reasons else end
        ):
            is_aside = reply.lower.count("(", found.end, letters.start()) > reply.lower.count(
                ")", found.end, letters.start()
            )
            items = letters[0].isupper() and self.selections.items(
                reply, letters.start(), False, False
            )
            if (
                items
                and not is_aside
                and letters[0] not in found.value
                and letters[0] in self.labels
            ):
                return _is_chosen(reply, items[0]) and not verdict_after(reply, items[-1].end)
        return False

    def _with_additions(self, reply: Reply, found: Mention) -> Mention:
        """A choice with what the reply adds later: "C is also right"."""
        if not isinstance(found.value, tuple) or reply.end - found.end < 6:
            return found
        for mention, verdict, _, adds in remarks(self.selections, reply):
            if adds and mention.start >= found.end and verdict in (RIGHT, UNSURE):
                if verdict == UNSURE:
                    return found._replace(value=HEDGE)
                found = Mention(
                    tuple(sorted({*found.value, *mention.value})), found.start, mention.end
                )
        return found

    def _reviewed(self, reply: Reply) -> Mention | None:
        found = tally(reply, remarks(self.selections, reply))
        if not found:
            return None
        # A conclusion that comes after the review is the reply's choice.
        last = reply.sentence(reply.length - 1)
        concluded = self.mentions(reply, last.start, last.end, stated=False)
        return concluded[-1] if concluded and concluded[-1].end >= found.end else found


def _is_chosen(reply: Reply, item: Item) -> bool:
    return is_meant(reply, item.start) and not _REJECTS.search(_lead(reply, item.start))


def _lead(reply: Reply, position: int) -> str:
    """The clause before a position, or the one before the colon that leads to it."""
    colon = reply.lower.rfind(":", max(position - 4, 0), position)
    return clause_before(reply, position if colon < 0 else colon)


def _without_the_rejected(reply: Reply, items: list[Item]) -> list[Item]:
    """A list without the subject of a clause that follows it: "A and C, B is wrong"."""
    said = PREDICATE.match(reply.lower, items[-1].end)
    if not said or verdict_after(reply, items[-1].end) != WRONG:
        return items
    if not _PLURAL.match(said["verb"] or ""):
        return items[:-1]
    breaks = [
        n
        for n, item in enumerate(items)
        if n and {",", ";"} & set(reply.lower[items[n - 1].end : item.start])
    ]
    is_closed = breaks and any(item.joint == "and" for item in items[: breaks[-1]])
    return items[: breaks[-1]] if is_closed else []


def _options(options: str | Iterable[Any]) -> str | tuple[str, ...]:
    return checked_options("MultiSelect", options)


@builder
@step(positional=1)
class MultiSelect(ProseStep[tuple[str, ...]]):
    """The chosen labels, in upper case and sorted, for a question that may have several answers.

    `options` is a string of labels, or the options' texts, as for `Choice`. Below `min_confidence`
    there is no answer.

    >>> multi_select("B is a BAD idea. The answer is both C and A."), multi_select("Answer: A or C")
    (('A', 'C'), None)
    >>> MultiSelect(["neon", "iron", "argon"])("The answers are neon and argon.")
    ('A', 'C')

    See also: `Choice`, `SetMatch`.
    """

    options: str | tuple[str, ...] = field(default=_ANY_LABELS, converter=_options)
    min_confidence: float = confidence_option()
    _kind: Sets = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_kind", Sets(self.options))


multi_select = named("multi_select", MultiSelect())
