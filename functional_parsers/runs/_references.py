"""A row's reference and options, without what its file put around them."""

from typing import Any

from ..extractors._boxed import Boxed
from ..rewards import _options
from .files._paths import stored
from .files._sample import Sample

_every_box = Boxed(pick="all")


def tidied(samples: list[Sample], lists_are_whole: bool) -> list[Sample]:
    """The samples, each with its bare reference."""
    return [
        sample
        if type(reference := sample.reference) is not str
        or reference.isalnum()
        or (bare := bare_reference(reference, lists_are_whole)) == reference
        else sample._replace(reference=bare)
        for sample in samples
    ]


def bare_reference(reference: str, lists_are_whole: bool = False) -> Any:
    r"""A reference without padding, the solution that leads up to it, or a saved list's quotes.

    >>> list(map(bare_reference, ["3 + 4 = 7\n#### 7", r"So $\boxed{3}$ or $\boxed{7}$."]))
    ['7', '3, 7']
    >>> bare_reference("['a', 'b']"), bare_reference("['a', 'b']", lists_are_whole=True)
    (["['a', 'b']", 'a', 'b'], ['a', 'b'])
    """
    reference = reference.strip()
    working, mark, result = reference.rpartition("####")
    # That is GSM8K's mark, unless it is a wall of a maze, or a heading with text below it.
    if (
        mark
        and working[-1:] != "#"
        and "\n" not in result.strip()
        and any(map(str.isalnum, result))
    ):
        return result.strip()
    if "\\boxed" in reference:
        return ", ".join(dict.fromkeys(_every_box(reference) or [reference]))
    if reference[:2] in ("['", '["') and isinstance(listed := stored(reference), list):
        # The text may be a list of accepted answers that a table saved, or the answer itself.
        return listed if lists_are_whole else [reference, *listed]
    return reference


def option_texts(options: Any) -> tuple[str, ...]:
    """A row's options in order, even if a table saved them as text.

    >>> option_texts("['red', 2]"), option_texts(None)
    (('red', '2'), ())
    """
    texts = _options.option_texts(stored(options))
    return texts if isinstance(texts, tuple) else ()
