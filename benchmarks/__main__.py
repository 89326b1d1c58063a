"""Times every feature through every interface, on a tiny, a usual and a tenfold input.

A command is timed from start to exit, and a Python call with its imports done and its examples
read. About 20 minutes; `python -m benchmarks tag train` runs only the rows with one of those words.
"""

import csv
import random
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import batched
from pathlib import Path
from typing import NamedTuple

import numpy as np

import polyseme
from benchmarks import formats
from benchmarks.peers import forward_pass
from benchmarks.timing import (
    POLYSEME,
    Cost,
    command_cost,
    print_table,
    steady_seconds,
    web_sentences,
)
from polyseme.ensemble.methods import METHODS, build_method
from polyseme.features.encoded import Source, vectors
from polyseme.features.parses import parses
from polyseme.features.view import Contexts

WORDS, ROWS = (10, 8000, 80_000), (10, 100, 1000)
#: The others take the same way through the command line.
COMMAND_METHODS = "auto", "combination", "maxent"
LINE = {
    "cord": "line%1:06:00::", "division": "line%1:09:00::", "formation": "line%1:14:03::",
    "phone": "line%1:06:07::", "product": "line%1:06:01::", "text": "line%1:10:02::",
}  # fmt: skip


class Row(NamedTuple):
    """`cost` takes the number of a size. The peer's is measured at the tenfold size."""

    job: str
    cost: Callable[[int], Cost]
    peer: str
    peer_seconds: Callable[[], float]


def command(*arguments: object) -> Callable[[int], Cost]:
    """An argument that is a list has an item for each size."""
    return lambda size: command_cost(
        *POLYSEME, *(each[size] if isinstance(each, list) else each for each in arguments)
    )


def call(work: Callable, *inputs: Sequence) -> Callable[[int], Cost]:
    return lambda size: Cost(steady_seconds(partial(work, *(each[size] for each in inputs))), 0)


def tagging(folder: Path) -> Iterator[Row]:
    import spacy

    words = " ".join(web_sentences()[7000:]).split()
    texts = [list(map(" ".join, batched(words[:count], 250, strict=False))) for count in WORDS]
    files = [folder / f"{count}.txt" for count in WORDS]
    for file, paragraphs in zip(files, texts, strict=True):
        file.write_text("\n\n".join(paragraphs), "utf-8")
    bare = forward_pass(polyseme.load().encoder, texts[-1])
    limit = "the forward pass", cache(lambda: steady_seconds(bare))
    (nlp := spacy.blank("en")).add_pipe("polyseme")
    yield Row("tag: command", command("tag", files), *limit)
    yield Row("tag: Python", call(lambda each: deque(polyseme.tag(each), 0), texts), *limit)
    yield Row("tag: spaCy", call(lambda each: deque(nlp.pipe(each), 0), texts), *limit)


def learning(folder: Path) -> Iterator[Row]:
    """On *line*, whose six labels stand for WordNet keys so that every method can run."""
    rows = random.Random(0).sample(polyseme.read("four-words/line.pos"), ROWS[-1])
    tables, files = ([folder / f"line{n}.{kind}" for n in ROWS] for kind in ("csv", "txt"))
    for count, table, file in zip(ROWS, tables, files, strict=True):
        with table.open("w", newline="") as opened:
            cells = ((row.text, row.start, row.end, LINE[row.labels[0]]) for row in rows[:count])
            csv.writer(opened).writerows([("text", "start", "end", "label"), *cells])
        file.write_text("\n\n".join(row.text for row in rows[:count]))
    rows, texts = polyseme.read(tables[-1]), [file.read_text() for file in files]
    encoding = "encoding", cache(lambda: steady_seconds(lambda: vectors(Contexts(rows), Source())))

    yield Row("predict bundled model: command", command("predict", tables), *encoding)
    yield Row("predict bundled model: Python", call(polyseme.predict, tables), *encoding)
    suggest = "suggest", files, "--word", "line", "-o", folder / "suggested.csv"
    yield Row("suggest: command", command(*suggest), *encoding)
    yield Row("suggest: Python", call(partial(polyseme.suggest, words="line"), texts), *encoding)

    for name in [name for name in METHODS if name != "five-kinds"]:  # It needs a tagged corpus.
        view = build_method(name).members[0].view
        peers = scikit_learn(rows)
        if hasattr(view, "source"):
            peers = dict.fromkeys(peers, encoding)
        elif pipeline := getattr(view, "pipeline", None):
            parse = cache(partial(steady_seconds, lambda p=pipeline: parses(Contexts(rows), p)))
            peers = dict.fromkeys(peers, ("parsing", parse))
        yield from method_rows(name, folder / f"{name}.polyseme", tables, files, peers)


def method_rows(name: str, path: Path, tables: list, files: list, peers: dict) -> Iterator[Row]:
    polyseme.train(tables[1], name).save(path)
    model, texts = polyseme.load(path), [file.read_text() for file in files]
    examples = list(map(polyseme.read, tables))
    calls = {
        "train": call(partial(polyseme.train, method=name), examples),
        "evaluate": call(partial(polyseme.evaluate, methods=name), examples),
        "predict": call(model.predict, examples),
        "tag": call(model.tag, texts),
    }
    commands = {
        "train": command("train", tables, "--method", name, "-o", path.with_name("new")),
        "evaluate": command("evaluate", tables, "--method", name),
        "predict": command("predict", tables, "--model", path),
        "tag": command("tag", files, "--model", path),
    }
    for job, cost in calls.items():
        yield Row(f"{job} {name}: Python", cost, *peers[job])
        if name in COMMAND_METHODS:
            yield Row(f"{job} {name}: command", commands[job], *peers[job])


def scikit_learn(rows: list[polyseme.Instance]) -> dict[str, tuple[str, Callable[[], float]]]:
    """What a user would otherwise write: logistic regression on the counts of words."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(CountVectorizer(), LogisticRegression())
    texts, labels = [row.text for row in rows], np.array([row.labels[0] for row in rows])
    jobs = {
        "train": partial(pipeline.fit(texts, labels).fit, texts, labels),
        "evaluate": partial(cross_val_predict, pipeline, texts, labels, cv=10),
        **dict.fromkeys(["predict", "tag"], partial(pipeline.predict_proba, texts)),
    }
    return {job: ("scikit-learn", partial(steady_seconds, work)) for job, work in jobs.items()}


def measured(row: Row) -> list[str]:
    costs = [row.cost(size) for size in range(3)]
    _, (usual, _), (tenfold, peak) = costs
    figures = [
        *(f"{cost.seconds:.2g}" if cost.seconds < 1 else f"{cost.seconds:.1f}" for cost in costs)
    ]
    beside = f"{tenfold / row.peer_seconds():.1f}x {row.peer}"
    return [row.job, *figures, f"{tenfold / usual:.1f}", f"{peak:.0f}" if peak else "", beside]


def starting(folder: Path) -> Iterator[list[str]]:
    def best(*arguments: object) -> Cost:
        return min(command_cost(sys.executable, *arguments) for _ in range(7))

    polyseme.train(Path(__file__).parents[1] / "examples/cranes.csv").save(path := folder / "own")
    numpy, sklearn = "import numpy", "import sklearn.linear_model"
    peers = {peer: best("-c", peer).seconds for peer in (numpy, sklearn)}
    sentence = "-m", "polyseme", "tag", "--text", "The crane stood on the bank of the river."
    jobs = {
        "`import polyseme`": (("-c", "import polyseme"), numpy),
        "`polyseme --help`": (("-m", "polyseme", "--help"), numpy),
        "`polyseme senses bank`": (("-m", "polyseme", "senses", "bank"), numpy),
        "Load the bundled model and tag a sentence": (sentence, sklearn),
        "Load an `auto` model and tag a sentence": ((*sentence, "--model", path), sklearn),
    }
    for job, (arguments, peer) in jobs.items():
        seconds, peak = best(*arguments)
        yield [job, f"{seconds:.2f}", f"{peak:.0f}", f"{seconds / peers[peer]:.2f}x `{peer}`"]


def main(folder: Path, wanted: set[str]) -> None:
    if not wanted or "start" in wanted:
        print_table(["From a cold start", "Seconds", "Peak MB", "Beside"], starting(folder))
    rows = (row for part in (tagging, learning) for row in part(folder))
    chosen = (row for row in rows if not wanted or wanted & set(row.job.replace(":", "").split()))
    header = ["Job", "Tiny, s", "Usual, s", "Tenfold, s", "Growth", "Peak MB", "Tenfold, beside"]
    if wanted - {"start", "formats"} or not wanted:
        print_table(header, map(measured, chosen))
    if not wanted or "formats" in wanted:
        formats.main(folder)


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch), set(sys.argv[1:]))
