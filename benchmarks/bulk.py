"""Bulk tagging: cores, Dask, rows, spaCy and memory, each beside the plain way in the same run.

`python -m benchmarks.bulk [speed|memory]`: each takes about ten minutes.
"""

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


def tagged(file: Path, text: str, *options: str, words: int = 0) -> tuple[float, float]:
    """The words a second and peak memory of the whole command, writing JSON Lines."""
    file.write_text(text, "utf-8")
    seconds, megabytes = command_cost(*POLYSEME, "tag", file, *options)
    return (words or len(text.split())) / seconds, megabytes


def memory(folder: Path, sentences: list[str]) -> Iterator[tuple]:
    for size in 1, 10:
        _, peak = tagged(folder / "line.txt", text_of(sentences, size * 10**6), "--jobs", "2")
        yield f"{size} MB", f"{peak:.0f}"


def commands(folder: Path, sentences: list[str]) -> Iterator[tuple]:
    job = folder / "line.txt", text_of(sentences, 2 * 10**6)
    one, _ = tagged(*job, "--jobs", "1")
    yield "2 MB, one core", one, ""
    two, _ = tagged(*job, "--jobs", "2")
    yield "2 MB, two cores", two, f"{two / one:.2f}x one core"
    with two_dask_workers(folder) as address:
        rate, _ = tagged(*job, "--scheduler", address)
    yield "2 MB, two Dask workers", rate, f"{rate / two:.0%} of local"

    lines = list(islice(cycle(sentences), 100_000))
    records = "".join(json.dumps({"id": n, "text": line}) + "\n" for n, line in enumerate(lines))
    rate, _ = tagged(
        folder / "rows.jsonl", records, "--jobs", "2", words=len(" ".join(lines).split())
    )
    some = sentences[::5]
    plain = len(" ".join(some).split()) / best_seconds(lambda: deque(polyseme.tag(some), 0), 2)
    ratios = f"{rate / plain:.0%} of `polyseme.tag` on such rows, {rate / two:.0%} of running text"
    yield "100,000 one-line rows, two cores", rate, ratios


def calls(sentences: list[str]) -> Iterator[tuple]:
    """Python calls on paragraphs, with the model loaded."""
    import pyarrow as pa
    import spacy

    from polyseme.bulk import BatchTagger

    texts = [" ".join(sentences[start : start + 10]) for start in range(0, 2000, 10)]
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
        yield name, rate, f"{rate / rates['polyseme.tag']:.0%} of `polyseme.tag`"


def main(folder: Path, sentences: list[str], wanted: list[str]) -> None:
    if "speed" in wanted:
        results = chain(commands(folder, sentences), calls(sentences))
        rows = ((job, f"{rate:,.0f}", ratio) for job, rate, ratio in results)
        print_table(["Job", "Words a second", "Ratio"], rows)
    if "memory" in wanted:
        print_table(["One line of text", "Peak MB, all processes"], memory(folder, sentences))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), web_sentences(), sys.argv[1:] or ["speed", "memory"])
