"""Run the rule, and report only what is certain about how the run ended.

The rule runs in float64, a stage of several epochs at a time. After each stage we ask whether
rounding could have changed a decision. If it could, and the run is still short, the stage is
done again on exact integers.
"""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from . import inputs, rule
from .cycles import first_repeat
from .data import Dataset
from .exact import ROUNDING, UNDERFLOW, Array, fraction, integers, signs
from .run import Outcome, Run, total

ORDERS = ("cyclic", "shuffle", "random-mistake")

# With no max_epochs, a run stops at the first of these limits. Work is visits times weights.
MOST_VISITS = 150_000_000
MOST_EPOCHS = 1_000_000
MOST_WORK = 5_000_000_000
MOST_UPDATES = 20_000_000

EXACT_WORK = 2_000_000  # a run is exact for at least this much work
_uncompiled_work = 300_000  # what is left of the work that is quicker than loading Numba


def train(
    data: Dataset,
    bias: bool = True,
    max_epochs: int | None = None,
    order: str = "cyclic",
    seed: int | None = None,
    start: Any = None,
    rate: float = 1,
    stop_on_cycle: bool = True,
) -> Run:
    """Run the perceptron until a pass makes no mistake, the weights repeat, or time is up.

    ``order`` is ``"cyclic"`` (the rows as they stand), ``"shuffle"`` (a fresh permutation each
    epoch) or ``"random-mistake"`` (one update on a random mistaken row, which counts as an
    epoch); ``seed`` fixes the last two. Only a cyclic run stops on a repeat. ``start`` gives the
    first weights, bias last, and an update adds ``rate`` times the signed point.

    With no ``max_epochs`` the run stops at 150 million row visits or a million epochs, and
    sooner if it passes 20 million updates or its rows are longer than 33 numbers.

    >>> run = train(Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1]))
    >>> run.outcome, run.updates, run.w.tolist(), run.b
    ('converged', 7, [1.0, 1.0], -3.0)
    """
    runs = stages(data, bias, max_epochs, order, seed, start, rate, stop_on_cycle)
    return deque(runs, maxlen=1)[0]


def stages(
    data: Dataset,
    bias: bool = True,
    max_epochs: int | None = None,
    order: str = "cyclic",
    seed: int | None = None,
    start: Any = None,
    rate: float = 1,
    stop_on_cycle: bool = True,
) -> Iterator[Run]:
    """The run so far, several times a second, ending with the one that :func:`train` returns.

    Loop over it to show progress, or to keep what was done before an interrupt.
    """
    _check(data, max_epochs, order, rate)
    Z, n, width = data.scaled, len(data), len(data.features) + bool(bias)
    budget = max_epochs or max(1, min(MOST_EPOCHS, MOST_VISITS // n, MOST_WORK // (n * width)))
    exact_epochs = EXACT_WORK // (n * width)
    longest_stage = max(1, min(2**22 // n, 2**28 // (n * width), 2**20 // width))
    rng = None
    if order != "cyclic":
        seed = secrets.randbits(64) if seed is None else seed
        rng = np.random.default_rng(seed)

    # The rule always adds a row of Z, so its weights are ours times scale / rate.
    step, first = fraction(rate), _start(start, width)
    origin = first if start is None else first * (data.scale / step)
    w = origin.astype(float)
    from_zero, start_length = not w.any(), float(w @ w) ** 0.5
    whole = data.whole and (from_zero or all(v.denominator == 1 for v in origin))
    probe = 1 / np.sqrt(np.arange(2.5, width + 2))  # w·probe is a cheap name for a state
    trace, ends, marks = np.empty(0, np.int32), np.empty(0, np.int64), np.array([w @ probe])
    updates, exact, by_hand = 0, True, start is not None or step != 1

    while True:
        done = len(ends)
        least = (2**8 if _uncompiled_work > 0 else 2**19) // (n * width)
        limit = min(budget, exact_epochs) if done < exact_epochs else budget
        epochs = min(max(3 * done, least, 1), longest_stage, limit - done)
        orders = _orders(rng, epochs, n)
        if len(trace) < updates + epochs * n:
            trace = _grown(trace[:updates], 2 * updates + epochs * n)
        options = epochs, orders, order == "random-mistake", from_zero and not done, trace[updates:]
        stage = _stage(_loop(epochs * n * width, done < exact_epochs), Z, w, *options)

        # No weights so far are longer than `reach`: that is half of the convergence proof.
        made = updates + int(stage.ends[-1])
        reach = start_length + data.longest * (made + 1) ** 0.5
        unrounded = whole and data.longest * reach < 2**52
        drift = 0 if unrounded else (2 * made + width + 4) * ROUNDING * reach
        if exact and not unrounded and stage.closest <= drift * data.longest + UNDERFLOW:
            if done < exact_epochs:
                held = origin + data.scale * total(data, trace[:updates], bias)
                stage, by_hand = _exact_stage(Z[:, :width], held, *options), True
            else:
                exact = False

        w, ends = stage.states[-1].copy(), np.concatenate([ends, updates + stage.ends])
        updates = int(ends[-1])
        outcome: Outcome = "converged" if stage.clean else "stopped"
        last = stage.clean or len(ends) == budget or (not max_epochs and updates >= MOST_UPDATES)
        reason = "the budget ran out" if last else "it was left unfinished"
        run = Run(
            w / data.scale, bool(bias), data, outcome, trace[:updates], ends, exact, None,
            "" if stage.clean else reason, order, first, step, seed or 0,
        )  # fmt: skip

        if stop_on_cycle and rng is None and not stage.clean:
            marks = np.concatenate([marks, stage.states @ probe])
            slack = 2 * width * (drift + ROUNDING * reach)
            if np.abs(marks[:-1] - marks[-1]).min() <= slack:
                run = _cut_at_repeat(run)
        run = _with_final_weights(run, by_hand)
        if run.outcome == "converged" and not exact and signs(Z[:, :width], run.weights).min() <= 0:
            run = replace(run, outcome="stopped", reason="only rounding made the last pass clean")
        run.mistakes.flags.writeable = run.ends.flags.writeable = False
        yield run
        if last or run.outcome == "cycled":
            return


class _Stage(NamedTuple):
    ends: Array
    states: Array
    clean: bool
    closest: float


def _stage(loop: Callable[..., Any], Z: Array, w: Array, epochs: int, *options: Any) -> _Stage:
    ends, states = np.empty(epochs, np.int64), np.empty((epochs, len(w)), w.dtype)
    made, clean, closest = loop(Z, w.copy(), *options, ends, states)
    return _Stage(ends[:made], states[:made], clean, closest)


def _exact_stage(Z: Array, w: Array, *options: Any) -> _Stage:
    table, unit = integers(np.vstack([Z, w]))
    stage = _stage(rule.passes, table[:-1], table[-1], *options)
    return stage._replace(states=(stage.states / unit).astype(float))


def _loop(work: int, short: bool) -> Callable[..., Any]:
    """Small runs go uncompiled until, together, they have cost about what loading Numba does."""
    global _uncompiled_work
    _uncompiled_work -= work
    return rule.passes if short and _uncompiled_work > 0 else rule.compiled()


def _orders(rng: "np.random.Generator | None", epochs: int, n: int) -> Array:
    """The first mistake in a random order is a random mistake, so one shuffle serves both."""
    if rng is None:
        return np.empty((0, n), np.int64)
    orders = np.tile(np.arange(n, dtype=np.int64), (epochs, 1))
    return rng.permuted(orders, axis=1, out=orders)


def _grown(array: Array, size: int) -> Array:
    larger = np.empty(size, array.dtype)
    larger[: len(array)] = array
    return larger


def _cut_at_repeat(run: Run) -> Run:
    repeat = first_repeat(run.data, run.bias, run.mistakes, run.ends)
    if repeat is None:
        return run
    before, updates = np.append(0, run.ends)[list(repeat)].tolist()
    mistakes, ends = run.mistakes[:updates], run.ends[: repeat[1]]
    period = updates - before
    return replace(run, outcome="cycled", mistakes=mistakes, ends=ends, period=period, reason="")


def _with_final_weights(run: Run, by_hand: bool) -> Run:
    """Dividing by the scale is enough, unless a start, a rate or a cut has added arithmetic."""
    if run.outcome == "cycled" or (by_hand and run.exact and run.data.scaled.size <= EXACT_WORK):
        return replace(run, weights=run.weights_after(run.updates))
    return run if run.rate == 1 else replace(run, weights=run.weights * float(run.rate))


def _check(data: Dataset, max_epochs: int | None, order: str, rate: Any) -> None:
    if not isinstance(data, Dataset):
        raise ValueError("data must be a Dataset: wrap your arrays in Dataset(X, y).")
    if order not in ORDERS:
        raise ValueError(f"order must be one of {ORDERS}, not {order!r}.")
    if max_epochs is not None and not (isinstance(max_epochs, Integral) and max_epochs >= 1):
        raise ValueError(f"max_epochs must be a whole number, at least 1, not {max_epochs!r}.")
    if not (isinstance(rate, Real) and 1e-20 <= float(rate) <= 1e20):
        raise ValueError(f"rate must be a positive number from 1e-20 to 1e20, not {rate!r}.")


def _start(start: Any, width: int) -> Array:
    if start is None:
        return np.zeros(width, dtype=object)
    try:
        weights = np.array([fraction(value) for value in start], dtype=object)
    except (TypeError, ValueError, ArithmeticError):
        raise ValueError(f"start must be a list of finite numbers, not {start!r}.") from None
    if len(weights) != width or np.abs(weights).max() > Fraction(inputs.LARGEST):
        raise ValueError(
            f"start must hold {width} weights (one a feature, then the bias if there is one), "
            f"none larger than {inputs.LARGEST:g}."
        )
    return weights
