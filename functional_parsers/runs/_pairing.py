"""Which samples of two runs belong to the same question."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..matchers._solutions import result_of
from ._grader import Outcome
from ._groups import group_label
from ._mistake import Mistake, option
from ._run import Run, Unnamed
from ._summary import Tally
from .files._sample import Sample, id_of, prompt_of

_NO_ROW = -1  # No hash is -1.

Naming = Callable[[Sample], Any]  # what names a sample's question; `None` leaves it to its position


class Marks(NamedTuple):
    """One question's samples in one run."""

    samples: int
    correct: int
    no_answer: int

    @property
    def share(self) -> float:
        return self.correct / self.samples


Sheet = dict[int, Marks]  # by the hash of a question
_NONE_YET = Marks(0, 0, 0)


@lru_cache(1 << 16)
def _marked(marks: Marks, status: str) -> Marks:
    """Questions with the same marks share one record, which is what keeps a million small."""
    samples, correct, no_answer = marks
    return Marks(samples + 1, correct + (status == "correct"), no_answer + (status == "no_answer"))


def by_question(sample: Sample) -> Any:
    return None if type(sample.question) is Unnamed else sample.question


def _plain(value: Any) -> Any:
    """One file's 5 is another's "5", and a third's 5.0."""
    return int(value) if type(value) is float and value.is_integer() else value


class Keys:
    """Gives the samples of one pass over a run the hashes of their questions."""

    def __init__(self, naming: Naming) -> None:
        self._naming = naming
        self._source, self._first_place = "", 0
        self.references = array("q")  # the hash of each unnamed row's reference, by its place

    def of(self, sample: Sample) -> int:
        written = sample.reference
        reference = f"{_plain(result_of(written) if isinstance(written, str) else written)}"
        if (name := self._naming(sample)) is not None:
            return hash((f"{_plain(name)}", reference))
        if sample.source != self._source:
            self._source, self._first_place = sample.source, len(self.references)
        place = self._first_place + sample.position
        if (gap := place - len(self.references)) >= 0:
            self.references.extend([*[_NO_ROW] * gap, hash(reference)])
        return hash((place, reference))


class Side:
    """One run, graded: its summary, and the marks of each question, overall and in each group."""

    def __init__(self, run: Run, naming: Naming) -> None:
        self.name, self.naming = run.name, naming
        self.sheet: Sheet = {}
        self.groups: defaultdict[str, Sheet] = defaultdict(dict)
        self.first: Sample | None = None
        tally, keys = Tally(run, run.grader), Keys(naming)
        for batch, (outcomes,) in run.through(run.grader):
            tally.add(batch, outcomes)
            self._mark(batch, outcomes, keys, bool(run.by))
            self.first = self.first or batch[0]
        self.summary, self.references = tally.summary(), keys.references
        if not self.sheet:
            cause = f"No row of {run.name} could be graded against a reference."
            raise Mistake(
                "\n".join(
                    [cause, f"Name its field with {option('answer_field')}.", *run.warnings()]
                )
            )

    def _mark(self, batch: list[Sample], outcomes: list[Outcome], keys: Keys, by: bool) -> None:
        sheet = self.sheet
        for sample, outcome in zip(batch, outcomes, strict=True):
            key = keys.of(sample)
            if outcome.has_reference:
                sheet[key] = _marked(sheet.get(key, _NONE_YET), outcome.status)
                if by:
                    group = self.groups[group_label(sample.group)]
                    group[key] = _marked(group.get(key, _NONE_YET), outcome.status)


def paired_sides(runs: Callable[[], list[Run]], field_was_named: bool) -> tuple[Side, Side, str]:
    """Both runs, graded and keyed alike, and a sentence on how. `runs` starts a new pass."""
    a, b = (Side(run, by_question) for run in runs())
    _check_order(a, b)
    if not a.sheet.keys().isdisjoint(b.sheet):
        return a, b, "position" if a.references and b.references else "question"
    for name, naming in () if field_was_named else _other_namings(a, b):
        c, d = (Side(run, naming) for run in runs())
        _check_order(c, d)
        # Two datasets may both count their ids from 0, and share a few references by chance.
        if 2 * sum(key in d.sheet for key in c.sheet) > min(len(c.sheet), len(d.sheet)):
            return c, d, name
    starts = (f"{side.name} starts with {_described(side.first)}" for side in (a, b))
    raise Mistake(
        f"The two runs share no question with the same reference: {', and '.join(starts)}. "
        f"Name a field that they share with {option('question_field')}."
    )


def _other_namings(a: Side, b: Side) -> Iterator[tuple[str, Naming]]:
    """A changed prompt leaves the ids to go by, and one run may lack what the other has."""
    firsts = [side.first for side in (a, b) if side.first]
    namings: dict[str, Naming] = {"id": id_of, "prompt": prompt_of}
    for name, naming in namings.items():
        names = list(map(naming, firsts))
        if None not in names and names != list(map(by_question, firsts)):
            yield name, naming
    if bool(a.references) != bool(b.references):
        yield "position", lambda sample: None


def _described(sample: Any) -> str:
    return f"the question {by_question(sample)!r:.60} and the reference {sample.reference!r:.40}"


def _check_order(a: Side, b: Side) -> None:
    for place, pair in enumerate(zip(a.references, b.references, strict=False)):
        if pair[0] != pair[1] and _NO_ROW not in pair:
            raise Mistake(
                "Rows with no id or prompt pair by position, but the references of "
                f"{a.name} and {b.name} differ at row {place + 1:,}, so they are not in the same "
                f"order. Name a field that identifies the question with {option('question_field')}."
            )
