"""One pass over the paths or rows that a user hands over, which every command shares."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from toolz import groupby, partition_all

from ._display import counted
from ._grader import Outcome, SampleGrader
from ._jobs import Done, Worker, worked
from ._mistake import Mistake, option
from ._references import tidied
from .files._cells import is_ours, sample_number
from .files._fields import Fields
from .files._open import Source
from .files._paths import ABSENT, at_path, first_at
from .files._reader import Unreadable, batches
from .files._rows import Broken
from .files._sample import Sample
from .files._spool import Spool

_ROWS_AT_A_TIME = 256

_SHOWN_UNREADABLE = 20
_SHOWN_FILES = 5

# Given the sources, it gives a function to call with the size of each batch that is done.
Progress = Callable[[Sequence[Source]], AbstractContextManager[Callable[[int], None]]]


class Input(NamedTuple):
    rows: Any  # a path as text, or an iterable of rows
    name: str | None = None

    def source(self) -> Source:
        source = Source(self.rows) if isinstance(self.rows, str) else Source.of(self.rows)
        source.name = self.name or source.name
        return source


def inputs_of(given: Any, name: str = "the input") -> list[Input]:
    """A path, several paths, or rows, which get the `name`."""
    paths = [given] if isinstance(given, str | os.PathLike) else given
    if isinstance(given, Iterator):  # Path.glob gives one, and so may a generator of rows.
        first = list(islice(given, 1))
        given = paths = [*first, *given] if _are_paths(first) else chain(first, given)
    if not _are_paths(paths):
        return [Input(given, name)]
    for path in paths:
        if os.path.isdir(path):
            raise Mistake(f"{path} is a folder. Name its files.")
        if path != "-" and not os.path.exists(path):
            raise Mistake(f"There is no file {path}.")
    return [Input(os.fspath(path)) for path in paths]


def _are_paths(given: Any) -> bool:
    return (
        isinstance(given, list | tuple)
        and bool(given)
        and all(isinstance(one, str | os.PathLike) for one in given)
    )


def repeatable(given: Input, stack: ExitStack) -> Input:
    """An input that can be read again. A pipe or a generator is copied to disk for that."""
    if isinstance(given.rows, Iterator):
        spool: Spool[tuple[Any, ...]] = stack.enter_context(closing(Spool()))
        for rows in partition_all(_ROWS_AT_A_TIME, given.rows):
            spool.add(rows)
        return Input(_Rereadable(spool), given.name)
    if not isinstance(given.rows, str) or (given.rows != "-" and os.path.isfile(given.rows)):
        return given
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "rows"
    pipe = sys.stdin.buffer if given.rows == "-" else stack.enter_context(open(given.rows, "rb"))
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return Input(str(copy), given.source().name)


class _Rereadable:
    def __init__(self, batches: Iterable[Iterable[Any]]) -> None:
        self._batches = batches

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self._batches)


def no_progress(sources: Sequence[Source]) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda rows: None)


class Settings(NamedTuple):
    fields: Fields = Fields()
    jobs: int = 1
    progress: Progress = no_progress
    encoding: str | None = None


class Unnamed(NamedTuple):
    """Stands for the question of a row that has several samples, and neither id nor prompt."""

    source: str
    position: int


class Run:
    def __init__(self, inputs: Sequence[Input], grader: SampleGrader, settings: Settings) -> None:
        self.sources = [given.source() for given in inputs]
        for source in self.sources:
            source.encoding = settings.encoding
        self.name = ", ".join(source.name for source in self.sources)
        self.grader, self.by = grader, settings.fields.by
        self.unreadable = self._damaged = 0
        self._settings = settings
        self._complaints: list[str] = []

    def samples(self, unreadable: Unreadable | None = None) -> Generator[list[Sample], None, None]:
        """The samples in batches, each with its question, its group and its bare reference."""
        fields = self._settings.fields
        if by_file := self.by == "file":
            fields = fields._replace(by=None)
        first, named = None, {source.name: source for source in self.sources}
        for batch in batches(
            self.sources, fields, unreadable or self._note, self.grader.reads_lists
        ):
            first = first or batch[0]
            if by_file:
                batch = _with_files(batch, in_a_field=at_path(first.row, "file") is not ABSENT)
            is_a_table = named[batch[0].source].delimiter != "" and not is_ours(batch[0].row)
            batch = tidied(_with_questions(batch), self.grader.lists, is_a_table)
            self._note_damage([one for one in batch if type(one.reference) is Broken])
            yield batch

    def through(self, *workers: Worker) -> Iterator[Done]:
        """Each batch, with what each worker made of it."""
        rows = 0
        with (
            self._settings.progress(self.sources) as advance,
            closing(worked(self.samples(), workers, self._settings.jobs)) as results,
        ):
            for batch, its_results in results:
                rows += len(batch)
                advance(len(batch))
                yield batch, its_results
        if not rows and not self.unreadable:
            raise Mistake(" ".join([f"There are no rows in {self.name}.", *self.warnings()]))

    def sample_at(self, number: int, which: int) -> Sample:
        """The sample with that number, or the first after it: a table's line 1 is its header."""

        def refuse(where: str, why: str) -> None:
            if where.endswith(f" {number}"):
                raise Mistake(f"{where} is unreadable: {why}.")

        last = 0
        for batch in self.samples(refuse):
            for sample in batch:
                if (last := sample.number) >= number and which > sample.of:
                    has = counted(sample.of, "sample")
                    raise Mistake(f"{self.name}, {sample.place} {last} has only {has}.")
                if last >= number and sample.index + 1 == which:
                    return sample
        raise Mistake(f"{self.name} has no row {number}; its last is {last}.")

    def _note(self, where: str, why: str) -> None:
        self.unreadable += 1
        if self.unreadable <= _SHOWN_UNREADABLE:
            self._complaints.append(f"{where} is unreadable: {why}.")

    def _note_damage(self, samples: list[Sample]) -> None:
        if samples and not self._damaged:
            self._complaints.append(f"{samples[0].where} is ungraded: {samples[0].reference[0]}.")
        self._damaged += len(samples)

    def silent(self) -> list[Source]:
        """The sources in which no row gives a reply, and which were thus probably misread."""
        return [one for one in self.sources if one.layout and not one.has_a_reply]

    def warnings(self) -> tuple[str, ...]:
        hidden = self.unreadable - _SHOWN_UNREADABLE
        return (
            *self._complaints,
            *([f"…and {hidden:,} more unreadable rows."] if hidden > 0 else []),
            *([f"{self._damaged:,} references look damaged."] if self._damaged > 1 else []),
            *(
                f"No row of {one.name} gives a reply ({one.layout}). If that is the wrong field, "
                f"name another with {option('completion_field')}."
                for one in self.silent()
            ),
            *(note for source in self.sources for note in source.notes),
        )

    def layouts(self) -> list[str]:
        """How each file was read."""
        hidden = len(self.sources) - _SHOWN_FILES
        lines = [text for source in self.sources[:_SHOWN_FILES] for text in _how_read(source)]
        return [*lines, f"…and {hidden:,} more"] if hidden > 0 else lines


def _how_read(source: Source) -> Iterator[str]:
    yield f"{source.name}: {source.layout or 'no rows'}"
    for opener, models in groupby(source.inferred.get, source.inferred).items():
        more = f" and {len(models) - _SHOWN_FILES:,} more" if models[_SHOWN_FILES:] else ""
        names = ["rows with no model" if one is None else one for one in models[:_SHOWN_FILES]]
        whose = "" if models == [None] else f" of {', '.join(names)}{more}"
        yield (
            f"{source.name}: inferred that the prompts{whose} end in {opener}, since most replies "
            "close a block that they never opened"
        )


def _with_files(batch: list[Sample], in_a_field: bool) -> list[Sample]:
    """Each sample in the group of its file, unless the rows have a field of that name."""
    return [s._replace(group=first_at(s.row, "file") if in_a_field else s.source) for s in batch]


def _with_questions(batch: list[Sample]) -> list[Sample]:
    if is_ours(batch[0].row):  # Its samples have a row each, and are numbered.
        batch = [
            sample._replace(question=Unnamed(sample.source, sample.position + 1 - int(nth)))
            if sample.question is None and (nth := str(sample_number(sample.row))).isdecimal()
            else sample
            for sample in batch
        ]
    if len({sample.number for sample in batch}) == len(batch):
        return batch
    return [
        sample._replace(question=Unnamed(sample.source, sample.position))
        if sample.question is None and sample.of > 1
        else sample
        for sample in batch
    ]


def outcome_fields(outcome: Outcome, prefix: str = "") -> dict[str, Any]:
    """What a row gains when it is written out."""
    return {
        f"{prefix}parsed_answer": outcome.answer,
        f"{prefix}status": outcome.status,
        f"{prefix}reason": outcome.reason,
        f"{prefix}score": outcome.score if outcome.has_reference else None,
        **({f"{prefix}score_parts": dict(outcome.parts)} if outcome.parts else {}),
    }
