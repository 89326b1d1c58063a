"""Answers to score, from a model, a file or a baseline."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from polyseme.corpora import read_answers
from polyseme.errors import PolysemeError
from polyseme.evaluation.scores import Answer, Floats, credit
from polyseme.files import StrPath
from polyseme.lexicon.schemes import Scheme
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance
from polyseme.tagging.tagger import Tagger

MOST_FREQUENT = "most-frequent"


@dataclass(frozen=True, eq=False)
class System:
    """An answer for each instance, and the confidence in it (NaN where none is given)."""

    name: str
    answers: Sequence[Answer]
    confidences: Floats

    @classmethod
    def of(
        cls,
        name: str,
        labels: Sequence[str | None],
        confidences: Iterable[float | None] | None = None,
    ) -> System:
        answers = [{} if label is None else {label: 1.0} for label in labels]
        return cls(name, answers, np.array(list(confidences or [None] * len(labels)), float))

    @property
    def labels(self) -> list[str | None]:
        """The leading label of each answer."""
        return [max(answer, key=answer.__getitem__, default=None) for answer in self.answers]

    def credit(self, gold: Sequence[Instance]) -> Floats:
        return credit([instance.labels for instance in gold], self.answers)


def from_model(
    name: str, model: Tagger, instances: Sequence[Instance], scheme: Scheme, notes: list[str]
) -> System:
    own = scheme.name in ("sense", model.scheme_name)
    tags = model.predict(instances, labels=None if own else scheme)
    system = System.of(name, [tag.label for tag in tags], [tag.confidence for tag in tags])
    given = set(system.labels) - {None}
    if given and all(given.isdisjoint(instance.labels) for instance in instances):
        notes.append(f"The data has none of the labels that {name} gives; are the schemes one?")
    return system


def from_file(
    path: StrPath, rows: Sequence[Instance], instances: Sequence[Instance], scheme: Scheme
) -> tuple[System, int]:
    """The answers, which may be senses or classes already, and how many more the file holds."""
    given = read_answers(path, rows)
    answers = []
    for instance in instances:
        answer: defaultdict[str, float] = defaultdict(float)
        for label, share in given.get(instance.id or "", {}).items():
            answer[_class(label, scheme)] += share
        answers.append(answer)
    extra = len(given.keys() - {instance.id for instance in instances})
    return System(Path(path).name, answers, np.full(len(answers), np.nan)), extra


def first_sense(instances: Sequence[Instance], scheme: Scheme) -> System:
    """WordNet's first sense of each target, found without a look at its gold label."""
    labels = []
    for instance in instances:
        senses = wordnet().senses(instance.lemma, instance.pos) if instance.lemma else []
        for lemma, pos in [] if senses else wordnet().lemmas(instance.form, instance.pos)[:1]:
            senses = wordnet().senses(lemma, pos)
        labels.append(scheme.classify(senses[0].key) if senses else None)
    return System.of("first-sense", labels)


def majority(instances: Sequence[Instance], words: Sequence[str], notes: list[str]) -> System:
    """The baseline where there is no training data to count in."""
    notes.append("The baseline is each word's most frequent label in the scored data itself.")
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for instance, word in zip(instances, words, strict=True):
        counts[word].update(instance.labels)
    best = {word: max(sorted(own), key=own.__getitem__) for word, own in counts.items()}
    return System.of(MOST_FREQUENT, [best[word] for word in words])


def _class(label: str, scheme: Scheme) -> str:
    try:
        return scheme.classify(label) or label
    except PolysemeError:
        return label
