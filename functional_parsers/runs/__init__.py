"""Whole runs: score one, tell which of two is better, and look for a gamed reward.

>>> score([{"completion": "The answer is 4.", "answer": "4"}]).accuracy
1.0
"""

from ._audit import Audit
from ._calls import audit, diff, grades, score
from ._diff import Diff
from ._summary import Summary

__all__ = ["Audit", "Diff", "Summary", "audit", "diff", "grades", "score"]
