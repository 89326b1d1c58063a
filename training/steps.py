"""Runs one stage of training, or goes on with it from its checkpoint."""

from pathlib import Path

import numpy as np
import torch

from polyseme.encoder.export import tokenizer_json
from polyseme.encoder.windows import Pieces
from training.batches import Batch, batch
from training.fit import DEVICE, fit
from training.learners import Learner, Student
from training.network import ContextEncoder
from training.stages import Stage
from training.texts import Text


def learn(stage: Stage, glosses: Path, checkpoint: Path, seed: int) -> Learner:
    """Train an encoder and sense vectors on labels."""
    torch.manual_seed(seed)
    steps = stage.steps(seed)
    one_epoch = (text for step in steps[: len(steps) // stage.epochs] for text in step)
    context = ContextEncoder(stage.base, stage.dropout)
    learner = Learner(context, torch.from_numpy(np.load(glosses)).to(DEVICE), one_epoch)
    _fit(learner, stage, steps, [stage.base], checkpoint)
    return learner


def distil(
    stage: Stage, teacher: Learner, generated: list[Text], checkpoint: Path, seed: int
) -> ContextEncoder:
    """Train an encoder on the teacher's view of every word."""
    torch.manual_seed(seed)
    student = Student(ContextEncoder(stage.base, stage.dropout), teacher)
    bases = [stage.base, teacher.context.base]
    _fit(student, stage, stage.steps(seed, generated), bases, checkpoint)
    return student.context


def _fit(
    network: torch.nn.Module, stage: Stage, steps: list[list[Text]], bases: list[str], file: Path
) -> None:
    readers = [Pieces(tokenizer_json(base)) for base in bases]

    def batch_of(step: int) -> Batch:
        return batch(steps[step], readers, seed=step)

    fit(network.to(DEVICE), batch_of, len(steps), stage.rate, file)
