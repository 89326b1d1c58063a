"""From the public corpora to exported models.

A second run goes on where the first one stopped, so give a changed recipe a new folder.
"""

import json
from pathlib import Path

import numpy as np

from polyseme.files import replacing
from polyseme.tagging.english import English
from training.export import export, save_settings
from training.generated import generate
from training.glosses import embed_glosses
from training.settings import choose_settings
from training.stages import Recipe
from training.steps import distil, learn
from training.texts import Text


def run(recipe: Recipe, folder: Path, with_teacher: bool = True) -> Path:
    """Exports the `teacher` and the `student`, or else the `pupil`. Returns the last."""
    if not (glosses := folder / "glosses.npy").exists():
        with replacing(glosses) as file:
            np.save(file, embed_glosses(recipe.gloss_encoder))

    name, stage = ("teacher", recipe.teacher) if with_teacher else ("pupil", recipe.pupil)
    learner = learn(stage, glosses, folder / f"{name}.pt", recipe.seed)
    table, contexts = learner.table(), {name: learner.context}

    if with_teacher:
        if not (generated := folder / "generated.json").exists():
            written = generate(recipe.writer, recipe.generated_texts, recipe.seed)
            with replacing(generated) as file:
                file.write(json.dumps(list(written)).encode())
        texts = list(map(Text, json.loads(generated.read_bytes())))
        checkpoint = folder / "student.pt"
        contexts["student"] = distil(recipe.student, learner, texts, checkpoint, recipe.seed + 1)

    for name, context in contexts.items():
        export(context, table, model := folder / name)
        save_settings(choose_settings(English(model), recipe.texts_a_development_set), model)
    return model
