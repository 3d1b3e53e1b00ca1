"""The perceptron on paper: exact, and sharing no code with the library."""

from fractions import Fraction
from itertools import combinations, count
from typing import NamedTuple

SIX = [((-1, 2), 1), ((2, -3), -1), ((4, -3), 1), ((-1, -2), -1), ((2, -1), 1), ((-3, -4), -1)]
AND = [((0, 0), -1), ((0, 1), -1), ((1, 0), -1), ((1, 1), 1)]


class Update(NamedTuple):
    epoch: int
    point: int  # counted from 1
    score: Fraction  # before the update
    w: tuple  # after it


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def add(w, z, times=1):
    return tuple(p + times * q for p, q in zip(w, z, strict=True))


def signed(points, bias=False):
    return [tuple(y * c for c in (*x, *[1] * bias)) for x, y in points]


def walk(Z, start=None, rate=1):
    """Every update of the run on separable signed points, visited in order."""
    w, made = start or (0,) * len(Z[0]), []
    for epoch in count(1):
        for point, z in enumerate(Z, 1):
            if (score := dot(w, z)) <= 0:
                w = add(w, z, rate)
                made.append(Update(epoch, point, score, w))
        if not made or made[-1].epoch < epoch:
            return made


def nearest(Z):
    """The hull's nearest point to the origin, which must lie between two of the points."""
    candidates = []
    for a, b in combinations(Z, 2):
        edge = add(b, a, -1)
        candidates.append(add(a, edge, min(max(Fraction(-dot(a, edge), dot(edge, edge)), 0), 1)))
    p = min(candidates, key=lambda p: dot(p, p))
    assert all(dot(p, z) >= dot(p, p) for z in Z)
    return p


def vec(values):
    """A vector as the book prints it."""
    return f"({', '.join(map(str, values))})"
