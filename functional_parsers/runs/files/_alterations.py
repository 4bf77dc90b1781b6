"""Values that a spreadsheet, pandas or a typist seems to have altered. They are read as written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ...core._rendering import shortened
from ._sample import Sample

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


class Alterations:
    """Notes the first of each kind in a table."""

    def __init__(self, delimiter: str) -> None:
        signs = _OF_ANY_TABLE | (_OF_SEMICOLONS if delimiter == ";" else {})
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
