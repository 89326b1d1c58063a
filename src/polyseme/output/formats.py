"""Chooses the format and fields of a result, and where it goes."""

import bz2
import gzip
import lzma
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from polyseme.errors import PolysemeError
from polyseme.files import replacing, suffix
from polyseme.output.writer import Writer
from polyseme.records import Tag
from polyseme.tagging.tagger import Options

# Named, not imported, as some of them load heavy libraries.
_WRITERS = {
    "table": "table:Table",
    "jsonl": "lines:JsonLines",
    "csv": "lines:Csv",
    "key": "lines:Key",
    "parquet": "arrow:Parquet",
    "conllu": "conllu:Conllu",
    "html": "page:Page",
}
_SUFFIXES = {"json": "jsonl", "ndjson": "jsonl", "htm": "html"}
_COMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": lambda file, mode: gzip.GzipFile("", mode, 6, file, mtime=0),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_UNWRITTEN = (".tsv", ".xlsx", ".xls", ".ods", ".xml", ".zip", ".zst", ".polyseme")
_WORDNET_FIELDS = ("sense", "synset", "supersense", "gloss")
# A table leaves these to the label and the gloss, to fit a screen.
_NOT_IN_TABLE = ("lemma", "sense", "synset", "supersense")


def choose_format(asked: str | None, output: str | None, choices: Sequence[str]) -> str:
    """The format asked for, else that of the output's suffix, else a table or JSON Lines."""
    ending = suffix(output or "")
    name = asked or _SUFFIXES.get(ending[1:], ending[1:])
    if not asked and Path(output or "").suffix in _UNWRITTEN:
        name = Path(output or "").suffix
    elif not asked and name not in _WRITERS:
        name = "table" if output is None and sys.stdout.isatty() else "jsonl"
    if name not in choices:
        raise PolysemeError(f"cannot write this as {name}; give --format {'|'.join(choices)}")
    if name == "parquet" and output is None and sys.stdout.isatty():
        raise PolysemeError("Parquet is not text; give -o FILE.parquet")
    return name


def tag_fields(uses_wordnet: bool, options: Options, source: str = "doc") -> tuple[str, ...]:
    """The fields that a model's tags have. `source` is `doc` for `tag` and `id` for `predict`."""
    present = dict.fromkeys(_WORDNET_FIELDS, uses_wordnet) | {
        "doc": source == "doc",
        "id": source == "id",
        "candidates": options.top > 0,
        "explanation": options.explain,
    }
    return tuple(name for name in Tag._fields if present.get(name, True))


def make_writer(name: str, fields: Sequence[str], chosen: str | None = None) -> Writer:
    """The writer of a format, for `fields` or the comma-separated choice among them."""
    kind: type[Writer] = resolve_name(f"polyseme.output.{_WRITERS[name]}")
    if chosen is None:
        return kind(tuple(f for f in fields if name != "table" or f not in _NOT_IN_TABLE))
    if not kind.tabular:
        raise PolysemeError(f"the {name} format has fixed fields; leave out --fields")
    names = tuple(dict.fromkeys(field.strip().lower() for field in chosen.split(",")))
    for field in names:
        if field not in fields:
            raise PolysemeError(f"there is no field {field!r} here; choose from {','.join(fields)}")
    return kind(names)


def write(writer: Writer, chunks: Iterable[Any], output: str | Path | None) -> None:
    """Write to standard output, or replace a file once every chunk has come."""
    with ExitStack() as stack:
        file = sys.stdout.buffer if output is None else stack.enter_context(replacing(output))
        if compress := _COMPRESSORS.get(Path(output or "").suffix):
            file = stack.enter_context(compress(file, "wb"))
        writer.write(chunks, file)
