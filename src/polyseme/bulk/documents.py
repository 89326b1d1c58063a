"""The documents that `tag` is given, as a stream of passages."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from polyseme.errors import DataError, PolysemeError
from polyseme.files import COMPRESSED_SUFFIXES, files_under, opened, suffix
from polyseme.messages import report
from polyseme.records import Origin
from polyseme.tables import TABLE_SUFFIXES, rows_or_errors
from polyseme.tagging.passages import Passage, passages

STANDARD_INPUT = "-"
_CHUNK = 16_000
# So many failures before any success mean a wrong column or format, not bad documents.
_HOPELESS = 1000


def input_files(inputs: Sequence[str], output: str | None = None) -> list[str]:
    """The files that were named and those in the folders, less the command's own output."""
    own = Path(output).resolve() if output else None
    files: list[str] = []
    for name in inputs or [STANDARD_INPUT]:
        if name != STANDARD_INPUT and not os.path.exists(name):  # noqa: PTH110 (It never raises.)
            cause = "there is no such file or folder; to tag words that you type, use --text"
            raise DataError(Origin(name[:200]), cause)
        if name == STANDARD_INPUT or not Path(name).is_dir():
            files.append(name)
            continue
        folder = Path(name).resolve()
        inner = Path(name, own.relative_to(folder)) if own and own.is_relative_to(folder) else None
        found = [p for p in files_under(Path(name)) if not (inner and p.is_relative_to(inner))]
        if not found:
            raise DataError(Origin(name), "the folder holds no files other than the output")
        files += map(str, found)
    return files


@dataclass
class Documents:
    """Text files, and the rows of tables. One that cannot be read is reported and passed over."""

    files: Sequence[str]
    column: str | None = None
    id_column: str | None = None
    unreadable: int = field(default=0, init=False)

    def __iter__(self) -> Iterator[Passage]:
        """Raises the first error if nothing at all could be read."""
        early: list[Exception] | None = []
        for item in self._passages_and_errors():
            if isinstance(item, Passage):
                for error in early or ():
                    report(error)
                early = None
                yield item
                continue
            self.unreadable += 1
            if early is None:
                report(item)
            else:
                early.append(item.with_traceback(None))
                if len(early) == _HOPELESS:
                    break
        if early:
            raise early[0]

    def size(self) -> int | None:
        """About how many characters there are, where the files' sizes tell."""
        paths = list(map(Path, self.files))
        if any(self._is_table(name) for name in self.files) or not all(
            path.is_file() and path.suffix not in COMPRESSED_SUFFIXES for path in paths
        ):
            return None
        return sum(path.stat().st_size for path in paths)

    def _passages_and_errors(self) -> Iterator[Passage | Exception]:
        for name in self.files:
            file = _standard_input() if name == STANDARD_INPUT else name
            try:
                yield from (self._rows if self._is_table(name) else self._text)(name, file)
            except (PolysemeError, OSError) as error:
                yield error

    def _is_table(self, name: str) -> bool:
        named = bool(self.column or self.id_column)
        return suffix(name) in TABLE_SUFFIXES or (named and suffix(name) not in (".txt", ".md"))

    def _text(self, name: str, file: str | IO[bytes]) -> Iterator[Passage]:
        with opened(file) as source:
            text = source.text()
            doc = 0 if name == STANDARD_INPUT else name
            yield from passages(doc, iter(lambda: text.read(_CHUNK), ""))

    def _rows(self, name: str, file: str | IO[bytes]) -> Iterator[Passage | Exception]:
        column, id_column = self.column or "text", self.id_column or "id"
        required = [column, id_column] if self.id_column else [column]
        for place, (_, row) in enumerate(rows_or_errors(file, required, [id_column])):
            if isinstance(row, DataError):
                yield row
            else:
                unnamed = place if len(self.files) == 1 else f"{name}:{place}"
                yield from passages(row.get(id_column, "").strip() or unnamed, [row[column]])


def _standard_input() -> IO[bytes]:
    if not sys.stdin.isatty():
        return sys.stdin.buffer
    print("Type the text, then Ctrl-D on a new line.", file=sys.stderr)
    return io.BytesIO(sys.stdin.buffer.read())  # A terminal ends its input only once.
