"""Labelled points, and the signed points that the rule and the theorems work on."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import inputs
from .exact import Array, fraction

MOST_PLACES = 7  # with more, even the bias alone would give scores that float64 must round


class Dataset:
    """Points ``X`` with two kinds of label ``y``, copied and checked.

    The label ``positive`` becomes +1 and the other -1; by default +1 is the one that sorts last.
    Labels that are all -1 or all +1 are kept as they are. Rows count from 0. ``features`` names
    the columns and ``row_names`` the rows, for messages and figures; a DataFrame's columns are
    used if it has them.

    >>> data = Dataset([[0.5, 2], [1, -1]], ["yes", "no"])
    >>> data
    2 points with 2 features: 1 positive (yes) and 1 negative (no).
    >>> data.signed()
    array([[ 0.5,  2. ,  1. ],
           [-1. ,  1. , -1. ]])
    """

    y: Array
    """The labels, -1 or +1. Read-only."""
    features: tuple[str, ...]
    """The name of each column."""
    classes: tuple[str, str]
    """The names of the negative and the positive class, in that order."""

    def __init__(
        self,
        X: Any,
        y: Any,
        positive: Any = None,
        *,
        features: Sequence[str] | None = None,
        row_names: Sequence[Any] | None = None,
    ) -> None:
        names = getattr(X, "columns", None) if features is None else features
        given = None if names is None else tuple(map(str, names))
        table = inputs.table(X, given)
        n, d = table.shape
        self.y, self.classes = inputs.labels(y, positive)
        self.features = tuple(f"x{j + 1}" for j in range(d)) if given is None else given
        self.row_names = range(n) if row_names is None else row_names
        if len(self.y) != n:
            raise ValueError(f"The lengths differ: X has {n} rows but y has {len(self.y)} labels.")
        if (len(self.row_names), len(self.features)) != (n, d):
            raise ValueError(f"X needs {n} row names and {d} feature names.")

        # Only one table is kept: the signed points times `scale`, a power of ten that makes
        # them `whole` numbers where one can. Scaling all of them alike changes no mistake.
        self.scaled, self.scale, self.whole, self.longest = _scaled_points(table, self.y)
        if not self.longest <= inputs.LARGEST:
            inputs.require_finite(table, given)
        self.scaled.flags.writeable = self.y.flags.writeable = False

    @cached_property
    def X(self) -> Array:
        """The points, one to a row. Read-only."""
        X = self.scaled[:, :-1] / self.scaled[:, -1:]
        X += 0.0  # turns -0.0 into 0.0
        X.flags.writeable = False
        return X

    def signed(self, bias: bool = True) -> Array:
        """The signed points: z = y(x, 1), or z = yx with no bias."""
        return self.scaled[:, : len(self.features) + bias] / self.scale + 0.0

    def standardised(self) -> "Dataset":
        """Each column less its mean, over its population standard deviation.

        A constant column becomes zero. The new values are rounded, so a point that lay exactly
        on the other class's hull may no longer do so: take verdicts from the original.
        """
        centred = self.X - self.X[0]  # keeps the digits of a column with a large offset
        centred -= centred.mean(axis=0)
        spread = centred.std(axis=0)
        return self._like(centred / np.where(spread > 0, spread, 1), slice(None))

    def take(self, rows: Any) -> "Dataset":
        """The given rows, in the given order, with their names."""
        return self._like(self.X, rows)

    def _like(self, X: Array, rows: Any) -> "Dataset":
        names = np.asarray(self.row_names)[rows].tolist()
        other = Dataset(X[rows], self.y[rows], features=self.features, row_names=names)
        other.classes = self.classes
        return other

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        positives = int(np.count_nonzero(self.y > 0))
        return (
            f"{count(len(self), 'point')} with {count(len(self.features), 'feature')}: "
            f"{positives:,} positive ({self.classes[1]}) and "
            f"{len(self) - positives:,} negative ({self.classes[0]})."
        )


def require_dataset(data: Any) -> None:
    """Refuse anything but a Dataset."""
    if not isinstance(data, Dataset):
        raise ValueError("data must be a Dataset: wrap your arrays in Dataset(X, y).")


def count(number: int, noun: str) -> str:
    """A number with its noun, for sentences."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _scaled_points(X: Array, y: Array) -> tuple[Array, int, bool, float]:
    """The table, its scale, whether it is whole, and the length of its longest row."""
    Z = np.empty((len(X), X.shape[1] + 1))
    scale = 1
    while scale <= 10**MOST_PLACES:
        misfit = _fill(Z, X, y, scale)
        if misfit is None:
            longest = _longest(Z)
            if longest < 1e15:
                return Z, scale, True, longest
        if misfit is None or not abs(misfit) < 1e15:
            break
        needed = fraction(misfit).denominator
        scale *= 10
        while scale % needed and scale <= 10**MOST_PLACES:
            scale *= 10
    np.multiply(X, y[:, None], out=Z[:, :-1])
    Z[:, -1] = y
    return Z, 1, False, _longest(Z)


def _fill(Z: Array, X: Array, y: Array, scale: int) -> float | None:
    """Write the scaled signed points into Z, or return a value that this scale leaves unwhole."""
    step = 1 + 2**15 // X.shape[1]  # a block that stays in the processor's cache
    for first in range(0, len(X), step):
        rows = slice(first, first + step)
        whole = np.rint(X[rows].clip(-1e15, 1e15) * scale)
        misfits = whole / scale != X[rows]
        if misfits.any():
            return float(X[rows][misfits][0])
        np.multiply(whole, y[rows, None], out=Z[rows, :-1])
    Z[:, -1] = y * scale
    return None


def _longest(Z: Array) -> float:
    return float(np.einsum("ij,ij->i", Z, Z).max()) ** 0.5
