"""The point of a convex hull that is nearest the origin."""

from fractions import Fraction

import numpy as np

from .exact import Array, integers


def nearest(Z: Array) -> tuple[list[int], Array]:
    """Wolfe's method on integer points: the rows and convex weights of the nearest point."""
    rows, weights = [0], np.array([Fraction(1)])
    while True:
        point, unit = integers(weights @ Z[rows])
        scores = Z @ point
        worst = int(scores.argmin())
        if scores[worst] * unit >= point @ point:
            return rows, weights
        rows, weights = [*rows, worst], np.append(weights, Fraction(0))
        while True:
            target = _solve(Z[rows] @ Z[rows].T + 1)
            step = min([1, *(w / (w - t) for w, t in zip(weights, target) if t < 0)])
            weights = weights + step * (target - weights)
            rows, weights = [r for r, w in zip(rows, weights) if w], weights[weights != 0]
            if step == 1:
                break


def _solve(gram: Array) -> Array:
    table, last = np.column_stack([gram, np.ones(len(gram), dtype=object)]), 1
    for i in range(len(table)):
        row = table[i].copy()
        table = (table * row[i] - np.outer(table[:, i], row)) // last
        table[i], last = row, row[i]
    return table[:, -1] * Fraction(1, table[:, -1].sum())
