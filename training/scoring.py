"""Scores an exported model on labelled texts, each encoded once however many settings are tried."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from polyseme.corpora import read
from polyseme.lexicon.readings import all_readings
from polyseme.lexicon.wordnet import wordnet
from polyseme.lexicon.words import split
from polyseme.records import Instance
from polyseme.tagging.english import English
from training.texts import Label, Text


class Marked(NamedTuple):
    """The answers for targets given with their lemma and part of speech."""

    right: np.ndarray
    confidence: np.ndarray
    rare: np.ndarray

    @property
    def f1(self) -> float:
        return 100 * float(self.right.mean())

    @property
    def rare_f1(self) -> float:
        """On the targets whose gold is not the first sense."""
        return 100 * float(self.right[self.rare].mean())


class Raw(NamedTuple):
    """The tags found in plain prose. A tag counts where it starts at a labelled word."""

    right: np.ndarray
    confidence: np.ndarray
    labelled: int
    tags: int
    on_senseless: int

    @property
    def f1(self) -> float:
        return 200 * float(self.right.sum()) / (len(self.right) + self.labelled)

    @property
    def senseless_share(self) -> float:
        """Of all tags, the percentage on words that the corpus says take no sense."""
        return 100 * self.on_senseless / self.tags


class Test:
    def __init__(self, model: English, texts: Iterable[Text]) -> None:
        self._model = model
        kept = [text for text in texts if text.labels]
        words = [split(text.text) for text in kept]
        self._texts = list(zip(kept, words, model.encoder.queries(words), strict=True))

    def marked(self) -> Marked:
        answers = []
        for (text, labels), words, queries in self._texts:
            for start, end, keys, _ in filter(lambda label: label.keys, labels):
                sense = wordnet().sense(keys[0])
                target = Instance(text, start, end, lemma=sense.lemma, pos=sense.pos)
                belief = self._model.belief(target, words, queries)
                rare = all(wordnet().sense(key).number > 1 for key in keys)
                answers.append((belief.labels[0] in keys, belief.chances[0], rare))
        return Marked(*map(np.array, zip(*answers, strict=True)))

    def raw(self) -> Raw:
        answers, labelled, tags, on_senseless = [], 0, 0, 0
        for (_, labels), words, queries in self._texts:
            gold = {label.start: label.keys for label in labels if label.keys}
            senseless = {
                at for start, end, keys, _ in labels if not keys for at in range(start, end)
            }
            labelled += len(gold)
            for belief in self._model.beliefs(words, all_readings(words), queries):
                tags += 1
                on_senseless += belief.start in senseless
                if belief.start in gold:
                    answers.append((belief.labels[0] in gold[belief.start], belief.chances[0]))
        right, confidence = map(np.array, zip(*answers, strict=True))
        return Raw(right, confidence, labelled, tags, on_senseless)


def corpus(name: str) -> list[Text]:
    """An all-words corpus as prose."""
    labels = defaultdict(list)
    for instance in read(name):
        labels[instance.text].append(Label(instance.start, instance.end, instance.labels))
    return [Text(*pair) for pair in labels.items()]
