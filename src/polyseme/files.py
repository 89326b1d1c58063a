"""Opens users' files as they come, and replaces them only with finished ones."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from polyseme.errors import DataError
from polyseme.records import Origin

StrPath = str | os.PathLike[str]

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
# The encoding is read from the head, which for a pipe is short, so that results start early.
HEAD_BYTES, PIPE_HEAD_BYTES = 4 << 20, 64 << 10
# Text packs at about 4 to 1, and tables of it at 20 to 1.
MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 64 << 20


class Source(NamedTuple):
    """An open, decompressed file: its name for messages, its first bytes, and all its bytes."""

    name: str
    head: bytes
    stream: io.BufferedReader[Any]

    def text(self) -> IO[str]:
        """The file as a stream of text, with its line ends as they are."""
        end = len(self.head)
        while (
            len(self.head) in (HEAD_BYTES, PIPE_HEAD_BYTES)
            and not self.head[end - 2 : end].isascii()
        ):
            end -= 2  # The head may stop inside a character.
        encoding = _encoding(self.head[:end], self.name)
        return io.TextIOWrapper(self.stream, encoding, newline="")


@contextmanager
def opened(file: StrPath | IO[bytes]) -> Iterator[Source]:
    """Open a path or a stream such as standard input. A fault in its bytes is a DataError."""
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            name, file = os.fspath(file), stack.enter_context(Path(file).open("rb"))
        else:
            name = "standard input"
        stream = _decompressed(file, name)
        try:
            yield Source(name, stream.peek(), stream)
        except UnicodeError as error:
            raise _not_text(name) from error


def read_text(path: StrPath, legacy: str = "cp1252") -> str:
    """A whole file, decompressed and decoded: as Unicode, or else in the `legacy` encoding."""
    with opened(path) as source:
        data = source.stream.read()
        return data.decode(_encoding(data, source.name, legacy))


def suffix(path: StrPath) -> str:
    """The suffix that says what a file holds: ".csv" for `A.CSV.gz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in COMPRESSED_SUFFIXES else name.suffix


def files_under(folder: Path) -> Iterator[Path]:
    """Every file in a folder and below, in order, except hidden ones and Excel's lock files."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from files_under(Path(entry))
        elif not entry.is_dir():
            yield Path(entry)


@contextmanager
def replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """A binary file that takes the place of `path` if the block succeeds, and else vanishes."""
    if Path(path).exists() and not Path(path).is_file():
        with Path(path).open("wb") as device:
            yield device
        return
    target = Path(path).resolve()
    aside = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with aside.open("xb") as file:
            if target.exists():
                shutil.copymode(target, aside)
            yield file
            file.flush()
            os.fsync(file.fileno())
        aside.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(aside)):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        if aside.exists():
            aside.unlink()


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed):
        raise DataError(
            Origin(name),
            f"it unpacks to over {MAX_EXPANSION} times its size, as archive bombs do; "
            "if you trust it, save it uncompressed, as text or CSV",
        )


def _encoding(data: bytes, name: str, legacy: str = "cp1252") -> str:
    from charset_normalizer import from_bytes

    known = {"utf_8": "utf-8-sig", "utf_16": "utf-16", legacy: legacy}
    # However odd a text looks, its encoding is the first of these that it is valid in.
    readings = from_bytes(
        data,
        steps=1,
        chunk_size=32,
        threshold=1e9,
        cp_isolation=list(known),
        preemptive_behaviour=False,
    )
    for reading in sorted(readings, key=lambda each: "utf_8" not in each.could_be_from_charset):
        if "\0" not in str(reading):
            return known.get(reading.encoding, legacy)
    raise _not_text(name)


def _not_text(name: str) -> DataError:
    cause = "it has NUL bytes or is not text in one known encoding; save it as plain UTF-8"
    return DataError(Origin(name), cause)


def _decompressed(file: IO[bytes], name: str, probe: bool = True) -> io.BufferedReader[Any]:
    size = HEAD_BYTES if file.seekable() else PIPE_HEAD_BYTES
    stream = io.BufferedReader(_Counted(file), size)
    unpacker = _unpacker(stream.peek()[:10])
    if unpacker is None:
        return stream
    packed = _Packed(stream)
    unpacked = io.BufferedReader(_Unpacked(unpacker(packed), packed, name), size)
    if probe and file.seekable() and len(unpacked.peek()) > MAX_EXPANSION * packed.count:
        # Unpacking is far quicker than any use of the text, so find a bomb before using it.
        while unpacked.read(size):
            pass
        file.seek(0)
        return _decompressed(file, name, probe=False)
    return unpacked


def _unpacker(magic: bytes) -> Callable[[Any], Any] | None:
    if magic.startswith(b"\x1f\x8b"):
        return gzip.open
    if magic.startswith(b"BZh") and magic.endswith(b"1AY&SY"):
        return bz2.open
    if magic.startswith(b"\xfd7zXZ"):
        return lzma.open
    if magic.startswith(b"\x28\xb5\x2f\xfd"):
        return zstd.open
    return None


class _Counted(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self.stream.readinto(buffer)  # type: ignore[attr-defined]
        self.count += size
        return size


class _Packed(_Counted):
    def readinto(self, buffer: Any) -> int:
        """In small reads, so that the count is close to what has been unpacked."""
        return super().readinto(memoryview(buffer)[:4096])


class _Unpacked(_Counted):
    def __init__(self, stream: IO[bytes], packed: _Counted, name: str) -> None:
        super().__init__(stream)
        self.packed = packed
        self.name = name

    def readinto(self, buffer: Any) -> int:
        try:
            size = super().readinto(buffer)
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            cause = f"the archive is damaged or cut short ({error}); get a whole copy"
            raise DataError(Origin(self.name), cause) from error
        check_expansion(self.name, self.packed.count, self.count)
        return size
