"""What each stage of the recipe trains, and on how much of which text."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from polyseme.encoder.windows import Pieces
from training import texts
from training.lessons import KIND, RIGHT, Lesson, lessons
from training.synonyms import swapped
from training.texts import Text

SMALL = "sentence-transformers/all-MiniLM-L12-v2"
BASE = "sentence-transformers/all-mpnet-base-v2"

SOURCES: dict[str, Callable[[random.Random], Iterable[Text]]] = {
    "semcor": lambda rng: texts.semcor("brown[12]"),
    "semcor-swapped": lambda rng: swapped(texts.semcor("brown[12]"), 0.25, rng),
    "semcor-verbs": lambda rng: texts.semcor("brownv"),
    "masc": lambda rng: texts.masc(),
    "examples": lambda rng: texts.examples(),
    "examples-swapped": lambda rng: swapped(texts.examples(), 1, rng),
    "contrasts": texts.contrasts,
    "tagged-glosses": texts.tagged_glosses,
    "definitions": texts.definitions,
    "web": lambda rng: texts.web_text(),
}


@dataclass(frozen=True)
class Stage:
    """`mix` gives the share of each source that is read."""

    base: str
    rate: float
    mix: Mapping[str, float]
    frozen_layers: int = 0
    epochs: float = 1
    texts_a_source: int | None = None

    def lessons(self, pieces: Pieces, rng: random.Random, labelled: bool) -> list[Lesson]:
        found: list[Lesson] = []
        for name, share in self.mix.items():
            read = islice(SOURCES[name](rng), self.texts_a_source)
            kept = [text for text in read if rng.random() < share]
            found += (
                lesson
                for lesson in lessons(kept, pieces, rng)
                if not labelled or _has_sense(lesson)
            )
        return found


def _has_sense(lesson: Lesson) -> bool:
    return bool((lesson.choices[:, RIGHT] * lesson.choices[:, KIND]).any())


_LABELLED = {
    "semcor": 1, "semcor-swapped": 1, "semcor-verbs": 0.85, "masc": 0.55, "examples": 1,
    "examples-swapped": 0.7, "tagged-glosses": 1, "definitions": 0.5,
}  # fmt: skip

_TAUGHT = {
    "semcor": 1, "semcor-swapped": 0.2, "semcor-verbs": 0.8, "masc": 0.5, "web": 0.6,
    "examples": 0.7, "examples-swapped": 0.4, "contrasts": 0.8, "tagged-glosses": 0.6,
    "definitions": 0.3,
}  # fmt: skip


@dataclass(frozen=True)
class Recipe:
    """The teacher and the pupil learn from labels; the pupil then goes on as the student."""

    gloss_encoder: str = BASE
    teacher: Stage = Stage(BASE, 8e-5, _LABELLED, frozen_layers=4, epochs=0.65)
    pupil: Stage = Stage(SMALL, 1.5e-4, _LABELLED)
    student: Stage = Stage(SMALL, 2e-4, _TAUGHT, epochs=1.2)
    texts_a_development_set: int | None = None
    seed: int = 0
