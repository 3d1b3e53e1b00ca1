"""The margin of a data set, and a proof that it is separable or that it is not."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt

import numpy as np

from .data import Dataset
from .exact import Array, integers
from .hull import nearest


@dataclass(frozen=True, eq=False, repr=False)
class Margin:
    """The margin γ, the radius R and the mistake bound (R/γ)² of the signed points."""

    gamma: float
    radius: float
    bound: float
    u: Array | None
    nearest: Array
    rows: tuple[int, ...]
    bracket: tuple[float, float]

    def __repr__(self) -> str:
        return f"R = {self.radius:.6g} and γ = {self.gamma:.6g}: the bound is {self.bound:,.6g}."


@dataclass(frozen=True, eq=False, repr=False)
class Certificate:
    """A verdict on separability, with its proof."""

    separable: bool | None
    w: tuple[int, ...] | None = None
    b: int | None = None
    rows: tuple[int, ...] = ()
    weights: tuple[Fraction, ...] = ()

    def __repr__(self) -> str:
        return "Separable." if self.separable else "Not separable."


def margin(data: Dataset, bias: bool = True) -> Margin:
    """The margin, the radius and the mistake bound."""
    Z, unit = integers(data.signed(bias))
    rows, weights = nearest(Z)
    point = weights @ Z[rows] / unit
    square, radius = point @ point, Fraction((Z * Z).sum(axis=1).max(), unit**2)
    gamma, near = sqrt(square), point.astype(float)
    bound, u = (float(radius / square), near / gamma) if square else (inf, None)
    return Margin(gamma, sqrt(radius), bound, u, near, tuple(sorted(rows)), (gamma, gamma))


def certify(data: Dataset, bias: bool = True) -> Certificate:
    """An exact separator, or exact convex weights that combine signed points to zero."""
    Z, _ = integers(data.signed(bias))
    rows, weights = nearest(Z)
    w = integers(weights @ Z[rows])[0].tolist()
    if any(w):
        return Certificate(True, tuple(w[: len(data.features)]), w[-1] if bias else 0)
    order = np.argsort(rows)
    return Certificate(False, rows=tuple(sorted(rows)), weights=tuple(weights[order]))
