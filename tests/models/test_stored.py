"""Models as each release saved them. Never write these files again: add new ones beside them.

`answers.json` has what each model answered when it was saved. The encoders are tiny and untrained.
"""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

import polyseme
from polyseme.parts import _KINDS

TEXTS = ["A crane flew south.", "The cranes lifted steel and a seal swam."]
STORED = {
    file.with_name(name): answers
    for file in Path(__file__).parent.glob("format-*/answers.json")
    for name, answers in json.loads(file.read_text()).items()
}


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_model_answers_as_it_did(path, tmp_path):
    expected = [[text, label, pytest.approx(p, abs=1e-4)] for text, label, p in STORED[path]]
    if path.stem == "maxent-parsed":
        pytest.importorskip("en_core_web_sm")
    if path.suffix == ".zip":
        shutil.unpack_archive(path, path := tmp_path)
    tags = polyseme.load(path).tag(TEXTS, explain=True)
    assert [[tag.text, tag.label, tag.confidence] for tag in tags] == expected


def test_every_kind_of_part_is_in_a_stored_model():
    paths = [path for path in STORED if path.suffix == ".polyseme"]
    documents = "".join(zipfile.Path(path, "model.json").read_text() for path in paths)
    polyseme.load(paths[0])  # Imports every kind.
    ours = {kind for kind, part in _KINDS.items() if part.__module__.startswith("polyseme.")}
    assert set(re.findall('"kind":"(.*?)"', documents)) == ours
