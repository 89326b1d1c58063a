"""polyseme reproduce"""

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polyseme.cli.options import JsonOption
from polyseme.errors import PolysemeError


class Paper(StrEnum):
    COMBINATION = "combination"
    MAXENT = "maxent"


def reproduce(
    paper: Annotated[Paper, Argument(metavar="combination|maxent", help="The paper's system.")],
    data: Annotated[
        list[str] | None,
        Argument(metavar="[DATA]...", help="Other data, such as a folder of DSO files."),
    ] = None,
    wordnet15: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="maxent on DSO: WordNet 1.5's index files, for domains."),
    ] = None,
    pipeline: Annotated[
        str | None, Option(metavar="NAME", help="maxent: the spaCy pipeline.")
    ] = None,
    seed: Annotated[int, Option(min=0, help="The seed of the folds.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Print a paper's tables beside our own figures."""
    from polyseme.evaluation.papers import combination, maxent
    from polyseme.features.parses import DEFAULT_PIPELINE

    result: combination.Tables | maxent.Tables
    if paper is Paper.MAXENT:
        result = maxent.reproduce(
            data or "semcor", wordnet15, pipeline or DEFAULT_PIPELINE, seed, _shown
        )
    elif wordnet15 or pipeline:
        raise PolysemeError("--wordnet15 and --pipeline belong to reproduce maxent; leave them out")
    else:
        result = combination.reproduce(data or "four-words", seed)
    print(json.dumps(result.to_dict()) if as_json else result)


def _shown(steps: Sequence[str]) -> Iterable[str]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        steps, "Feature sets", console=console, transient=True, disable=not console.is_terminal
    )
