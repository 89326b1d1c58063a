"""A model of the user's own words."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from polyseme import storage
from polyseme.ensemble import methods  # noqa: F401 (defines every kind of part that a file names)
from polyseme.ensemble.expert import Expert
from polyseme.ensemble.method import Method
from polyseme.ensemble.words import Entry, Vocabulary, Word
from polyseme.errors import PolysemeError
from polyseme.features.view import Contexts, Features
from polyseme.files import StrPath
from polyseme.parts import Array, from_json, to_json
from polyseme.records import Instance
from polyseme.tagging.explanations import explanation
from polyseme.tagging.finder import Finder
from polyseme.tagging.report import Report
from polyseme.tagging.tagger import Belief, Tagger


class Profile(NamedTuple):
    """The decision profile of one answer: each member's own posterior for each class."""

    members: tuple[str, ...]
    classes: tuple[str, ...]
    posteriors: Array


@dataclass(eq=False, repr=False)
class Model(Tagger):
    """An expert for each word. `report` says what training found; a file does not keep it."""

    method: Method
    vocabulary: Vocabulary
    experts: Mapping[Word, Expert]
    scheme_name: str = field()  # Not the default that Tagger has.
    uses_wordnet: bool
    report: Report | None = None
    threads: int | None = None
    file: StrPath | None = None

    def __repr__(self) -> str:
        return f"<Model: {self.method.name}, {len(self.experts)} words>"

    @property
    def words(self) -> dict[Word, tuple[str, ...]]:
        """The labels of each word."""
        return {word: expert.classes for word, expert in self.experts.items()}

    @property
    def bundled(self) -> bool:
        return any(pair.bundled for pair in self.method.members)

    @cached_property
    def fingerprint(self) -> str:
        return storage.digest(self._data())

    def has_label(self, label: str) -> bool:
        return label in self._labels

    def find(self, texts: Sequence[str], explain: bool = False) -> list[list[Belief]]:
        with self._doubting():
            targets = [self._finder.targets(text) for text in texts]
        beliefs = iter(self.judge([target for found in targets for target in found], explain))
        return [list(islice(beliefs, len(found))) for found in targets]

    def judge(self, instances: Sequence[Instance], explain: bool = False) -> list[Belief]:
        with self._doubting():
            return self._judged(instances, explain)

    def profile(self, instances: Iterable[Instance]) -> list[Profile | None]:
        """The members' raw posteriors for each instance, or None where its word is unknown."""
        instances = list(instances)
        profiles: list[Profile | None] = [None] * len(instances)
        with self._doubting():
            for word, rows, _, _, features in self._seen(instances):
                expert = self.experts[word]
                names = tuple(pair.name for pair in expert.method.members)
                for row, posteriors in zip(rows, np.exp(expert.profile(features)), strict=True):
                    profiles[row] = Profile(names, expert.classes, posteriors)
        return profiles

    def most_frequent(self, instances: Iterable[Instance]) -> list[str | None]:
        """The baseline: the label that each instance's word had most often in training."""
        best = {word: each.classes[each.sizes.argmax()] for word, each in self.experts.items()}
        instances = list(instances)
        with self._doubting():
            return [word and best[word] for word in map(self.vocabulary.word_of, instances)]

    def save(self, path: StrPath) -> None:
        storage.save(path, self._data())

    @classmethod
    def load(cls, path: StrPath, threads: int | None = None) -> Model:
        data, checksum = storage.load(path)
        with storage.blaming(path):
            try:
                method = from_json(data["method"])
            except PolysemeError as error:
                raise PolysemeError(f"{path}: {error}") from error
            entries, experts = [], {}
            for stored in data["words"]:
                word = Word(*stored["word"])
                forms = dict(stored["forms"])
                entries.append(Entry(word, forms, stored["inflects_as"], stored["lemma_given"]))
                classes, learnt = tuple(stored["classes"]), [stored[name] for name in _LEARNT]
                json.dumps(stored["examples"])  # Explanations show them, so they must be plain.
                names = word.lemma, word.pos or "", data["scheme"], *classes
                if set(map(type, names)) != {str} or stored["sizes"].shape != (len(classes),):
                    raise storage.damaged(path)
                experts[word] = Expert(method.for_classes(classes), classes, *learnt)
            vocabulary = Vocabulary(entries, data["english"])
            model = cls(method, vocabulary, experts, data["scheme"], data["uses_wordnet"])
        model.fingerprint, model.threads, model.file = checksum, threads, path
        return model

    @cached_property
    def _labels(self) -> set[str]:
        return {label for expert in self.experts.values() for label in expert.classes}

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.vocabulary)

    def _doubting(self) -> AbstractContextManager[None]:
        """A checksum shows that a file is whole, but only use shows that its parts fit together."""
        return storage.blaming(self.file) if self.file else nullcontext()

    def _judged(self, instances: Sequence[Instance], explain: bool) -> list[Belief]:
        beliefs = [Belief(each.start, each.end, each.lemma, each.pos) for each in instances]
        for word, rows, contexts, own, features in self._seen(instances):
            expert = self.experts[word]
            profile = expert.profile(features)
            scores = expert.scores(profile)
            order = np.argsort(-scores, axis=1, kind="stable")
            # The last bits of a matrix product depend on how many rows it has.
            chances = np.take_along_axis(expert.chances(scores), order, axis=1).round(10)
            if not ((chances >= 0) & (chances <= 1)).all():
                raise ValueError("the model gave a chance outside 0 to 1")
            ranked = chances.tolist()
            for place, (row, ranking) in enumerate(zip(rows, order.tolist(), strict=True)):
                labels, why = [expert.classes[number] for number in ranking], None
                if explain:
                    seen = [each[np.array([place])] for each in features]
                    why = explanation(expert, contexts, own[place], seen, profile[place], ranking)
                start, end, _, pos, *_ = beliefs[row]
                pos = word.pos or pos
                beliefs[row] = Belief(start, end, word.lemma, pos, labels, ranked[place], why)
        return beliefs

    def _seen(
        self, instances: Sequence[Instance]
    ) -> Iterator[tuple[Word, Array, Contexts, Array, list[Features]]]:
        """Each known word with its rows, as given and among the contexts, and their features.

        Rows of other words stay out of the contexts, so that no view spends time on them.
        """
        groups = self.vocabulary.group(instances)
        contexts = Contexts(
            [instances[row] for rows in groups.values() for row in rows], self.threads
        )
        done = 0
        for word, rows in groups.items():
            own = np.arange(done, done := done + len(rows))
            yield word, rows, contexts, own, self.experts[word].method.features(contexts, own)

    def _data(self) -> dict[str, Any]:
        words = [
            {
                **entry._asdict(),
                "forms": list(entry.forms.items()),
                **{name: getattr(self.experts[entry.word], name) for name in ("classes", *_LEARNT)},
            }
            for entry in self.vocabulary.entries
        ]
        return {
            "method": to_json(self.method),
            "scheme": self.scheme_name,
            "uses_wordnet": self.uses_wordnet,
            "english": self.vocabulary.english,
            "words": words,
        }


_LEARNT = "sizes", "members", "rule", "calibration", "examples"
