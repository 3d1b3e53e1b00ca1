"""One of the book's notebooks, as a student meets it in JupyterLab."""

import json
import shutil

from playwright.sync_api import expect

import perceptron_book as pb
from benchmarks.lab import jupyterlab, open_notebook, run_all
from perceptron_book import examples
from perceptron_book.figures import updates

WATCH = """cell => {
    window.comings = 0;
    new MutationObserver((changes) => {
        for (const { addedNodes, removedNodes } of changes) {
            comings += [...addedNodes, ...removedNodes].filter((node) => node.tagName).length;
        }
    }).observe(cell.querySelector(".jp-OutputArea"), { childList: true, subtree: true });
}"""


def test_saved_figures_show_and_then_controls_redraw_them_in_place(page, tmp_path, pytestconfig):
    notebook = tmp_path / "updates.ipynb"
    shutil.copy(pytestconfig.rootpath / "notebooks" / notebook.name, notebook)
    cells = json.loads(notebook.read_bytes())["cells"]
    figures = sum("image/png" in o.get("data", ()) for c in cells for o in c.get("outputs", ()))
    assert figures > 0
    stills, players = page.locator(".jp-OutputArea img"), page.locator("perceptron-figure")

    with jupyterlab(notebook) as address:
        open_notebook(page, address)
        expect(stills).to_have_count(figures, timeout=60_000)
        assert stills.evaluate_all("images => images.every((image) => image.naturalWidth > 0)")

        run_all(page)
        expect(players).to_have_count(figures, timeout=60_000)
        cell = page.locator(".jp-CodeCell", has_text="explore(steer")
        cell.evaluate(WATCH)
        slider = cell.locator(".widget-slider", has_text="first weight").locator(".noUi-handle")
        for first in range(-1, 4):
            picture = cell.locator(".panel").inner_html()
            slider.press("ArrowRight")
            frames = updates(pb.train(examples.six_points(), bias=False, start=(first, 6))).frames
            expect(cell.locator(".says")).to_have_text(frames[:2][-1].text, timeout=30_000)
            assert cell.locator(".panel").inner_html() != picture

        cell.get_by_label("Previous step").click()
        expect(cell.locator(".says")).to_have_text(frames[0].text)
        assert page.evaluate("comings") == 0  # nothing was cleared, so nothing flickered
        assert (players.count(), stills.count()) == (figures, 0)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        page.close()  # before the server goes, or the page would report the lost connection
