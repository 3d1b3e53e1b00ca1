"""The built pages as files: links, images, captions and what must stay unpublished."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

import perceptron_book

ROOT = Path(__file__).parents[2]


@cache
def parsed(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def broken_links(file):
    """The addresses in a page that lead to no file, or to no anchor in it."""
    for tag in parsed(file).select("[href], [src]"):
        address = tag.get("href", tag.get("src"))
        url = urlsplit(address)
        if url.scheme or url.netloc:
            continue
        target = file.parent / unquote(url.path) if url.path else file
        # After a # the playground keeps its points, which are not an anchor.
        anchor = "" if "=" in url.fragment else unquote(url.fragment)
        if (
            url.path.startswith("/")
            or not target.is_file()
            or (anchor and target.suffix == ".html" and not parsed(target).find(id=anchor))
        ):
            yield address


def test_the_link_check_finds_each_kind_of_break(tmp_path):
    bad = ["gone.html", "#gone", "page.html#gone", str(tmp_path / "page.html")]
    links = "".join(f'<a href="{link}"></a>' for link in [*bad, "#here", "page.html#here"])
    (tmp_path / "page.html").write_text(f'<p id="here">{links}<img src="gone.png">')
    assert list(broken_links(tmp_path / "page.html")) == [*bad, "gone.png"]


def test_links_and_images_lead_somewhere(site, page_name):
    assert list(broken_links(site / page_name)) == []


def test_figures_have_captions(site, page_name):
    for figure in parsed(site / page_name).select("article figure"):
        caption = figure.find("figcaption")
        assert caption and len(caption.text.split()) >= 4, figure.get("id")


def test_pictures_have_alt_text(site, page_name):
    for picture in parsed(site / page_name).select("article img, article [role=img]"):
        words = picture.get("alt") or picture.get("aria-label") or ""
        # Where an author gives none, Sphinx writes the file's name, which is one word.
        assert len(words.split()) >= 4, str(picture)[:200]


def test_no_dead_widget_or_unrendered_markup(site, page_name):
    page = parsed(site / page_name)
    assert not page.select("script[type*='jupyter.widget'], .problematic, .katex-error")
    for output in page.select(".cell_output .text_plain"):
        assert not output.text.lstrip().startswith(("VBox(", "HBox(", "interactive(", "<Figure"))


def test_a_page_with_notebooks_under_it_offers_them(site, contents):
    for name, entry in contents.items():
        notebooks = [c for c in entry.child_files() if (ROOT / f"{c}.ipynb").exists()]
        if entry is not contents.root:
            offered = parsed(site / f"{name}.html").select(".launch a.download")
            assert [Path(link["href"]).stem for link in offered] == [
                Path(notebook).name for notebook in notebooks
            ], name


def test_homework_solutions_are_not_published(site):
    assert list(site.rglob("assignments")) == []
    for file in site.rglob("*.ipynb"):
        text = file.read_text(encoding="utf-8")
        assert "BEGIN SOLUTION" not in text and "BEGIN HIDDEN TESTS" not in text, file


def test_the_reference_describes_every_public_name(site):
    page = parsed(site / "book" / "library.html")
    for name in perceptron_book.__all__:
        entry = page.find(id=f"perceptron_book.{name}")
        assert entry and entry.find_next_sibling("dd").text.strip(), name
