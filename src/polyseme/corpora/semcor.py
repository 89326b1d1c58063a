"""SemCor's sense-tagged words as instances."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from polyseme.corpora.prose import to_prose
from polyseme.corpora.semcor_files import sentences
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance, Origin


def read_semcor(path: Path) -> Iterator[Instance]:
    """Leaves out senses that WordNet 3.0 has lost, and names, which are tagged with a class."""
    document = sentences(path)
    text, tokens = to_prose(
        ([word.text for word in sentence] for sentence in document),
        [word.attributes.get("pos", word.text) for word in chain.from_iterable(document)],
    )
    spans = iter(tokens.spans)
    name, origin = path.name.partition(".")[0], Origin(str(path))
    for number, sentence in enumerate(document, 1):
        for place, (word, span) in enumerate(zip(sentence, spans, strict=False), 1):
            if word.keys and "pn" not in word.attributes:
                sense, where = wordnet().sense(word.keys[0]), f"{name}.s{number}.t{place}"
                yield Instance(
                    text, *span, word.keys, sense.lemma, sense.pos, where, tokens, origin
                )
