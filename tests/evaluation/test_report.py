import pytest

from polyseme.cli import main

MISLABELLED = "<script>document.title = 1</script> The [[crane]] lifted a steel beam to the top."


@pytest.fixture(scope="module")
def page(open_page, examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    table = (examples / "cranes.csv").read_text() + f"<i>slip</i>,{MISLABELLED},bird\n"
    (folder / "rows.csv").write_text(table)
    methods = ["--method", "auto", "--method", "combination"]
    assert main(["evaluate", f"{folder}/rows.csv", *methods, "--report", f"{folder}/r.html"]) == 0
    return open_page(folder / "r.html")


def test_it_compares_the_methods_with_the_baseline(page):
    assert page.locator("#scores th[scope=row]").all_inner_texts() == [
        "auto", "combination", "most-frequent",
    ]  # fmt: skip
    assert page.locator("#words tr").nth(1).inner_text().split()[:2] == ["crane", "25"]


def test_both_plots_draw_each_method_inside_their_axes(page):
    lines = page.locator("figure polyline").evaluate_all(
        "lines => lines.map(line => [...line.points].map(point => [point.x, point.y]))"
    )
    assert len(lines) == 4
    for points in lines:
        assert len(points) >= 4 and points[-1][0] == 400
        assert all(0 <= x <= 400 and 0 <= y <= 220 for x, y in points)


def test_a_confusion_matrix_counts_every_row_once(page):
    cells = page.locator("#confusions table").first.locator("td").all_inner_texts()
    assert len(cells) == 4
    assert sum(int(cell or 0) for cell in cells) == 25


def test_a_mislabelled_row_leads_the_errors_and_stays_text(page):
    cells = page.locator("#mistakes tr").nth(1).locator("td").all_inner_texts()
    context = MISLABELLED.replace("[[", "").replace("]]", "")
    assert cells[:4] == ["<i>slip</i>", context, "bird", "machine"]
    assert (page.title(), page.locator("script, i, img, link").count()) == ("Evaluation", 0)


def test_a_file_of_answers_has_a_report_without_curves(run, open_page, examples, tmp_path):
    (answers := tmp_path / "answers.key").write_text("1 machine\n2 machine\n")
    options = ["--predictions", answers, "--report", tmp_path / "r.html"]
    assert run("evaluate", examples / "cranes.csv", *options).status == 0
    page = open_page(tmp_path / "r.html")
    assert page.locator("figure").count() == 0
    assert page.locator("#mistakes td:first-child").all_inner_texts() == ["1"]
