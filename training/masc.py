"""MASC, whose dictionary senses reach WordNet through a map with many gaps and errors.

Taken as it is, the map teaches that modern text never has the commonest sense of "be" or "say".
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean

from lxml import etree

from polyseme.catalog import locate
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Pos
from training.texts import Label, Text, part

_GAPS = {"NO_BREAK": "", "PARAGRAPH_BREAK": "\n\n"}
_LEAST_FIRST_SENSE = 0.25


def masc(held_out: bool = False) -> Iterator[Text]:
    """Only with the labels of words whose first sense is acceptable often enough to be believed."""
    folder = locate("masc-google")
    keys = _acceptable_keys(folder / "manual_map.txt")
    documents = [_document(path, keys) for path in sorted(folder.glob("masc/**/*.xml"))]
    accepts_first = defaultdict(list)
    for label in (label for document in documents for label in document.labels):
        numbers = (wordnet().sense(key).number for key in label.keys)
        accepts_first[_entry(label.keys[0])].append(1 in numbers)
    believed = {entry for entry, each in accepts_first.items() if fmean(each) >= _LEAST_FIRST_SENSE}
    for text, labels in part(documents, held_out):
        yield Text(text, [label for label in labels if _entry(label.keys[0]) in believed])


def _acceptable_keys(path: Path) -> dict[str, tuple[str, ...]]:
    """A dictionary sense's own keys, and those of its word that the map puts nowhere."""
    listed: dict[str, set[str]] = defaultdict(set)
    for line in path.read_text().splitlines():
        sense, mapped = line.split("\t")
        listed[sense].update(filter(None, map(wordnet().normalise, mapped.split(","))))
    placed = set().union(*listed.values())
    acceptable = {}
    for sense, keys in listed.items():
        rivals = {rival.key for key in keys for rival in wordnet().senses(*_entry(key))}
        acceptable[sense] = tuple(sorted(keys | (rivals - placed)))
    return acceptable


def _document(path: Path, keys: Mapping[str, tuple[str, ...]]) -> Text:
    text, labels = "", []
    for word in etree.parse(path).iter("word"):
        form = word.get("text", "").replace("``", '"').replace("''", '"')
        text += _GAPS.get(word.get("break_level", ""), " ") + form
        if found := keys.get(word.get("sense", "")):
            labels.append(Label(len(text) - len(form), len(text), found, complete=False))
    return Text(text, labels)


def _entry(key: str) -> tuple[str, Pos]:
    sense = wordnet().sense(key)
    return sense.lemma, sense.pos
