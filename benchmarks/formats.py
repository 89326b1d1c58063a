"""Each reader and writer, beside the least that any program must do with the same data."""

import csv
import io
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pyarrow.parquet as pq

import polyseme
from benchmarks.timing import best_seconds, print_table, web_sentences
from polyseme.bulk import BatchTagger
from polyseme.catalog import locate
from polyseme.output.formats import make_writer
from polyseme.tagging.passages import Passage


def readers(folder: Path) -> Iterator[tuple]:
    instances = polyseme.read("four-words")
    frame = pd.DataFrame(
        {
            "id": each.id,
            "text": each.text,
            "start": each.start,
            "end": each.end,
            "label": each.labels[0],
        }
        for each in instances
    )
    frame.to_csv(folder / "t.csv", index=False)
    frame.to_json(folder / "t.jsonl", orient="records", lines=True)
    frame.to_parquet(folder / "t.parquet")
    frame.to_excel(folder / "t.xlsx", index=False)
    line = locate("four-words") / "line.pos"
    peers = {
        folder / "t.csv": (
            "csv.DictReader",
            lambda p: list(csv.DictReader(io.StringIO(p.read_text()))),
        ),
        folder / "t.jsonl": (
            "json.loads",
            lambda p: list(map(json.loads, p.read_text().splitlines())),
        ),
        folder / "t.parquet": ("PyArrow to_pylist", lambda p: pq.read_table(p).to_pylist()),
        folder / "t.xlsx": ("pandas.read_excel", pd.read_excel),
        line: ("ElementTree.parse", ElementTree.parse),
    }
    for path, (name, peer) in peers.items():
        ours, theirs = (best_seconds(partial(work, path), 2) for work in (polyseme.read, peer))
        count = len(polyseme.read(path))
        yield f"Read {path.suffix}", f"{count / ours:,.0f} rows", name, f"{ours / theirs:.2f}"


def writers() -> Iterator[tuple]:
    tagger = BatchTagger()
    batch = [Passage(0, 0, " ".join(web_sentences()[:400]))]
    tagging = best_seconds(partial(tagger.tag, batch), 2)
    tagged = tagger.tag(batch)
    for name in ("jsonl", "csv", "parquet", "table", "conllu", "html"):
        writer = make_writer(name, tagger.fields)
        seconds = best_seconds(lambda w=writer: w.write([w.encode_tagged(tagged)], io.BytesIO()))
        rate = f"{len(tagged[0][1]) / seconds:,.0f} tags"
        yield f"Write {name}", rate, "tagging the same text", f"{seconds / tagging:.2f}"


def main(folder: Path) -> None:
    header = ["Job", "A second", "Beside", "Our time over its time"]
    print_table(header, [*readers(folder), *writers()])
