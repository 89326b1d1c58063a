import gzip

import pytest

from polyseme import DataError, Instance, read
from polyseme.corpora import read_answers

SAMPLE = """<?xml version="1.0" encoding="iso-8859-1" ?>
<!DOCTYPE corpus SYSTEM
  "absent.dtd">
<corpus lang='english'><lexelt item="call.v">
<instance id="call.1">{}<context>
[p] &bquo;Señor&equo; & Co &mdash; 1 < 2 &lsqb;sic&rsqb; [/p]
<head sats="call.1:0">called</head>it <sat id="call.1:0">off</sat>.
</context></instance>
</lexelt></corpus>"""
ANSWERED = SAMPLE.format('<answer senseid="P"/><answer instance="call.1" senseid="cancel"/>')
UNANSWERED = SAMPLE.format('<answer instance="call.1" senseid=""/>')
ALL_WORDS = """<corpus lang="en"><text id="d0">
<sentence id="s0"><wf lemma="it" pos="PRON">It</wf><wf lemma="." pos=".">.</wf></sentence>
<sentence id="s1"><instance id="t0" lemma="bank" pos="NOUN">Banks</instance>
<instance id="t1" lemma="fail" pos="VERB">fail</instance></sentence></text></corpus>"""
SEMCOR = """<contextfile concordance=brown><context filename=br-z01><s snum=1>
<wf cmd=done pos=NNP lemma=person wnsn=1 lexsn=1:03:00:: pn=person>Ann_Lee</wf>
<wf cmd=done pos=VB lemma=fish wnsn=0 lexsn=2:33:09::>fished</wf>
<wf cmd=done pos=NN lemma=bank wnsn=1;2 lexsn=1:17:01::;1:14:00::>banks</wf>
<punc>.</punc></s></context></contextfile>"""


@pytest.fixture
def saved(tmp_path):
    def saved(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_a_lexical_sample_with_all_its_flaws(saved, encoding):
    text = "“Señor” & Co — 1 < 2 [sic]\ncalled it off."
    assert read(saved("sample", ANSWERED, encoding)) == [
        Instance(text, 27, 33, ("cancel", "P"), "call", "VERB", "call.1")
    ]


def test_a_declared_encoding_is_honoured(saved):
    czech = ANSWERED.replace("8859-1", "8859-2").replace("Señor", "řeč")
    assert read(saved("czech.xml", czech, "iso-8859-2"))[0].text.startswith("“řeč”")


@pytest.mark.parametrize(
    "context",
    [
        '<wf pos="DT">a</wf> <s snum="1"/><head> <wf pos="NN">line</wf></head><wf pos=".">.</wf>',
        '<s> a <p="DT"/> <head>line</head> <p="NN"/> . <p="."/> </s>',
    ],
)
def test_tagged_contexts_keep_their_tokens_and_repeated_ids_are_told_apart(saved, context):
    instance = f'<instance id="w7"><answer senseid="cord"/><context>{context}</context></instance>'
    first, second = read(
        saved("a.pos", f'<corpus><lexelt item="line-n">{instance * 2}</lexelt></corpus>')
    )
    assert first == Instance("a line.", 2, 6, ("cord",), "line", "NOUN", "w7")
    assert (first.tokens.spans, first.tokens.tags) == ([(0, 1), (2, 6), (6, 7)], ["DT", "NN", "."])
    assert second.id == "w7#2"


def test_only_a_key_of_the_customary_name_is_taken_for_gold(saved):
    test = saved("test.xml", UNANSWERED)
    answers = saved("answers.key", "call.1 visit")
    assert read(test)[0].labels == ()
    saved("test.key", "call call.1\t P cancel cancel\r\n")
    assert read(test)[0].labels == ("cancel", "P")
    assert read(test, key=answers)[0].labels == ("visit",)


def test_all_words_instances_share_their_document(saved, tmp_path):
    saved("set.data.xml", ALL_WORDS)
    saved("set.gold.key.txt", "t1 x\nt0 y z\n")
    assert read(tmp_path) == [
        Instance("It. Banks fail", 4, 9, ("y", "z"), "bank", "NOUN", "t0"),
        Instance("It. Banks fail", 10, 14, ("x",), "fail", "VERB", "t1"),
    ]


def test_semcor_leaves_out_names_and_lost_senses(saved):
    keys = ("bank%1:17:01::", "bank%1:14:00::")
    assert read(saved("br-z01", SEMCOR)) == [
        Instance("Ann Lee fished banks.", 15, 20, keys, "bank", "NOUN", "br-z01.s1.t3")
    ]


def test_dso(tmp_path):
    lines = (
        "zz01.db #001 Two >> cranes 2 << flew , low .\r\n\r\nzz01.db #001 A >> crane -1 << .\r\n"
    )
    (tmp_path / "crane.n.gz").write_bytes(gzip.compress(lines.encode()))
    (tmp_path / "README").write_text("About this corpus")
    assert read(tmp_path) == [
        Instance("Two cranes flew, low.", 4, 10, ("2",), "crane", "NOUN", "crane.n.zz01.db#001"),
        Instance("A crane.", 2, 7, ("-1",), "crane", "NOUN", "crane.n.zz01.db#001#2"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ANSWERED[:-30], "row 8: the XML is broken or cut short"),
        (ANSWERED.replace("head", "b"), "row 5: call.1 marks no target"),
        ('<!DOCTYPE c [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><lexelt>&b;</lexelt>', "entity bombs"),
        ("<sentence>" * 100_000, "the XML is broken"),
        ("<html></html>", "this XML is not a Senseval"),
        ("a.db #1 A >> crane 1 <<\na.db #2 A >> crane <<", "row 2: a DSO line must read like"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_corpus_is_named(saved, text, message):
    with pytest.raises(DataError, match=f"bad.xml.*{message}"):
        read(saved("bad.xml", text))


@pytest.mark.parametrize(
    ("names", "message"),
    [(("train.xml", "test.xml"), "must not be mixed"), (("a.xml", "b.xml"), "both have the id")],
)
def test_the_parts_in_a_folder_are_never_mixed(saved, tmp_path, names, message):
    saved(names[0], ANSWERED), saved(names[1], UNANSWERED)
    with pytest.raises(DataError, match=message):
        read(tmp_path)


GOLD = [Instance("a", 0, 1, ("big bird", "1/2"), id="row 1"), Instance("a", 0, 1, id="2")]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("row_1 big_bird\n2 1/2\n9 x", {"row 1": {"big bird": 1}, "2": {"1/2": 1}, "9": {"x": 1}}),
        ("crane 2 x/3 y/1 !! a guess", {"2": {"x": 0.75, "y": 0.25}}),
        ('{"id": 2, "label": "x"}\n{"id": "row 1", "label": null}', {"2": {"x": 1}}),
        ("id,label\n2,x|y", {"2": {"x": 0.5, "y": 0.5}}),
    ],
)
def test_answer_files(saved, text, answers):
    assert read_answers(saved("answers", text), GOLD) == answers


@pytest.mark.parametrize(
    ("text", "gold", "message"),
    [
        ("7 x", GOLD, "none of its ids"),
        ("2 x\n2 y", GOLD, "row 2: '2' has another answer"),
        ("2 x", GOLD * 2, "2 examples have the id '2'"),
    ],
)
def test_answers_that_cannot_be_matched(saved, text, gold, message):
    with pytest.raises(DataError, match=message):
        read_answers(saved("answers", text), gold)


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("four-words", 2368 + 4146 + 4333 + 4378, 4),
        ("senseval2-ls-en/eng-lex-sample.training.xml", 8611, 73),
        ("senseval2-ls-en/eng-lex-samp.evaluation.xml", 4328, 73),
        ("senseval2-ls-es/training.xml", 4480, 39),
        ("senseval2-ls-es/test.xml", 2225, 39),
    ],
)
def test_the_public_lexical_samples_are_read_whole(real_data, name, count, words):
    instances = read(name)
    assert len({each.id for each in instances if each.labels}) == len(instances) == count
    assert len({(each.lemma, each.pos) for each in instances}) == words
    assert not any("[/p]" in each.text or "&bquo;" in each.text for each in instances)


def test_the_unified_test_sets(real_data):
    instances = read("raganato/ALL")
    assert (len(instances), sum(len(each.labels) > 1 for each in instances)) == (7253, 340)


def test_semcor_is_the_same_in_sgml_and_xml(real_data):
    assert read("semcor-sgml/br-a01") == read("semcor/brown1/tagfiles/br-a01.xml")
