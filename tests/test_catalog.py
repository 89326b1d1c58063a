import hashlib
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from polyseme import PolysemeError, read
from polyseme.catalog import DataSet, catalog


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A folder on a local server, with the data set `birds` in it."""
    folder = tmp_path / "server"
    (folder / "birds").mkdir(parents=True)
    (folder / "birds" / "table.csv").write_text("text,label\nA [[crane]].,bird\n")
    shutil.make_archive(folder / "birds", "zip", folder, "birds")
    digest = hashlib.sha256((folder / "birds.zip").read_bytes()).hexdigest()
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setitem(
            catalog(), "birds", DataSet("Birds", "MIT", address, {"birds.zip": digest})
        )
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("POLYSEME_DATA", raising=False)
        monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield folder
        server.shutdown()


def test_a_corpus_is_downloaded_on_first_use_only(served, run):
    assert "birds no Birds MIT" in " ".join(run("data", "list").out.split())
    assert read("birds")[0].labels == ("bird",)
    shutil.rmtree(served)
    assert read("birds")[0].labels == ("bird",)
    assert "birds yes Birds MIT" in " ".join(run("data", "list").out.split())


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda path: path.write_text("x"), "SHA-256"), (lambda path: path.unlink(), "not download")],
)
def test_a_failed_download_leaves_nothing(served, run, tmp_path, damage, message):
    damage(served / "birds.zip")
    outcome = run("data", "fetch", "birds")
    assert outcome.status == 1 and message in outcome.err
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_named_data_folder_is_filled_only_on_request(served, run, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_DATA", str(tmp_path / "data"))
    with pytest.raises(PolysemeError, match="polyseme data fetch birds"):
        read("birds")
    assert run("data", "fetch", "birds").out == f"{tmp_path / 'data' / 'birds'}\n"
    assert len(read("birds")) == 1
