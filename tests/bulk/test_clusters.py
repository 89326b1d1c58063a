import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest

import polyseme
from polyseme.bulk import BatchTagger

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The address of a real scheduler, and the processes of its two workers."""
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        file = str(tmp_path / "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", file)
        options = ["--scheduler-file", file, "--nthreads", "1", "--no-nanny", "--memory-limit", "0"]
        workers = [start("worker", *options) for _ in range(2)]
        with distributed.Client(scheduler_file=file, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, workers


def test_dask_gives_the_local_output_even_if_a_worker_is_killed(
    run, cluster, corpus, crane_model, tmp_path
):
    address, workers = cluster
    job, out = ["tag", corpus, "--model", crane_model], tmp_path / "out"
    local = run(*job, "--jobs", 1).out
    assert run(*job, "--scheduler", address).out == local != ""

    def kill_a_worker():
        while not list(out.glob("part-*")):
            time.sleep(0.002)
        workers[0].kill()
        parts_at_kill.append(len(list(out.glob("part-*"))))

    parts_at_kill = []
    threading.Thread(target=kill_a_worker, daemon=True).start()
    assert run(*job, "--scheduler", address, "-o", f"{out}/").status == 0
    parts = sorted(out.glob("part-*"))
    assert "".join(part.read_text() for part in parts) == local
    assert parts_at_kill[0] < len(parts)


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_spark(crane_model, monkeypatch):
    sql = pytest.importorskip("pyspark.sql")
    from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    texts = ["A crane flew over the marsh.", "The seal leaks oil."]
    settings = {"spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}
    with sql.SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as spark:
        frame = spark.createDataFrame(enumerate(texts), "id long, text string")
        tagger = BatchTagger(crane_model, id_column="id")
        schema = from_arrow_schema(tagger.schema(to_arrow_schema(frame.schema)))
        rows = frame.mapInArrow(tagger.stream, schema).collect()
    assert [row.asDict() for row in rows] == [
        t.to_dict() for t in polyseme.load(crane_model).tag(texts)
    ]
