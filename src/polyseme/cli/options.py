"""The arguments and options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polyseme.errors import PolysemeError

DataArgument = Annotated[
    list[str],
    Argument(metavar="DATA", help="Tables, corpus files, folders or names of public corpora."),
]
ModelOption = Annotated[
    Path | None,
    Option("--model", "-m", metavar="FILE", help="Your own model, not the bundled English one."),
]
LabelsOption = Annotated[
    str | None,
    Option(
        "--labels",
        metavar="SCHEME",
        help="sense, supersense, domain, or your own two-column table from sense to class.",
    ),
]
KeyOption = Annotated[
    Path | None, Option("--key", metavar="FILE", help="The gold labels, as a key file.")
]
ColumnOption = Annotated[
    str | None,
    Option("--column", "--text-column", metavar="NAME", help="A table's text. [default: text]"),
]
IdColumnOption = Annotated[
    str | None, Option("--id-column", metavar="NAME", help="A table's ids. [default: id]")
]
JsonOption = Annotated[bool, Option("--json", help="Print the result as JSON.")]
TopOption = Annotated[
    int, Option("--top", metavar="N", min=0, help="Add the N best candidates to each answer.")
]
MinConfidenceOption = Annotated[
    float,
    Option("--min-confidence", metavar="P", min=0, max=1, help="Give no answer below this chance."),
]
ExplainOption = Annotated[bool, Option("--explain", help="Add the evidence for each answer.")]
FieldsOption = Annotated[
    str | None, Option("--fields", metavar="A,B", help="Write only these fields, in this order.")
]


def protect_inputs(output: str | Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse to write a result over a file that it was made from."""
    if output is None or not Path(output).is_file():
        return
    for name in inputs:
        if name is not None and Path(name).exists() and Path(name).samefile(output):
            raise PolysemeError(f"{output} is also an input; give the output another name")
