"""The update rule. The same lines run compiled on floats and uncompiled on exact integers."""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import Any

from .exact import Array


def visit(z: Array, w: Array) -> tuple[bool, float]:
    """Show the signed point z to the weights w, and change them if it is a mistake."""
    score = 0
    for j in range(len(w)):
        score += z[j] * w[j]
    mistake = score <= 0
    if mistake:
        for j in range(len(w)):
            w[j] += z[j]
    return mistake, score


def passes(
    Z: Array,
    w: Array,
    orders: Array,
    one_update: bool,
    from_zero: bool,
    mistakes: Array,
    ends: Array,
    states: Array,
) -> tuple[int, bool, float]:
    """Visit the rows of Z for ``len(ends)`` epochs, or until an epoch has no mistake.

    Each row of ``orders`` is one epoch's order; with none, rows come as they stand. The row of
    each update goes into ``mistakes``; after each epoch the number of updates so far goes into
    ``ends`` and the weights into ``states``. Returns the epochs made, whether the last was
    clean, and how near any score came to zero (the certain tie at w = 0 aside).
    """
    updates, closest, shuffled = 0, inf, len(orders) > 0
    for epoch in range(len(ends)):
        before = updates
        for k in range(len(Z)):
            row = int(orders[epoch, k]) if shuffled else k
            mistake, score = visit(Z[row], w)
            if abs(score) < closest and (updates > 0 or not from_zero):
                closest = abs(score)
            if mistake:
                mistakes[updates] = row
                updates += 1
                if one_update:
                    break
        ends[epoch] = updates
        for j in range(len(w)):
            states[epoch, j] = w[j]
        if updates == before:
            return epoch + 1, True, closest
    return len(ends), False, closest


@cache
def compiled() -> Callable[..., Any]:
    """``passes`` as machine code, or as it stands where there is no Numba, as in a browser."""
    try:
        import numba
    except ImportError:
        return passes
    # Reassociation lets the score be summed several terms at a time. With no reference
    # counting, taking a row of Z costs nothing.
    options: dict[str, Any] = {"fastmath": {"reassoc"}, "_nrt": False}
    numba.extending.register_jitable(inline="always", **options)(visit)
    return numba.njit(cache=True, nogil=True, **options)(passes)
