import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import polyseme
from polyseme.cli import main

TRIES = int(os.environ.get("POLYSEME_FUZZ", 100))
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, max_examples=TRIES
)
settings.load_profile("repeatable")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        return Outcome(main(list(map(str, arguments))), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("POLYSEME_DATA"):
        pytest.skip("POLYSEME_DATA is not set")
    return Path(os.environ["POLYSEME_DATA"])


@pytest.fixture(scope="session")
def crane_model(examples, tmp_path_factory):
    """The file of a quick model of crane, seal and bass."""
    path = tmp_path_factory.mktemp("model") / "cranes.polyseme"
    polyseme.train(examples / "cranes.csv", method="combination").save(path)
    return path


@pytest.fixture(scope="session")
def open_page():
    """Opens an HTML file in Chromium, offline."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))

        def open_page(path):
            page = browser.new_page(offline=True)
            page.goto(path.as_uri())
            return page

        yield open_page
