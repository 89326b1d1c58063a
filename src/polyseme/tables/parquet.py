"""Parquet."""

from collections.abc import Collection
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from polyseme.errors import DataError
from polyseme.files import Source, check_expansion
from polyseme.records import Origin
from polyseme.tables.cells import Grid, as_text, column_name

_BATCH_ROWS = 64
_ROW_BYTES = 100  # About the least that a row takes once it is read.


def parquet_grid(source: Source, names: Collection[str]) -> Grid:
    try:
        with _seekable(source) as data:
            file = pq.ParquetFile(data, buffer_size=1 << 20, pre_buffer=False)
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            declared = sum(each.total_byte_size + _ROW_BYTES * each.num_rows for each in groups)
            check_expansion(source.name, data.size(), declared)
            header = file.schema_arrow.names
            yield 0, header
            wanted = [name for name in header if not names or column_name(name) in names]
            number = unpacked = 0
            for batch in file.iter_batches(_BATCH_ROWS, columns=wanted, use_threads=False):
                unpacked += batch.nbytes  # The metadata counts a repeated value once.
                check_expansion(source.name, data.size(), unpacked)
                for row in batch.to_pylist():
                    number += 1
                    yield number, [as_text(row.get(name)) for name in header]
    except (pa.ArrowException, OSError) as error:
        cause = f"the Parquet file is damaged or cut short ({error}); get a whole copy"
        raise DataError(Origin(source.name), cause) from error


def _seekable(source: Source) -> pa.NativeFile:
    """Parquet is read from its end, which a pipe or an archive has only once it is in memory."""
    if Path(source.name).is_file():
        file = pa.OSFile(source.name)
        if file.read(4) == b"PAR1":
            return file
        file.close()
    return pa.BufferReader(source.stream.read())
