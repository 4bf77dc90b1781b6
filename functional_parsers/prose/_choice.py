"""The option that a reply chooses."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from string import ascii_uppercase
from typing import Any

from attrs import field

from ..core._checks import describe
from ..core._found import Span
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import step
from ..text._forms import MAX_FORM, Doubt
from ..text._lexicon import phrase, rows, word
from ..text._reply import OPTION_LABEL, Reply
from ..text._voice import HEDGE
from ._kind import Kind, Mention
from ._letters import letters
from ._option_texts import OptionTexts
from ._reading import ProseStep, confidence_option
from ._statements import Statement
from ._verdict import verdict

_YES_OR_NO = dict.fromkeys(rows("yes option"), True) | dict.fromkeys(rows("no option"), False)
_GLOSS = regex(r"""[ "']{0,6}(?:[)\].:]|[-–—] |[(,] ?["']|\((?!.\)|and|or))""")
_MARKED = regex(r"(?<=\()\w\)(?!-)|\w[):] |(?<=option |choice )")
_AFFIRMED = regex(phrase("affirmed"))
_LONE_LETTER = regex(r"\n {0,8}[(\[]?([A-Z])[)\]]?\.? {0,8}\Z")
_LETTER_ABOVE = regex(
    rf"(?:^|[\n:]) {{0,8}}\(?([a-z])[).,]{{0,2}}\Z|\b([a-z])\)?\s{{1,4}}{word('or', 'and')}\Z"
)
_REJECTS = regex(rf"(?:{phrase('denied before')}|\b{phrase('fails')})(?:[^.\n]*:)?\Z")
_LAST_LINE, _TWO_LINES = "a letter alone on the last line", "two letters, one below the other"
_NEAR_THE_END = 60


class Options(Kind[str]):
    """Options, named by a label or else by their text, and ranked by fitted weights."""

    missing = "the reply chooses none of the options"
    table = "choice"

    def __init__(self, options: Sequence[str]) -> None:
        texts = () if isinstance(options, str) else options
        self.labels = options if isinstance(options, str) else ascii_uppercase[: len(texts)]
        meanings = [_YES_OR_NO.get(text.strip(" .").lower()) for text in texts]
        # "No" is also a determiner, so yes and no are left to the reader of verdicts.
        self.verdicts = {m: self.labels[n] for n, m in enumerate(meanings) if m is not None}
        spelled = ["" if m is not None else text for m, text in zip(meanings, texts, strict=True)]
        self.texts = OptionTexts(self.labels, spelled)

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        spelled = self.texts.mentions(reply, start, end)
        # A letter inside an option's text, as in "vitamin C", is not a label.
        inside = {at for text in spelled for at in range(text.start, text.end)}
        labelled = [
            m for m in letters(reply, start, end, self.labels, stated) if m.start not in inside
        ]
        # A label takes in its own text, so that "(A) cat, (B) dog" is seen to be a list.
        ends = {(text.value, text.start - gap): text.end for text in spelled for gap in range(7)}
        labelled = [m._replace(end=ends.get((m.value, m.end), m.end)) for m in labelled]
        return labelled or spelled

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        offered = super().offers(reply, start, end, stated)
        if [mention.value for mention in offered[:3]] == list(self.labels[:3]) and offered[2:]:
            return [Mention(HEDGE, offered[0].start, offered[-1].end)]  # all, listed on one line
        if offered or not self.verdicts:
            return offered
        return self._by_verdict(verdict._kind.offers(reply, start, end, stated))

    def statements(self, reply: Reply) -> list[Statement]:
        marked = [line for line in reply.listing() if _AFFIRMED.search(reply.lower, *line)]
        label = OPTION_LABEL.match(reply.plain, marked[0][0]) if len(marked) == 1 else None
        said = [
            s for s in super().statements(reply) if s.is_enclosed or not self._is_listed(reply, s)
        ]
        if label:
            said.append(Statement(label.start(), *label.span(1), "the option marked correct", -1))
        return said + self._last_line(reply)

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        if statement.rule == _TWO_LINES:
            return Mention(HEDGE, statement.start, statement.end)
        found = super().stated(reply, statement)
        is_verdict = found and "a verdict" in found.traits
        return None if is_verdict and not verdict._kind.stated(reply, statement) else found

    def doubt(self, reply: Reply, statement: Statement, mention: Mention) -> Doubt:
        """What follows "B)" is the option's own text, unless it names another in the same way."""
        if "a verdict" in mention.traits:
            return verdict._kind.doubt(reply, statement, mention._replace(value=None))
        is_glossed = (
            _GLOSS.match(reply.lower, mention.start + 1) and reply.raw[mention.start].isalpha()
        )
        if is_glossed and not self.rivals(
            reply, mention, min(statement.end, mention.end + MAX_FORM)
        ):
            statement = statement._replace(end=mention.end)
        return super().doubt(reply, statement, mention)

    def rivals(self, reply: Reply, mention: Mention, end: int) -> list[Span]:
        """Other labels. Other options' texts are as often the words of a reason."""
        is_glossed = _GLOSS.match(reply.lower, mention.start + 1)
        return [
            (start, stop)
            for start, stop in super().rivals(reply, mention, end)
            if reply.plain[start].isupper()
            and not reply.plain[start + 1 : start + 2].isalpha()
            and (not is_glossed or _MARKED.match(reply.lower, start))
        ]

    def is_denied(self, reply: Reply, mention: Mention) -> bool:
        if "a verdict" in mention.traits:
            return verdict._kind.is_denied(reply, mention)
        return super().is_denied(reply, mention)

    def _last_line(self, reply: Reply) -> list[Statement]:
        """A label alone on the last line. With another right above it, the two are a hedge."""
        line = _LONE_LETTER.search(reply.plain, max(reply.end - _NEAR_THE_END, 0), reply.end)
        if not line or line[1] not in self.labels:
            return []
        start, end = line.start() + 1, line.end()
        above = reply.lower[max(start - _NEAR_THE_END, 0) : start].rstrip()
        if reply.is_listed(start) or _REJECTS.search(above):
            return []
        other = _LETTER_ABOVE.search(above)
        if other and (other[1] or other[2]).upper() in self.labels.replace(line[1], ""):
            return [Statement(start, start, end, _TWO_LINES)]
        # It may be the first word of a sentence that was cut off, so it yields to a phrase.
        return [Statement(start, start, end, _LAST_LINE, -1 if line[1] in "AI" else 0)]

    def _is_listed(self, reply: Reply, statement: Statement) -> bool:
        """Whether a phrase only heads the list of options."""
        return reply.is_listed(statement.start) and not reply.is_listed(statement.at)

    def _by_verdict(self, mentions: list[Mention]) -> list[Mention]:
        return [
            m._replace(value=self.verdicts.get(m.value, m.value), traits=("a verdict", *m.traits))
            for m in mentions
            if m.value in self.verdicts or m.value is HEDGE
        ]


def checked_options(step: str, options: str | Iterable[Any]) -> str | tuple[str, ...]:
    """A step's `options`: labels in upper case, or a tuple of texts."""
    if isinstance(options, str):
        labels = options.upper()
        if not labels or not set(labels) <= set(ascii_uppercase) or len(set(labels)) < len(labels):
            raise ValueError(
                f"{step}'s labels must be different letters, as in 'ABCD', but got {options!r}. "
                "For the options' texts, pass a list."
            )
        return labels
    if isinstance(options, Mapping | set | frozenset | bytes) or not isinstance(options, Iterable):
        raise TypeError(
            f"{step}'s options are a string of labels or a list of texts in order, "
            f"but got {describe(options)}."
        )
    texts = tuple(map(str, options))
    if not 0 < len(texts) <= len(ascii_uppercase):
        raise ValueError(f"{step} takes 1 to 26 options, but got {len(texts)}.")
    return texts


@builder
@step(positional=1)
class Choice(ProseStep[str]):
    """The chosen label, in upper case.

    `options` is a string of labels, or the options' texts, labelled A, B, C…; then a reply may
    choose by text. Below `min_confidence` there is no answer.

    >>> choice("A quick check rules out B. I think the answer is (d).")
    'D'
    >>> Choice(["acid", "weak acid", "base"])("It is a weak acid."), choice("Answer: A or C")
    ('B', None)
    """

    options: Sequence[str] = field(
        default="ABCDEFGHIJ", converter=partial(checked_options, "Choice")
    )
    min_confidence: float = confidence_option()
    _kind: Options = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_kind", Options(self.options))

    @property
    def _instruction(self) -> str:
        return f"Choose one of {', '.join(self._kind.labels)}."


choice = named("choice", Choice())
