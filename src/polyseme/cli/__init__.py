"""The command line. Each command parses, calls one public function and prints."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from polyseme.errors import PolysemeError
from polyseme.messages import report

_COMMANDS = ("tag", "train", "predict", "evaluate", "suggest", "senses", "reproduce", "data")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"polyseme {version('polyseme')}")
        raise typer.Exit


def _polyseme(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Tells which meaning of a word is meant: WordNet senses out of the box, or your own."""


def _app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_polyseme,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    # Building a command takes time, so only the one that is asked for is built.
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        command = getattr(import_module(f"{__name__}.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A user's mistake ends in one plain message."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every locale has every letter.
    try:
        try:
            _app(arguments)(arguments, prog_name="polyseme")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        # A reader that has seen enough, as `head` does, is no failure.
        return 0 if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes again as it ends, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (PolysemeError, OSError) as error:
        report(error)
        return 1
    return 0
