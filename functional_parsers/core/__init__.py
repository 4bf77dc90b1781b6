"""Steps, pipelines and traces. Of LLMs it knows only the labels for what a step takes and gives."""

from . import _toolz  # noqa: F401  (It registers the descriptions of toolz's objects.)
