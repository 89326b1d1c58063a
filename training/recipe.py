"""From the public corpora to exported models.

A second run goes on where the first one stopped, so give a changed recipe a new folder.
"""

from pathlib import Path

import numpy as np

from polyseme.encoder.settings import SETTINGS
from polyseme.files import replacing
from polyseme.tagging.english import English
from training.export import export, save_settings
from training.glosses import embed_glosses
from training.settings import choose_settings
from training.stages import Recipe
from training.steps import distil, learn


def run(recipe: Recipe, folder: Path, with_teacher: bool = False) -> Path:
    """Exports the `pupil`, and with a teacher the `teacher` and `student`. Returns the last."""
    if not (glosses := folder / "glosses.npy").exists():
        with replacing(glosses) as file:
            np.save(file, embed_glosses(recipe.gloss_encoder))

    stages = {"pupil": recipe.pupil} | ({"teacher": recipe.teacher} if with_teacher else {})
    for name, stage in stages.items():
        if not (folder / name / SETTINGS).exists():
            learner = learn(stage, glosses, folder / f"{name}.pt", recipe.seed)
            export(learner.context, learner.table(), stage.base, folder / name)

    if with_teacher and not (folder / "student" / SETTINGS).exists():
        teacher, stage = English(folder / "teacher"), recipe.student
        pupil, checkpoint = folder / "pupil.pt", folder / "student.pt"
        context = distil(stage, teacher, pupil, checkpoint, recipe.seed + 1)
        export(context, teacher.table, stage.base, folder / "student")

    models = [folder / name for name in (*stages, *["student"] * with_teacher)]
    for model in models:
        save_settings(choose_settings(English(model), recipe.texts_a_development_set), model)
    return models[-1]
