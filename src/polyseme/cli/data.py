"""`polyseme data`"""

from typing import Annotated

import typer

data = typer.Typer(help="List and download the public data sets.", no_args_is_help=True)


@data.command("list")
def list_sets() -> None:
    """Show the public data sets, their licences, and which of them are on this machine."""
    from polyseme.catalog import catalog, home

    rows = [("name", "here", "about", "licence")] + [
        (name, "yes" if (home() / name).exists() else "no", entry.about, entry.licence)
        for name, entry in catalog().items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths, strict=True)).rstrip())
    typer.echo(f"They are kept in {home()}", err=True)


@data.command()
def fetch(names: Annotated[list[str], typer.Argument(metavar="NAME")]) -> None:
    """Download data sets, check them against their SHA-256, and print where they are."""
    from polyseme import catalog

    for name in names:
        print(catalog.fetch(name))
