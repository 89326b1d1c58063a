"""A model file: a zip archive of one JSON document and the bytes of its arrays. No pickle.

The archive is not compressed, so it can hide no bomb, and its comment is the SHA-256 of both parts.
"""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from polyseme.errors import DataError
from polyseme.files import StrPath, replacing
from polyseme.parts import Array
from polyseme.records import Origin

FORMAT = 1

_DOCUMENT, _ARRAYS = "model.json", "arrays.bin"
_ALIGNMENT = 8
_FAULTS = (
    ArithmeticError, AttributeError, BadZipFile, EOFError, LookupError, OSError, RuntimeError,
    TypeError, ValueError,
)  # fmt: skip


def save(path: StrPath, model: Any) -> None:
    """Write JSON data, in which arrays and bytes may stand wherever a value can."""
    document, blocks = _packed(model)
    with replacing(path) as file, ZipFile(file, "w") as archive:
        archive.comment = _digest([document, *blocks]).encode()
        archive.writestr(ZipInfo(_DOCUMENT), document)
        with archive.open(ZipInfo(_ARRAYS), "w", force_zip64=True) as arrays:
            for block in blocks:
                arrays.write(block)


def digest(model: Any) -> str:
    """The checksum that the model's file would have."""
    document, blocks = _packed(model)
    return _digest([document, *blocks])


def load(path: StrPath) -> tuple[Any, str]:
    """The data that `save` was given, and its checksum."""
    with Path(path).open("rb") as file, blaming(path):
        archive = ZipFile(file)
        if any(entry.compress_type != ZIP_STORED for entry in archive.infolist()):
            raise damaged(path)
        document, arrays = archive.read(_DOCUMENT), archive.read(_ARRAYS)
        content = json.loads(document, object_hook=partial(_unpacked, _cutter(arrays)))
        version = int(content["format"])
    if version > FORMAT:
        cause = f"this model has format {version}, and this polyseme reads up to format {FORMAT}"
        raise DataError(Origin(str(path)), f"{cause}; install a newer polyseme")
    checksum = _digest([document, arrays])
    if checksum.encode() != archive.comment or "model" not in content:
        raise damaged(path)
    return content["model"], checksum


@contextmanager
def blaming(path: StrPath) -> Iterator[None]:
    """Turns what data of the wrong shape raises into a message about its file."""
    try:
        yield
    except _FAULTS as error:
        raise damaged(path) from error


def damaged(path: StrPath) -> DataError:
    cause = "this is not a polyseme model, or it is damaged or cut short"
    return DataError(Origin(str(path)), f"{cause}; get a whole copy, or train it again")


def _packed(model: Any) -> tuple[bytes, list[Any]]:
    blocks: list[Any] = []
    places: dict[int, dict[str, Any]] = {}
    size = 0

    def place(value: Array | bytes) -> dict[str, Any]:
        nonlocal size
        if id(value) not in places:  # What several members share is stored once.
            if isinstance(value, bytes):
                block, places[id(value)] = memoryview(value), {"$bytes": [size, len(value)]}
            else:
                array = np.asarray(value, value.dtype.newbyteorder("<"), order="C")
                block = array.reshape(-1).view(np.uint8).data
                places[id(value)] = {"$array": [size, array.dtype.str, array.shape]}
            padding = bytes(-len(block) % _ALIGNMENT)
            blocks.extend([block, padding] if padding else [block])
            size += len(block) + len(padding)
        return places[id(value)]

    content = {"format": FORMAT, "model": model}
    return json.dumps(content, default=place, separators=(",", ":")).encode(), blocks


def _unpacked(cut: Callable[[int, int], bytes], value: dict[str, Any]) -> Any:
    match value:
        case {"$bytes": [start, length]}:
            return cut(start, length)
        case {"$array": [start, str(kind), shape]}:
            length = np.dtype(kind).itemsize * math.prod(map(int, shape))
            return np.frombuffer(cut(start, length), kind).reshape(shape)
    return value


def _cutter(arrays: bytes) -> Callable[[int, int], bytes]:
    """Copies each block out once, since a view would keep a second copy of the encoder alive."""
    left = len(arrays)

    @cache
    def cut(start: int, length: int) -> bytes:
        nonlocal left
        block = arrays[start : start + length]
        if (left := left - len(block)) < 0:
            raise ValueError("the blocks overlap")
        return block

    return cut


def _digest(blocks: Sequence[Any]) -> str:
    checksum = sha256()
    for block in blocks:
        checksum.update(block)
    return checksum.hexdigest()
