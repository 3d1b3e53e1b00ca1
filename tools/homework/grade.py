"""Put each student's answers into the key that was released, run it, and tabulate the marks."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode, v4
from nbgrader import utils

from . import files, kernel
from .release import SEED

AWAITING = "awaiting mark"
COLUMNS = ["student", "homework", "code", "code_out_of", "written", "written_out_of", "notes"]
# What a spreadsheet would take for a formula, a number, a truth value or a date.
NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+$",
    re.IGNORECASE,
)
# Students on Colab install the library in a cell. Here that would alter the grader's own Python.
INSTALL = re.compile(r"^([ \t]*)([%!]pip3?[ \t].*)", re.MULTILINE)
Row = dict[str, str | float]


def grade(course: Path, submissions: Path, out: Path, seconds: float) -> Path:
    """Write ``marks.csv`` and a marked copy of each notebook in the new folder ``out``."""
    keys = {path.stem: files.read(path) for path in sorted((course / "key").glob("*.ipynb"))}
    if not keys:
        raise ValueError(f"{course / 'key'} holds no key. Name the folder that release wrote.")
    if out.exists():
        raise ValueError(
            f"{out} exists and may hold your marks. Move it, or name another with OUT or --out."
        )
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError("The results cannot go inside the folder of submissions.")
    handed_in = list(_handed_in(submissions))
    if not handed_in:
        raise ValueError(f"{submissions} holds no submissions.")

    files.make_private(out)
    rows: list[Row] = []
    for number, (student, path) in enumerate(handed_in, 1):
        row: Row = {"student": student, "file": path.relative_to(submissions).as_posix()}
        print(f"{number} of {len(handed_in)}: {row['file']!r}", flush=True)
        try:
            if path.is_dir():
                raise ValueError("the folder is empty")
            row |= _mark(keys, path, out / f"marked-{number:03}.ipynb", seconds)
        except Exception as error:  # whatever one file does, the rest of the class is graded
            row["notes"] = f"NOT GRADED: {error}"
        rows.append(row)

    copies = Counter((row["student"], row.get("homework")) for row in rows)
    for row in rows:
        if "homework" in row and copies[row["student"], row["homework"]] > 1:
            row["notes"] = f"one of several files for this homework; {row['notes']}".strip("; ")
    _write_table(rows, out / "marks.csv")
    return out / "marks.csv"


def _handed_in(submissions: Path) -> Iterator[tuple[str, Path]]:
    """Each student's name and files. A folder's notebooks are tried, or failing that, all of it."""
    if not submissions.is_dir():
        raise ValueError(f"{submissions} is not a folder.")
    for entry in sorted(submissions.iterdir()):
        inside = [
            path
            for path in sorted(entry.rglob("*"))
            if path.is_file() and not any(p.startswith(".") for p in path.relative_to(entry).parts)
        ]
        notebooks = [path for path in inside if ".ipynb" in path.name.lower()]
        if not entry.name.startswith("."):
            for path in notebooks or inside or [entry]:
                yield entry.name if entry.is_dir() else entry.stem, path


def _mark(keys: dict[str, NotebookNode], path: Path, copy: Path, seconds: float) -> Row:
    work = files.read(path)
    homework = _recognise(keys, work)
    marked, notes = merge(keys[homework], work)
    notes += kernel.execute(marked, seconds)
    files.write(marked, copy)

    row: Row = {"homework": homework, "marked_copy": copy.name}
    totals = Counter(code=0, code_out_of=0, written_out_of=0)
    for cell in marked.cells:
        if utils.is_task(cell) or (utils.is_grade(cell) and utils.is_solution(cell)):
            blank = cell.source.strip() in ("", "YOUR ANSWER HERE")
            row[files.name(cell)] = AWAITING + " (cell is blank)" * blank
            row["written"] = AWAITING
            totals["written_out_of"] += cell.metadata.nbgrader.points
        elif utils.is_grade(cell):
            row[files.name(cell)], out_of = utils.determine_grade(cell)
            totals.update(code=row[files.name(cell)], code_out_of=out_of)
    return row | dict(totals) | {"notes": "; ".join(notes)}


def _recognise(keys: dict[str, NotebookNode], work: NotebookNode) -> str:
    """The homework that shares most answer cells with this notebook, whatever its file's name."""
    shared = Counter(
        homework
        for homework, key in keys.items()
        for place in set(_places(key, work))
        if place is not None and utils.is_solution(key.cells[place])
    )
    best = [homework for homework in shared if shared[homework] == max(shared.values())]
    if not best:
        raise ValueError("it has no answer cell of any homework released in this course folder")
    if len(best) > 1:
        raise ValueError(f"its answer cells fit {' and '.join(best)} equally")
    return best[0]


def _places(key: NotebookNode, work: NotebookNode) -> list[int | None]:
    """Where each of the student's cells stands in the key, or None for a cell that they added.

    Editors keep either nbgrader's id or the notebook's own, and copy the first with the cell.
    """
    by_name = {files.name(cell): k for k, cell in enumerate(key.cells) if files.name(cell)}
    by_id = {cell.id: k for k, cell in enumerate(key.cells) if "id" in cell}
    return [by_name.get(files.name(cell), by_id.get(cell.get("id"))) for cell in work.cells]


def merge(key: NotebookNode, work: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """The key with the student's answers and added cells in place of the solutions, and notes.

    The data, the tests and the points always come from the key.
    """
    answers: dict[int, NotebookNode] = {}
    added: dict[int, list[NotebookNode]] = {}
    after = -1
    for cell, place in zip(work.cells, _places(key, work)):
        is_answer = place is not None and utils.is_solution(key.cells[place])
        if place is None or (is_answer and place in answers):
            if not SEED.search(cell.source):
                added.setdefault(after, []).append(_plain(cell))
        else:
            after = place
            answers[place] = cell

    notes = []
    if _seeds(work) - _seeds(key):
        notes.append("its seed is not the one released, which was used instead")
    marked = v4.new_notebook(metadata=key.metadata, cells=added.get(-1, []))
    for place, cell in enumerate(deepcopy(key.cells)):
        if utils.is_solution(cell):
            if place not in answers:
                notes.append(f"the cell {files.name(cell)} is missing")
            answer = answers.get(place, v4.new_raw_cell())
            cell.source = answer.source
            if cell.cell_type == "markdown":
                cell.attachments = answer.get("attachments", {})
        marked.cells += [cell, *added.get(place, [])]
    for cell in marked.cells:
        if cell.cell_type == "code":
            cell.source = INSTALL.sub(r"\1pass  # not run in grading: \2", cell.source)
    return marked, notes


def _plain(cell: NotebookNode) -> NotebookNode:
    """An added cell without its metadata, so that it can claim no marks."""
    if cell.cell_type == "code":
        return v4.new_code_cell(cell.source)
    return v4.new_markdown_cell(cell.source, attachments=cell.get("attachments", {}))


def _seeds(notebook: NotebookNode) -> set[str]:
    return {seed for cell in notebook.cells for seed in SEED.findall(cell.source)}


def as_text(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would read it as anything else."""
    return f"'{text}" if NOT_TEXT.match(text) else text


def _write_table(rows: list[Row], path: Path) -> None:
    columns = dict.fromkeys(COLUMNS + [column for row in rows for column in row])
    with path.open("x", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.DictWriter(file, columns, quoting=csv.QUOTE_ALL)
        table.writeheader()
        for row in rows:
            table.writerow(
                {k: as_text(v) if isinstance(v, str) else f"{v:g}" for k, v in row.items()}
            )
