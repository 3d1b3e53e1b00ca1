"""Files as people save them give the clean file's Dataset, or a message that names the cause."""

import csv
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perceptron_book as pb
from perceptron_book.reading import tables

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

HEADER = "höhe,mass,kind\n"
BODY = "1.5,60.25,café\n-1.75,72,tea\n0.125,1200,café\n2,55.5,tea\n"
CLEAN = HEADER + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
X = [[1.5, 60.25], [-1.75, 72], [0.125, 1200], [2, 55.5]]


def read(text, **options):
    return pb.read_csv(text.encode() if isinstance(text, str) else text, **options)


def assert_clean(data, features=("höhe", "mass")):
    assert data.X.tolist() == X
    assert data.y.tolist() == [-1, 1, -1, 1]
    assert (data.features, data.classes) == (features, ("café", "tea"))


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "quoted decimal commas": '"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "quotes and spaces": '"' + CLEAN.replace(",", '" , "').replace("\n", '"\n"')[:-1],
    "spaces": CLEAN.replace(",", " , ").replace("\n", "\u00a0\n "),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final line end": CLEAN[:-1],
    "empty rows": "\n" + CLEAN.replace("tea\n", "tea\n\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "case": CLEAN.replace("55.5,tea", "55.5,TEA"),
    "accent as two characters": CLEAN.replace("ö", "o\u0308").replace("é", "e\u0301", 1),
    "exponents": CLEAN.replace("1200", "1.2E+03").replace("0.125", "+.125"),
    "typeset minus": CLEAN.replace("-", "\u2212"),
    "thousands with spaces": GERMAN.replace("1200", "1\u00a0200"),
    "thousands and decimals": GERMAN.replace("1200", "1.200,0"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_same_as_the_clean_file(text):
    assert_clean(read(text))


NOTED = {
    "title": ("Trees\n\n" + CLEAN, "title: line 1"),
    "padded title": ("Trees;;\n;;\n" + GERMAN, "title: line 1"),
    "title with a comma": ("Trees, 2024\n" + CLEAN, "title: line 1"),
    "a year as title": ("2024\n" + CLEAN, "title: line 1"),
    "long title": ("note\n" * 9 + CLEAN, "title: lines 1, 2.* and 1 more"),
    "excel's hint": ("sep=;\n" + GERMAN, "title: line 1"),
    "windows-1252": (GERMAN.encode("cp1252"), "windows-1252.*encoding="),
    "thousands commas": (CLEAN.replace("1200", '"1,200"'), "thousands: line 4"),
    "thousands points": (GERMAN.replace("1200", "1.200"), "thousands: line 4"),
    "saved index": (pd.read_csv(io.StringIO(CLEAN)).to_csv(), "row names"),
}


@pytest.mark.parametrize(("text", "note"), NOTED.values(), ids=NOTED)
def test_same_as_the_clean_file_with_a_note(text, note):
    with pytest.warns(UserWarning, match=note):
        assert_clean(read(text))


@pytest.mark.parametrize("text", [BODY, GERMAN.split("\n", 1)[1], BODY.encode("utf-8-sig")])
def test_no_header(text):
    assert_clean(read(text), ("x1", "x2"))


REFUSED = {
    "empty": ("", "no rows"),
    "header only": (HEADER, "header but no rows"),
    "one column": ("a\n1\n2\n", "one column"),
    "workbook": (b"PK\x03\x04\x14\x00", "workbook"),
    "empty cell": (CLEAN.replace("72", ""), "missing: line 3, column 'mass'.*drop_missing=True"),
    "NA": (CLEAN.replace("72", "NA"), "missing: line 3, column 'mass'"),
    "no label": (CLEAN.replace("72,tea", "72,"), "missing: line 3, column 'kind'"),
    "missing in a first row": ("?,?,tea\n" + BODY, "missing: line 1"),
    "word in a first row": ("about 2,7,tea\n" + BODY, "Line 1.*header=True or header=False"),
    "word as a first row's only feature": ("two,a\n1,a\n3,b\n", "header=True"),
    "numbers as names": ("id,2019,kind\n" + BODY, "header=True"),
    "pandas' names": ("0,1,2\n5,6,1\n7,8,2\n", "header=True"),
    "spreadsheet error": (CLEAN.replace("72", "#DIV/0!"), "not a number: line 3.*#DIV/0!"),
    "infinity": (CLEAN.replace("72", "inf"), "not a number: line 3"),
    "underscore": (CLEAN.replace("72", "7_2"), "not a number: line 3"),
    "date": (CLEAN.replace("72", "2024-01-02"), "not a number: line 3"),
    "huge": (CLEAN.replace("72", "1e999"), "limit of 1e.100: line 3"),
    "long whole number": (CLEAN.replace("72", "9007199254740993"), "more digits.*line 3"),
    "merged by rounding": ("x,y\n1,a\n1.00000000000000000001,b\n", "more digits.*line 3"),
    "text column": ("who,x,y\nfirst,1,a\nsecond,2,b\n", "text.*column 'who'.*features="),
    "third class": (CLEAN + "3,4,milk\n", "3 classes.*line 6.*positive= and negative="),
    "label is not last": ("y,x\na,1\nb,2\na,3\n", "3 classes.*label="),
    "one class": ("x,y\n1,a\n2,A\n", "only one class"),
    "short row": (CLEAN.replace("-1.75,", ""), "Line 3 has 2 cells"),
    "short first row": ("7,tea\n" + BODY, "Line 1"),
    "long row": (CLEAN.replace("1.75", "1,75"), "Line 3 has 4 cells.*Correct that line.$"),
    "open quote": (CLEAN.replace("72,tea", '72,"tea'), "Line 3 has a quotation mark"),
    "both marks": (GERMAN.replace("55,5", "55.5").replace("60,25", "60"), "both decimal marks"),
    "both marks in a column": (GERMAN.replace("55,5", "55.5"), "line 5, column 'mass'"),
    "point or thousands": ("x;y\n1.250;a\n3;b\n", "line 2.*decimal="),
    "comma or thousands": ('x,y\n"1,250",a\n3,b\n', "line 2.*decimal="),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_refused_with_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "sort"}, "no column 'sort'.*'höhe', 'mass', 'kind'"),
        ({"label": 3}, "no column 3"),
        ({"positive": "milk"}, "no class 'milk'.*'café', 'tea'"),
        ({"positive": "tea", "negative": "TEA"}, "different classes"),
        ({"positive": ["tea", "café"]}, "every class"),
        ({"negative": ["tea", "café"]}, "every class"),
        ({"features": ["mass", "kind"]}, "is the label"),
        ({"features": []}, "no feature"),
        ({"decimal": ","}, "other decimal mark: line 2"),
        ({"decimal": ";"}, "decimal must be"),
        ({"header": 0}, "header must be"),
        ({"skip": -1}, "skip must be"),
        ({"encoding": "ascii"}, "encoding='ascii'"),
        ({"encoding": "no such"}, "encoding='no such'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


def test_each_option_settles_its_ambiguity():
    assert read("x;y\n1.250;a\n3;b\n", decimal=".").X.tolist() == [[1.25], [3]]
    assert read("x;y\n1.250;a\n3;b\n", decimal=",").X.tolist() == [[1250], [3]]
    assert_clean(read("id,2019,kind\n" + BODY, header=True), ("id", "2019"))
    assert len(read("0,1,2\n5,6,1\n7,8,2\n", header=False)) == 3
    assert_clean(read("made,by,hand\n" + CLEAN, skip=1))
    russian = read("рост,вид\n1,да\n2,нет\n".encode("cp1251"), encoding="cp1251")
    assert (russian.features, russian.classes) == (("рост",), ("да", "нет"))


def test_columns_by_name_in_any_case_or_by_place():
    text = "Kind,who,a,b\nyes,first,1,2\nno,second,3,4\n"
    for label, features in [("kind", ["B", "a"]), (0, [-1, 2])]:
        data = read(text, label=label, features=features)
        assert (data.X.tolist(), data.y.tolist()) == ([[2, 1], [4, 3]], [1, -1])
    assert read(text, label="kind", features="a").features == ("a",)
    with pytest.raises(ValueError, match=r"place: \[0, 1\]"):
        read("a,a,y\n1,2,p\n3,4,q\n", features=["a"])


@pytest.mark.parametrize(
    ("low", "high"),
    [("no", "Yes"), ("-1", "+1"), ("9", "10"), ("FALSE", "TRUE"), ("0.0", "1.0"), ("-", "+")],
)
def test_default_positive_class(low, high):
    assert read(f"x,y\n1,{high}\n2,{low}\n").classes == (low, high)


def test_choosing_classes():
    assert read(CLEAN, positive="CAFÉ").y.tolist() == [1, -1, 1, -1]
    assert read(CLEAN, negative="tea").classes == ("tea", "café")
    assert read("x,y\n1,1.0\n2,0\n3,1\n", positive=0).y.tolist() == [-1, 1, -1]
    assert read("x,y\n1,NA\n2,EU\n", positive="NA").classes == ("EU", "NA")
    three = "x,y\n1,a\n,c\n2,b\n"
    with pytest.warns(UserWarning, match="another class: line 3"):
        assert read(three, positive="a", negative="b").row_names == [2, 4]
    rest = read(three.replace(",c", "5,c"), positive="a", negative=["b", "c"])
    assert (rest.y.tolist(), rest.classes) == ([1, -1, -1], ("b or c", "a"))


def test_dropping_missing_values_names_the_lines():
    with pytest.warns(UserWarning, match="missing value: lines 6, 7"):
        assert_clean(read(CLEAN + "NA,1,tea\n1,2,\n", drop_missing=True))
    with pytest.raises(ValueError, match="A class has no row"):
        read("x,y\n1,a\nNA,b\n", drop_missing=True)
    assert len(read("x,z,y\n1,,a\n2,3,b\n", features=["x"])) == 2


def test_row_names_are_line_numbers():
    text = 'x,note,y\r\n\r\n1,"two\r\nlines",a\r\n2,,b\r\n,,\r\n3,,a\r\n'
    assert read(text, features=["x"]).row_names == [3, 5, 7]


def test_sodium_is_a_name_and_truth_is_a_number():
    data = read("Na,ripe,y\n13.2,TRUE,a\n12.9,false,b\n")
    assert (data.features, data.X.tolist()) == (("Na", "ripe"), [[13.2, 1], [12.9, 0]])


@pytest.mark.parametrize("labels", [[1, -1], [1, 1], [-1, -1], [-1]])
def test_files_saved_by_the_playground(labels):
    data = read("x1,x2,label\n" + "".join(f"{i}.125,-2,{y}\n" for i, y in enumerate(labels)))
    assert data.y.tolist() == labels
    assert (data.X[0].tolist(), data.features) == ([0.125, -2], ("x1", "x2"))


def test_paths_bytes_and_files(tmp_path):
    path = tmp_path / "trees (copy).CSV"
    path.write_bytes(CLEAN.encode())
    for source in path, str(path), memoryview(CLEAN.encode()), io.BytesIO(CLEAN.encode()):
        assert_clean(pb.read_csv(source))
    with pytest.raises(ValueError, match="mode 'rb'"):
        pb.read_csv(io.StringIO(CLEAN))


def test_limits():
    file = io.BytesIO(bytes(tables.MOST_BYTES + 1000))
    with pytest.raises(ValueError, match="limit of 50 MB"):
        pb.read_csv(file)
    assert file.tell() == tables.MOST_BYTES + 1
    with pytest.raises(ValueError, match="limit of 1,000,000 lines"):
        read(b"1,a\n" * (tables.MOST_LINES + 1))


def test_importing_loads_no_decoder():
    code = "import sys, perceptron_book; sys.exit('bs4' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    rows=st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=1, max_size=5),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", ",,"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    header=st.booleans(),
)
def test_every_float_comes_back(rows, marks, quoting, header):
    rows, file = [*rows, (0.5, 0.25)], io.StringIO()
    writer = csv.writer(file, delimiter=marks[0], quoting=quoting)
    writer.writerows([["a, b", "c; d", "kind"]] * header)
    for i, row in enumerate(rows):
        writer.writerow([*(repr(v).replace(".", marks[1]) for v in row), "yes" if i else "no"])
    assert np.array_equal(read(file.getvalue()).X, rows)
