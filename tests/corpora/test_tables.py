import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import DataError, Instance, PolysemeError, read

HEADER = ["id", "text", "label"]
ROWS = [
    ["007", 'The [[crane]] lifted steel, "slowly"; it’s 5 €.', "01"],
    ["8", "Un café, two\n[[cranes]].", "1.10|1.1"],
]
CLEAN = [
    Instance('The crane lifted steel, "slowly"; it’s 5 €.', 4, 9, ("01",), id="007"),
    Instance("Un café, two\ncranes.", 13, 19, ("1.10", "1.1"), id="8"),
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="table.dat"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


SAVES = {
    "plain": as_csv(),
    "byte-order mark": as_csv().encode("utf-8-sig"),
    "semicolons in Windows-1252": as_csv(delimiter=";").encode("cp1252"),
    "tabs in UTF-16": as_csv(delimiter="\t").encode("utf-16"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "separator line": "sep=;\r\n" + as_csv(delimiter=";"),
    "title and blanks": as_csv([["Text, labels"], [], [" ID", "Text ", "LABEL"], [""] * 3, *ROWS]),
    "comma in a header": as_csv([[*HEADER, "notes, if any"], *ROWS], delimiter=";"),
    "joined files": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "padded cells": as_csv([HEADER, *([f" {i} ", t, f" {label} ", ""] for i, t, label in ROWS)]),
    "gzip": gzip.compress(as_csv().encode()),
    "bzip2": bz2.compress(as_csv().encode()),
    "xz": lzma.compress(as_csv().encode()),
    "zstd": pa.compress(as_csv().encode(), "zstd", asbytes=True),
    "JSON Lines": "\n\n".join(map(json.dumps, RECORDS)),
    "JSON array": json.dumps(RECORDS, indent=2),
    "Parquet": pd.DataFrame(RECORDS).to_parquet(),
    "Excel": as_workbook([["Read me"]], [["Cranes"], [], HEADER, ROWS[0], [8, *ROWS[1][1:]]]),
}


@pytest.mark.parametrize("save", SAVES)
def test_every_way_of_saving_gives_the_same_examples(save, saved):
    assert read(saved(SAVES[save])) == CLEAN


@pytest.mark.parametrize("frame", [pd.DataFrame(RECORDS), pa.Table.from_pylist(RECORDS)])
def test_frames(frame):
    assert read(frame) == CLEAN


def test_missing_values_of_a_frame_are_blank_and_its_whole_floats_are_offsets():
    frame = pd.DataFrame(
        {"text": ["A crane.", "A [[seal]]."], "start": [2, None], "end": [7, None]}
    )
    assert [(each.form, each.id) for each in read(frame)] == [("crane", "1"), ("seal", "2")]


def test_json_numbers_stay_as_typed(saved):
    lines = '{"text": "[[a]]", "label": 1.10, "id": 7}\n{"text": "[[a]]", "label": ["x", 2]}'
    assert [each.labels for each in read(saved(lines))] == [("1.10",), ("x", "2")]


@pytest.mark.parametrize(
    ("table", "text", "span"),
    [
        ("text,start,end\n 😀 crane,3,8", " 😀 crane", (3, 8)),
        ("text,word\nCrane or craned?,crane", "Crane or craned?", (0, 5)),
        ("text,word\nTwo cranes flew.,crane", "Two cranes flew.", (4, 10)),
        ("text,word\nThe US told us.,US", "The US told us.", (4, 6)),
        ("text,word\nUn cafe\u0301.,café", "Un cafe\u0301.", (3, 8)),
        ("text,word\nI like C++.,C++", "I like C++.", (7, 10)),
        ("text\nSee [1], [[[ crane ]]]", "See [1], [ crane ]", (11, 16)),
        ('text\tlabel\n"Look," a [[crane]]\tx', '"Look," a crane', (10, 15)),
        ('text, label\n"A [[crane]], yes", x', "A crane, yes", (2, 7)),
        ("text\nA [[crane]], text", "A crane, text", (2, 7)),
        ("text\n'=1 [[crane]]", "=1 crane", (3, 8)),
    ],
)
def test_ways_to_mark_the_target(table, text, span, saved):
    [instance] = read(saved(table))
    assert (instance.text, (instance.start, instance.end)) == (text, span)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text,start,end\nThe crane lifted steel.,40,45", "row 2: the span 40 to 45 is outside"),
        ("text,start,end\nThe crane lifted.,5,10", "row 2: the span 5 to 10 is 'rane', part of"),
        ("text,start,end\nThe crane.,four,9", "row 2: start is 'four'"),
        ("text,start,end\nThe crane.,9,4", "row 2: the span 9 to 4 is empty"),
        ("Title\n\ntext,word\ncrane and crane,crane", "row 4: 'crane' occurs 2 times; put"),
        ("text,word\nA seal.,crane", "row 2: 'crane' is not in the text"),
        ("text,label\n[[a]] [[b]],x", "row 2: it has several"),
        ("text,label\nA [[crane,x", "row 2: its .. is not followed"),
        ("text,label\nA crane,x", "row 2: no target is marked"),
        ("text,label\n,x", "row 2: the text is empty"),
        ("text,label\nWell, a [[crane]],x", "row 2: it has 3 cells and the header has 2"),
        ('text,label\n"A [[crane]],x\nA [[crane]],y', "row 2: a quotation mark is out of place"),
        ("sentence,label\nA [[crane]],x", "no column named 'text'; its columns are 'sentence'"),
        ("text,Text\na,b", "two columns are named 'text'"),
        ('{"text": "[[a]]"}\n{"text": ', "row 2: this is not JSON"),
        ('{"text": ' + "[" * 100_000, "row 1: it is nested too deeply"),
        ("", "it is empty"),
        ("text,label\n", "it holds no examples"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text in one known encoding"),
        (SAVES["gzip"][:-9], "the archive is damaged or cut short"),
        (SAVES["Parquet"][:-9], "the Parquet file is damaged"),
        (SAVES["Excel"][:-90], "not a readable workbook"),
        (as_workbook([HEADER, *ROWS], [HEADER, *ROWS]), "both hold a table"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_is_named_with_its_file_and_row(table, message, saved):
    with pytest.raises(DataError, match=f"table.dat.*{message}"):
        read(saved(table))


def test_archive_bombs_are_refused(saved):
    with pytest.raises(DataError, match="archive bombs"):
        read(
            saved(b"".join([gzip.compress(b"text\n"), *[gzip.compress(b"[[a]]\n" * 2**18)] * 999]))
        )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 70_000_000)
    with pytest.raises(DataError, match="archive bombs"):
        read(saved(data.getvalue()))


def test_tables_that_are_small_only_by_repeating_a_value_are_refused(saved):
    texts = pa.DictionaryArray.from_arrays([0] * 5000, ["[[a]]" + " " * 30_000])
    pq.write_table(pa.table({"text": texts}), parquet := io.BytesIO(), store_schema=False)
    with zipfile.ZipFile(workbook := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr("xl/sharedStrings.xml", f"<si><t>{texts[0]}</t></si>")
        archive.writestr("xl/worksheets/sheet1.xml", '<c t="s"><v>0</v></c>' * 5000)
    for data in (parquet, workbook):
        with pytest.raises(DataError, match="archive bombs"):
            read(saved(data.getvalue()))


def test_a_far_off_cell_does_not_take_all_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "text"
    book.save(tmp_path / "wide.xlsx")
    with pytest.raises(DataError, match="delete stray cells"):
        read(tmp_path / "wide.xlsx")


@pytest.mark.parametrize("data", [3, None, [{"text": "a"}], Instance("crane", 2, 9)])
def test_other_objects_are_refused(data):
    with pytest.raises(PolysemeError):
        read(data)


@given(st.text(st.characters(exclude_characters="[]\0'", exclude_categories=["Cs"])))
def test_any_text_survives_a_csv_file(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(as_csv([["text", "label"], [f"{text} [[crane]]", "x"]]).encode())
    assert read(path) == [Instance(f"{text} crane", len(text) + 1, len(text) + 6, ("x",), id="1")]
