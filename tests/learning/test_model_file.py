import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyseme
from polyseme import PolysemeError, storage

STORED = sorted(Path(__file__).parents[1].glob("models/format-1/*.polyseme"))


@pytest.fixture(scope="module")
def small(marked, tmp_path_factory):
    path = tmp_path_factory.mktemp("file") / "small.polyseme"
    data = marked("a: the confidential [crane] flew", "b: a [crane] lifted")
    polyseme.train(data, "combination", representations="window:2:2").save(path)
    return path


def rewritten(source, target, change, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", compression) as new:
        document = change(json.loads(old.read("model.json")))
        new.writestr("model.json", json.dumps(document, separators=(",", ":")))
        new.writestr("arrays.bin", old.read("arrays.bin"))
        new.comment = old.comment
    return target


def test_a_file_holds_none_of_the_users_sentences(small):
    assert b"crane" in small.read_bytes()
    assert b"confidential" not in small.read_bytes()


def test_saving_a_loaded_model_gives_the_same_bytes(small, tmp_path):
    polyseme.load(small).save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == small.read_bytes()


def test_a_newer_format_is_refused_by_name(small, tmp_path):
    path = rewritten(small, tmp_path / "new.polyseme", lambda document: document | {"format": 2})
    with pytest.raises(PolysemeError, match=r"new\.polyseme: .*format 2.*newer polyseme"):
        polyseme.load(path)


def test_a_part_from_a_newer_release_is_refused_by_name(tmp_path):
    storage.save(tmp_path / "new.polyseme", {"method": {"kind": "oracle"}})
    with pytest.raises(PolysemeError, match=r"new\.polyseme: .*'oracle'.*newer"):
        polyseme.load(tmp_path / "new.polyseme")


def test_an_edited_or_repacked_file_is_refused(small, tmp_path):
    def edit(document):
        document["model"]["words"][0]["classes"].pop()
        return document

    assert polyseme.load(rewritten(small, tmp_path / "same", dict)).words
    edited = rewritten(small, tmp_path / "edited", edit)
    for path in edited, rewritten(small, tmp_path / "packed", dict, zipfile.ZIP_DEFLATED):
        with pytest.raises(PolysemeError, match=f"{path.name}: .*damaged"):
            polyseme.load(path)


def test_overlapping_blocks_cannot_multiply_a_files_size(tmp_path):
    blocks = [{"$bytes": [start, 10**6]} for start in range(10**4)]
    storage.save(tmp_path / "bomb", [bytes(10**6), *blocks])
    with pytest.raises(PolysemeError, match="damaged"):
        storage.load(tmp_path / "bomb")


@given(data=st.data())
def test_damaged_bytes_give_the_same_answers_or_a_message(small, data):
    whole = small.read_bytes()
    at, lost = data.draw(st.integers(0, len(whole))), data.draw(st.sampled_from([0, 1, 4, 10**6]))
    path = small.with_name("damaged.polyseme")
    path.write_bytes(whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + lost :])
    try:
        assert polyseme.load(path).tag("a crane") == polyseme.load(small).tag("a crane")
    except PolysemeError as error:
        assert str(error).startswith(f"{path}: ")


def places(value):
    keys = value if isinstance(value, dict) else range(len(value) if type(value) is list else 0)
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(file=st.sampled_from(STORED), data=st.data())
def test_wrong_parts_under_a_right_checksum_give_an_answer_or_a_message(small, file, data):
    model, _ = storage.load(file)
    holder, key = data.draw(st.sampled_from(list(places(model))))
    wrong = [None, -1, 10**9, "x", [], {}]
    if isinstance(old := holder[key], np.ndarray):
        wrong = [old.ravel()[:0], old.T, old * np.nan, old.astype(np.int8), old.astype(str)]
    holder[key] = data.draw(st.sampled_from(wrong))
    storage.save(path := small.with_name("crafted.polyseme"), model)
    try:
        tags = polyseme.load(path).tag("The cranes lifted steel.", explain=True)
    except PolysemeError:
        return
    assert all(isinstance(tag.label, str) and 0 <= tag.confidence <= 1 for tag in tags)


@pytest.mark.parametrize("name", ["columns", "bounds"])
def test_indices_that_point_outside_a_file_are_refused(marked, tmp_path, name):
    data = marked("a: the [crane] flew", "b: a [crane] lifted")
    polyseme.train(data, "nearest").save(path := tmp_path / "crafted.polyseme")
    model, _ = storage.load(path)
    [member] = model["words"][0]["members"]
    member[name] = np.where(np.arange(len(member[name])) == 1, 10**8, member[name])
    storage.save(path, model)
    with pytest.raises(PolysemeError, match=r"crafted\.polyseme: .*damaged"):
        polyseme.load(path).tag("a crane")
