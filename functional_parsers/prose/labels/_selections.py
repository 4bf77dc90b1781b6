"""A list of options, read whole: "A, C and D", "AC", "A) red, C) blue"."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from ...core._regex import regex
from ...text._lexicon import phrase, word
from ...text._reply import Reply
from ...text._voice import CUT_OFF, HEDGE
from .._kind import Mention
from .._letters import NOT_AN_OPTION
from .._option_texts import OptionTexts

MAX_ITEMS = 60  # A longer list repeats itself, and is a hedge.
MAX_GLOSS = 400  # the characters of an option's text, between its label and the next one

_OPENERS = rf"""(?:[ \t"'(\[{{]|\\[{{,]|\\boxed|{phrase("before a letter")}){{0,24}}"""
CLOSERS = r"""(?:[ \t"')\]]|\\?\}){0,24}"""
ASIDE = (
    rf"(?: {{0,3}}\((?![a-z]\)|{word('and', 'or')}|{phrase('unsure')})"
    r"(?:[^()\n]|\([^()\n]{0,40}\)){1,200}\))?"
)
_OPENS = regex(_OPENERS)
LETTERS = regex(
    r"(?<![A-Za-z]')(?<![A-Za-z\d\\_^°∠△])(?:[A-Z]{1,26}|[a-z]{1,10})"
    r"(?![A-Za-z\d_^À-ÿ]|'\w|-[a-z]{2}|\.[a-z]\.| {0,3}[=*>]| {0,3}<(?![/|]))"
)
_WORD = regex(phrase("spelt by labels"))
_WORD_FOLLOWS = regex(
    rf" {{1,3}}(?!{phrase('said of a label', 'linking verb', 'as well', 'through', 'unsure')}"
    rf"|{phrase('before a letter', 'as well as')}|[a-z]\b)[a-z\d]"
)
CAPITAL = regex(r"(?<![A-Za-z\d])[A-Z](?![A-Za-z\d'])")
_ARTICLE = regex(rf"[AI] (?!{phrase('said of a label', 'linking verb')})[a-z]")
_BELOW = r"\.?[ \t]{0,12}\n\s{0,12}(?:(?:[-*•+]|\d{1,2}[.)]) )?"
_AND = rf"(?:{word('and')}|{phrase('as well as')}|[+|])"
_UNSURE = phrase("unsure")
_JOINT = regex(
    rf"{CLOSERS}{ASIDE}(?:\.(?=,| {word('and')}))? {{0,3}}(?P<comma>[,;] {{0,3}})?"
    rf"(?:(?P<hedge>\(?(?:(?:and/)?{word('or')}|/|(?:{_AND} )?(?={_UNSURE}))(?: {{0,3}}{_UNSURE})?)"
    rf"|(?P<and>\(?{_AND})|(?P<range>[-–]|{phrase('through')})|(?P<below>{_BELOW}))?{_OPENERS}"
)
_JOINTS = ("hedge", "and", "range", "below", "comma")
POINT = regex(r"(?:[ ]{0,2}(?:\):?|[.:\]])| {1,4}[-–—])(?= {1,6}[^\s,;])")
_GLOSS_ENDS = regex(
    rf"(?:(?P<below>{_BELOW})|,? (?P<hedge>{word('or')}) |[,;] "
    rf"(?:{_AND} )?| (?:{_AND} )?){_OPENERS}"
    r"(?=[a-z][ ).:\]])"
)
_AND_SO_ON = regex(CLOSERS + phrase("and so on"))
_PRONOUN = regex(rf" {{1,3}}(?!{word('is', 'and', 'or')}|are\b)[a-z]")
_A_REASON = rf",? (?P<why>{phrase('after a label')}|{word('as', 'which')})"
_AFTER_A_REASON = regex(
    rf"{CLOSERS}{_A_REASON}[^.\n]{{1,200}}?[,;]? {_AND}{_OPENERS}(?=[a-z]{CLOSERS},? (?P=why))"
)
_PROSE = regex(r"[.!?] |\b[A-Z]\b|.{80}")
_DANGLES = regex(rf"{CLOSERS}(?:,|,? ?{_AND})\Z")
_ONE_MORE = regex(rf"(?:,|,? {_AND}) (?!\w+ly\b|not\b)\w+(?: \w+)??(?:[.,\n]|\Z| {_AND})")
_MORE_LETTERS = rf"(?:[ ,;/&()]{{1,6}}(?:{word('and', 'or')} \(?)?[a-z]\b){{0,25}}"
_LINE_ENDS = regex(rf"{_MORE_LETTERS}{CLOSERS}{ASIDE}[.,]? {{0,8}}(?:\n|\Z)")
_HEADS_A_LINE = regex(rf"(?:^|\n)[\W\d]{{0,12}}{_OPENERS}\Z")
_MOST_SHUFFLED = "J"  # Later letters spell too many words to be read out of their order.


class Item(NamedTuple):
    """Some labels that are written as one, and the `joint` between them and the item before."""

    labels: str
    start: int
    end: int
    joint: str = ""
    is_text: bool = False


class Selections:
    """Reads the lists that can be made of some labels, or of their options' texts."""

    def __init__(self, labels: str, texts: Sequence[str]) -> None:
        self.labels, self.has_texts = labels, bool(texts)
        self._texts = OptionTexts(labels, texts) if texts else None
        self._reach = max(map(len, texts), default=0) * 3 // 2 + 16  # A reply may space a text out.

    def items(self, reply: Reply, start: int, is_due: bool, glossed: bool = True) -> list[Item]:
        """The list that begins at a position. Where one `is_due`, it may be "a, c" or "ACE".

        >>> found = Selections("ABCD", ()).items(Reply("C (red), and A as B is"), 0, is_due=True)
        >>> [(item.labels, item.joint) for item in found]
        [('C', ''), ('A', 'and')]
        """
        opens = _OPENS.match(reply.lower, start)
        item = self._item(reply, opens.end() if opens else start, is_due)
        items: list[Item] = []
        while item and len(items) <= MAX_ITEMS:
            items.append(item)
            item = self._next(reply, items) or (_after_a_gloss(reply, items) if glossed else None)
        return items

    def chosen(self, reply: Reply, items: list[Item]) -> Mention:
        """What some items come to together."""
        labels = {label for item in items for label in item.labels}
        span = items[0].start, items[-1].end
        is_open = len(items) > MAX_ITEMS or _AND_SO_ON.match(reply.lower, span[1])
        if is_open or any(item.joint == "hedge" for item in items):
            return Mention(HEDGE, *span)
        if _DANGLES.match(reply.lower, span[1], reply.end):
            return Mention(CUT_OFF, *span)
        if not labels <= set(self.labels) or (
            items[-1].is_text and _ONE_MORE.match(reply.lower, span[1])
        ):
            return Mention(NOT_AN_OPTION, *span)
        return Mention(tuple(sorted(labels)), *span)

    def named(self, reply: Reply) -> Iterator[str]:
        """The labels of whatever could be an option's name, outside the question's own list."""
        spelled = self._texts.mentions(reply, 0, reply.end) if self._texts else []
        yield from (one.value for one in spelled if not reply.is_listed(one.start))
        for capital in CAPITAL.finditer(reply.plain, 0, reply.end):
            is_label = capital[0] in self.labels and not _ARTICLE.match(
                reply.plain, capital.start()
            )
            if is_label and not reply.is_listed(capital.start()):
                yield capital[0]

    def _item(self, reply: Reply, at: int, is_due: bool) -> Item | None:
        letters = LETTERS.match(reply.plain, at)
        text = self._text(reply, at)
        if text and not (letters and len(letters[0]) == 1 and text.end <= letters.end()):
            return text
        if not letters or (letters[0].islower() and not is_due and reply.plain[at - 1 : at] != "("):
            return None
        item = Item(letters[0].upper(), *letters.span())
        if len(item.labels) > 1:
            return item if self._is_a_run(reply, letters, is_due) else None
        point = POINT.match(reply.lower, item.end)
        own = self._text(reply, point.end() if point else item.end)
        if own and own.labels == item.labels:
            return item._replace(end=own.end)
        may_be_a_word = (
            letters[0].islower() or item.labels in "AI" or item.labels not in self.labels
        )
        is_word = may_be_a_word and _WORD_FOLLOWS.match(reply.plain, item.end)
        is_word = is_word or (item.labels == "I" and _PRONOUN.match(reply.plain, item.end))
        is_foreign = item.labels not in self.labels and (letters[0].islower() or item.labels == "I")
        return None if is_word or is_foreign else item

    def _text(self, reply: Reply, at: int) -> Item | None:
        """The option whose own text comes next."""
        found = self._texts and self._texts.mentions(reply, at, at + self._reach)
        if (
            found
            and found[0].end < at + self._reach
            and reply.lower[at : found[0].start].strip(" ") in ("", "the", "an")
        ):
            return Item(found[0].value, found[0].start, found[0].end, is_text=True)
        return None

    def _is_a_run(self, reply: Reply, letters: re.Match[str], is_due: bool) -> bool:
        """Whether some letters are labels run together, and no word or name."""
        run, is_lower = letters[0].upper(), letters[0].islower()
        if not set(run) <= set(self.labels) or len(set(run)) < len(run):
            return False
        if _WORD_FOLLOWS.match(reply.plain, letters.end()):
            return False
        if list(run) == sorted(run):
            return (is_due and not is_lower) or not _WORD.fullmatch(run.lower())
        return not (is_lower or max(run) > _MOST_SHUFFLED or _WORD.fullmatch(run.lower()))

    def _next(self, reply: Reply, items: list[Item]) -> Item | None:
        last, joint = items[-1], _JOINT.match(reply.lower, items[-1].end)
        if reason := _AFTER_A_REASON.match(reply.lower, last.end):
            return self._item(reply, reason.end(), is_due=False)
        assert joint
        how = next((name for name in _JOINTS if joint[name]), "space")
        is_lower = reply.plain[items[0].start].islower() or how in ("and", "comma", "hedge")
        if not (item := self._item(reply, joint.end(), is_due=is_lower)):
            return None
        is_recased = reply.plain[item.start].islower() != reply.plain[last.start].islower()
        if how in ("space", "range") and (item.is_text or (is_recased and not last.is_text)):
            return None  # In "(C) 45-60" and "(C) (b)", what follows the label is its own text.
        if how == "below" and joint[0].count("\n") > 1 and not _heads_a_line(reply, last):
            return None
        if (
            how == "below"
            and item.end - item.start == 1
            and not _LINE_ENDS.match(reply.lower, item.end)
        ):
            return None
        if how == "range":
            first, final = (ascii_uppercase.index(one.labels[0]) for one in (last, item))
            is_dash = reply.lower[last.end : item.start] == " - " or first >= final
            return (
                None
                if is_dash
                else item._replace(labels=ascii_uppercase[first : final + 1], joint=how)
            )
        return item._replace(joint=how)


def _after_a_gloss(reply: Reply, items: list[Item]) -> Item | None:
    """The next of some items that are all written as "B) its text" is."""
    after_label = items[-1].start + 1
    if not (point := POINT.match(reply.lower, after_label)):
        return None
    for ending in _GLOSS_ENDS.finditer(reply.lower, point.end(), point.end() + MAX_GLOSS):
        at = ending.end()
        again = POINT.match(reply.lower, at + 1)
        is_cased_alike = reply.plain[at].islower() == reply.plain[items[0].start].islower()
        is_new = all(reply.plain[at].upper() not in item.labels for item in items)
        # Within a line, "C." may only end a sentence. Past a blank line, an explanation may begin.
        is_prose = ending[0].isspace() or _PROSE.search(reply.plain, point.end(), ending.start())
        is_loose = is_prose and not ending["below"] and "." in point[0]
        is_far = ending[0].count("\n") > 1 and not _heads_a_line(reply, items[0])
        if again and again[0].strip() == point[0].strip() and is_cased_alike and not is_loose:
            joint = "hedge" if ending["hedge"] else "gloss"
            return (
                Item(reply.plain[at].upper(), at, at + 1, joint) if is_new and not is_far else None
            )
        if "\n" in reply.lower[point.end() : at]:
            break
    return None


def _heads_a_line(reply: Reply, item: Item) -> bool:
    return bool(_HEADS_A_LINE.search(reply.lower, max(item.start - 40, 0), item.start))
