"""Move every control of every notebook through its range. nbval sees only the first value."""

import pytest

from tests.book.explorers import NOTEBOOKS, explorers, positions


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_position_draws_and_every_control_matters(path):
    assert explorers(path)
    for explorer in explorers(path):
        for name, control in explorer.controls.items():
            first, pictures = control.value, set()
            for value in positions(control):
                control.value = value
                assert not explorer.problem.value, f"{name} = {value}"
                pictures.add(explorer.view.figure)
            control.value = first
            assert len(pictures) > 1, f"{name} changes nothing"
