"""A row's reference and options, without what its file put around them."""

from typing import Any, Literal

from ..extractors._boxed import Boxed
from ..matchers._answers import is_missing
from ..rewards import _options
from .files._paths import stored
from .files._sample import Sample

_every_box = Boxed(pick="all")

Lists = Literal["alternatives", "whole", "unknown"]  # what the reward takes a list for


def tidied(samples: list[Sample], lists: Lists, remembers: bool) -> list[Sample]:
    """The samples, each with its bare reference, or `None` where its cell is empty."""
    return [_tidied(sample, lists, remembers) for sample in samples]


def _tidied(sample: Sample, lists: Lists, remembers: bool) -> Sample:
    reference = sample.reference
    if type(reference) is not str:
        is_empty = is_missing(reference) or (reference == [] and lists == "alternatives")
        return sample._replace(reference=None) if is_empty else sample
    if reference.isalnum() or (bare := bare_reference(reference, lists) or None) == reference:
        return sample
    if remembers and type(bare) is str:
        return sample._replace(reference=bare, written_reference=reference)
    return sample._replace(reference=bare)


def bare_reference(reference: str, lists: Lists = "alternatives") -> Any:
    r"""A reference without padding, the solution that leads up to it, or a saved list's quotes.

    >>> list(map(bare_reference, ["3 + 4 = 7\n#### 7", r"So $\boxed{3}$ or $\boxed{7}$."]))
    ['7', '3, 7']
    >>> bare_reference("['a', 'b']"), bare_reference("['a', 'b']", lists="whole")
    (["['a', 'b']", 'a', 'b'], ['a', 'b'])
    """
    reference = reference.strip()
    if "####" in reference and (result := _after_the_hashes(reference)):
        return result
    if "\\boxed" in reference:
        return ", ".join(dict.fromkeys(_every_box(reference) or [reference]))
    may_be_a_list = reference[:2] in ("['", '["') and lists != "unknown"
    if may_be_a_list and isinstance(listed := stored(reference), list):
        # The text may be a list of accepted answers that a table saved, or the answer itself.
        return listed if lists == "whole" else [reference, *listed]
    return reference


def _after_the_hashes(solution: str) -> str | None:
    """What follows GSM8K's mark, unless that is a wall of a maze, or a heading above some text."""
    working, _, result = solution.rpartition("####")
    lines = solution.splitlines()
    is_a_grid = len(lines) > 2 and len({*map(len, lines)}) == 1
    is_a_result = "\n" not in result.strip() and any(map(str.isalnum, result))
    return result.strip() if is_a_result and not is_a_grid and working[-1:] != "#" else None


def option_texts(options: Any) -> tuple[str, ...]:
    """A row's options in order, even if a table saved them as text.

    >>> option_texts("['red', 2]"), option_texts(None)
    (('red', '2'), ())
    """
    texts = _options.option_texts(stored(options))
    return texts if isinstance(texts, tuple) else ()
