"""The steps of the recipe. Each keeps its progress in a file, and goes on from there."""

import logging
import random
from pathlib import Path

import numpy as np
import torch

from polyseme.encoder.export import tokenizer_json
from polyseme.encoder.windows import Pieces
from polyseme.lexicon.readings import KINDS
from polyseme.tagging.english import English
from training.fit import DEVICE, batches, fit
from training.learners import Learner, Student, word_bounds
from training.lessons import Lesson
from training.network import WIDTH, ContextEncoder
from training.stages import Stage

log = logging.getLogger(__name__)


def learn(stage: Stage, glosses: Path, checkpoint: Path, seed: int) -> Learner:
    """Train an encoder and sense vectors on labels."""
    lessons, order = prepare(stage, seed, labelled=True)
    context = ContextEncoder(stage.base, stage.frozen_layers)
    learner = Learner(context, torch.from_numpy(np.load(glosses)), lessons).to(DEVICE)
    fit(learner, order, stage.rate, checkpoint)
    return learner


def distil(
    stage: Stage, teacher: English, pupil: Path, checkpoint: Path, seed: int
) -> ContextEncoder:
    """Go on from the pupil's checkpoint, with the teacher's view of every word."""
    lessons, order = prepare(stage, seed, labelled=False)
    teach(teacher, lessons, taught := checkpoint.with_suffix(".taught.npy"))
    student = Student(ContextEncoder(stage.base), teacher.table, lessons, taught).to(DEVICE)
    _, state, *_ = torch.load(pupil, DEVICE, mmap=True)
    student.load_state_dict({name: state[name] for name in student.state_dict()})
    fit(student, order, stage.rate, checkpoint)
    return student.context


def teach(teacher: English, lessons: list[Lesson], file: Path) -> None:
    """Write the teacher's query for each word. Rows that are still zero are still to do."""
    bounds = word_bounds(lessons)
    shape = int(bounds[-1]), WIDTH + KINDS
    taught = np.lib.format.open_memmap(file, "r+" if file.exists() else "w+", np.float16, shape)
    rows = [row for row in range(len(lessons)) if not taught[bounds[row + 1] - 1].any()]
    log.info("teaching %d of %d lessons", len(rows), len(lessons))
    windows = [teacher.encoder.pieces.window(lessons[row].forms) for row in rows]
    for row, queries in zip(rows, teacher.encoder.window_queries(windows), strict=True):
        taught[bounds[row] : bounds[row + 1]] = queries
    taught.flush()


def prepare(stage: Stage, seed: int, labelled: bool) -> tuple[list[Lesson], list[list[int]]]:
    """A stage's lessons, and the batches of all its epochs."""
    rng = random.Random(seed)
    torch.manual_seed(seed)
    lessons = stage.lessons(Pieces(tokenizer_json(stage.base)), rng, labelled)
    log.info("%s: %d pieces", stage.base, sum(len(one.window.pieces) for one in lessons))
    epochs = [batches(lessons, rng) for _ in range(int(stage.epochs) + 1)]
    order = [batch for epoch in epochs for batch in epoch]
    return lessons, order[: round(stage.epochs * len(epochs[0]))]
