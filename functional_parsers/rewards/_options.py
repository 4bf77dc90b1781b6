"""A question's options, and a reference that names one of them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from attrs import frozen

from ..core._kinds import AnyStep, all_steps, is_a_chain, parts_of
from ..core._rendering import shortened
from ..matchers._answers import as_text, is_missing
from ..matchers._undecided import Undecided
from ..prose._choice import Choice
from ..prose.labels._label import Label
from ..prose.labels._multi_select import MultiSelect
from ..turns._select import is_list

_CHOOSERS = (Choice, MultiSelect)


def option_texts(options: Any) -> Any:
    """A row's options in order, however its dataset holds them.

    >>> option_texts({"text": ["red", 2], "label": ["A", "B"]}), option_texts({"B": "y", "A": "x"})
    (('red', '2'), ('x', 'y'))
    """
    if isinstance(options, Mapping):
        # Arrow fills in None for the labels that only other rows have.
        by_label = [options[label] for label in sorted(options) if options[label] is not None]
        options = options.get("text", by_label)
    return tuple(map(as_text, options)) if is_list(options) else options


@frozen
class Labelling:
    """Turns the references of an extractor that chooses among `options` into labels.

    >>> labelling_of(Choice(["red", "blue"])).labelled(["(A)", "blue"], answer="B")
    ['A', 'B']
    """

    options: Sequence[str]
    only_chooses: bool  # If so, a reference that names no option could never be matched.

    def labelled(self, reference: Any, answer: Any) -> Any:
        """The reference as a label or a list of labels, if the answer is made of labels."""
        if isinstance(answer, tuple) and answer and all(map(_is_label, answer)):
            return reference if is_missing(reference) else self._selection(reference)
        if not _is_label(answer):
            return reference
        given = reference if is_list(reference) else [reference]
        labels = [label for one in given if not is_missing(one) for label in self._labels(one)]
        return labels[0] if len(labels) == 1 and not is_list(reference) else labels

    def _selection(self, reference: Any) -> Any:
        """The sorted labels of a list of options, or of a text such as "AC" or "neon, argon"."""
        if not is_list(reference):
            is_one = not isinstance(reference, str) or reference.strip() in tuple(self.options)
            listed = None if is_one else _selected(self.options, reference)
            return sorted(listed) if listed else self._labels(reference)[:1]
        if any(map(is_list, reference)):
            return [self._selection(one) for one in reference]
        return sorted((self._labels(one)[0] for one in reference), key=str) or None

    def _labels(self, reference: Any) -> list[Any]:
        written = as_text(reference).strip()
        texts = () if isinstance(self.options, str) or isinstance(reference, int) else self.options
        known = (
            self.options if isinstance(self.options, str) else ascii_uppercase[: len(self.options)]
        )
        by_text = [
            label for label, text in zip(known, texts, strict=False) if text.strip() == written
        ]
        label = written.strip("()[].:").upper()
        if len(label) != 1 or label not in known:
            if by_text or not self.only_chooses:
                return by_text or [reference]
            hint = " (an index could count from 0 or from 1)" if written.isdigit() else ""
            raise Undecided(
                f"the reference {shortened(written, 40)!r} is not a letter from {known[0]} to "
                f"{known[-1]} or an option's text{hint}"
            )
        if by_text and label not in by_text:
            raise Undecided(
                f"the reference {written!r} is both a label and the text of option {by_text[0]}; "
                f"write '({label})' or '({by_text[0]})'"
            )
        return [label]


@lru_cache(256)  # The samples of one question share their reference.
def _selected(options: Sequence[str], reference: str) -> tuple[str, ...] | None:
    return MultiSelect(options)(f"Answer: {reference}")


def _is_label(answer: Any) -> bool:
    return isinstance(answer, str) and len(answer) == 1 and answer.isupper()


def labelling_of(extractor: AnyStep) -> Labelling | None:
    """How to read the references of this extractor, if it chooses among options."""
    offers = [step.options for step in all_steps(extractor) if isinstance(step, _CHOOSERS)]
    if not offers:
        return None
    only_chooses = all(isinstance(step, _CHOOSERS) for step in last_steps(extractor))
    texts = [offer for offer in offers if not isinstance(offer, str)]
    labels = "".join(
        sorted({label for offer in offers if isinstance(offer, str) for label in offer})
    )
    return Labelling(texts[0] if texts else labels, only_chooses and len(set(offers)) == 1)


def as_label(step: Label, reference: Any) -> Any:
    """A reference as the label that it names, however it is spelt.

    >>> as_label(Label(["positive", "negative"]), ["Positive", "other"])
    ['positive', 'other']
    """
    if is_list(reference):
        return [as_label(step, one) for one in reference]
    if not isinstance(reference, str) or reference in step.labels:
        return reference
    label = step(reference)
    return reference if label is None else label


def last_steps(step: AnyStep) -> Iterator[AnyStep]:
    """The steps whose result may be the answer."""
    parts = parts_of(step)
    for part in parts[-1:] if is_a_chain(step) else parts:
        yield from last_steps(part)
    if not parts:
        yield step
