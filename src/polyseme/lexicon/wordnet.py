"""WordNet 3.0, as `training.lexicon` compiled it."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, get_args

from polyseme.errors import PolysemeError
from polyseme.lexicon.columns import Lists, Strings, mapped
from polyseme.lexicon.morphology import Morphology
from polyseme.lexicon.words import COMMON, fold, spelling
from polyseme.records import Pos

FOLDER = Path(__file__).parents[1] / "data" / "wordnet"
KEY_TYPES: dict[str, Pos] = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}

_POS_ORDER = get_args(Pos)
_SYNSET_ID = re.compile(r"(?:wn:|omw-en-)?(\d{8})[-_.]?([nvasr])", re.IGNORECASE)
_MARKER = re.compile(r"\((?:a|p|ip)\)")


class Sense(NamedTuple):
    """One meaning of one lemma. `number` is its place among the lemma's senses, from 1."""

    key: str
    lemma: str
    pos: Pos
    number: int
    synset: str
    supersense: str
    gloss: str
    examples: tuple[str, ...]
    synonyms: tuple[str, ...]


class WordNet:
    """Look-ups by word, key and synset id. Safe to share between threads.

    Models index senses by their row in `keys`, and synsets by their row in `synsets`.
    """

    def __init__(self, folder: Path = FOLDER) -> None:
        tables = json.loads((folder / "tables.json").read_bytes())
        self.morphology = Morphology(tables["exceptions"])
        self.supersenses: list[str] = tables["supersenses"]
        self.relation_names: list[str] = tables["relations"]
        self.keys = Strings(folder, "keys")
        self.synset_of = mapped(folder, "synset_of")
        self.capitalised = mapped(folder, "capitalised")
        self.synsets = Strings(folder, "synsets")
        self.members = Lists(folder, "members")
        self.relation_kinds = Lists(folder, "relation_kinds")
        self.relation_targets = Lists(folder, "relation_targets")
        self.spellings = Strings(folder, "spellings")
        self._spelt = Lists(folder, "spelt")
        self._numbers = mapped(folder, "numbers")
        self._entries = Strings(folder, "entries")
        self.sense = lru_cache(COMMON)(lambda key: self.sense_at(self.sense_row(key)))

    def lookup(self, query: str) -> list[Sense]:
        """The senses of a word in any inflection, of a sense key, or of a synset id."""
        query = query.strip()
        if "%" in query:
            return [self.sense(query)]
        if is_synset_id(query):
            return [self.sense_at(row) for row in self.members[self.synset_row(query)]]
        return [sense for lemma, pos in self.lemmas(query) for sense in self.senses(lemma, pos)]

    def senses(self, lemma: str, pos: Pos | None = None) -> list[Sense]:
        """A lemma's senses in WordNet's order, which puts the commonest first."""
        return [self.sense_at(row) for row in self.sense_rows(lemma, pos)]

    def sense_rows(self, lemma: str, pos: Pos | None = None) -> list[int]:
        rows = self.keys.starting(fold(lemma).replace(" ", "_") + "%")
        found = [(_entry(self.keys[row])[1], self._numbers.item(row), row) for row in rows]
        found.sort(key=lambda sense: (_POS_ORDER.index(sense[0]), sense[1]))
        return [row for its_pos, _, row in found if pos in (None, its_pos)]

    def lemmas(self, form: str, pos: Pos | None = None) -> list[tuple[str, Pos]]:
        """The entries that a word or phrase can be a form of, the uninflected ones first."""
        words = spelling(form).split()
        rows = self.spelt(" ".join(words))
        for place, word in enumerate(words):
            for base, base_pos in self.morphology.bases(word):
                rows += self.spelt(" ".join([*words[:place], base, *words[place + 1 :]]), base_pos)
        entries = dict.fromkeys(_entry(self.keys[row]) for row in rows)
        return [entry for entry in entries if pos in (None, entry[1])]

    def inflections(self, lemma: str, pos: Pos) -> set[str]:
        return self.morphology.inflections(lemma, pos)

    def spelt(self, words: str, pos: Pos | None = None) -> list[int]:
        """The rows of the senses with exactly this `spelling`."""
        found = self.spellings.find(words)
        rows = [] if found is None else self._spelt[found].tolist()
        return [row for row in rows if pos is None or _entry(self.keys[row])[1] == pos]

    def related(self, synset: str) -> list[tuple[str, str]]:
        """A synset's relations, as pairs such as `("hypernym", "09437454-n")`."""
        row = self.synset_row(synset)
        pairs = zip(self.relation_kinds[row], self.relation_targets[row], strict=True)
        return [(self.relation_names[kind], self.synsets[target]) for kind, target in pairs]

    def normalise(self, key: str) -> str | None:
        """A key as WordNet 3.0 writes it, or None if it has no such sense."""
        row = self.key_row(key)
        return None if row is None else self.keys[row]

    def key_row(self, key: str) -> int | None:
        lemma, _, code = _MARKER.sub("", key.strip().lower()).partition("%")
        if code.startswith("3") and not code.endswith("::"):  # Only a satellite has a head word.
            code = "5" + code[1:]
        return self.keys.find(f"{lemma}%{code}") if code else None

    def synset_row(self, synset: str) -> int:
        match = _SYNSET_ID.fullmatch(synset.strip())
        row = (
            self.synsets.find(f"{match[1]}-{match[2].lower().replace('s', 'a')}") if match else None
        )
        if row is None:
            raise PolysemeError(f"{synset!r} is not a synset id of WordNet 3.0, like 09213565-n")
        return row

    def sense_at(self, row: int) -> Sense:
        key, synset = self.keys[row], self.synset_of.item(row)
        words, gloss, *examples = self._entries[synset].split("\t")
        return Sense(
            key,
            *_entry(key),
            self._numbers.item(row),
            self.synsets[synset],
            self.supersenses[int(key.partition("%")[2][2:4])],
            gloss,
            tuple(examples),
            tuple(words.split()),
        )

    def sense_row(self, key: str) -> int:
        row = self.key_row(key)
        if row is None:
            raise PolysemeError(f"{key!r} is not a sense key of WordNet 3.0")
        return row


def is_synset_id(text: str) -> bool:
    return _SYNSET_ID.fullmatch(text) is not None


def _entry(key: str) -> tuple[str, Pos]:
    lemma, _, code = key.partition("%")
    return lemma, KEY_TYPES[code[0]]


@cache
def wordnet() -> WordNet:
    return WordNet()


def senses(query: str) -> list[Sense]:
    """The WordNet 3.0 senses of a word (in any inflection), a sense key or a synset id."""
    return wordnet().lookup(query)
