"""Writes the checksums by which `evaluate` knows the training text: python -m training.checksums"""

from collections.abc import Iterator

import numpy as np

from polyseme.catalog import locate
from polyseme.corpora import semcor_files
from polyseme.corpora.prose import to_prose
from polyseme.encoder.seen import FOLDER, checksums
from polyseme.lexicon.wordnet import wordnet
from training.masc import masc


def labelled_texts() -> Iterator[str]:
    """Held-out documents count too, as they chose the model's settings."""
    for path in locate("semcor").glob("*/tagfiles/*.xml"):
        sentences = [[word.text for word in sentence] for sentence in semcor_files.sentences(path)]
        # A heading has no full stop, so its clause depends on whether the sentences are kept apart.
        yield to_prose(sentences)[0]
        yield from (to_prose([sentence])[0] for sentence in sentences)
    for document in (*masc(), *masc(held_out=True)):
        yield document.text
        yield from document.text.splitlines()
    for row in range(len(wordnet().synsets)):
        sense = wordnet().sense_at(wordnet().members[row][0])
        yield from (sense.gloss, *sense.examples)


if __name__ == "__main__":
    sums = {checksum for text in labelled_texts() for checksum in checksums(text)}
    np.save(FOLDER / "seen.npy", np.array(sorted(sums), "<u4"))
