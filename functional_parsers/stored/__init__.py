"""Opening what users have stored: saved text, and the pickles of every release."""

from ._names import find, is_in_table


def __getattr__(name: str) -> object:
    """A pickle looks here for a function that has no public name."""
    if not is_in_table(name):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return find(name)
