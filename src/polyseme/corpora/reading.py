"""Finds the files that `data` means, and chooses each one's reader from what it holds."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from polyseme.catalog import catalog, home, locate
from polyseme.corpora import dso
from polyseme.corpora.answers import key_beside, read_answers
from polyseme.corpora.examples import read_examples
from polyseme.corpora.words import ordered
from polyseme.errors import DataError, PolysemeError
from polyseme.files import StrPath, files_under, opened, suffix
from polyseme.records import Instance, Origin
from polyseme.tables import TABLE_SUFFIXES, is_frame
from polyseme.tables.rows import Frame

Data = StrPath | Frame | Instance | Iterable["Data"]
Reader = Callable[[Path], Iterable[Instance]]

_PARTS = {"training": re.compile("train"), "test": re.compile(r"(?<![a-z])(test|eval)")}


def read(data: Data, key: StrPath | None = None) -> list[Instance]:
    """The instances of files, folders, public corpora and DataFrames, in order.

    Their labels come from `key` if it is given. A row without an id gets its place, from 1.
    """
    instances = [
        instance if instance.id is not None else replace(instance, id=str(place))
        for place, instance in enumerate(_instances(data), 1)
    ]
    return instances if key is None else _keyed(instances, key)


def _instances(data: Data) -> Iterator[Instance]:
    if isinstance(data, Instance):
        if not 0 <= data.start < data.end <= len(data.text):
            cause = f"the span {data.start} to {data.end} is not inside {data.text[:60]!r}"
            raise DataError(data.origin, cause)
        yield replace(data, labels=(data.labels,)) if isinstance(data.labels, str) else data
    elif isinstance(data, str | os.PathLike):
        path = _path(os.fspath(data))
        yield from _folder(path) if path.is_dir() else _file(path, _reader(path) or read_examples)
    elif is_frame(data):
        yield from read_examples(data)
    elif isinstance(data, Iterable) and not isinstance(data, bytes | dict):
        for part in data:
            yield from _instances(part)
    else:
        raise PolysemeError(
            f"cannot read examples from a {type(data).__name__}; "
            "give a path, a DataFrame or Instances"
        )


def _path(name: str) -> Path:
    if os.path.exists(name):  # noqa: PTH110 (Path.exists raises if the name is too long.)
        return Path(name)
    if name.rstrip("/") in catalog() or (name and os.path.exists(home() / name)):  # noqa: PTH110
        return locate(name.rstrip("/"))
    cause = "there is no such file, folder or public corpus; `polyseme data list` names the corpora"
    raise DataError(Origin(name[:200]), cause)


def _reader(path: Path) -> Reader | None:
    """The reader of a corpus format, or None for any other file."""
    if not path.is_file():
        raise DataError(Origin(str(path)), "this is not a regular file; save it as one first")
    with opened(path) as source:
        # The formats' signs are ASCII, so dropping all else finds them in any encoding.
        head = source.head[:20_000].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    if dso.SOURCE.match(head):
        return dso.read_dso
    if not head.startswith("<"):
        return None
    if "<lexelt" in head:
        from polyseme.corpora.senseval import read_senseval

        return read_senseval
    if "<contextfile" in head:
        from polyseme.corpora.semcor import read_semcor

        return read_semcor
    if "<sentence" in head:
        from polyseme.corpora.all_words import read_all_words

        return read_all_words
    if suffix(path) == ".xml":
        cause = "this XML is not a Senseval lexical sample, SemCor or a unified all-words corpus"
        raise DataError(Origin(str(path)), cause)
    return None


def _file(path: Path, reader: Reader) -> list[Instance]:
    instances = list(reader(path))
    if not instances:
        raise DataError(Origin(str(path)), "it holds no examples")
    if reader is read_examples:
        return instances
    # Corpora repeat an id when a sentence has the word twice, and answers are matched by id.
    seen: Counter[str | None] = Counter()
    for place, instance in enumerate(instances):
        seen[instance.id] += 1
        if seen[instance.id] > 1:
            instances[place] = replace(instance, id=f"{instance.id}#{seen[instance.id]}")
    if not any(instance.labels for instance in instances) and (key := key_beside(path)):
        return _keyed(instances, key)
    return instances


def _folder(folder: Path) -> Iterator[Instance]:
    chosen = {
        path: reader or read_examples
        for path in files_under(folder)
        if (reader := _reader(path)) or suffix(path) in TABLE_SUFFIXES
    }
    if not chosen:
        raise DataError(Origin(str(folder)), "the folder holds no tables or corpus files")
    _keep_parts_apart(folder, list(chosen))
    owners: dict[str | None, Path] = {}
    for path, reader in chosen.items():
        for instance in _file(path, reader):
            if reader is not read_examples and owners.setdefault(instance.id, path) != path:
                cause = f"{owners[instance.id]} and {path} both have the id {instance.id}"
                raise DataError(Origin(str(folder)), f"{cause}; name the files that you mean")
            yield instance


def _keep_parts_apart(folder: Path, paths: list[Path]) -> None:
    names = {path: str(path.relative_to(folder)).lower() for path in paths}
    training, test = (
        [path for path in paths if part.search(names[path])] for part in _PARTS.values()
    )
    if training and test and training != test:
        raise DataError(
            Origin(str(folder)),
            f"the folder holds a training part and a test part, which must not be mixed; "
            f"name {training[0]} or {test[0]}",
        )


def _keyed(instances: list[Instance], key: StrPath) -> list[Instance]:
    answers = read_answers(key, instances)
    if not answers:
        raise DataError(Origin(str(key)), "the key holds no labels")
    return [replace(each, labels=ordered(answers.get(each.id or "", ()))) for each in instances]
