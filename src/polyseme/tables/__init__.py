"""Rows of text from any table: CSV, TSV, Excel, JSON Lines, Parquet or a DataFrame."""

from polyseme.tables.rows import (
    TABLE_SUFFIXES,
    Table,
    is_frame,
    read_cells,
    read_rows,
    rows_or_errors,
)

__all__ = ["TABLE_SUFFIXES", "Table", "is_frame", "read_cells", "read_rows", "rows_or_errors"]
