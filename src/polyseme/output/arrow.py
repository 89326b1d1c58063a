"""Records as Arrow batches, and those as Parquet."""

import json
from collections.abc import Iterable, Sequence
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from polyseme.output.writer import Writer
from polyseme.tables.cells import as_text

ROW_GROUP_ROWS = 30_000

_TYPES = {
    "start": pa.int64(),
    "end": pa.int64(),
    "confidence": pa.float64(),
    "share": pa.float64(),
    "candidates": pa.list_(pa.struct({"label": pa.string(), "confidence": pa.float64()})),
}


def schema(fields: Sequence[str]) -> pa.Schema:
    return pa.schema({name: _TYPES.get(name, pa.string()) for name in fields})


def to_arrow(records: Sequence[Any], fields: Sequence[str]) -> pa.RecordBatch:
    columns = {name: [getattr(record, name) for record in records] for name in fields}
    if "doc" in columns:
        columns["doc"] = list(map(as_text, columns["doc"]))
    if "explanation" in columns:  # Its shape depends on the model.
        columns["explanation"] = [each and json.dumps(each) for each in columns["explanation"]]
    return pa.RecordBatch.from_pydict(columns, schema(fields))


class Parquet(Writer):
    suffix = ".parquet"

    def encode(self, records: Sequence[Any]) -> pa.RecordBatch:
        return to_arrow(records, self.fields)

    def write(self, chunks: Iterable[pa.RecordBatch], file: IO[bytes]) -> None:
        with pq.ParquetWriter(file, schema(self.fields), compression="zstd") as writer:
            group, rows = [], 0
            for chunk in filter(len, chunks):
                group.append(chunk)
                rows += len(chunk)
                if rows >= ROW_GROUP_ROWS:
                    writer.write_table(pa.Table.from_batches(group))
                    group, rows = [], 0
            if group:
                writer.write_table(pa.Table.from_batches(group))
