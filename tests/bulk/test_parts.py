import random
import subprocess
import sys
import time

import pyarrow.parquet as pq
import pytest

import polyseme


def parts(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("part-*"))}


def stamps(folder):
    return {
        path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.glob("part-*")
    }


@pytest.fixture
def job(corpus, crane_model):
    return ["tag", corpus, "--model", crane_model, "--jobs", "1"]


def test_the_parts_are_the_whole_output(run, job, tmp_path):
    whole = run(*job)
    assert run(*job, "-o", f"{tmp_path}/out/") == (0, "", "")
    assert len(parts(tmp_path / "out")) == 5
    assert b"".join(parts(tmp_path / "out").values()).decode() == whole.out
    run(*job, "-o", f"{tmp_path}/parquet/", "--format", "parquet")
    assert pq.read_table(tmp_path / "parquet").to_pylist() == whole.rows


def test_a_killed_job_continues_to_the_same_output(run, job, tmp_path):
    run(*job, "-o", f"{tmp_path}/unbroken/")
    out, chance, kept = tmp_path / "out", random.Random(0), {}
    for _ in range(2):
        with subprocess.Popen([sys.executable, "-m", "polyseme", *job, "-o", f"{out}/"]) as process:
            while len(stamps(out)) == len(kept) < 5 and process.poll() is None:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.01))
            process.kill()
        assert kept.items() <= stamps(out).items()
        kept = stamps(out)
    (out / ".part-0000004.1234.tmp").write_text("half")
    kept.pop(name := min(kept)), (out / name).unlink()
    assert run(*job, "-o", out).status == 0
    assert parts(out) == parts(tmp_path / "unbroken")
    assert sorted(path.name for path in out.iterdir()) == [
        "_SUCCESS",
        "_settings.json",
        *parts(out),
    ]
    assert kept.items() <= stamps(out).items()


@pytest.mark.parametrize("change", ["top", "format", "model", "edit", "shorten"])
def test_a_changed_job_is_never_mixed_with_old_parts(run, job, corpus, tmp_path, change):
    out = tmp_path / "out"
    run(*job, "-o", f"{out}/")
    (out / min(parts(out))).unlink()
    before, text = parts(out), corpus.read_text()
    if change == "model":
        rows = [polyseme.Instance("crane", 0, 5, ("bird",))]
        polyseme.train(rows, method="most-frequent").save(tmp_path / "other")
    elif change in ("edit", "shorten"):
        corpus.write_text(text.replace("Page 99", "Leaf 99") if change == "edit" else text[:99])
    options = {"top": ["--top", 2], "format": ["-f", "csv"], "model": ["-m", tmp_path / "other"]}
    outcome = run(*job, *options.get(change, []), "-o", out)
    assert outcome.status == 1
    assert (f"({change}" if change in options else "other input") in outcome.err
    assert parts(out) == before


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_a_full_disk_leaves_no_half_written_part(job, tmp_path, format):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "polyseme", *job, "-f", format, "-o", f"{tmp_path}/out/"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "part-0000000" in done.stderr and "file too large" in done.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["_settings.json"]
