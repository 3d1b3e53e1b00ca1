"""The inputs that each code exercise is tried on, and the library's answers to them.

Within an exercise, each input brings in one new difficulty. So the first input on which a
function fails says which slip it has probably made, and the advice beside it is the advice shown.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations
from math import inf
from typing import Any

import numpy as np

from ..data import Dataset
from ..logistic import logistic_loss
from ..margins import margin
from ..remedies import averaged, pocket
from ..run import Run
from ..training import train
from .trial import Bracket

TIE = "This input has a score of exactly zero. A tie is a mistake: test w·z <= 0, not w·z < 0."
BIAS = "On this input the bias matters. It is the weight of a constant feature 1: z = y(x, 1)."
NO_BIAS = "These are signed points already, so no constant feature is added: use bias=False."
LABELS = "It works when the labels are written the other way. Turn both 0 and -1 into -1 first."
CLEAN = "This run needs several epochs. Only a whole pass with no mistake, ties included, ends it."
ORDER = "After an update, go on to the next row. Do not go back to the first."
COPY = "If you keep weights for later, keep w.copy(): w += z also changes every other name for w."
LARGER = "It passed the smaller inputs. Does it assume a number of rows, features or epochs?"

# Training adds both points once, and ends on the same weights with a bias or without one.
AXES = {"X": [[1, 0], [0, 1]], "y": [1, -1]}
# One update with no bias, two with one.
OPPOSITE = {"X": [[1], [-1]], "y": [1, -1]}
# The first epoch ends with no error, but with a point on the boundary.
LATE_TIE = {"X": [[2, 1], [0, 1], [1, -1]], "y": [1, -1, 1]}
# Four updates in order, but eight if each update sends the run back to the first row.
NO_RESTART = {"X": [[0], [3], [1]], "y": [1, -1, 1]}
ONE_UPDATE = {"X": [[2], [-1]], "y": [1, -1]}
XOR = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [-1, 1, 1, -1]}
SANDWICH = {"X": [[0], [1], [3]], "y": [1, -1, 1]}
SPACE = [[1, 2, 0], [0, 1, 1], [2, 0, 1], [1, 1, 1], [-1, 0, 2]]
SEPARABLE = {"X": SPACE, "y": [-1, -1, 1, 1, -1]}
TANGLED = {"X": [*SPACE, [1, 0, 2], [0, 1, 0]], "y": [1, 1, 1, -1, -1, 1, 1]}


@dataclass(frozen=True)
class Exercise:
    """A function that gives the right answer, and pairs of advice and arguments."""

    expected: Callable[..., Any]
    cases: list[tuple[str, dict[str, Any]]]


def _signed_scores(X: Any, y: Any, w: Any, b: float) -> Any:
    return Dataset(X, y).signed() @ [*w, b]


def _perceptron(X: Any, y: Any) -> Any:
    run = train(Dataset(X, y))
    return run.w, run.b, run.updates


def _bound_from(X: Any, y: Any, w: Any, b: float) -> float:
    least = _signed_scores(X, y, w, b).min() / np.linalg.norm([*w, b])
    return (margin(Dataset(X, y)).radius / least) ** 2 if least > 0 else inf


def _reflected(Z: Any) -> Dataset:
    return Dataset(Z, [1] * len(Z))


def _best_and_worst(Z: Any) -> Any:
    counts = [train(_reflected(order), bias=False).updates for order in permutations(Z)]
    return min(counts), max(counts)


def _is_certificate(X: Any, y: Any, counts: Any) -> bool:
    return min(counts) >= 0 and any(counts) and not (counts @ Dataset(X, y).signed()).any()


def _verdict(X: Any, y: Any) -> Any:
    run = train(Dataset(X, y))
    return run.outcome, run.epochs


def _cycle_counts(X: Any, y: Any) -> Any:
    run = train(Dataset(X, y))
    return np.bincount(run.mistakes[run.updates - (run.period or 0) :], minlength=len(y))


def _after_epochs(remedy: Callable[[Run], Any]) -> Callable[..., Any]:
    def weights(X: Any, y: Any, epochs: int) -> Any:
        kept = remedy(train(Dataset(X, y), max_epochs=epochs, stop_on_cycle=False))
        return kept.w, kept.b

    return weights


EXERCISES = {
    "mistaken": Exercise(
        lambda X, y, w, b: np.flatnonzero(_signed_scores(X, y, w, b) <= 0),
        [
            (
                "Return the rows, counted from 0, whose label times score is at most zero.",
                {"X": [[1], [2], [-1], [-2]], "y": [1, -1, -1, 1], "w": [1], "b": 0},
            ),
            (TIE, {"X": [[1, 1], [2, 2], [3, 1]], "y": [1, -1, 1], "w": [1, -1], "b": 0}),
            (BIAS, {"X": [[1], [3]], "y": [-1, 1], "w": [1], "b": -2}),
            (LARGER, SEPARABLE | {"w": [1, -2, 0.5], "b": 1}),
        ],
    ),
    "perceptron": Exercise(
        _perceptron,
        [
            (TIE, AXES),
            (BIAS, ONE_UPDATE),
            (CLEAN, LATE_TIE),
            (ORDER, NO_RESTART),
            (LARGER, SEPARABLE),
        ],
    ),
    "updates_from": Exercise(
        lambda X, y, start, rate: train(Dataset(X, y), start=start, rate=rate).updates,
        [
            (TIE, AXES | {"start": [0, 0, 0], "rate": 1}),
            (BIAS, OPPOSITE | {"start": [0, 0], "rate": 1}),
            (CLEAN, LATE_TIE | {"start": [0, 0, 0], "rate": 1}),
            (ORDER, NO_RESTART | {"start": [0, 0], "rate": 1}),
            ("The run begins at start, bias last.", OPPOSITE | {"start": [-3, 1], "rate": 1}),
            (
                "An update adds the rate times z, to the bias as to the other weights.",
                ONE_UPDATE | {"start": [0, -3], "rate": 0.25},
            ),
            (LARGER, SEPARABLE | {"start": [1, 0, -2, 1], "rate": 0.5}),
        ],
    ),
    "bound_from": Exercise(
        _bound_from,
        [
            ("Weights that make a mistake prove nothing.", OPPOSITE | {"w": [-1], "b": 0}),
            (TIE, AXES | {"w": [1, 0], "b": 0}),
            (f"{BIAS} It counts in R.", OPPOSITE | {"w": [1], "b": 0}),
            ("Divide by the length of the weights.", ONE_UPDATE | {"w": [3], "b": 0}),
            (f"{BIAS} It counts in the length of the weights.", ONE_UPDATE | {"w": [2], "b": -1}),
            (LARGER, SEPARABLE | {"w": [3, -2, 0], "b": 0.5}),
        ],
    ),
    "best_and_worst": Exercise(
        _best_and_worst,
        [
            (TIE, {"Z": [[1, 0], [2, 1]]}),
            (NO_BIAS, {"Z": [[1, 0], [0, 1]]}),
            (CLEAN, {"Z": [[1, 0], [-1, 1]]}),
            (
                "Try every order, not only the rotations of one, and start each run from zero.",
                {"Z": [[1, 0.5], [2, 0.5], [-2, 0.5]]},
            ),
            (LARGER, {"Z": [[1, 0, 0], [-1, 1, 0], [-1, -1, 1], [2, 0, 1]]}),
        ],
    ),
    "bracket_margin": Exercise(
        lambda Z: Bracket(margin(_reflected(Z), bias=False).gamma),
        [
            ("With one point, both bounds are its length. Test before you step.", {"Z": [[3, 4]]}),
            ("Here the nearest point is inside an edge of the hull.", {"Z": [[3, 1], [-1, 2]]}),
            ("Here it is a corner. A step must not go past z.", {"Z": [[4, 1], [2, 0], [4, -1]]}),
            (
                "This takes several steps. Go on until the bounds are within 1%.",
                {"Z": [[3, 1, 1], [4, -1, 0], [-2, 3, 1], [1, 2, -2]]},
            ),
        ],
    ),
    "is_certificate": Exercise(
        _is_certificate,
        [
            ("These counts combine the signed points to zero.", XOR | {"counts": [1, 1, 1, 1]}),
            ("Every coordinate of the sum must be zero.", XOR | {"counts": [1, 2, 0, 1]}),
            (BIAS, {"X": [[1], [2]], "y": [1, -1], "counts": [2, 1]}),
            ("A negative coordinate is not zero either.", XOR | {"counts": [1, 0, 0, 1]}),
            ("Counts that are all zero prove nothing.", OPPOSITE | {"counts": [0, 0]}),
            (
                "A negative count is not a convex weight. These data are separable.",
                {"X": [[0], [1], [2]], "y": [1, 1, -1], "counts": [-1, 2, 1]},
            ),
            (
                "Some of the counts may be zero.",
                {"X": [[0], [1], [3], [5]], "y": [1, -1, 1, 1], "counts": [2, 3, 1, 0]},
            ),
        ],
    ),
    "verdict": Exercise(
        _verdict,
        [
            (f"{TIE}\nThe clean pass counts as an epoch.\n{COPY}", AXES),
            (BIAS, {"X": [[1], [2]], "y": [1, -1]}),
            (CLEAN, LATE_TIE),
            ("This epoch has mistakes, yet ends on the start, which counts as seen.", XOR),
            ("This cycle misses the start. Remember the end of every epoch.", SANDWICH),
            (LARGER, TANGLED),
        ],
    ),
    "cycle_counts": Exercise(
        _cycle_counts,
        [
            (f"{TIE}\nCount updates, not visits.", {"X": [[1], [1]], "y": [1, -1]}),
            (BIAS, {"X": [[1], [-1], [0]], "y": [1, 1, -1]}),
            ("Count one whole period, and not the updates that lead into the cycle.", SANDWICH),
            (
                "A row that gets no update in the cycle still needs its count of 0.",
                {"X": [[1], [2], [1], [3]], "y": [1, 1, -1, 1]},
            ),
            (LARGER, TANGLED),
        ],
    ),
    "mean_loss": Exercise(
        lambda X, y, w, b: logistic_loss(Dataset(X, y).signed(), [*w, b]),
        [
            ("Take the mean of ln(1 + exp(-w·z)), not the sum.", AXES | {"w": [1, 2], "b": 0}),
            (BIAS, ONE_UPDATE | {"w": [1], "b": 1}),
            (
                "exp(1000) overflows, although the loss is modest. Try np.logaddexp.",
                AXES | {"w": [1000, 1000], "b": 0},
            ),
            (LARGER, TANGLED | {"w": [1, -2, 0.5], "b": 1}),
        ],
    ),
    "pocket": Exercise(
        _after_epochs(pocket),
        [
            (TIE, AXES | {"epochs": 1}),
            (BIAS, ONE_UPDATE | {"epochs": 1}),
            (
                f"Here the best weights are not the last. Test after every update.\n{COPY}",
                {"X": [[1], [2], [3]], "y": [1, 1, -1], "epochs": 1},
            ),
            ("Here two states have the fewest errors. Keep the later.", SANDWICH | {"epochs": 1}),
            (
                "Judge the pocket by errors, not by mistakes: a score of zero predicts -1.",
                {"X": [[1], [1]], "y": [1, -1], "epochs": 1},
            ),
            (
                f"Here the start is best, so it must go into the pocket.\n{COPY}",
                {"X": [[0], [3], [-1]], "y": [1, -1, -1], "epochs": 1},
            ),
            (
                "Make every epoch, and go on from the current weights, never from the pocket's.",
                {"X": [[0], [1], [2]], "y": [1, 1, -1], "epochs": 2},
            ),
            (LARGER, TANGLED | {"epochs": 5}),
        ],
    ),
    "averaged": Exercise(
        _after_epochs(averaged),
        [
            (
                f"{TIE}\nThe mean is over the visits, without the start.\n{COPY}",
                {"X": [[1, 0], [1, 0], [0, 1], [0, 1]], "y": [1, -1, -1, 1], "epochs": 1},
            ),
            (BIAS, {"X": [[1], [1]], "y": [1, -1], "epochs": 1}),
            (
                "Add the weights to the total after every visit, even one with no update.",
                {"X": [[1], [1], [1]], "y": [1, 1, -1], "epochs": 1},
            ),
            (LARGER, TANGLED | {"epochs": 5}),
        ],
    ),
}
