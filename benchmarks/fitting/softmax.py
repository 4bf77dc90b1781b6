"""The fit: a softmax over each reply's candidates, held near the stated weights."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from functional_parsers import NoAnswer
from functional_parsers.prose._kind import Kind, weights
from functional_parsers.prose._reading import reading
from functional_parsers.text._voice import CUT_OFF, REFUSAL

from .replies import OURS, Row, is_labelled

# A feature is kept if so many replies show it, from at least two families of models.
MIN_REPLIES = 8
PENALTY = 1.0  # on the square of each weight's distance from the stated one
SMALLEST = 0.15


class Lesson(NamedTuple):
    """The features of a reply's candidates, and which of those are right."""

    row: Row
    features: list[list[str]]
    right: list[bool]


def kind_of(row: Row, fitted: Mapping[str, float]) -> Kind[Any]:
    kind: Kind[Any] = copy(row.step._kind)
    kind.weights = fitted
    return kind


def value_of(mention: Any) -> Any:
    return None if isinstance(mention.value, NoAnswer) else mention.value


def lessons(rows: list[Row]) -> list[Lesson]:
    """What the ranking can learn: not from replies that a rule decides."""
    found = []
    for row in rows:
        kind = kind_of(row, weights("stated"))
        kind.sure = float("inf")
        ruling, _ = reading(kind, row.text)
        is_cut, rest = "cut off" in row.file, []
        is_altered_to_none = row.label is None and ", " in row.file
        for _, one in ruling.weighed:
            # Whether it was cut off, or declined, is a choice of its own, between two.
            if one.features and one.mention.value is CUT_OFF:
                found.append(Lesson(row, [one.features, []], [is_cut, not is_cut]))
            elif not one.features or one.mention.value is not REFUSAL:
                rest.append(one)
            elif not is_altered_to_none:
                declines = row.label is None
                found.append(Lesson(row, [one.features, []], [declines, not declines]))
        if row.file == "refusals":
            continue
        right = [is_labelled(value_of(one.mention), row.label, row.step) for one in rest]
        if not any(right) and row.file in ("worked", "choices"):  # Then none is the best answer.
            right = [value_of(one.mention) is None for one in rest]
        if "no number" in row.file:
            right = [
                is_right and bool(one.features) for is_right, one in zip(right, rest, strict=True)
            ]
        is_vetoed = ruling.mention.value is REFUSAL and row.label is None
        is_certain = not is_cut or any("before a cut" in one.features for one in rest)
        if any(right) and not all(right) and is_certain and not is_vetoed:
            found.append(Lesson(row, [one.features for one in rest], right))
    return found


def _common_features(taught: list[Lesson]) -> list[str]:
    replies: dict[str, float] = defaultdict(float)
    families = defaultdict(set)
    for row, features, _ in taught:
        family = row.family
        for feature in set().union(*features):
            replies[feature] += row.weight
            families[feature].add(family)
    return [
        f
        for f in replies
        if replies[f] >= MIN_REPLIES and (len(families[f]) > 1 or families[f] == {OURS})
    ]


def fit(taught: list[Lesson]) -> dict[str, float]:
    """The weights that matter. They are fitted twice, so that they make up for those left out."""
    names = sorted({*_common_features(taught), *weights("stated")})
    kept = [name for name, weight in _fit(taught, names).items() if abs(weight) >= SMALLEST]
    return {name: round(weight, 2) for name, weight in _fit(taught, kept).items()}


def _fit(taught: list[Lesson], names: list[str]) -> dict[str, float]:
    stated = weights("stated")
    column = {name: n for n, name in enumerate(names)}
    lines = [
        [column[f] for f in one if f in column] for lesson in taught for one in lesson.features
    ]
    columns = np.fromiter((n for line in lines for n in line), int)
    ends = np.cumsum([0, *map(len, lines)])
    matrix = csr_matrix((np.ones(len(columns)), columns, ends), (len(lines), len(names)))
    sizes = [len(lesson.right) for lesson in taught]
    starts = np.cumsum([0, *sizes[:-1]])
    right = np.array([one for lesson in taught for one in lesson.right])
    counts = np.array([lesson.row.weight for lesson in taught])
    prior = np.array([stated.get(name, 0.0) for name in names])

    def loss(w: Any) -> tuple[float, Any]:
        scores = matrix @ w
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        total, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds * (
            np.repeat(counts / total, sizes) - right * np.repeat(counts / wanted, sizes)
        )
        value = (counts * np.log(total / wanted)).sum() + PENALTY / 2 * ((w - prior) ** 2).sum()
        return value, matrix.T @ slope + PENALTY * (w - prior)

    best = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    return dict(zip(names, map(float, best), strict=True))
