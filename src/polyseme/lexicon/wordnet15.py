"""From WordNet 1.5's sense numbers, which the DSO corpus has, to domains."""

import re
from collections.abc import Iterable
from pathlib import Path

from polyseme.errors import DataError
from polyseme.files import StrPath, files_under, read_text
from polyseme.lexicon.domains import FACTOTUM, domain_table, synset_map
from polyseme.records import Instance, Origin

_INDEX_NAME = re.compile(r"index\.(noun|verb)|(noun|verb)\.idx", re.IGNORECASE)
# A lemma, its part of speech, counts and pointers, then its synsets in the order of its senses.
_ENTRY = re.compile(r"^(\S+) ([nv]) .*?((?: \d{8})+)\s*$", re.MULTILINE)


def domains_of(instances: Iterable[Instance], index: StrPath) -> list[str]:
    """The domain label of each instance. `index` is WordNet 1.5's index file, or its folder."""
    senses, successors = _read_index(Path(index)), synset_map("15")
    # Other versions' index files look the same, and would give wrong domains without a sign.
    known = [synset in successors for synsets in senses.values() for synset in synsets]
    if 2 * sum(known) <= len(known):
        cause = "this is not an index of WordNet 1.5; give that version's index.noun or NOUN.IDX"
        raise DataError(Origin(str(index)), cause)
    domains = []
    for instance in instances:
        word, number = f"{instance.lemma}.{(instance.pos or '').lower()[:1]}", instance.labels[0]
        numbered = {str(n): synset for n, synset in enumerate(senses.get(word, ()), 1)}
        if number not in (*numbered, "-1"):  # DSO's -1 says that no sense fits.
            raise DataError(instance.origin, f"{index} has no sense {number} of {word}")
        domains.append(domain_table().get(successors.get(numbered.get(number, ""), ""), FACTOTUM))
    return domains


def _read_index(path: Path) -> dict[str, list[str]]:
    files = [path]
    if path.is_dir():
        files = [file for file in files_under(path) if _INDEX_NAME.fullmatch(file.name)]
    return {
        f"{lemma}.{letter}": [f"{offset}-{letter}" for offset in offsets.split()]
        for file in files
        for lemma, letter, offsets in _ENTRY.findall(read_text(file))
    }
