"""From each source notebook and a seed, write a key for the instructor and a student version."""

import re
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import ValidationError

from . import files, kernel

SEED = re.compile(r"^SEED = (\d+)\b", re.MULTILINE)
MARKER = re.compile(r"^\W*(BEGIN|END)[\W_]*(SOL|HID|MARK|TEST).*", re.MULTILINE | re.IGNORECASE)
STEPS = (
    preprocessors.CheckCellMetadata,
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ClearOutput,
    preprocessors.ComputeChecksums,
)


def release(source: Path, course: Path, seed: int, seconds: float) -> list[Path]:
    """Write ``course/key`` and ``course/student``, and return the student versions' paths.

    Nothing is written unless every source passes its own tests with this seed.
    """
    if not 0 <= seed < 2**32:
        raise ValueError(f"The seed must be a whole number from 0 to {2**32 - 1}.")
    sources = [source] if source.is_file() else sorted(source.glob("*.ipynb"))
    if not sources:
        raise ValueError(f"There is no notebook at {source}.")
    for target in (course / side / path.name for path in sources for side in ("key", "student")):
        if target.exists():
            raise ValueError(
                f"{target} exists, and work already handed out may depend on it. "
                "Name another course folder, or move that file away."
            )

    ready = {}
    for path in sources:
        notebook = files.read(path)
        try:
            key = seeded(notebook, seed)
            ready[path.name] = key, student_version(key)
            _work_through(key, seconds)
        except (ValueError, RuntimeError, ValidationError) as error:
            raise ValueError(f"{path.name} was not released: {error}") from error

    files.make_private(course / "key")
    for name, (key, student) in ready.items():
        files.write(key, course / "key" / name)
        files.write(student, course / "student" / name)
    return [course / "student" / name for name in ready]


def seeded(source: NotebookNode, seed: int) -> NotebookNode:
    """A copy of the source with the number in its ``SEED = ...`` line replaced."""
    key = deepcopy(source)
    cells = [cell for cell in key.cells if cell.cell_type == "code" and SEED.search(cell.source)]
    if len(cells) != 1 or utils.is_solution(cells[0]):
        raise ValueError("exactly one code cell, not an answer, must have a line like SEED = 0.")
    cells[0].source = SEED.sub(f"SEED = {seed}", cells[0].source)
    return key


def student_version(key: NotebookNode) -> NotebookNode:
    """The notebook without solutions, hidden tests, mark schemes or outputs."""
    student = deepcopy(key)
    if not any(map(utils.is_grade, key.cells)):
        raise ValueError("it has no cell that nbgrader would grade.")
    for step in STEPS:
        student, _ = step().preprocess(student, {})
    # Answers can also hide in saved widget state, in cell metadata and in pasted images.
    student.metadata = {k: v for k, v in student.metadata.items() if k == "kernelspec"}
    for cell in student.cells:
        cell.metadata = {
            k: v for k, v in cell.metadata.items() if k in ("nbgrader", "deletable", "editable")
        }
        for image in list(cell.get("attachments", {})):
            if f"attachment:{image}" not in cell.source:
                del cell.attachments[image]
        if stray := MARKER.search(cell.source):
            raise ValueError(f"nbgrader does not know the marker {stray[0].strip()!r}.")
    return student


def _work_through(key: NotebookNode, seconds: float) -> None:
    """Run the key, so that it shows this seed's answers and is known to pass its own tests."""
    kernel.execute(key, seconds)
    for number, cell in enumerate(key.cells, 1):
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                raise ValueError(f"cell {number} fails with {output.ename}: {output.evalue}")
