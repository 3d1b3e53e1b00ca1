"""Move every control of every notebook through its range. nbval sees only the first value."""

from pathlib import Path

import nbformat
import numpy as np
import pytest

from perceptron_book.figures import widgets

FOLDER = Path(__file__).parents[2] / "notebooks"
# The form in your-own-data has controls of its own kind, which the library's tests move.
NOTEBOOKS = sorted(set(FOLDER.glob("*.ipynb")) - {FOLDER / "your-own-data.ipynb"})


def positions(control):
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    if isinstance(control.value, bool):
        return [False, True]
    # Repeated addition gives the untidy floats that a slider can send.
    return np.arange(control.min, control.max + control.step / 2, control.step).tolist()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_position_draws_and_every_control_matters(path, monkeypatch, tmp_path):
    explorers, build = [], widgets.Explorer

    def record(*arguments):
        explorers.append(build(*arguments))

    monkeypatch.setattr(widgets, "Explorer", record)
    monkeypatch.chdir(tmp_path)
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    last = max(k for k, source in enumerate(cells) if "explore(" in source)
    exec("\n".join(cells[: last + 1]), {})

    assert explorers
    for explorer in explorers:
        for name, control in explorer.controls.items():
            first, pictures = control.value, set()
            for value in positions(control):
                control.value = value
                assert not explorer.problem.value, f"{name} = {value}"
                pictures.add(explorer.view.figure)
            control.value = first
            assert len(pictures) > 1, f"{name} changes nothing"
