"""Release the sample homework, answer it in many ways, and grade the answers."""

import csv
import json
import re
import shutil
import subprocess
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbformat import v4
from nbgrader import utils

from tools.homework import files, kernel
from tools.homework.__main__ import SAMPLES, main
from tools.homework.grade import AWAITING, as_text, merge
from tools.homework.release import seeded, student_version

NAMES = ["geometry", "convergence", "non-separability", "beyond-separability"]
SEED = 7
# Geometry, released with seed 7 by version 0.1.0, with questions 1 and 3 answered. Never
# regenerate it: it stands for work that students have already saved.
SAVED = Path(__file__).with_name("saved-submission.json")


def cell(notebook, name):
    return next(c for c in notebook.cells if files.name(c).endswith(f"-{name}"))


def source(name):
    return files.read(SAMPLES / f"{name}.ipynb")


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return str(stop.value)


def table(folder):
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "my course"
    main(["release", str(folder), "--seed", str(SEED)])
    return folder


def answered(course, name="geometry", **changes):
    """The student version with the model answers typed in; `q4="..."` replaces one."""
    work = files.read(course / "student" / f"{name}.ipynb")
    for mine, model in zip(work.cells, source(name).cells):
        if utils.is_solution(mine):
            mine.source = model.source
    for question, text in changes.items():
        cell(work, f"{question[1:]}-answer").source = text
    return work


@pytest.fixture(scope="module")
def marks(course):
    """One class, graded once: its rows by student."""
    handed_in = course.parent / "handed in"
    blank = files.read(course / "student" / "geometry.ipynb")
    wrong = answered(course, q3="third_weights, third_distance = [1, 1, 1], 2.0")
    cell(wrong, "2-answer").source = cell(wrong, "2-answer").source.replace("<= 0", "< 0")

    edited = deepcopy(blank)
    cell(edited, "seed").source = cell(edited, "seed").source.replace("SEED = 7", "SEED = 0")
    cell(edited, "3-answer").source = cell(files.read(SAVED), "3-answer").source
    cell(edited, "1").source, cell(edited, "1").metadata.nbgrader.points = "pass", 100
    edited.cells.remove(cell(edited, "2"))
    edited.cells.remove(cell(edited, "5"))

    untidy = answered(course, q4="def undone(Z, w, row):\n    return helper(Z, w, Z[row])")
    helper = """import sys
def helper(Z, w, z):
    print("a warning", file=sys.stderr)
    return np.flatnonzero((Z @ w > 0) & (Z @ (w + z) <= 0))"""
    untidy.cells[2:2] = [v4.new_code_cell(text) for text in (helper, "input()", "exit()")]
    untidy.cells.append(v4.new_markdown_cell("The rest of my proof."))
    for each in untidy.cells:
        each.metadata = {}

    endless = """def signed(X, y):
    while True:
        try:
            print("again")
        except KeyboardInterrupt:
            pass"""
    works = {
        "blank.ipynb": blank,
        "wrong.ipynb": wrong,
        "crashing.ipynb": answered(course, q1="import os\nos._exit(1)", q4="def undone(:"),
        "never-ending.ipynb": answered(course, q1=endless),
        "edited.ipynb": edited,
        "untidy.ipynb": untidy,
        "renamed/work/convergence.txt": answered(course),
        "twice/first.ipynb": blank,
        "twice/second.ipynb": blank,
        "twice/.ipynb_checkpoints/first-checkpoint.ipynb": blank,
        "unrelated.ipynb": v4.new_notebook(cells=[v4.new_code_cell("1")]),
    } | {f"right/{name}.ipynb": answered(course, name) for name in NAMES}
    for name, work in works.items():
        files.write(work, handed_in / name)
    shutil.copy(SAVED, handed_in / "saved.ipynb")
    (handed_in / "corrupt.ipynb").write_text(nbformat.writes(blank)[:500])
    (handed_in / "binary.pdf").write_bytes(b"%PDF\xff\xfe")
    for name in ("=1+1", "007", 'Élève, "quoted"'):
        (handed_in / f"{name}.ipynb").write_text("[]")
    (handed_in / "empty").mkdir()

    before = {path: path.read_bytes() for path in handed_in.rglob("*.*") if path.is_file()}
    main(["grade", str(course), str(handed_in), "--seconds", "6"])
    assert before == {path: path.read_bytes() for path in handed_in.rglob("*.*") if path.is_file()}
    rows = {}
    for row in table(course / "marks"):
        rows.setdefault(row["student"], []).append(row)
    return rows


@pytest.mark.parametrize(
    ("student", "expected", "note"),
    [
        ("wrong", [2, 0, 0, 3], "^$"),
        ("blank", [0, 0, 0, 0], "^$"),
        ("crashing", [0, 4, 3, 0], "crashed Python"),
        ("never-ending", [0, 4, 3, 3], "did not end within 6 s"),
        ("renamed", [2, 4, 3, 3], "^$"),
        ("untidy", [2, 4, 3, 3], "shut Python down"),
        ("edited", [0, 0, 3, 0], "seed is not the one released.*geometry-5 is missing"),
        ("saved", [2, 0, 3, 0], "^$"),
    ],
)
def test_each_submission_gets_its_mark(marks, student, expected, note):
    [row] = marks[student]
    assert [row[f"geometry-{q}"] for q in "1234"] == list(map(str, expected))
    assert (row["code"], row["code_out_of"]) == (str(sum(expected)), "12")
    assert re.search(note, row["notes"])


def test_right_answers_get_full_marks_in_every_homework(marks):
    assert {row["homework"]: row["code"] for row in marks["right"]} == dict.fromkeys(NAMES, "12")


def test_proofs_await_a_person(marks):
    for row in marks["right"]:
        assert row["written"] == row[f"{row['homework']}-5"] == AWAITING
        assert row["written_out_of"] == "8"
    assert marks["blank"][0]["geometry-6"] == f"{AWAITING} (cell is blank)"


def test_the_marked_copy_holds_the_students_writing_and_not_the_model(course, marks):
    def text(student):
        return (course / "marks" / marks[student][0]["marked_copy"]).read_text("utf-8")

    assert "The rest of my proof." in text("untidy")
    assert "Model solution" not in text("blank") + text("edited")
    assert "BEGIN SOLUTION" not in text("blank") + text("edited")


@pytest.mark.parametrize("student", ["corrupt", "binary", "unrelated", "empty"])
def test_an_unusable_file_gets_a_reason_and_no_mark(marks, student):
    [row] = marks[student]
    assert row["code"] == ""
    assert re.match("NOT GRADED: .*(cannot be read|no answer cell|is empty)", row["notes"])


def test_two_files_from_one_student_are_both_shown(marks):
    assert ["one of several" in row["notes"] for row in marks["twice"]] == [True, True]


def test_a_students_install_lines_are_not_run():
    key = source("geometry")
    work = student_version(key)
    work.cells.insert(0, v4.new_code_cell("%pip install a\nif True:\n    !pip install b\nkept = 1"))
    names = {}
    exec(merge(key, work)[0].cells[0].source, names)
    assert names["kept"] == 1


def test_names_stay_text(marks):
    assert {"'=1+1", "'007", 'Élève, "quoted"'} <= set(marks)
    for name in ("+1", "-1", "@a", "\t=1", " =1", "1e5", "TRUE", "May-2"):
        assert as_text(name) == f"'{name}"
    for name in ("s1234567", "may", "truest"):
        assert as_text(name) == name


@pytest.mark.parametrize("name", NAMES)
def test_a_student_version_gives_nothing_away(course, name):
    student = files.read(course / "student" / f"{name}.ipynb")
    nbformat.validate(student)
    for mine, model in zip(student.cells, source(name).cells, strict=True):
        assert not mine.get("outputs")
        if utils.is_solution(model) and model.cell_type == "markdown":
            assert mine.source == "YOUR ANSWER HERE"
        elif utils.is_solution(model):
            stub = r"def \w+\(.*\):|# YOUR CODE HERE|raise NotImplementedError\(\)|"
            assert all(re.fullmatch(stub, line.strip()) for line in mine.source.splitlines())
        elif utils.is_grade(model):
            assert mine.source.strip() == model.source.partition("### BEGIN")[0].strip()
    assert not re.search("hidden_tests|Model solution|For the marker", json.dumps(student))


def test_answers_do_not_travel_in_metadata_or_attachments():
    key = source("geometry")
    key.metadata.widgets = {"state": "SECRET"}
    cell(key, "5").metadata.note = "SECRET"
    cell(key, "5").attachments = {"proof.png": {"image/png": "SECRET"}}
    assert "SECRET" not in json.dumps(student_version(key))


def printed_answers(notebook):
    cells = filter(utils.is_solution, notebook.cells)
    return [output.text.strip() for c in cells for output in c.get("outputs", [])]


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("geometry", ["[-1.0, 5.0, 1.0] 8.04076"]),
        ("convergence", ["[1.12683, 5.25854] 15.2825", "922 259082.0 1 1.04"]),
        ("non-separability", ["54/143 1/22 1/13 1/2", "0.0494534 neither"]),
        ("beyond-separability", ["11.4315 73.0033"]),
    ],
)
def test_a_seed_has_its_own_answers_and_keeps_them(course, name, answers):
    assert printed_answers(files.read(course / "key" / f"{name}.ipynb")) == answers
    assert all(a != b for a, b in zip(printed_answers(source(name)), answers, strict=True))


def run_here(notebook):
    names = {}
    for each in notebook.cells:
        if each.cell_type == "code":
            exec(each.source, names)
    return names


@pytest.mark.parametrize("name", NAMES)
def test_a_data_cell_shows_the_same_data_each_time_it_is_run(name, capsys):
    notebook = source(name)
    names = run_here(notebook)
    for each in reversed(notebook.cells):
        if files.name(each).endswith("-data"):
            capsys.readouterr()
            exec(each.source, names)
            assert capsys.readouterr().out == each.outputs[0].text


@pytest.mark.parametrize("name", NAMES)
def test_the_model_answers_pass_with_many_seeds(name):
    notebook = source(name)
    for seed in [*range(12), 2**32 - 1]:
        run_here(seeded(notebook, seed))


@pytest.mark.parametrize(
    ("name", "question", "right", "slip"),
    [
        ("geometry", 1, "np.ones(len(X))", "y"),
        ("geometry", 2, "np.argmin(Z @ w)", "np.argmax(Z @ w <= 0)"),
        ("geometry", 3, "third_weights[:2]", "third_weights"),
        ("geometry", 4, "Z @ w > 0", "Z @ w >= 0"),
        ("geometry", 4, "<= 0", "< 0"),
        ("convergence", 1, "(Z @ v).min()", "abs(Z @ v).min()"),
        ("convergence", 2, "v / np.linalg.norm(v)", "v"),
        ("convergence", 3, "axis=1).max()", "axis=1).min()"),
        ("non-separability", 1, "2 * weight", "weight"),
        ("non-separability", 1, "int(x)", "float(x)"),
        ("non-separability", 2, "seen[tuple(w)] : k", ":k"),
        ("non-separability", 2, "{tuple(w): 0}", "{}"),
        ("non-separability", 4, "*stopped.w, stopped.b", "*stopped.w"),
        ("beyond-separability", 1, ">= longest", "> longest"),
        ("beyond-separability", 2, "<= 0", "< 0"),
        ("beyond-separability", 3, " / len(Z)", ""),
        ("beyond-separability", 4, "3 * np.sum", "np.sum"),
    ],
)
def test_the_hidden_tests_catch_slips(name, question, right, slip):
    notebook = source(name)
    answer = cell(notebook, f"{question}-answer")
    answer.source = answer.source.replace(right, slip)
    with pytest.raises(AssertionError):
        run_here(notebook)


@pytest.mark.parametrize("name", NAMES)
def test_headings_and_rubrics_add_up_to_the_points(name):
    notebook = source(name)
    for question in "123456":
        text = cell(notebook, f"{question}-question").source
        points = cell(notebook, question).metadata.nbgrader.points
        assert f"({points} marks)" in text
        if question in "56":
            assert sum(map(int, re.findall(r"\| (\d) \|$", text, re.MULTILINE))) == points


def test_private_sources_are_released_and_the_key_alone_grades_them(tmp_path):
    private = source("geometry")
    cell(private, "1").metadata.nbgrader.points = 10
    files.write(private, tmp_path / "sources" / "week 1.ipynb")
    main(["release", str(tmp_path), "--seed", "7", "--source", str(tmp_path / "sources")])
    shutil.rmtree(tmp_path / "sources")
    files.write(files.read(SAVED), tmp_path / "in" / "saved.ipynb")
    main(["grade", str(tmp_path), str(tmp_path / "in")])
    [row] = table(tmp_path / "marks")
    assert (row["homework"], row["code"], row["code_out_of"]) == ("week 1", "13", "20")

    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    seen = subprocess.check_output(["git", "status", "--short"], cwd=tmp_path, text=True)
    assert seen.split() == ["??", "in/", "??", "student/"]


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("1", "HIDDEN TESTS", "HIDDEN TEST", "does not know the marker"),
        ("1", "HIDDEN TESTS", "hidden tests", "does not know the marker"),
        ("1-answer", "### END SOLUTION", "", "no end solution"),
        ("1-answer", "return y", "return -y", "cell 5 fails with AssertionError"),
        ("seed", "SEED = 0", "seed = 0", "SEED = 0"),
    ],
)
def test_a_faulty_source_releases_nothing(tmp_path, name, old, new, reason):
    notebook = source("geometry")
    cell(notebook, name).source = cell(notebook, name).source.replace(old, new)
    files.write(notebook, tmp_path / "faulty.ipynb")
    assert reason in refusal("release", tmp_path / "course", "--seed", 1, "--source", tmp_path)
    assert not (tmp_path / "course").exists()


def test_nothing_is_overwritten(course, marks):
    before = {path: path.read_bytes() for path in course.glob("*/*")}
    assert "exists" in refusal("release", course, "--seed", 8)
    assert "exists" in refusal("grade", course, course.parent / "handed in")
    assert before == {path: path.read_bytes() for path in course.glob("*/*")}


def test_bad_arguments_are_explained(course, tmp_path):
    out = ["--out", tmp_path / "out"]
    assert "seed must be" in refusal("release", tmp_path, "--seed", -1)
    assert "no notebook" in refusal("release", tmp_path, "--seed", 1, "--source", tmp_path)
    assert "no key" in refusal("grade", tmp_path, course)
    assert "not a folder" in refusal("grade", course, tmp_path / "missing", *out)
    assert "cannot go inside" in refusal("grade", course, tmp_path, *out)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.ipynb").open("wb") as file:
        file.truncate(files.MOST_MEGABYTES * 10**6 + 1)
    with pytest.raises(ValueError, match="larger than"):
        files.read(tmp_path / "huge.ipynb")


def test_code_runs_in_an_empty_folder_without_the_instructors_variables(monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_SETTING", "1")
    code = "import os\n'INSTRUCTOR_SETTING' in os.environ, os.path.exists('pyproject.toml')"
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code)])
    assert kernel.execute(notebook, 20) == []
    assert notebook.cells[0].outputs[0].data["text/plain"] == "(False, False)"


def test_cells_after_the_last_restart_earn_nothing(monkeypatch):
    monkeypatch.setattr(kernel, "MOST_RESTARTS", 0)
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code) for code in ("exit()", "1")])
    assert "not run" in kernel.execute(notebook, 20)[-1]
    assert notebook.cells[1].outputs[0].output_type == "error"


def test_the_built_site_holds_no_solution(site):
    secret = re.compile(rb"hidden_tests|For the marker|BEGIN HIDDEN")
    assert secret.search((SAMPLES / "geometry.ipynb").read_bytes())
    assert [p for p in site.rglob("*") if p.is_file() and secret.search(p.read_bytes())] == []
