"""A stretch of text as an answer."""

from ..core._found import Found


def stripped(text: str, start: int, end: int, rule: str) -> Found[str]:
    """`text[start:end]` without the white space around it, and where that stands.

    >>> stripped("[ a ]", 1, 4, "brackets")
    Found(value='a', span=(2, 3), rule='brackets', confidence=None)
    """
    value = text[start:end].lstrip()
    start = end - len(value)
    value = value.rstrip()
    return Found(value, (start, start + len(value)), rule)
