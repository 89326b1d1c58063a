"""What only a real process shows: imports, pipes, signals and terminals."""

import contextlib
import gzip
import os
import signal
import subprocess
import sys
from functools import partial
from subprocess import PIPE

import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def command(crane_model):
    return [sys.executable, "-m", "polyseme", "tag", "--model", crane_model]


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text("The crane lifted steel. " * 100_000)
    return tmp_path / "corpus.txt"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "rich"}),
        (
            ["tag", "--text", "A river bank."],
            {"lxml", "multiprocessing", "pyarrow", "scipy", "sklearn"},
        ),
    ],
)
def test_heavy_libraries_stay_unloaded(arguments, unwanted):
    script = (
        f"import sys, polyseme.cli; assert not polyseme.cli.main({arguments}); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert unwanted.isdisjoint(printed.splitlines()[-1].split())


@pytest.mark.parametrize("stop", ["head", "ctrl-c", "kill"])
def test_a_stopped_job_is_quiet_and_leaves_no_workers(command, corpus, stop):
    arguments = [*command, corpus, "--jobs", "2"]
    # A test run that was started in the background would pass on its deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"start_new_session": True, "preexec_fn": listen}
    with psutil.Popen(arguments, stdout=PIPE, stderr=PIPE, **options) as job:
        assert b'"text": "crane"' in job.stdout.readline()
        assert len(job.children()) >= 2
        if stop == "head":
            job.stdout.close()
        elif stop == "ctrl-c":
            os.killpg(job.pid, signal.SIGINT)
        else:
            job.kill()
        # The workers hold standard error too, so it ends only when they do.
        _, err = job.communicate(timeout=60)
    if stop != "kill":
        assert (job.returncode, err) == (0 if stop == "head" else 130, b"")


def test_results_come_before_standard_input_ends(command):
    with subprocess.Popen([*command, "--jobs", "1"], stdin=PIPE, stdout=PIPE) as job:
        job.stdin.write(b"The crane lifted steel." + b" Then it stopped." * 5000)
        job.stdin.flush()
        assert b'"text": "crane"' in job.stdout.readline()


def on_terminal(arguments):
    screen, device = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "100"}
    with subprocess.Popen(arguments, stdout=device, stderr=device, env=environment):
        os.close(device)
        shown = b""
        with contextlib.suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
            while data := file.read(4096):
                shown += data
    return shown.decode()


def test_a_terminal_gets_a_coloured_table_or_a_progress_bar(command, examples, tmp_path):
    assert "\x1b[36mmachine" in on_terminal([*command, examples / "harbour.txt"])
    assert "words, " in on_terminal([*command, examples / "harbour.txt", "-o", tmp_path / "t.csv"])


def bombs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    yield (
        "entities.xml",
        f'<!DOCTYPE c [<!ENTITY e0 "a">{entities}]><lexelt>&e10;</lexelt>'.encode(),
    )
    yield "nested.xml", b"<lexelt>" + b"<a>" * 10**6
    yield "nested.jsonl", b'{"text": ' + b"[" * 10**6
    yield "archive.csv.gz", gzip.compress(b"text\n") + gzip.compress(b"[[a]]\n" * 2**18) * 9999
    yield "line.csv", b"text\n" + b"a " * 35_000_000


@pytest.mark.parametrize("name", [name for name, _ in bombs()])
def test_input_past_the_limits_is_refused_under_a_memory_cap(name, tmp_path):
    (tmp_path / name).write_bytes(dict(bombs())[name])
    script = (
        "import resource, sys, polyseme.cli;"
        "resource.setrlimit(resource.RLIMIT_DATA, (1 << 30,) * 2);"
        "sys.exit(polyseme.cli.main())"
    )
    arguments = [sys.executable, "-c", script, "predict", name]
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}  # Each thread reserves memory.
    job = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (job.returncode, job.stdout) == (1, "")
    assert job.stderr.startswith(f"polyseme: {name}") and job.stderr.count("\n") == 1
