"""Steps, pipelines, combinators and traces.

Read `_kinds.py` for the two kinds of step, then `_pipeline.py`, and then `_run.py`.
"""

from . import _toolz  # noqa: F401  (It registers toolz's objects as combinators.)
