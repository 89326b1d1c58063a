"""A line that names the data, settings and version behind a score. Equal lines, equal scores."""

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from polyseme.ensemble.method import Method
from polyseme.ensemble.words import context_keys
from polyseme.files import StrPath
from polyseme.lexicon.schemes import Scheme
from polyseme.parts import to_json
from polyseme.records import Instance


def of(gold: Sequence[Instance], scheme: Scheme, **settings: object) -> str:
    fields = {
        "data": of_data(gold),
        "items": len(gold),
        "labels": scheme.name,
        **settings,
        "fallback": "none",
        "polyseme": version("polyseme"),
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items() if value is not None)


def of_data(instances: Sequence[Instance]) -> str:
    files = [Path(file).absolute() for file in {row.origin.file for row in instances}]
    rows = zip(context_keys(instances).tolist(), (row.labels for row in instances), strict=True)
    return _named(Path(os.path.commonpath(files)).name, json.dumps(sorted(rows)).encode())


def of_method(method: Method) -> str:
    return _named(method.name, json.dumps(to_json(method)).encode())


def of_file(path: StrPath) -> str:
    return _named(Path(path).name, Path(path).read_bytes())


def _named(name: str, content: bytes) -> str:
    return f"{name}#{sha256(content).hexdigest()[:8]}"
