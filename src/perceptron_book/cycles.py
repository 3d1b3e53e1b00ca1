"""Find the first epoch whose final weights were seen before."""

import numpy as np

from .data import Dataset
from .exact import Array, integers
from .run import total

PRIME = 2**31 - 1


def first_repeat(data: Dataset, bias: bool, mistakes: Array, ends: Array) -> tuple[int, int] | None:
    """The earliest two epochs that end on exactly equal weights; epoch 0 is the start.

    In a fixed order one repeat makes every later state a repeat, so only the last state has to
    be looked up. Each state is known by a remainder that adds as the weights do, and a match
    counts only once its updates are seen to sum to zero.
    """
    used = np.flatnonzero(np.bincount(mistakes))
    points = integers(data.scaled[used, : len(data.features) + bias])[0]
    mixer = np.array([pow(48271, 7 * j + 7, PRIME) for j in range(points.shape[1])], dtype=object)
    remainders = np.zeros(len(data), dtype=np.int64)
    remainders[used] = points @ mixer % PRIME
    updates = np.append(0, ends)
    steps = np.add.reduceat(remainders[mistakes], updates[:-1])
    keys = np.append(0, np.cumsum(steps)) % PRIME
    for earlier in np.flatnonzero(keys[:-1] == keys[-1])[::-1]:
        lag = len(ends) - earlier
        for first in np.flatnonzero(keys[:-lag] == keys[lag:]):
            if not total(data, mistakes[updates[first] : updates[first + lag]], bias).any():
                return int(first), int(first + lag)
    return None
