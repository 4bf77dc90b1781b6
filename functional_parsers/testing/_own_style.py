"""A style from the user's own function: its markers, its damage, and the answers that suit it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ..core._regex import regex
from ..text._literals import CLOSER_OF
from ..turns._strip import strip_think
from ._answers import NUMBER_FAMILIES, TEXT_FAMILIES
from ._guarded import Raised
from ._hypothesis import st
from ._sameness import is_no_answer, same_answer
from ._styles import Style, Writer

Families = Mapping[str, Sequence[str]]
_MARK = "Qz7zQ"  # It stands for the answer, to find out what a writer puts around it.
_PIECE = regex(r"\w+|[^\w\s]")
_WRONG_KINDS = ["four", "²", "1/0", "1.2.3", "-", "nan", "[", "{", "9" * 5000, "a\nb", " "]


class Markers(NamedTuple):
    """What a writer puts before an answer and after it."""

    write: Writer
    opener: str
    closer: str

    @classmethod
    def of(cls, write: Writer) -> "Markers":
        for mark in (_MARK, 7531):
            with suppress(
                Exception
            ):  # The writer may take only numbers, or only its user's answers.
                opener, found, closer = write(mark).partition(str(mark))
                if found:
                    return cls(write, opener, closer)
        return cls(write, "", "")

    @property
    def is_closed(self) -> bool:
        """A full stop ends a sentence, and doesn't show that an answer is whole."""
        return bool(self.closer.strip().strip(".!"))

    def can_delimit(self, answer: str) -> bool:
        """Whether a reader could tell from the text where this answer begins and ends."""
        opener, closer = self.opener.strip(), self.closer.strip()
        try:
            if self.write(answer) != self.opener + answer + self.closer:
                return answer not in self.write(answer)  # It escapes what it must.
        except Exception:
            return False
        lines = [line.strip() for line in f"{opener}\n{closer}".splitlines() if line.strip()]
        text, bracket = self.opener + answer + self.closer, opener[-1:]
        return not (
            any(line in answer for line in lines)
            or (opener and text.find(opener, text.find(opener) + 1, -len(self.closer) or None) >= 0)
            or (closer and (answer + self.closer).find(closer) < len(answer))
            or ("\n" in answer and not self.is_closed)
            or (closer[:1] in ("'", '"') and not {closer[0], "\\", "\n", "\t"}.isdisjoint(answer))
            or (closer[:1] == CLOSER_OF.get(bracket) and (bracket in answer or answer[-1] == "\\"))
        )

    def families(self) -> Families:
        """Those of the answers that this style can hold."""
        pieces = [*dict.fromkeys(_PIECE.findall(self.opener + self.closer))][:8]
        pieces += filter(None, [self.opener.strip()[:-1], self.closer.strip()[:-1]])
        own = [form.format(piece) for form in ("a {} b", "{} b", "a {}") for piece in pieces]
        texts = {**TEXT_FAMILIES, "pieces of the markers": own}
        held = {name: list(filter(self.can_delimit, texts[name])) for name in texts}
        return {**NUMBER_FAMILIES, **{name: held[name] for name in held if held[name]}}


def own_style(write: Writer) -> Style:
    """It plants only numbers, until it has learnt what else an extractor reads."""
    markers = Markers.of(write)
    _, opener, closer = markers
    examples, bare = ["1", "42", "-3", "2.5", "1,234"], closer.strip()
    unclosed = [f"{opener}1", f"{opener}1{closer.rstrip()[:-1]}"] if markers.is_closed else []
    is_telling = markers.is_closed and bare not in opener and opener.strip()
    damaged = [opener + opener + "1" + closer, opener + "1" + closer + closer, closer + opener]
    damaged += [opener * 2 + "1" + closer * 2, *(opener + one + closer for one in _WRONG_KINDS)]
    if is_telling:
        unclosed.append(f"1{closer}")
    if opener.strip():
        unclosed.append(opener + closer)
    can_be_mentioned = is_telling and "\n" not in bare
    afterwords = (f"I closed it with {bare} as you asked.",) if can_be_mentioned else ()
    return Style(
        [write],
        examples,
        st.sampled_from(examples) | st.integers().map(str),
        unclosed=unclosed,
        afterwords=afterwords,
        damaged=damaged,
        opener=opener if is_telling else "",
        has_reasoning=strip_think(opener) != opener.strip(),
        learn=partial(_learnt, markers),
    )


def _learnt(markers: Markers, style: Style, read: Callable[[str], Any] | None) -> Style:
    """The style with the families that an extractor reads at all; with no extractor, with all."""
    offered = markers.families()
    tried = _read_at_all(offered, lambda one: read(markers.write(one))) if read else offered
    examples = [answer for family in tried.values() for answer in family]
    answers = st.sampled_from(examples)
    if tried.keys() >= offered.keys():
        short = st.sampled_from([one for one in examples if len(one) < 40])
        answers |= st.lists(short, min_size=2, max_size=3).map(" ".join).filter(markers.can_delimit)
    return style._replace(
        examples=examples,
        answers=answers,
        plain=next(iter(tried.values()))[:3],
        is_literal="words" in tried,
        families=tuple(tried),
    )


def _read_at_all(offered: Families, read: Callable[[str], Any]) -> Families:
    """A reader of free text must read them all. Another may refuse a family, but not mangle it."""

    def attempt(answer: str) -> Any:
        with suppress(Exception):  # of the writer
            return None if isinstance(result := read(answer), Raised) else result
        return None

    def reads(name: str) -> bool:
        results = ((attempt(one), one) for one in offered.get(name, ()))
        return any(
            same_answer(str(got).lower(), one.lower()) for got, one in results if got is not None
        )

    def answers(name: str) -> bool:
        return not all(is_no_answer(attempt(one)) for one in offered[name])

    if reads("words") and reads("several words") and reads("punctuation"):
        return offered
    kin = {"digits": NUMBER_FAMILIES, "words": offered, "letters": ["letters"]}
    known = [name for plainest in kin if reads(plainest) for name in kin[plainest]]
    tried = {name: offered[name] for name in offered if name in known and answers(name)}
    if all(is_no_answer(attempt(one)) for one in ("1234567", "oak", "tin")):  # It has a list.
        tried = {n: [one for one in tried[n] if not is_no_answer(attempt(one))] for n in tried}
    return tried or {"digits": offered["digits"]}
