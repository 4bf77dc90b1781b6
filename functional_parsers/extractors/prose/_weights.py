"""The tables of weights in `weights/`, read on first use."""

from collections.abc import Mapping
from functools import cache


@cache
def weights(name: str) -> Mapping[str, float]:
    """A table whose lines are a feature, a tab and its weight. Lines that begin `#` are notes.

    >>> weights("stated")["in a question"] < 0
    True
    """
    from importlib.resources import files

    table = files(__package__).joinpath("weights").joinpath(f"{name}.tsv").read_text("utf-8")
    lines = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {feature: float(weight) for feature, weight in lines}
