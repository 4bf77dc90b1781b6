"""A row's reference and options, without what its file put around them."""

import re
from functools import lru_cache
from typing import Any, Literal

from ..matchers._answers import is_missing
from ..rewards import _options
from .files._paths import stored
from .files._rows import Broken
from .files._sample import Sample

Lists = Literal["alternatives", "numbers", "whole", "unknown"]  # what the reward takes one for

_LONGEST_DAMAGED = 30  # characters
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
# What a spreadsheet or pandas leaves of a reference, which no reply should be held to.
_DAMAGE = {
    r"#(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|NaN|<NA>": "stands for a missing value",
    rf"\d\d?-{_MONTH}|{_MONTH}-\d\d": "may be a fraction that a spreadsheet made a date",
}
_DAMAGE_IN_A_TABLE = _DAMAGE | {
    r"[Nn]/[Aa]|NA|nan|NULL|null|#{3,}": "may stand for a missing value",
    r"\(\d[\d.]*(?:,\d{3})*(?:\.\d+)?\)|\d[\d.,]*-": "may be an accountant's negative number",
    r"-?\d(?:[.,]\d+)?E\+(?:1[1-9]|[2-9]\d)": "may be a long number that a spreadsheet rounded",
}


def tidied(samples: list[Sample], lists: Lists, is_a_table: bool) -> list[Sample]:
    """The samples, with `None` for an empty reference and a `Broken` for a damaged one.

    A list that was saved as text is opened.
    """
    return [_tidied(sample, lists, is_a_table) for sample in samples]


@lru_cache(4096)
def _damage(text: str, is_a_table: bool) -> Broken | None:
    for pattern, meaning in (_DAMAGE_IN_A_TABLE if is_a_table else _DAMAGE).items():
        if re.fullmatch(pattern, text):
            return Broken(f"the reference is {text!r}, which {meaning}")
    return None


def _tidied(sample: Sample, lists: Lists, is_a_table: bool) -> Sample:
    reference = sample.reference
    if type(reference) is not str:
        is_empty = is_missing(reference) or (
            reference == [] and lists in ("alternatives", "numbers")
        )
        return sample._replace(reference=None) if is_empty else sample
    if not (text := reference.strip()):
        return sample._replace(reference=None)
    if text.isdigit():
        return sample
    if len(text) < _LONGEST_DAMAGED and (damage := _damage(text, is_a_table)):
        return sample._replace(reference=damage)
    may_be_a_list = text[:2] in ("['", '["') and lists != "unknown"
    if may_be_a_list and isinstance(listed := stored(text), list):
        # The text may be a list of accepted answers that a table saved, or the answer itself.
        return sample._replace(reference=[text, *listed] if lists == "alternatives" else listed)
    return sample


def without_its_text(reference: Any) -> Any:
    """A list that a table saved as text, without that text, which `tidied` also accepts."""
    has_it = isinstance(reference, list) and reference[1:] and stored(reference[0]) == reference[1:]
    return reference[1:] if has_it else reference


def option_texts(options: Any) -> tuple[str, ...]:
    """A row's options in order, even if a table saved them as text.

    >>> option_texts("['red', 2]"), option_texts(None)
    (('red', '2'), ())
    """
    texts = _options.option_texts(stored(options))
    return texts if isinstance(texts, tuple) else ()
