"""Count the training errors of every state of a run, exactly."""

from functools import cache

import numpy as np

from .exact import ROUNDING, UNDERFLOW, Array, integers
from .run import Run, require_run

# Work is counted in float multiplications, and everything else by how many it is worth.
MOST_WORK = 100_000_000_000
COMPARISON = 20
INTEGER_PRODUCT = 2_000


def error_history(run: Run) -> Array:
    """The training errors of the start, and of the weights after each update."""
    require_run(run)
    data, width = run.data, len(run.weights)
    Z, origin = data.scaled[:, :width], run.start * (data.scale / run.rate)
    work = _afford(run, (run.updates + 1) * len(data) * (width + COMPARISON))
    whole = data.whole and all(value.denominator == 1 for value in origin)
    exact_table = cache(lambda: integers(np.vstack([Z, origin]))[0])
    # A tie predicts -1, so it is an error only on a positive row.
    tie_is_error = data.y > 0
    errors, times = np.empty(run.updates + 1, np.int64), np.zeros(len(data), np.int64)
    w, reach, step = origin.astype(float), 0.0, 16 + 2**17 // (len(data) + width)
    for first in range(0, max(run.updates, 1), step):
        rows = run.mistakes[first : first + step]
        states = np.vstack([w, Z[rows]]).cumsum(axis=0)
        scores = states @ Z.T
        reach = max(reach, float(np.abs(states).max()) * width**0.5)
        if not (whole and reach * data.longest < 2**52):
            slack = (2 * (first + len(rows)) + width + 4) * ROUNDING * reach * data.longest
            close = np.abs(scores) <= slack + UNDERFLOW
            close[0] &= first > 0 or origin.any()  # a zero start is a certain tie
            if close.any():
                work = _afford(run, work + (close.sum() + len(rows)) * width * INTEGER_PRODUCT)
                table = exact_table()
                held = np.append(times, 1).astype(object) @ table
                for k, state in enumerate(np.vstack([held, table[rows]]).cumsum(axis=0)):
                    scores[k, close[k]] = np.sign(table[:-1][close[k]] @ state)
        wrong = scores < np.where(tie_is_error, np.nextafter(0, 1), 0)
        errors[first : first + len(states)] = wrong.sum(axis=1)
        w = states[-1]
        np.add.at(times, rows, 1)
    errors.flags.writeable = False
    return errors


def _afford(run: Run, work: int) -> int:
    if work > MOST_WORK:
        raise ValueError(
            f"Testing the weights after each of {run.updates:,} updates on {len(run.data):,} rows "
            f"is past the pocket's work limit. Train with a smaller max_epochs (this run made "
            f"{run.epochs:,}), or on fewer rows, or use averaged(run)."
        )
    return work
