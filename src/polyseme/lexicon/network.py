"""WordNet as sparse matrices over its synsets and its one-word lemmas."""

import re
from functools import cache, cached_property
from itertools import chain

import numpy as np
from scipy.sparse import block_array, csr_array, diags_array

from polyseme.lexicon.columns import Strings, mapped
from polyseme.lexicon.wordnet import FOLDER, wordnet

#: The number of a form that is no word of WordNet's.
UNKNOWN = -1

_LETTERS = re.compile("[a-z]{3,}")
_COMMONEST_SHARE = 0.02
_DEFINITION_LINK = 0.3


class Network:
    """Synsets are numbered as `WordNet` numbers them, and words by their place in `words`."""

    def __init__(self) -> None:
        keys = wordnet().keys
        lemmas = [keys[row].partition("%")[0] for row in range(len(keys))]
        self.words = list(filter(_LETTERS.fullmatch, dict.fromkeys(lemmas)))
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._word_of_sense = np.array([self._numbers.get(lemma, UNKNOWN) for lemma in lemmas])
        self._sense_counts = np.bincount(self._word_of_sense[self._word_of_sense != UNKNOWN])
        self._shape = len(wordnet().synsets), len(self.words)

    def word(self, form: str) -> int:
        """Of the lemmas that a form in lower case can have, the one with the most senses."""
        lemmas = [form, *(base for base, _ in wordnet().morphology.bases(form))]
        known = [self._numbers[lemma] for lemma in lemmas if lemma in self._numbers]
        return max(known, key=self._sense_counts.item, default=UNKNOWN)

    @cached_property
    def relations(self) -> csr_array:
        """Synsets by synsets: 1 where either points to the other."""
        targets, ends = mapped(FOLDER, "relation_targets"), mapped(FOLDER, "relation_targets.ends")
        pointers = csr_array((np.ones(len(targets)), targets.copy(), ends.copy()))
        pointers.resize(self._shape[0], self._shape[0])
        return ((pointers + pointers.T) > 0).astype(np.float32)

    @cached_property
    def entries(self) -> csr_array:
        """Synsets by words: 1 where a word is in the synonyms, the definition or an example."""
        entries = Strings(FOLDER, "entries")
        texts = [_LETTERS.findall(entries[row].lower()) for row in range(len(entries))]
        forms = list(chain.from_iterable(texts))
        numbers = {form: self.word(form) for form in set(forms)}
        words = np.fromiter(map(numbers.__getitem__, forms), np.int32, len(forms))
        synsets = np.arange(len(texts)).repeat(list(map(len, texts)))
        return (self._links(synsets, words, np.ones(len(words))) > 0).astype(np.float32)

    @cached_property
    def rarity(self) -> np.ndarray:
        """Each word's inverse frequency among the entries, up to 1. The commonest have 0."""
        share = np.maximum(self.entries.sum(axis=0), 1) / self._shape[0]
        rarity = np.log(share) / -np.log(self._shape[0])
        return np.asarray(np.where(share < _COMMONEST_SHARE, rarity, 0))

    @cached_property
    def graph(self) -> csr_array:
        """Weighted, undirected links among all synsets and, numbered after them, all words."""
        senses = self._links(
            wordnet().synset_of, self._word_of_sense, 1 / mapped(FOLDER, "numbers")
        )
        words = senses + self.entries @ diags_array(_DEFINITION_LINK * self.rarity)
        return block_array([[self.relations, words], [words.T, None]], format="csr", dtype="f")

    def _links(self, synsets: np.ndarray, words: np.ndarray, weights: np.ndarray) -> csr_array:
        known = words != UNKNOWN
        places = synsets[known].astype(np.int32), words[known].astype(np.int32)
        return csr_array((weights[known], places), self._shape)


@cache
def network() -> Network:
    return Network()
