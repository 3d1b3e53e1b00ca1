"""Take the functions that a notebook hands to `explore`, to try them at every setting."""

import json

import numpy as np

from tests.book.prose import ROOT


def explorer(path, name):
    """The notebook's function of that name, and every value that each of its controls offers."""
    cells = json.loads((ROOT / path).read_text(encoding="utf-8"))["cells"]
    imports, *others = ("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    (source,) = (cell for cell in others if cell.startswith(f"def {name}("))
    names, controls = {}, {}
    exec(imports, names)
    names["explore"] = lambda _, **given: controls.update(given)
    exec(source, names)
    return names[name], {control: _values(given) for control, given in controls.items()}


def _values(control):
    if isinstance(control, bool):
        return [False, True]
    if isinstance(control, list):
        return control
    low, high, step = (*control, 1)[:3]
    return (low + step * np.arange(round((high - low) / step) + 1)).round(6).tolist()
