import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.files import HEAD_BYTES, opened, replacing


def decoded(data):
    with opened(io.BytesIO(data)) as source:
        return source.text().read()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(text=st.text(st.characters(exclude_characters="\0\ufeff", exclude_categories=["Cs"])))
def test_unicode_text_is_never_taken_for_anything_else(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["+/v8 looks like UTF-7", "coding: cp1252 é", "Ã©\r\n"])
def test_text_that_looks_like_another_encoding(text):
    assert decoded(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_character_may_straddle_the_end_of_the_head(encoding):
    text = "a" * (HEAD_BYTES - 1 if encoding == "utf-8" else HEAD_BYTES // 2 - 2) + "😀 end"
    assert decoded(text.encode(encoding))[-5:] == "😀 end"


def test_a_file_is_replaced_on_success_only_and_stays_private(tmp_path):
    path = tmp_path / "result"
    path.write_text("old")
    path.chmod(0o600)
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    (tmp_path / "link").symlink_to(path)
    with replacing(tmp_path / "link") as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
