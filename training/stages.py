"""What each stage of the recipe trains, and on how much of which text."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from training import texts
from training.masc import masc
from training.passages import passages
from training.swaps import renamed, swapped
from training.texts import Text

SMALL = "sentence-transformers/all-MiniLM-L12-v2"
#: Read only in the first half of a stage, so that better labels have the last word.
_NOISY = {"masc"}
#: An epoch reads one generated text in so many, or they would drown the labelled ones.
_TURNS = 3

_semcor = cache(lambda parts: list(texts.semcor(parts)))
_masc = cache(lambda: list(masc()))
_examples = cache(lambda: list(texts.examples()))
_tagged_glosses = cache(lambda: list(texts.tagged_glosses(random.Random(0))))

SOURCES: dict[str, Callable[[random.Random], Iterable[Text]]] = {
    "semcor": lambda rng: _semcor("brown[12]"),
    "semcor-swapped": lambda rng: swapped(_semcor("brown[12]"), 0.25, rng),
    "semcor-renamed": lambda rng: renamed(_semcor("brown[12]"), _examples(), rng),
    "semcor-verbs": lambda rng: _semcor("brownv"),
    "masc": lambda rng: _masc(),
    "examples": lambda rng: _examples(),
    "examples-swapped": lambda rng: swapped(_examples(), 1, rng),
    "contrasts": lambda rng: texts.contrasts(_examples(), rng),
    "tagged-glosses": lambda rng: _tagged_glosses(),
    "definitions": texts.definitions,
    "web": lambda rng: texts.web_text(),
}


@dataclass(frozen=True)
class Stage:
    """`mix` gives the share of each source that an epoch reads."""

    base: str
    rate: float
    mix: Mapping[str, float]
    epochs: int
    characters_a_step: int
    dropout: float = 0
    texts_a_source: int | None = None

    def steps(self, seed: int, generated: Sequence[Text] = ()) -> list[list[Text]]:
        """The passages of each step."""
        rng = random.Random(seed)
        steps: list[list[Text]] = []
        room = 0
        for number in range(self.epochs):
            epoch = [*self.epoch(number, rng), *generated[number % _TURNS :: _TURNS]]
            rng.shuffle(epoch)
            for passage in epoch:
                if room <= 0:
                    steps.append([])
                    room = self.characters_a_step
                steps[-1].append(passage)
                room -= len(passage.text)
        return steps

    def epoch(self, number: int, rng: random.Random) -> Iterator[Text]:
        """Every epoch draws, swaps and cuts its texts anew."""
        for name, share in self.mix.items():
            if name not in _NOISY or number < self.epochs / 2:
                read = islice(SOURCES[name](rng), self.texts_a_source)
                cut = (passage for text in read for passage in passages(text, rng))
                yield from (passage for passage in cut if rng.random() < share)


LABELLED = {
    "semcor": 1, "semcor-swapped": 0.6, "semcor-renamed": 0.3, "semcor-verbs": 0.8, "masc": 0.6,
    "examples": 1, "examples-swapped": 1, "contrasts": 1, "tagged-glosses": 1, "definitions": 1,
}  # fmt: skip


@dataclass(frozen=True)
class Recipe:
    """The student learns from the teacher. The pupil is the same encoder with labels alone."""

    gloss_encoder: str = "sentence-transformers/all-mpnet-base-v2"
    writer: str = "HuggingFaceTB/SmolLM2-135M"
    teacher: Stage = Stage("FacebookAI/roberta-large", 4e-5, LABELLED, 4, 24_000, dropout=0.1)
    student: Stage = Stage(SMALL, 3e-4, dict.fromkeys(SOURCES, 1), 12, 64_000)
    pupil: Stage = Stage(SMALL, 2e-4, LABELLED, 3, 20_000)
    generated_texts: int = 450_000
    texts_a_development_set: int | None = None
    seed: int = 0
