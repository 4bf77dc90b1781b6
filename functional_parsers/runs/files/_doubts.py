"""Signs that a file was read from the wrong field, or that a spreadsheet altered its values."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from ...core._rendering import shortened
from ...matchers._answers import as_text
from ...rewards._columns import (
    ANSWER_OR_REPLY,
    OF_A_REPLY,
    OF_NO_REPLY,
    PROMPT_OR_REPLY,
    SURE_REFERENCE,
)
from ...turns._calls import own_calls
from ...turns._reasoning import reasoning_of
from ...turns._select import last_items
from ...turns._text import reply_text
from .._mistake import option, recipe
from ._fields import Fields, leaves
from ._layouts import layout_of
from ._open import Source
from ._paths import spelling
from ._rows import Row
from ._sample import Sample

_ROWS_LOOKED_AT = 50
_LOOKALIKES_SHOWN = 3
_LONGEST_ANSWER = 80  # in characters: a field that is longer than this is a reply in its own right

_EXCEL_CELL = 32_767
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SAVED_MESSAGES = re.compile(r"""\[\{\s*['"](?:role|content)['"]\s*:""")
_WITH_POINTS = "Save numbers with decimal points, and no separators."
_AS_TEXT = "Format the column as text."
# What a table's reference may look like, and what that suggests.
_OF_ANY_TABLE = {
    r"#(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!)|[Nn]/[Aa]|NA|NaN|nan|NULL|null|<NA>": (
        "may stand for a missing value. Leave such a cell empty."
    ),
    r"\(\d[\d.,]*\)|\d[\d.,]*-": "may be a negative number. Write it with a minus sign in front.",
    rf"\d\d?-{_MONTH}|{_MONTH}-\d\d": f"may be a fraction that became a date. {_AS_TEXT}",
    r"-?\d(?:[.,]\d+)?E\+\d\d+": f"may be a long number that was rounded. {_AS_TEXT}",
}
_OF_SEMICOLONS = {
    r"[-−]?\d{1,3}(?:[. \u00a0\u202f]?\d{3})*,\d+ ?%?|[-−]?\d+,\d+": (
        f"may have a decimal comma. {_WITH_POINTS}"
    ),
    r"[-−]?[1-9]\d{0,2}(?:\.\d{3})+": f"may have points between its thousands. {_WITH_POINTS}",
}


class Review:
    """Looks over a source's samples as they pass, and adds what is suspect to its notes."""

    def __init__(self, source: Source, given: Fields, is_exact: bool) -> None:
        self._source, self._given, self._is_exact = source, given, is_exact
        self._first: list[Sample] = []
        self._has_reply = False
        self._groups: dict[str, None] = {}
        self._alterations: Alterations | None = None

    def add(self, samples: list[Sample]) -> None:
        if not self._first:
            self._first = [sample for sample in samples if not sample.index][:_ROWS_LOOKED_AT]
        self._has_reply = self._has_reply or any(map(_says_anything, samples))
        if self._given.by:
            self._groups.update({s.group: None for s in samples if type(s.group) is str})
        if self._source.delimiter:
            self._alterations = self._alterations or Alterations(
                self._source.delimiter, self._is_exact
            )
            self._alterations.add(samples)

    def finish(self, first_rows: list[Row]) -> None:
        source = self._source
        if misreading := self._misreading(first_rows):
            source.notes.append(misreading)
            source.is_misread = True
        if self._first and not self._given.answer and (rival := _rival_reference(self._first)):
            source.notes.append(
                f"{source.name}: the references were read from 'answer', but {rival!r} often "
                f"differs. If 'answer' is the model's own, use {option('answer_field')} {rival!r}."
            )
        source.notes += [
            f"{source.name}: {one!a} and {other!a} were counted as two values of "
            f"{self._given.by!r}. Spell them alike if they are one."
            for one, other in islice(lookalikes(self._groups), _LOOKALIKES_SHOWN)
        ]
        source.notes += self._alterations.notes.values() if self._alterations else ()

    def _misreading(self, first_rows: list[Row]) -> str | None:
        name, first = self._source.name, self._first
        fields = first[0].fields if first else self._given
        if self._has_reply:
            is_guessed = fields.completion and not self._given.completion
            if not is_guessed or not (rival := _better_completion(first)):
                return None
            return (
                f"{name}: the completions were read from {fields.completion!r}, but {rival!r} "
                f"looks more like the model's reply. Use {option('completion_field')} {rival!r}, "
                f"or name {fields.completion!r} that way if it is right."
            )
        if not first_rows or (not first and layout_of(first_rows[0])):
            return None  # Each row's own message has said why.
        rival = likeliest_completion([sample.row for sample in first] or first_rows, *fields)
        note = f"No row of {name} gives a reply ({self._source.layout})."
        if rival:
            note += f" {rival!r} looks more like one: use {option('completion_field')} {rival!r}."
        return note


def _text_of(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], str):
        return value[0]
    with suppress(TypeError):
        return reply_text(value) or ""
    return ""


def _says_anything(sample: Sample) -> bool:
    """Whether a completion has any text, reasoning or tool call of the model's."""
    with suppress(TypeError):
        if (reply_text(sample.completion) or "").strip():
            return True
        return any(own_calls(m) or any(reasoning_of(m)) for m in last_items(sample.completion))
    return False


def _words(path: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", spelling(path))


def _is_named_as_a_reply(path: str) -> bool:
    """Whether a name ends in a word for a reply.

    >>> list(map(_is_named_as_a_reply, ["raw_output", "generated_text", "response_time"]))
    [True, True, False]
    """
    words = [word for word in _words(path) if word not in ("text", "content", "raw", "full", "str")]
    return not OF_A_REPLY.isdisjoint(words[-1:])


def _texts_by_path(rows: Sequence[Row], but: Sequence[str | None]) -> dict[str, list[str]]:
    """Of each field that could hold a reply, the text in each row."""
    found: defaultdict[str, list[str]] = defaultdict(lambda: [""] * len(rows))
    for index, row in enumerate(rows):
        for path, value in leaves(row):
            if path not in but and OF_NO_REPLY.isdisjoint(_words(path)):
                found[path][index] = found[path][index] or _text_of(value)
    return found


def _length(texts: Sequence[str]) -> float:
    """The median, taken on the long side."""
    return sorted(map(len, texts))[len(texts) // 2]


def likeliest_completion(rows: Sequence[Row], *but: str | None) -> str | None:
    """The path of the field that looks most like a model's reply.

    >>> likeliest_completion([{"question": "6 * 7?", "runs": [{"raw": "It is 42.", "n": "1"}]}])
    'runs.*.raw'
    """
    fields = {p: texts for p, texts in _texts_by_path(rows, but).items() if _length(texts)}

    def rank(path: str) -> tuple[bool, int, float]:
        is_named_so = _is_named_as_a_reply(path.rpartition("*")[2])
        # A row's "best" reply may stand beside the list that has them all.
        return is_named_so, path.count("*") if is_named_so else 0, _length(fields[path])

    return max(fields, key=rank, default=None)


def _squeezed(value: Any) -> str:
    return re.sub(r"[\W_]", "", as_text(value)).lower()


def _better_completion(samples: Sequence[Sample]) -> str | None:
    """A field of whole replies, where the one that was chosen has only their answers or prompts."""
    fields = samples[0].fields
    chosen = [_text_of(sample.completion) for sample in samples]
    name, length = spelling(fields.completion or ""), _length(chosen)
    rivals = {}
    for path, texts in _texts_by_path([sample.row for sample in samples], fields).items():
        pairs = [(one, other) for one, other in zip(chosen, texts, strict=True) if one and other]
        is_longer = length <= _LONGEST_ANSWER and _length(texts) > 2 * length + 10
        ends_in_it = sum(_ends_in(other, one) for one, other in pairs if is_longer)
        is_its_source = is_longer and 2 * ends_in_it >= len(pairs) > 0
        if name in (*PROMPT_OR_REPLY, "text"):
            # A conversation's own reply may be repeated in a field, without its reasoning.
            same = [name != "text" and other.strip() in one for one, other in pairs]
            differs = 2 * same.count(False) > len(texts)
            is_better = is_its_source or (_is_named_as_a_reply(path) and differs)
        elif name in ANSWER_OR_REPLY:
            is_better = is_its_source or (_is_named_as_a_reply(path) and is_longer)
        else:
            is_better = is_its_source and _is_named_as_a_reply(path)
        if is_better:
            rivals[path] = ends_in_it, _length(texts)
    return max(rivals, key=rivals.__getitem__, default=None)


def _ends_in(reply: str, answer: str) -> bool:
    ending = reply[-4 * _LONGEST_ANSWER :]
    if len(answer := answer.strip()) < 3:  # Any text has an "A" or a "1" inside some word.
        return bool(re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", ending))
    return _squeezed(answer) in _squeezed(ending)


def _rival_reference(samples: Sequence[Sample]) -> str | None:
    """A field such as `ground_truth` that disagrees with `answer`, which may be the model's own."""
    chosen = samples[0].fields.answer
    for key in samples[0].row if chosen and spelling(chosen) == "answer" else ():
        if spelling(key) in SURE_REFERENCE:
            pairs = [(s.reference, s.row.get(key)) for s in samples]
            texts = [(_squeezed(a), _squeezed(b)) for a, b in pairs if None not in (a, b)]
            if 10 * sum(a not in b and b not in a for a, b in texts) > len(texts):
                return key
    return None


class Alterations:
    """Notes the first of each kind in a table."""

    def __init__(self, delimiter: str, is_exact: bool) -> None:
        signs = _OF_ANY_TABLE | (_OF_SEMICOLONS if delimiter == ";" else {})
        if is_exact:
            remedy = f"Compare numbers with {recipe(match='number')}."
            signs[r"-?\d+\.0"] = f"may be a whole number that pandas saved as a float. {remedy}"
        self._meanings = list(signs.values())
        self._sign = re.compile("|".join(f"({pattern})" for pattern in signs))
        self.notes: dict[str, str] = {}

    def add(self, samples: Sequence[Sample]) -> None:
        for sample in samples:
            completion, reference = sample[0], sample[1]
            may_differ = type(reference) is str and not reference.isdigit()
            if may_differ and (found := self._sign.fullmatch(reference.strip())):
                subject = f"the reference {shortened(reference)!r} was read as it is written, but"
                self._note(sample, subject, self._meanings[(found.lastindex or 1) - 1])
            if type(completion) is not str:
                continue
            if len(completion) == _EXCEL_CELL:
                self._note(sample, "the completion", f"ends at Excel's {_EXCEL_CELL:,} characters.")
            elif completion[:2] == "[{" and _SAVED_MESSAGES.match(completion):
                advice = "Save the rows as JSON Lines or Parquet."
                subject = "the completion was read as text, since it looks like messages but"
                self._note(sample, subject, f"holds no reply that can be decoded. {advice}")

    def _note(self, sample: Sample, subject: str, meaning: str) -> None:
        if meaning not in self.notes:
            self.notes[meaning] = f"{sample.where}: {subject} {meaning}"


def lookalikes(labels: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs of labels that are spelt differently, and probably mean the same.

    >>> list(lookalikes(["base", "tuned", "Base "]))
    [('base', 'Base ')]
    """
    first: dict[str, str] = {}
    for label in labels:
        plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
        if first.setdefault(plain, label) != label:
            yield first[plain], label
