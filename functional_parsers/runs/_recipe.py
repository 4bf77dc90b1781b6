"""The extractor and the matcher for a run, by what its rows hold and never by what they score."""

import json
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from toolz import concat, identity

from ..core._kinds import AnyStep
from ..core._record import short_name
from ..core._regex import regex
from ..extractors._boxed import boxed
from ..extractors._code import code_block
from ..extractors._items import items
from ..extractors._json import json_value
from ..extractors._tag import Tag
from ..matchers._answers import as_text, is_target
from ..matchers._number import value_of
from ..matchers._solutions import result_of
from ..prose._choice import Choice
from ..prose._final_answer import final_answer
from ..prose._number import Number
from ..prose.labels._label import Label
from ..prose.labels._multi_select import MultiSelect
from ..rewards._options import last_steps
from ..stored._load import load
from ..turns._turn import Turn
from ._grader import SampleGrader, turn_read_by
from ._mistake import option
from ._references import option_texts
from ._reservoir import Reservoir
from ._run import Input, Run, Settings
from .files._paths import stored
from .files._rows import Broken
from .files._sample import Sample

MATCHERS = {
    "exact": "exact_match",
    "number": "number_match",
    "math": "math_match",
    "phrase": "phrase_match",
    "f1": "token_f1",
    "set": "set_match",
}
ROWS_DRAWN = 300  # of each run
_NEARLY_ALL, _MOST, _SOME = 0.9, 0.5, 0.1
_MOST_LABELS, _ROWS_OF_A_LABEL = 8, 10
_LONGEST_REFERENCE = 300  # characters. A longer one is code or a passage.
# Each with the share of the replies that must use it. The readers of prose know a box themselves.
_MARKERS: dict[str, tuple[AnyStep, float]] = {
    "boxed": (boxed, _NEARLY_ALL),
    'Tag("answer")': (Tag("answer"), _MOST),
    'pipe(json_value, Key("answer"))': (lambda reply: _answer_in_json(reply), _MOST),
}
_LETTER = regex(r"\(?[A-J]\)?")
_LETTERS = regex(r"(?=..)A?(?:,? ?B)?(?:,? ?C)?(?:,? ?D)?(?:,? ?E)?(?:,? ?F)?(?:,? ?G)?(?:,? ?H)?")
_MATHS = regex(r"[\\^=*{<>√π±]|[\d)a-z] ?[+/] ?[\d(]|\d[a-z]\b(?<!\d{3}s)|\A[(\[]?-?[\d.]+ ?,")


class Recipe(NamedTuple):
    """As the command line takes them. A whole reward has no matcher beside it."""

    extract: str
    match: str | None

    def matcher(self) -> Any:
        return load(MATCHERS.get(self.match or "exact", self.match or ""))

    def __str__(self) -> str:
        if option("match") == "match":  # It is for a user of Python.
            return (
                f"Reward({self.extract}, {short_name(self.matcher())})"
                if self.match
                else self.extract
            )
        flags = ["--extract", self.extract, *(["--match", self.match] if self.match else [])]
        return shlex.join(flags)


def kind_of(reference: Any) -> str:
    r"""What a reference is. Of several accepted ones, the first speaks for all.

    >>> [kind_of(one) for one in ("$1,200", r"\pi", "(B)", "A, C", ["Oslo"], [[1, 2]], {"a": 1})]
    ['number', 'maths', 'letter', 'letters', 'words', 'grid', 'object']
    """
    if is_target(reference):
        reference = reference["target"]
    if isinstance(reference, dict):
        return "object"
    if isinstance(reference, list) and reference:
        if all(isinstance(one, list) for one in reference):
            return "grid"
        if reference[1:] and all(kind_of(one) == "letter" for one in reference):
            return "letters"
        return kind_of(reference[-1] if stored(reference[0]) == reference[1:] else reference[0])
    text = result_of(as_text(reference)).strip()
    if len(text) > _LONGEST_REFERENCE:
        return "passage"
    if _LETTER.fullmatch(text):
        return "letter"
    if _LETTERS.fullmatch(text):
        return "letters"
    if "\\" not in text and not isinstance(reference, bool) and value_of(text) is not None:
        return "number"
    return "maths" if _MATHS.search(text) else "words"


class Draw:
    """An even draw from the rows of each run."""

    def __init__(self, runs: Iterable[Sequence[Input]], settings: Settings) -> None:
        drawn = [_drawn(Run(inputs, SampleGrader(final_answer), settings)) for inputs in runs]
        self._turns = [[(one, _turn_of(one)) for one in samples] for samples in drawn]
        self._samples = list(concat(drawn))
        every = (one.reference for one in self._samples)
        self._references = [one for one in every if one is not None and type(one) is not Broken]
        self._kinds = Counter(map(kind_of, self._references))

    def _share(self, *kinds: str) -> float:
        return sum(self._kinds[kind] for kind in kinds) / max(self._kinds.total(), 1)

    def _holds(self, test: Callable[[Sample, Turn], object], least: float = _NEARLY_ALL) -> bool:
        """Whether it holds of that share of the finished replies, in every run."""
        for run in self._turns:
            results = [bool(test(one, turn)) for one, turn in run if turn.finished and turn.reply]
            if not results or sum(results) < least * len(results):
                return False
        return True

    def _have(self, step: AnyStep, least: float = _NEARLY_ALL) -> bool:
        return self._holds(lambda _, turn: step(turn.reply) is not None, least)

    def recipe(self, match: str | None = None, keep_unfinished: bool = False) -> Recipe:
        """With a `match`, only the extractor is chosen."""
        if not (match or keep_unfinished) and (labels := self._labels_of_each_row()):
            return Recipe(f'Reward({_label(labels)}, from_row="labels")', None)
        extract = self._chooser() or self._of_values() or self._marker() or self._of_prose()
        if extract:
            return Recipe(extract, match or self.matcher_for(load(extract)))
        if match or not self._references or self._have(final_answer):
            return Recipe("final_answer", match or self.matcher_for(final_answer))
        return Recipe("strip_think", "PhraseMatch(within=True)")

    def _labels_of_each_row(self) -> list[str] | None:
        every = [stored(sample.row.get("labels")) for sample in self._samples]
        are_words = all(isinstance(one, list) and {*map(type, one)} == {str} for one in every)
        return every[0] if every and are_words and self._share("words") > _SOME else None

    def _chooser(self) -> str | None:
        with_options = list(map(_has_a_wrong_option, self._samples))
        share = max(sum(with_options) / max(len(with_options), 1), self._share("letter", "letters"))
        if share >= _NEARLY_ALL:
            has_several = self._kinds["letters"] and self._share("letter", "letters") > _NEARLY_ALL
            return "multi_select" if has_several else "choice"
        if share > _SOME and not self._marker():
            return f"first_of(choice, {self._of_prose() or 'final_answer'})"
        return None

    def _of_values(self) -> str | None:
        if self._share("object") > _NEARLY_ALL:
            return "json_value"
        if self._share("passage") > _MOST and self._have(code_block, _MOST):
            return "code_block"
        if self._share("grid") > _NEARLY_ALL:
            return "grid"
        if self._holds(_lists_as_many, least=_MOST):
            return "first_of(grid, items)" if self._kinds["grid"] else "items"
        return None

    def _marker(self) -> str | None:
        return next((name for name, test in _MARKERS.items() if self._have(*test)), None)

    def _of_prose(self) -> str | None:
        if self._share("number") > 0.98:
            return "number"
        if self._are_maths():
            return "expression"
        texts = [one.strip().lower() for one in self._references if isinstance(one, str)]
        labels = sorted(set(texts))
        are_few = 1 < len(labels) <= min(_MOST_LABELS, len(texts) / _ROWS_OF_A_LABEL)
        are_all = len(texts) == len(self._references) and self._share("words") == 1
        return _label(labels) if are_few and are_all else None

    def _are_maths(self) -> bool:
        return self._share("maths") > _SOME or self._share("maths", "number") > _MOST

    def matcher_for(self, extractor: AnyStep) -> str:
        last = {type(step) for step in last_steps(extractor)}
        if last == {MultiSelect}:
            return "set"
        is_exact = self._share("grid", "object", "passage") > _SOME or not self._references
        if is_exact or last <= {Choice, Label} or SampleGrader(extractor).gives_lists:
            return "exact"
        if last == {Number} or self._share("number") == 1:
            return "number"
        return "math" if self._are_maths() or self._share("letter") > _SOME else "phrase"


def _drawn(run: Run) -> list[Sample]:
    kept = Reservoir[Sample](ROWS_DRAWN)
    for sample in concat(run.samples()):
        kept.offer(partial(identity, sample))
    return kept.in_order()


def _turn_of(sample: Sample) -> Turn:
    return turn_read_by(None, sample.completion, sample.told)


def _has_a_wrong_option(sample: Sample) -> bool:
    """Some files list the accepted answers of an open question as its choices."""
    accepted = sample.reference if isinstance(sample.reference, list) else [sample.reference]
    return len(option_texts(sample.options)) > len(accepted)


def _lists_as_many(sample: Sample, turn: Turn) -> bool:
    """Whether a list is the reference itself, and not several that would each be accepted."""
    reference = sample.reference
    if not isinstance(reference, list) or not reference[1:]:
        return False
    if stored(reference[0]) == reference[1:]:  # A table saved it as text.
        reference = reference[1:]
    return isinstance(reference[0], list) or len(items(turn.reply) or ()) == len(reference) > 1


def _answer_in_json(reply: str) -> Any:
    value = json_value(reply) if '"answer"' in reply else None
    return value.get("answer") if isinstance(value, dict) else None


def _label(labels: list[str]) -> str:
    return f"Label({json.dumps(labels, ensure_ascii=False)})"
