"""`python -m training`"""

import logging
import shutil
from pathlib import Path
from typing import Annotated

import typer

from polyseme.encoder.encoder import BUNDLED
from training.recipe import run
from training.stages import Recipe


def main(
    folder: Annotated[Path, typer.Argument(help="For checkpoints and models.")] = Path("runs"),
    seed: int = 0,
    teacher: Annotated[bool, typer.Option(help="Train a teacher, and distil it.")] = True,
    bundle: Annotated[bool, typer.Option(help="Copy the result into the package.")] = False,
) -> None:
    """Train the English model from the public corpora, or go on training it."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    model = run(Recipe(seed=seed), folder, teacher)
    if bundle:
        shutil.copytree(model, BUNDLED, dirs_exist_ok=True)


typer.run(main)
