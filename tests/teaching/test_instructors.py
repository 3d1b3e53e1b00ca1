"""The figures on the instructors' page agree with the chapters and decks they describe."""

import re
from pathlib import Path

import pytest

BOOK = Path(__file__).parents[2] / "book"
PAGE = (BOOK / "instructors.md").read_text("utf-8")
CHAPTERS = ["geometry", "convergence", "non-separability", "beyond-separability"]


def minutes_to_read(chapter):
    """The estimate that the page describes."""
    text = (BOOK / f"{chapter}.md").read_text("utf-8").partition("## Exercises")[0]
    prose = re.sub(r"^(```|:).*", "", text, flags=re.MULTILINE)
    words = re.findall(r"[^\s|]*\w[^\s|]*", re.sub(r"\$\$?[^$]+\$\$?", "formula", prose))
    return len(words) / 100 + 2 * text.count("{scene}") + 5 * text.count("{prf:proof}")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_reading_times_follow_the_stated_rule(chapter):
    stated = re.search(rf"`{chapter}` \| (\d+) \|", PAGE)[1]
    assert int(stated) == round(minutes_to_read(chapter), -1)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_chapter_has_nine_exercises(chapter):
    assert "nine exercises" in PAGE
    assert (BOOK / "exercises" / f"{chapter}.md").read_text("utf-8").count("{exercise}") == 9


@pytest.mark.parametrize(
    ("plan", "total"), [("One lecture of 50 minutes", 50), ("A lab of two hours", 120)]
)
def test_a_plan_fills_its_time(plan, total):
    section = PAGE.split(f"### {plan}")[1].split("\n#")[0]
    assert sum(map(int, re.findall(r"^\| (\d+) \|", section, re.MULTILINE))) == total


@pytest.mark.parametrize(
    ("deck", "landmarks"),
    [
        ("geometry", {7: "A run from zero", 8: "The bias", 9: "Reflection"}),
        ("convergence", {3: "A rope", 9: "The proof as", 12: "ceiling", 19: "Summary"}),
        ("non-separability", {3: "XOR", 6: "Slow or", 11: "A repeat", 16: "Summary"}),
        ("beyond-separability", {3: "pocket", 7: "Change the loss", 15: "side by side"}),
    ],
)
def test_the_slides_that_the_plans_number_have_not_moved(deck, landmarks):
    titles = re.findall("^#+ (.*)", (BOOK / "slides" / f"{deck}.md").read_text("utf-8"), re.M)
    for number, words in landmarks.items():
        assert words in titles[number - 1]
