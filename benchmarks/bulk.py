"""Bulk tagging: cores, Dask, rows, spaCy and memory, each beside the plain way in the same run.

python -m benchmarks.bulk          about a minute
python -m benchmarks.bulk --full   2 MB and 20 MB of text and 100,000 rows: about ten minutes
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, cycle, islice
from pathlib import Path

import polyseme
from benchmarks.timing import POLYSEME, best_seconds, command_cost, print_table, web_sentences

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def text_of(sentences: list[str], characters: int) -> str:
    whole = " ".join(sentences) + " "
    return (whole * (characters // len(whole) + 1))[:characters]


@contextmanager
def two_dask_workers(folder: Path) -> Iterator[str]:
    from distributed import Client

    file = ["--scheduler-file", str(folder / "scheduler.json")]
    worker = ["worker", "--nthreads", "1", "--no-nanny"]
    with ExitStack() as stack:
        for arguments in (["scheduler", "--port", "0"], worker, worker):
            command = [sys.executable, "-m", "dask", *arguments, *file, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
        with Client(scheduler_file=file[1]) as client:
            client.wait_for_workers(2)
            address = client.scheduler.address
        yield address


def commands(folder: Path, sentences: list[str], size: int, rows: int) -> Iterator[tuple]:
    """Whole commands, from start to exit, writing JSON Lines."""

    def measure(name: str, text: str, *options: str) -> tuple[float, float]:
        seconds, megabytes = command_cost(*POLYSEME, "tag", folder / name, *options)
        return len(text.split()) / seconds, megabytes

    texts = {"small.txt": text_of(sentences, size), "large.txt": text_of(sentences, 10 * size)}
    lines = list(islice(cycle(sentences), rows))
    records = "".join(json.dumps({"id": n, "text": line}) + "\n" for n, line in enumerate(lines))
    for name, text in {**texts, "rows.jsonl": records}.items():
        (folder / name).write_text(text, "utf-8")
    small, large = (f"{megabytes:g} MB" for megabytes in (size / 1e6, size / 1e5))

    one, memory = measure("small.txt", texts["small.txt"], "--jobs", "1")
    yield f"{small}, one core", one, memory, ""
    two, usual = measure("small.txt", texts["small.txt"], "--jobs", "2")
    yield f"{small}, two cores", two, usual, f"{two / one:.2f}x one core"
    best, memory = measure("large.txt", texts["large.txt"], "--jobs", "2")
    yield f"{large}, two cores", best, memory, f"{memory / usual:.2f}x the memory of {small}"
    rate, memory = measure("rows.jsonl", " ".join(lines), "--jobs", "2")
    some = lines[:3000]
    plain = len(" ".join(some).split()) / best_seconds(lambda: deque(polyseme.tag(some), 0), 2)
    ratios = f"{rate / plain:.0%} of polyseme.tag on such rows, {rate / best:.0%} of {large}"
    yield f"{rows:,} one-line rows, two cores", rate, memory, ratios
    with two_dask_workers(folder) as address:
        rate, memory = measure("small.txt", texts["small.txt"], "--scheduler", address)
    yield (
        f"{small}, two Dask workers (the client's memory)",
        rate,
        memory,
        f"{rate / two:.0%} of local",
    )


def calls(sentences: list[str]) -> Iterator[tuple]:
    """Python calls on paragraphs, with the model loaded."""
    import pyarrow as pa
    import spacy

    from polyseme.bulk import BatchTagger

    texts = [" ".join(sentences[start : start + 10]) for start in range(0, 800, 10)]
    nlp = spacy.blank("en")
    nlp.add_pipe("polyseme")
    tagger = BatchTagger()
    ways = {
        "polyseme.tag": lambda: deque(polyseme.tag(texts), 0),
        "spaCy's nlp.pipe": lambda: deque(nlp.pipe(texts), 0),
        "BatchTagger on Arrow": lambda: tagger(pa.record_batch({"text": texts})),
    }
    words = len(" ".join(texts).split())
    rates = {name: words / best_seconds(work, 2) for name, work in ways.items()}
    for name, rate in rates.items():
        yield name, rate, None, f"{rate / rates['polyseme.tag']:.0%} of polyseme.tag"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--full", action="store_true")
    size, rows = (2_000_000, 100_000) if parser.parse_args().full else (200_000, 10_000)
    sentences = web_sentences()
    with tempfile.TemporaryDirectory() as folder:
        results = chain(commands(Path(folder), sentences, size, rows), calls(sentences))
        print_table(
            ["Job", "Words a second", "Peak MB, all processes", "Ratio"],
            (
                (job, f"{rate:,.0f}", f"{peak:.0f}" if peak else "", ratio)
                for job, rate, peak, ratio in results
            ),
        )


if __name__ == "__main__":
    main()
