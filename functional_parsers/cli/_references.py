"""A row's reference and options, however its file wrote them."""

from collections.abc import Mapping
from typing import Any

from ..extractors._boxed import boxed
from ..rewards._matcher import as_text
from ..runs.files._fields import stored


def bare_reference(reference: str) -> Any:
    r"""A reference without what a file put around it: padding, a solution, a list's brackets.

    >>> list(map(bare_reference, ["3 + 4 = 7\n#### 7", r"So $\boxed{7}$.", "['a', 'b']"]))
    ['7', '7', ["['a', 'b']", 'a', 'b']]
    """
    reference = reference.strip()
    if "####" in reference:
        return reference.rpartition("####")[2].strip() or reference
    if "\\boxed" in reference:
        return boxed(reference) or reference
    if reference[:2] in ("['", '["') and isinstance(accepted := stored(reference), list):
        return [reference, *accepted]
    return reference


def option_texts(options: Any) -> tuple[str, ...]:
    options = stored(options)
    if isinstance(options, Mapping):
        options = (
            options["text"] if "text" in options else [options[key] for key in sorted(options)]
        )
    return tuple(map(as_text, options)) if isinstance(options, list) else ()


def label_of(reference: Any, texts: tuple[str, ...]) -> Any:
    """A reference as a label, if it is one in brackets or an option's text."""
    if isinstance(reference, list):
        return [label_of(one, texts) for one in reference]
    written = as_text(reference).strip()
    label = written.strip("().").upper()
    if len(label) == 1 and "A" <= label <= "Z":
        return label
    if written in texts and not isinstance(reference, int):
        return chr(ord("A") + texts.index(written))
    raise ValueError(
        f"the reference {written[:40]!r} is not a letter or an option's text (an index could count "
        "from 0 or from 1)"
    )
