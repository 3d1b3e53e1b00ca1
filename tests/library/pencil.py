"""The perceptron in fractions, sharing no code with the library, and data to try it on."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, NAND, XOR = [-1, -1, -1, 1], [1, 1, 1, -1], [-1, 1, 1, -1]


def written(values):
    return [Fraction(str(value)) for value in values]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def by_hand(X, y, max_epochs, bias=True, start=None, rate=1, order="cyclic", seed=None):
    """A run, with the weights after every update (states) and after every visit (held)."""
    Z = [[int(label) * v for v in written(x) + [1] * bias] for x, label in zip(X, y)]
    w = written([0] * len(Z[0]) if start is None else start)
    rng, step = np.random.default_rng(seed), Fraction(str(rate))
    run = SimpleNamespace(outcome="stopped", period=None, mistakes=[], states=[w], held=[])
    seen = {tuple(w): 0}
    for run.epochs in range(1, max_epochs + 1):  # noqa: B020
        rows = range(len(Z)) if order == "cyclic" else rng.permutation(len(Z)).tolist()
        if order == "random-mistake":
            rows = [i for i in rows if dot(Z[i], w) <= 0][:1] or [0]
        before = len(run.mistakes)
        for i in rows:
            if dot(Z[i], w) <= 0:
                w = [a + step * b for a, b in zip(w, Z[i])]
                run.mistakes.append(i)
                run.states.append(w)
            run.held.append(w)
        if len(run.mistakes) == before:
            run.outcome = "converged"
            break
        if order == "cyclic" and tuple(w) in seen:
            run.outcome, run.period = "cycled", len(run.mistakes) - seen[tuple(w)]
            break
        seen[tuple(w)] = len(run.mistakes)
    return run


def predictions(X, w, bias=True):
    return [1 if dot(written(x) + [1] * bias, w) > 0 else -1 for x in X]


def _shifted(digits, powers):
    return np.array([[float(f"{v}e{p}") for v, p in zip(row, powers)] for row in digits])


def _some_of(values, rng, shape):
    return rng.choice(np.concatenate([values, -values, [0]]), shape)


# Each takes a generator and a table of small whole numbers. Most are rich in ties.
KINDS = {
    "whole": lambda rng, K: K.astype(float),
    "one place": lambda rng, K: K / 10,
    "seven places": lambda rng, K: _shifted(K * 1234567, [-7] * 3),
    "nine places": lambda rng, K: _shifted(K * 123456789, [-9] * 3),
    "full precision": lambda rng, K: rng.standard_normal(K.shape),
    "repeated digits": lambda rng, K: _some_of(rng.standard_normal(1), rng, K.shape),
    "thirds": lambda rng, K: K / 3,
    "timestamps": lambda rng, K: K + 1.7e9,
    "mixed scales": lambda rng, K: _shifted(K, rng.choice([-30, -10, 0, 15, 40], 3)),
    "tiny": lambda rng, K: _shifted(K, [-320] * 3),
    "huge": lambda rng, K: _shifted(K, [99] * 3),
}


def problems(kind, number):
    """Seeded small problems: X, y and the options for a run."""
    rng = np.random.default_rng(list(KINDS).index(kind))
    for _ in range(number):
        n, d, bias = rng.integers(2, 8), rng.integers(1, 4), bool(rng.random() < 0.7)
        X, y = KINDS[kind](rng, rng.integers(-5, 6, (n, d))), rng.choice([-1, 1], n)
        order = str(rng.choice(["cyclic", "shuffle", "random-mistake"], p=[0.7, 0.15, 0.15]))
        options = {"bias": bias, "max_epochs": 40, "order": order, "seed": int(rng.integers(99))}
        if rng.random() < 0.3:
            options["start"] = rng.integers(-9, 10, d + bias) / rng.choice([1, 10, 7])
        if rng.random() < 0.3:
            options["rate"] = float(rng.choice([0.1, 0.3, 2, 1e-20, 1e20]))
        yield X, y, options
