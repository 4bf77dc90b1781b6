"""The options that a reply chooses, where several may be right."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import field

from ...core._found import NoAnswer
from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import step
from ...text._forms import Doubt
from ...text._lexicon import phrase, word
from ...text._quoting import is_own
from ...text._reply import Reply
from ...text._voice import MAX_STATEMENTS
from .._choice import Options, checked_options
from .._kind import Kind, Mention
from .._reading import ProseStep, confidence_option
from .._rules import ruling
from .._statements import PHRASE_AFTER, Statement, cued
from ._option_review import MAX_REVIEWED, remarks, tally, with_additions
from ._selections import POINT, Item, Selections
from ._stated_sets import (
    ANY_LABELS,
    CLOSES,
    all_options,
    is_an_echo,
    is_chosen,
    is_glossed,
    stated_items,
    stated_set,
)

SEVERAL, REVIEW = "a phrase such as 'the answers are'", "the options that the reply finds right"
OPENING, SOLE = "the reply is a list of options", "the only option that the reply names"

_STATES = regex(phrase("states several"))
_INTRODUCES = regex(
    rf"(?:{word('is', 'are', 'so', 'therefore', 'choose', 'left')}|{phrase('believes')}|:),? "
)
_MAX_LEADS = 4  # the last places in a sentence at which a list is looked for


class Sets(Kind[tuple[str, ...]]):
    """Sets of options, stated as a list or found right one by one."""

    missing = "the reply chooses none of the options"
    table = "stated"

    def __init__(self, options: Sequence[str]) -> None:
        self.single = Options(options)
        self.selections = Selections(
            self.single.labels, () if isinstance(options, str) else options
        )

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        """The lists that end a sentence. One that is only talked about is no choice."""
        found: list[Mention] = []
        leads = [lead.end() for lead in _INTRODUCES.finditer(reply.lower, start, end)]
        for at in [start, *leads[-_MAX_LEADS:]]:
            is_due = at == start and reply.length == 1
            items = [] if found and at < found[-1].end else self.selections.items(reply, at, is_due)
            if not items or not CLOSES.match(reply.lower, items[-1].end):
                continue
            is_said = is_own(reply, at) and is_chosen(reply, items[0])
            if is_said and (at > start or self._is_apart(reply, items[0])):
                one = with_additions(self.selections, reply, self.selections.chosen(reply, items))
                found.append(one._replace(traits=("heads its sentence",) * (at == start)))
        return found

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        return self.mentions(reply, start, end, stated)

    def statements(self, reply: Reply) -> list[Statement]:
        said = [one for one in super().statements(reply) if one.rule != PHRASE_AFTER]
        said += cued(reply, _STATES, SEVERAL)
        start = reply.sentence(reply.first_said()).start
        kept = [
            Statement(max(start - 1, 0), start, start, rule, -strength)
            for strength, rule in enumerate([REVIEW, OPENING, SOLE], 1)
        ]
        # A list may go on through several statements, as in "\boxed{A} and \boxed{C}".
        read = 0
        for one in sorted(said, key=lambda one: one.start)[-MAX_STATEMENTS:]:
            if one.start >= read:
                items = stated_items(self.selections, reply, one.start)
                read = items[-1].end if items else read
                kept.append(one)
        return kept

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        if statement.rule in (REVIEW, SOLE):
            return self._reviewed(reply) if statement.rule == REVIEW else self._sole(reply)
        if not (items := stated_items(self.selections, reply, statement.start)):
            return all_options(self.selections, reply, statement.start)
        is_announced = statement.rule == SEVERAL or statement.is_enclosed
        if not is_announced and is_an_echo(self.selections, reply, items):
            return None
        if statement.rule == OPENING:
            is_all = reply.lower.find("\n", items[-1].end, reply.end) < 0
            if not (is_all and is_glossed(reply, items)):
                return None
        found = stated_set(self.selections, reply, items)
        return found and with_additions(self.selections, reply, found)

    def doubt(self, reply: Reply, statement: Statement, mention: Mention) -> Doubt:
        is_weighed = statement.rule in (REVIEW, SOLE)  # It has no words of its own.
        return Doubt.NONE if is_weighed else super().doubt(reply, statement, mention)

    def _is_apart(self, reply: Reply, item: Item) -> bool:
        """Whether an item that opens a sentence is neither a heading nor in a list from above."""
        index = reply.index_at(item.start)
        above = index and self.selections.items(reply, reply.sentence(index - 1).start, False)
        is_heading = reply.length > 1 and POINT.match(reply.lower, item.end)
        return not is_heading and not (above and above[-1].end > item.start)

    def _reviewed(self, reply: Reply) -> Mention | None:
        found = tally(reply, remarks(self.selections, reply, range(reply.length)[-MAX_REVIEWED:]))
        if not found:
            return None
        # A conclusion that comes after the review is the reply's choice.
        concluded = self.mentions(reply, *reply.sentence(reply.length - 1)[:2], stated=False)
        return concluded[-1] if concluded and concluded[-1].start >= found.end else found

    def _sole(self, reply: Reply) -> Mention | None:
        """What `Choice` reads, where no other option is named that could belong with it."""
        value, start, end, _ = ruling(self.single, reply).mention
        if isinstance(value, NoAnswer) or not is_chosen(reply, Item(value, start, end)):
            return None
        if any(labels != value for labels in self.selections.named(reply)):
            return None
        return self.selections.chosen(reply, [Item(value, start, end, is_text=end > start + 1)])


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

    options: Sequence[str] = field(default=ANY_LABELS, converter=_options)
    min_confidence: float = confidence_option()
    _kind: Sets = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_kind", Sets(self.options))


multi_select = named("multi_select", MultiSelect())
