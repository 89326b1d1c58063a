import pytest

import polyseme
from polyseme.cli import main

TEXT = "We fished from the bank of the river.\n<script>document.title = 1</script> <img src=x> &lt;"


@pytest.fixture(scope="module")
def page(open_page, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    assert main(["tag", "--text", TEXT, "-o", str(path)]) == 0
    return open_page(path)


def test_the_text_is_whole_and_stays_text(page):
    assert page.locator("main").inner_text().removeprefix("Document 0").strip() == TEXT
    assert page.locator("script, img, link").count() == 0
    assert page.title() == "Word senses"


def test_a_colour_means_a_class(page):
    colours = page.locator("mark").evaluate_all(
        "marks => marks.map(mark => getComputedStyle(mark).backgroundColor)"
    )
    classes = [tag.supersense for tag in polyseme.tag(TEXT)]
    assert (
        len(set(zip(classes, colours, strict=True))) == len(set(classes)) == len(set(colours)) > 1
    )


def test_the_keyboard_and_the_mouse_show_the_meaning(page):
    fished, bank, *_ = polyseme.tag(TEXT, top=4)
    shown = page.locator("[role=tooltip]:visible")
    assert shown.count() == 0
    page.keyboard.press("Tab")
    assert fished.gloss in shown.inner_text()
    page.locator("mark").nth(1).hover()
    best, gloss, *runners_up = shown.inner_text().splitlines()
    assert best.startswith(f"{bank.confidence:.0%} {bank.label}") and gloss == bank.gloss
    assert [line.split()[1] for line in runners_up] == [label for label, _ in bank.candidates[1:]]
