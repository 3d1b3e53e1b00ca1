"""Pencil-and-paper arithmetic, in which a float stands for the decimal it prints as."""

from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

ROUNDING = 2.0**-52  # twice the largest relative error of one float64 operation
UNDERFLOW = 1e-300  # more than a sum of products can lose by being too small for float64


def fraction(number: Any) -> Fraction:
    """The number as it prints.

    >>> fraction(0.1) + fraction(0.2) == fraction(0.3)
    True
    """
    return number if isinstance(number, Fraction) else Fraction(Decimal(str(number)))


def integers(values: ArrayLike) -> tuple[Array, int]:
    """The values as Python integers, and the common denominator they are over.

    >>> integers([0.5, -0.2])
    (array([5, -2], dtype=object), 10)
    """
    array = np.asarray(values)
    if array.dtype != object and np.all((array == np.trunc(array)) & (np.abs(array) < 1e15)):
        return array.astype(np.int64).astype(object), 1
    exact = [fraction(value) for value in array.ravel().tolist()]
    unit = lcm(*{value.denominator for value in exact})
    tops = [value.numerator * (unit // value.denominator) for value in exact]
    return np.array(tops, dtype=object).reshape(array.shape), unit


def signs(points: Array, weights: Array) -> Array:
    """The exact sign of each entry of ``points @ weights``; the weights may be fractions.

    Floats settle every score that is further from zero than rounding could carry it, and
    integers settle the rest.

    >>> signs(np.array([[0.1, 0.2, -0.3], [1, 0, 0]]), np.ones(3)).tolist()
    [0, 1]
    """
    size = np.abs(weights).max() or 1
    rounded = (weights / size).astype(float)
    scores = points @ rounded
    reach = max(points.max(initial=1), -points.min(initial=-1)) * len(weights)
    slack = reach * ((len(weights) + 4) * ROUNDING + UNDERFLOW)
    result = np.sign(scores).astype(np.int8)
    close = np.flatnonzero(np.abs(scores) <= slack)
    if close.size:
        result[close] = np.sign(integers(points[close])[0] @ integers(weights)[0])
    return result
