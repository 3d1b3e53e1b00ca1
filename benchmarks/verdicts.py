"""Time certify against HiGHS, and margin against NNLS and SVC: python -m benchmarks.verdicts."""

import multiprocessing
import tracemalloc
from functools import partial
from math import inf
from time import perf_counter

import numpy as np
from scipy.optimize import linprog, nnls
from sklearn.svm import SVC

import perceptron_book as pb
from benchmarks.timing import best_time, table

SHAPES = [(10_000, 2), (10_000, 20), (10_000, 100), (100_000, 2), (100_000, 20), (100_000, 100)]
SHAPES += [(1_000_000, 2), (1_000_000, 20)]
PATIENCE = 10  # a rival is cut off once it has taken this many times as long as the library


def workload(n, d, separable):
    """Full-precision Gaussian points either side of a plane, with no gap, or with label noise."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    scores = X @ np.full(d, d**-0.5) + 0.1 + (0 if separable else 0.3 * rng.normal(size=n))
    return X, np.where(scores > 0, 1, -1)


def certify(X, y):
    return pb.certify(pb.Dataset(X, y)).separable


def margin(X, y):
    return pb.margin(pb.Dataset(X, y)).separable


def signed(X, y):
    return np.column_stack([X * y[:, None], y])


def highs(X, y):
    Z = signed(X, y)
    return linprog(np.zeros(Z.shape[1]), -Z, -np.ones(len(Z)), bounds=(None, None)).status == 0


def least_squares(X, y):
    """The nearest point of the hull, as non-negative least squares."""
    A = np.vstack([X.T * y, y, np.ones(len(y))])
    return nnls(A, np.eye(len(A))[-1])[1] > 1e-10


def svc(X, y):
    return SVC(kernel="linear", C=1e10).fit(X, y).score(X, y) == 1


def _report(call, pipe):
    pipe.send("ready")
    began = perf_counter()
    call()
    pipe.send(perf_counter() - began)
    pipe.send(best_time(call, seconds=0.5))


def rival_time(call, limit):
    """The best time of ``call`` in another process, or infinity if it runs past the limit."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=_report, args=(call, theirs))
    process.start()
    ours.recv()
    times = [inf]
    while len(times) < 3 and ours.poll(limit + 0.5 * (len(times) - 1)):
        times.append(ours.recv())
    if process.exitcode:
        raise SystemExit("A rival failed, so there is nothing to compare with.")
    process.kill()
    process.join()
    return min(times)


def compare(ours, rivals, X, y, separable):
    """Our time, and the fastest rival's as a multiple of it."""
    if ours(X, y) is not separable:
        raise SystemExit(f"{ours.__name__} did not answer {separable} at {X.shape}.")
    seconds = best_time(partial(ours, X, y), seconds=1)
    limit, winner, best = max(0.5, min(PATIENCE * seconds, 3), 2.5 * seconds), None, inf
    for name, rival in rivals.items():
        theirs = rival_time(partial(rival, X, y), min(limit, best + 0.1))
        if theirs < best:
            winner, best = name, theirs
    return seconds, f"{best / seconds:.1f}x {winner}" if winner else f"> {limit / seconds:.1f}x"


def peak_memory(X, y):
    """The most that either function allocates, Dataset included, as a multiple of X and y."""
    tracemalloc.start()
    certify(X, y)
    margin(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / (X.nbytes + y.nbytes)


def main():
    pb.Dataset(*workload(1_000_000, 20, True))  # large enough to load Dataset's compiled loop
    rows, times = [], {}
    for n, d in SHAPES:
        for separable in (True, False):
            X, y = workload(n, d, separable)
            row = [f"{n:,} × {d}", "yes" if separable else "no"]
            for ours, rivals in [
                (certify, {"HiGHS": highs}),
                (margin, {"NNLS": least_squares, "SVC": svc}),
            ]:
                seconds, ratio = compare(ours, rivals, X, y, separable)
                times[ours, n, d, separable] = seconds
                smaller = times.get((ours, n // 10, d, separable))
                row += [
                    f"{1000 * seconds:.1f}",
                    ratio,
                    f"{seconds / smaller:.1f}x" if smaller else "",
                ]
            rows.append([*row, f"{peak_memory(X, y):.1f}x"])
    columns = ["speed-up", "time for 10x rows"]
    headings = ["Data", "Separable", "certify, ms", *columns, "margin, ms", *columns, "Peak memory"]
    print(table(headings, rows))
    print("\n'>' marks rivals that were cut off.")
    print("Every time includes building the Dataset, with its loop already compiled.")


if __name__ == "__main__":
    main()
