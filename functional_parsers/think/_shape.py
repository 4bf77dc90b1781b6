"""Whether a text is one block of reasoning and then a reply."""

from ..text._noise import trim
from ._markers import Markers


def reasons_then_replies(text: str, markers: Markers, prefilled: bool = False) -> bool:
    """Whether the text opens its reasoning first, closes it once, and then says something.

    With `prefilled` the prompt holds the opener, so the text needs none.

    >>> from ._markers import markers_of
    >>> [reasons_then_replies(t, markers_of("think")) for t in ("<think>a</think>b", "a</think>b")]
    [True, False]
    """
    markers = markers.narrowed(text)
    if markers.dropped:
        text = markers.any_dropped.sub("", text)
    text = trim(text)
    found = markers.any.findall(text)
    if found and found[0] in markers.openers and text.startswith(found[0]):
        del found[0]
    elif not prefilled:
        return False
    return len(found) == 1 and found[0] in markers.closers and not text.endswith(found[0])
