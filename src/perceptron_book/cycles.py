"""Find the first epoch whose final weights were seen before."""

import numpy as np

from .data import Dataset
from .exact import Array, combination, integers

PRIME = 2**31 - 1


def first_repeat(data: Dataset, width: int, mistakes: Array, ends: Array) -> tuple[int, int] | None:
    """The earliest two epochs that end on exactly equal weights; epoch 0 is the start.

    In a fixed order one repeat makes every later state a repeat, so only the last state has to
    be looked up. Each state is known by a remainder that adds as the weights do, and a match
    counts only once its updates are seen to sum to zero.
    """
    Z, used = data.scaled[:, :width], np.zeros(len(data), dtype=bool)
    used[mistakes] = True
    points = Z[used].astype(np.int64) if data.whole else integers(Z[used])[0]
    mixer = [pow(48271, 7 * j + 7, PRIME) for j in range(width)]
    remainders = np.zeros(len(data), dtype=np.int64)
    remainders[used] = (points % PRIME * mixer % PRIME).sum(axis=1) % PRIME
    updates = np.concatenate([[0], ends])
    steps = np.add.reduceat(remainders[mistakes], updates[:-1]) % PRIME
    keys = np.concatenate([[0], steps.cumsum() % PRIME])
    for earlier in np.flatnonzero(keys[:-1] == keys[-1])[::-1]:
        lag = len(ends) - earlier
        for first in np.flatnonzero(keys[:-lag] == keys[lag:]):
            times = np.bincount(mistakes[updates[first] : updates[first + lag]])
            if not combination(times, Z).any():
                return int(first), int(first + lag)
    return None
