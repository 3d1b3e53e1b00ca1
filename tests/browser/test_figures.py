"""The chapters' figures play in the built book, and show what the library computes."""

import json
import re
from pathlib import Path

import pytest

from tools.scenes import evaluate

BOOK = Path(__file__).parents[2] / "book"
SCENE = re.compile(r"^```\{scene\} (.+)\n:name: (\S+)", re.MULTILINE)
PAGES = {path.stem: SCENE.findall(path.read_text(encoding="utf-8")) for path in BOOK.glob("*.md")}
PAGES = {name: scenes for name, scenes in sorted(PAGES.items()) if scenes}

# Visits every frame of the scene on show, and returns each one's sentence and drawing.
EVERY_FRAME = """figure => {
  const root = figure.shadowRoot, slider = root.querySelector("input");
  return figure.scene.frames.map((_, k) => {
    slider.value = k;
    slider.dispatchEvent(new Event("input"));
    return [root.querySelector(".says").textContent, root.querySelector(".panels").innerHTML];
  });
}"""


def picture(figure):
    return figure.locator(".panels").inner_html()


@pytest.mark.parametrize("name", PAGES)
def test_every_frame_shows_the_library_s_numbers(name, page, base_url):
    page.goto(f"{base_url}book/{name}.html")
    assert page.locator("perceptron-figure").count() == len(PAGES[name])
    for expression, label in PAGES[name]:
        expected = json.loads(evaluate(expression))
        figure = page.locator(f"#{label} perceptron-figure")
        drawings = []
        for k, scene in enumerate(expected["scenes"]):
            if expected["buttons"]:
                figure.get_by_role("button", name=scene["name"]).click()
            elif len(expected["scenes"]) > 1:
                figure.get_by_role("slider", name=expected["control"], exact=True).fill(str(k))
            sentences, pictures = zip(*figure.evaluate(EVERY_FRAME))
            assert list(sentences) == [frame["text"] for frame in scene["frames"]]
            assert all(a != b for a, b in zip(pictures, pictures[1:])), label
            assert not any("NaN" in drawing for drawing in pictures), label
            drawings.append(pictures[-1])
        assert len(set(drawings)) > 1 or len(drawings) == 1, label


def test_the_keyboard_steps_a_figure_without_turning_the_page(page, base_url):
    page.goto(f"{base_url}book/geometry.html")
    figure = page.locator("#fig-update perceptron-figure")
    before = picture(figure)
    figure.get_by_role("slider").press("ArrowRight")
    page.wait_for_timeout(300)
    assert page.url.endswith("geometry.html")
    assert "(3, 1) + (−2, 3) = (1, 4)" in figure.locator(".says").inner_text()
    assert picture(figure) != before
    figure.get_by_role("button", name="Previous step").press("Enter")
    assert picture(figure) == before


def test_a_finger_moves_a_slider_and_the_table_follows(open_page, base_url):
    page = open_page(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    page.goto(f"{base_url}book/non-separability.html")
    figure = page.locator("#fig-xor perceptron-figure")
    slider = figure.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 18})
    assert "Cycled after 4 updates" in figure.locator(".says").inner_text()
    assert figure.locator("tr[aria-current] td").first.inner_text() == "4"


def test_play_runs_to_the_end_and_stops(page, base_url):
    page.clock.install()
    page.goto(f"{base_url}book/index.html")
    figure = page.locator("perceptron-figure")
    figure.get_by_role("button", name="Play").click()
    assert figure.get_by_role("button", name="Pause").is_visible()
    page.clock.run_for(30_000)
    assert "Converged" in figure.locator(".says").inner_text()
    assert figure.get_by_role("button", name="Play").is_visible()


@pytest.mark.parametrize("reader", ["print", "no JavaScript"])
def test_the_still_stands_in(reader, open_page, base_url):
    page = open_page(java_script_enabled=reader == "print")
    page.goto(f"{base_url}book/index.html")
    image = page.locator("perceptron-figure > img")
    if reader == "print":
        assert not image.is_visible()
        page.emulate_media(media="print")
    image.wait_for(state="visible")
    assert not page.locator("perceptron-figure .live").is_visible()


def test_figures_play_from_a_folder(page, site):
    page.goto((site / "book" / "index.html").as_uri())
    figure = page.locator("perceptron-figure")
    before = picture(figure)
    figure.get_by_role("button", name="Next step").click()
    assert picture(figure) != before
