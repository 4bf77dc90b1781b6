"""A row's reference and options, without what its file put around them."""

from typing import Any, Literal

from ..matchers._answers import is_missing
from ..rewards import _options
from .files._paths import stored
from .files._sample import Sample

Lists = Literal["alternatives", "whole", "unknown"]  # what the reward takes a list for


def tidied(samples: list[Sample], lists: Lists) -> list[Sample]:
    """The samples, with `None` for an empty reference, and a list that was saved as text opened."""
    return [_tidied(sample, lists) for sample in samples]


def _tidied(sample: Sample, lists: Lists) -> Sample:
    reference = sample.reference
    if type(reference) is not str:
        is_empty = is_missing(reference) or (reference == [] and lists == "alternatives")
        return sample._replace(reference=None) if is_empty else sample
    if not (text := reference.strip()):
        return sample._replace(reference=None)
    may_be_a_list = text[:2] in ("['", '["') and lists != "unknown"
    if may_be_a_list and isinstance(listed := stored(text), list):
        # The text may be a list of accepted answers that a table saved, or the answer itself.
        return sample._replace(reference=listed if lists == "whole" else [text, *listed])
    return sample


def option_texts(options: Any) -> tuple[str, ...]:
    """A row's options in order, even if a table saved them as text.

    >>> option_texts("['red', 2]"), option_texts(None)
    (('red', '2'), ())
    """
    texts = _options.option_texts(stored(options))
    return texts if isinstance(texts, tuple) else ()
