"""Compiles Princeton's WordNet 3.0 files for `polyseme.lexicon`: `python -m training.lexicon`."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polyseme.catalog import locate
from polyseme.lexicon.columns import Lists, Strings
from polyseme.lexicon.wordnet import FOLDER
from polyseme.lexicon.words import spelling

FILES = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
RELATIONS = {
    "@": "hypernym", "@i": "instance_hypernym", "~": "hyponym", "~i": "instance_hyponym",
    "#m": "member_holonym", "#s": "substance_holonym", "#p": "part_holonym",
    "%m": "member_meronym", "%s": "substance_meronym", "%p": "part_meronym",
    "=": "attribute", "+": "derivation", "!": "antonym", "*": "entailment", ">": "cause",
    "^": "also", "$": "verb_group", "&": "similar", "<": "participle", "\\": "pertainym",
    ";c": "topic", "-c": "topic_member", ";r": "region", "-r": "region_member",
    ";u": "usage", "-u": "usage_member",
}  # fmt: skip


class Synset(NamedTuple):
    id: str
    words: list[str]
    definition: str
    examples: list[str]
    relations: list[tuple[str, str]]


def compile_wordnet(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    synsets = sorted(synset for name in FILES for synset in _synsets(source / f"data.{name}"))
    rows = {synset.id: row for row, synset in enumerate(synsets)}
    Strings.write(folder, "synsets", list(rows))
    entries = ["\t".join([" ".join(s.words), s.definition, *s.examples]) for s in synsets]
    Strings.write(folder, "entries", entries)
    kinds = [[list(RELATIONS).index(kind) for kind, _ in s.relations] for s in synsets]
    Lists.write(folder, "relation_kinds", kinds, "uint8")
    Lists.write(folder, "relation_targets", [[rows[to] for _, to in s.relations] for s in synsets])

    index = sorted(_fields(source / "index.sense"))
    lemmas = [key.partition("%")[0] for key, *_ in index]
    synset_of = [
        rows[f"{offset}-{'-nvara'[int(key.partition('%')[2][0])]}"] for key, offset, *_ in index
    ]
    Strings.write(folder, "keys", [key for key, *_ in index])
    np.save(folder / "synset_of.npy", np.array(synset_of, "int32"))
    np.save(folder / "numbers.npy", np.array([int(fields[2]) for fields in index], "uint8"))
    capitalised = [
        lemma not in synsets[s].words for lemma, s in zip(lemmas, synset_of, strict=True)
    ]
    np.save(folder / "capitalised.npy", np.array(capitalised))

    members: list[list[int]] = [[] for _ in synsets]
    spelt = defaultdict(list)
    for row, (lemma, synset) in enumerate(zip(lemmas, synset_of, strict=True)):
        members[synset].append(row)
        spelt[spelling(lemma)].append(row)
    for senses, entry in zip(members, synsets, strict=True):
        senses.sort(key=lambda row: [word.lower() for word in entry.words].index(lemmas[row]))
    Lists.write(folder, "members", members)
    Strings.write(folder, "spellings", sorted(spelt))
    Lists.write(folder, "spelt", [spelt[words] for words in sorted(spelt)])

    tables = {
        "supersenses": [name for _, name, _ in _fields(source / "lexnames")],
        "relations": list(RELATIONS.values()),
        "exceptions": {pos: _exceptions(source / f"{name}.exc") for name, pos in FILES.items()},
    }
    (folder / "tables.json").write_text(json.dumps(tables))
    shutil.copyfile(source / "LICENSE", folder / "LICENSE")


def _fields(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines()]


def _exceptions(path: Path) -> dict[str, list[str]]:
    bases: dict[str, list[str]] = defaultdict(list)
    for form, *lemmas in _fields(path):
        bases[spelling(form)] += map(spelling, lemmas)
    return bases


def _synsets(path: Path) -> Iterator[Synset]:
    for line in path.read_text().splitlines():
        if line.startswith(" "):  # The licence.
            continue
        head, _, gloss = line.partition(" | ")
        offset, _, kind, count, *rest = head.split()
        size = 2 * int(count, 16)
        words = [re.sub(r"\(\w+\)$", "", word) for word in rest[:size:2]]
        pointers = rest[size + 1 : size + 1 + 4 * int(rest[size])]
        targets = map(_synset_id, pointers[1::4], pointers[2::4], strict=True)
        relations = list(dict.fromkeys(zip(pointers[::4], targets, strict=True)))
        definition = re.split(r'[;:,]\s*"', gloss.strip(), maxsplit=1)[0]
        examples = re.findall(r'"([^"]+)"', gloss.strip().removeprefix(definition))
        yield Synset(_synset_id(offset, kind), words, definition.strip("; "), examples, relations)


def _synset_id(offset: str, kind: str) -> str:
    return f"{offset}-{kind.replace('s', 'a')}"


if __name__ == "__main__":
    compile_wordnet(locate("wordnet"), FOLDER)
