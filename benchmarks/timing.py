"""The stopwatch and the table that every benchmark shares."""

from collections.abc import Callable, Iterable, Sequence
from time import perf_counter


def best_time(call: Callable[[], object], repeats: int = 5, seconds: float = 2.0) -> float:
    """The shortest of ``repeats`` timings of ``call()``, or of fewer once ``seconds`` are spent."""
    times: list[float] = []
    while not times or (len(times) < repeats and sum(times) < seconds):
        began = perf_counter()
        call()
        times.append(perf_counter() - began)
    return min(times)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, padded so that it also reads well in a terminal."""
    cells = [[str(cell) for cell in row] for row in [headings, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
