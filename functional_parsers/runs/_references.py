"""A row's reference and options, without what its file put around them."""

from typing import Any

from ..extractors._boxed import Boxed
from ..rewards import _options
from ..rewards._matcher import is_missing
from .files._paths import stored
from .files._sample import Sample

_every_box = Boxed(pick="all")


def tidied(samples: list[Sample], lists_are_whole: bool) -> list[Sample]:
    """The samples, each with its bare reference, or `None` where its cell is empty."""
    return [
        sample
        if (type(reference := sample.reference) is str and reference.isalnum())
        or (bare := _bare(reference, lists_are_whole)) is reference
        else sample._replace(reference=bare)
        for sample in samples
    ]


def _bare(reference: Any, lists_are_whole: bool) -> Any:
    if type(reference) is str:
        return bare_reference(reference, lists_are_whole) or None
    return None if is_missing(reference) or (reference == [] and not lists_are_whole) else reference


def bare_reference(reference: str, lists_are_whole: bool = False) -> Any:
    r"""A reference without padding, the solution that leads up to it, or a saved list's quotes.

    >>> list(map(bare_reference, ["3 + 4 = 7\n#### 7", r"So $\boxed{3}$ or $\boxed{7}$."]))
    ['7', '3, 7']
    >>> bare_reference("['a', 'b']"), bare_reference("['a', 'b']", lists_are_whole=True)
    (["['a', 'b']", 'a', 'b'], ['a', 'b'])
    """
    reference = reference.strip()
    if "####" in reference and (result := _after_the_hashes(reference)):
        return result
    if "\\boxed" in reference:
        return ", ".join(dict.fromkeys(_every_box(reference) or [reference]))
    if reference[:2] in ("['", '["') and isinstance(listed := stored(reference), list):
        # The text may be a list of accepted answers that a table saved, or the answer itself.
        return listed if lists_are_whole else [reference, *listed]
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
