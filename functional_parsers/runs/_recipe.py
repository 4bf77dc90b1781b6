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
from ..extractors._code import CodeBlock, code_block
from ..extractors._items import items
from ..extractors._json import json_value
from ..extractors._tag import Tag
from ..extractors.tool_calls._step import ToolCalls
from ..matchers._answers import as_text, is_target
from ..matchers._number import value_of
from ..matchers._solutions import result_of
from ..prose._choice import Choice
from ..prose._final_answer import final_answer
from ..prose._number import Number
from ..prose._verdict import Verdict
from ..prose.labels._label import Label
from ..prose.labels._multi_select import MultiSelect
from ..rewards._options import last_steps
from ..stored._load import load
from ..turns._turn import Turn
from ._grader import SampleGrader, turn_read_by
from ._mistake import Mistake, option
from ._references import option_texts, without_its_text
from ._reservoir import Reservoir
from ._run import Input, Run, Settings
from .files._paths import first_at, stored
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
_MOSTLY_MATHS, _MOSTLY_WORDS = 0.75, 0.6  # Short answers are often years and counts.
_MOST_LABELS, _ROWS_OF_A_LABEL = 8, 10
_LONGEST_REFERENCE = 300  # characters. A longer one is code or a passage.
_MARKERS: dict[str, AnyStep] = {
    "boxed": boxed,
    'Tag("answer")': Tag("answer"),
    'pipe(json_value, Key("answer"))': lambda turn: _answer_in_json(turn),
}
_LETTER = regex(r"\(?[A-J]\)?")
_LETTERS = regex("(?=..)A?" + "".join(f"(?:,? ?{letter})?" for letter in "BCDEFGHIJ"))
_CODE_NUMBER = regex(r"0\d{3,}")  # such as a postcode; AIME pads its answers to three digits
_MATHS = regex(
    r"[\\^=*{<>√π±]|[\d)a-z] ?[+/] ?[\d(]|\d[a-z]\b(?<!\d{3}s)(?! [a-z]{3})|\A[(\[]?-?[\d.]+ ?,"
)


class Recipe(NamedTuple):
    """As the command line takes them. A whole reward has no matcher beside it."""

    extract: str
    match: str | None

    def matcher(self) -> Any:
        return load(MATCHERS.get(self.match or "exact", self.match or ""))

    def as_python(self) -> str:
        if not self.match:
            return self.extract
        return f"Reward({self.extract}, {short_name(self.matcher())})"

    def as_flags(self) -> str:
        match = ["--match", self.match] if self.match else []
        return shlex.join(["--extract", self.extract, *match])


def kind_of_reference(reference: Any) -> str:
    r"""What a reference is. Of several accepted ones, the first speaks for all.

    >>> list(map(kind_of_reference, ["$1,200", r"\pi", "(B)", "A, C", ["Oslo"], [[1]], {"a": 1}]))
    ['number', 'maths', 'letter', 'letters', 'words', 'grid', 'object']
    """
    reference = without_its_text(reference["target"] if is_target(reference) else reference)
    if isinstance(reference, dict):
        return "object"
    if isinstance(reference, list) and reference:
        if all(isinstance(one, list) for one in reference):
            return "grid"
        if reference[1:] and all(kind_of_reference(one) == "letter" for one in reference):
            return "letters"
        return kind_of_reference(reference[0])
    text = result_of(as_text(reference)).strip()
    if len(text) > _LONGEST_REFERENCE:
        return "passage"
    if _LETTER.fullmatch(text):
        return "letter"
    if _LETTERS.fullmatch(text):
        return "letters"
    if "\\" in text:
        return "maths"
    if isinstance(reference, bool) or _CODE_NUMBER.fullmatch(text):
        return "words"
    if value_of(text) is not None:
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
        self._kinds = Counter(map(kind_of_reference, self._references))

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
        return self._holds(lambda _, turn: step(turn) is not None, least)

    def _of_samples(self, test: Callable[[Sample], object]) -> float:
        return sum(map(bool, map(test, self._samples))) / max(len(self._samples), 1)

    def recipe(self, match: str | None = None, keep_unfinished: bool = False) -> Recipe:
        """With a `match`, only the extractor is chosen."""
        if not (match or keep_unfinished) and self._of_samples(_has_its_labels) > _NEARLY_ALL:
            labels = stored(next(filter(_has_its_labels, self._samples)).row["labels"])
            return Recipe(f'Reward({_label(labels)}, from_row="labels")', None)
        extract = self._chooser() or self._of_values() or self._marker() or self._of_prose()
        if extract:
            return Recipe(extract, match or self.matcher_for(load(extract)))
        is_marked = any(_is_marked(run) for run in self._turns)
        if match or not self._references or is_marked or self._have(final_answer):
            return Recipe("final_answer", match or self.matcher_for(final_answer))
        if self._share("words", "passage") < _MOSTLY_WORDS or self._of_choices() > _SOME:
            kinds = ", ".join(f"{name} {self._share(name):.0%}" for name in self._kinds)
            raise Mistake(
                f"No one recipe fits these rows, whose references are of several kinds ({kinds}). "
                "Score each task by itself, or give a reward of your own, such as a Route."
            )
        return Recipe("first_of(final_answer, strip_think)", "PhraseMatch(within=True)")

    def _of_choices(self) -> float:
        return max(self._of_samples(_has_a_wrong_option), self._share("letter", "letters"))

    def _chooser(self) -> str | None:
        if self._of_choices() < _NEARLY_ALL:
            return None
        if self._of_samples(_has_an_index) > _MOST:
            raise Mistake(
                "The references are indexes into the options, which could count from 0 or from 1. "
                f"Name a field that has letters or texts with {option('answer_field')}."
            )
        has_several = self._kinds["letters"] and self._share("letter", "letters") > _NEARLY_ALL
        return "multi_select" if has_several else "choice"

    def _of_values(self) -> str | None:
        if self._share("object") > _NEARLY_ALL:
            return "tool_calls" if self._of_samples(_expects_a_call) > _MOST else "json_value"
        has_lines = self._of_samples(lambda one: "\n" in result_of(as_text(one.reference)))
        if has_lines > _MOST and self._have(code_block, _MOST):
            return "code_block"
        if self._share("grid") > _NEARLY_ALL:
            return "grid"
        if self._holds(_lists_as_many, least=_MOST):
            return "first_of(grid, items)" if self._kinds["grid"] else "items"
        return None

    def _marker(self) -> str | None:
        return next((name for name, step in _MARKERS.items() if self._have(step)), None)

    def _of_prose(self) -> str | None:
        if self._of_choices() > 2 * _SOME:
            return None
        if self._share("number") > 0.98:
            return "number"
        if self._share("maths", "number") > _MOSTLY_MATHS:
            return "expression"
        texts = [as_text(one).strip().lower() for one in self._references if type(one) is not list]
        labels = sorted(set(texts))
        if len(texts) < len(self._references) or self._share("words") < 1:
            return None
        if {"true", "false"}.issuperset(labels):
            return "verdict"
        if {"yes", "no"}.issuperset(labels):
            return _label(["no", "yes"])
        are_few = 1 < len(labels) <= min(_MOST_LABELS, len(texts) / _ROWS_OF_A_LABEL)
        return _label(labels) if are_few else None

    def matcher_for(self, extractor: AnyStep) -> str:
        last = {type(step) for step in last_steps(extractor)}
        if last in ({MultiSelect}, {ToolCalls}):
            return "set"
        is_exact = self._share("grid", "object", "passage") > _SOME or not self._references
        if is_exact or last <= {Choice, Label, Verdict, CodeBlock}:
            return "exact"
        if SampleGrader(extractor).gives_lists:
            return "exact"
        if last == {Number} or self._share("number") == 1:
            return "number"
        is_maths = self._share("maths", "letter") > _SOME or self._share("number") > _MOST
        return "math" if is_maths else "phrase"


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


def _has_an_index(sample: Sample) -> bool:
    text, options = as_text(sample.reference), option_texts(sample.options)
    return len(text) < 3 and text.isdecimal() and int(text) <= len(options) and text not in options


def _has_its_labels(sample: Sample) -> bool:
    labels = stored(sample.row.get("labels"))
    are_texts = isinstance(labels, list) and {*map(type, labels)} == {str}
    return are_texts and as_text(sample.reference).lower() in map(str.lower, labels)


def _expects_a_call(sample: Sample) -> bool:
    first = first_at(sample.reference, "0") or sample.reference
    return isinstance(first, dict) and ("function" in first or {"name", "arguments"} <= {*first})


def _is_marked(run: list[tuple[Sample, Turn]]) -> bool:
    """Whether some of a run's replies mark their answers, as all were then asked to."""
    marked = sum(any(step(turn) for step in _MARKERS.values()) for _, turn in run)
    return marked > _SOME * len(run)


def _lists_as_many(sample: Sample, turn: Turn) -> bool:
    """Whether a list is the reference itself, and not several that would each be accepted."""
    reference = without_its_text(sample.reference)
    if (
        not isinstance(reference, list)
        or not reference[1:]
        or final_answer(turn.reply) in reference
    ):
        return False
    return isinstance(reference[0], list) or len(items(turn) or ()) == len(reference)


def _answer_in_json(turn: Turn) -> Any:
    value = json_value(turn) if '"answer"' in turn.reply else None
    return value.get("answer") if isinstance(value, dict) else None


def _label(labels: list[str]) -> str:
    return f"Label({json.dumps(labels, ensure_ascii=False)})"
