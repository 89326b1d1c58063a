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
    bundle: Annotated[bool, typer.Option(help="Copy the student into the package.")] = False,
) -> None:
    """Train the English model from the public corpora, or go on training it."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    run(Recipe(seed=seed), folder)
    if bundle:
        shutil.copytree(folder / "student", BUNDLED, dirs_exist_ok=True)


typer.run(main)
