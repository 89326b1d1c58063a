"""Runs every `python` and `console` block of the manual, page by page, and follows its links.

In a `console` block, the lines after a command are some of what it prints, in order; `...` stands
for any text. Blocks of other kinds need a cluster, a licence or a download, and are not run.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def pattern(line):
    return ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))


def check_console(block, run):
    for exchange in block.replace("\\\n", "").split("$ polyseme ")[1:]:
        command, *shown = exchange.strip().splitlines()
        status, out, err = run(*shlex.split(command))
        assert status == 0, err
        printed = iter(" ".join(line.split()) for line in (out + err).splitlines())
        for line in filter(None, shown):
            assert line == "..." or any(re.fullmatch(pattern(line), x) for x in printed), (
                line,
                out,
            )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, run, tmp_path, monkeypatch, request):
    text, names = page.read_text("utf-8"), {"__name__": "example"}
    if "import spacy" in text:
        pytest.importorskip("spacy")
    if "--labels domain" in "".join(block for _, block in BLOCK.findall(text)):
        request.getfixturevalue("real_data")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for kind, block in BLOCK.findall(text):
        if kind == "python":
            exec(block, names)
        else:
            check_console(block, run)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
