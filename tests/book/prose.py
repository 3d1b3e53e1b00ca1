"""Read a page or a notebook as text, to check the numbers it states."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[2]


def prose(path):
    """Return a page, or a notebook's Markdown cells, with white space normalised.

    `path` is relative to the project's root.
    """
    text = (ROOT / path).read_text(encoding="utf-8")
    if path.endswith(".ipynb"):
        cells = json.loads(text)["cells"]
        text = " ".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    return " ".join(text.split())


def says(path, *phrases):
    """Assert that each phrase occurs in the prose of `path`."""
    text = prose(path)
    missing = [phrase for phrase in phrases if " ".join(phrase.split()) not in text]
    assert not missing, f"{path} does not say {missing}"


def code_cells(path):
    """Return the source of each of a notebook's code cells."""
    cells = json.loads((ROOT / path).read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def notebook_names(path):
    """Run a notebook's code cells, and return the names that they define."""
    names = {}
    for source in code_cells(path):
        exec(source, names)
    return names
