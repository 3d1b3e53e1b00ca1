"""Run each notebook in an empty folder and check that its kernel fits in Binder's memory."""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LIMIT_MB = 1000
# Linux counts in kilobytes and macOS in bytes.
PEAK_MB = """import resource, sys
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6)"""


def peak_memory(path: Path) -> int:
    """The most megabytes that the kernel holds while it runs the notebook."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MB))
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook).execute(cwd=folder)
    return int(notebook.cells[-1].outputs[0].text)


if __name__ == "__main__":
    for path in sorted(Path("notebooks").rglob("*.ipynb")):
        if ".ipynb_checkpoints" not in path.parts:
            peak = peak_memory(path)
            print(f"{peak:5} MB  {path}", flush=True)
            if peak >= LIMIT_MB:
                sys.exit(f"{path} needs more than Binder's {LIMIT_MB} MB.")
