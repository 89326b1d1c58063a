"""`polyseme suggest`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polyseme.cli.options import ColumnOption, IdColumnOption, protect_inputs
from polyseme.errors import PolysemeError
from polyseme.messages import printable


def suggest(
    inputs: Annotated[
        list[str],
        Argument(metavar="INPUT...", help="Text files, tables or folders; - is standard input."),
    ],
    word: Annotated[
        list[str],
        Option("--word", "-w", metavar="WORD", help="A word to find. Repeat it for more."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The table to write: .csv or .jsonl.")
    ],
    model: Annotated[
        Path | None,
        Option("--model", "-m", metavar="FILE", help="Pick what this model of yours is unsure of."),
    ] = None,
    count: Annotated[int, Option("--count", "-n", metavar="N", help="Rows for each word.")] = 50,
    column: ColumnOption = None,
    id_column: IdColumnOption = None,
) -> None:
    """Write the occurrences of a word that are most worth labelling to a table for train."""
    from polyseme.bulk.documents import Documents, input_files
    from polyseme.labelling import suggesting
    from polyseme.output.sheet import check_sheet, write_sheet

    documents = Documents(input_files(inputs, str(output)), column, id_column)
    protect_inputs(output, [*documents.files, model])
    check_sheet(output)
    rows = suggesting.suggest(documents, word, model=model, count=count)
    if not rows:
        fresh = " that the model has not learnt" if model else ""
        raise PolysemeError(f"the text has no {' or '.join(map(repr, word))}{fresh}")
    write_sheet(rows, output)
    print(printable(f"Wrote {output}"), file=sys.stderr)
