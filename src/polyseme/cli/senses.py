"""`polyseme senses`"""

import json
from itertools import groupby
from typing import Annotated

import typer

from polyseme.cli.options import JsonOption
from polyseme.errors import PolysemeError


def senses(
    query: Annotated[list[str], typer.Argument(metavar="WORD | SENSE_KEY | SYNSET_ID")],
    as_json: JsonOption = False,
) -> None:
    """Look up a word, a sense key or a synset id in WordNet 3.0."""
    from polyseme.lexicon.wordnet import wordnet

    found = wordnet().lookup(phrase := " ".join(query))
    if not found:
        raise PolysemeError(f"WordNet 3.0 has no word {phrase!r}")
    if as_json:
        print(json.dumps([sense._asdict() for sense in found]))
        return
    for (lemma, pos), group in groupby(found, lambda sense: (sense.lemma, sense.pos)):
        typer.secho(f"{lemma} ({pos.lower()})", bold=True)
        for sense in group:
            key = typer.style(sense.key, "cyan")
            typer.echo(f"{sense.number:3}. {key}  {sense.synset}  {sense.supersense}")
            typer.echo(f"     {', '.join(sense.synonyms).replace('_', ' ')}: {sense.gloss}")
            for example in sense.examples:
                typer.secho(f'     "{example}"', dim=True)
