"""`polyseme predict`"""

from itertools import batched
from typing import Annotated

from typer import Option

from polyseme.cli.options import (
    DataArgument,
    ExplainOption,
    FieldsOption,
    LabelsOption,
    MinConfidenceOption,
    ModelOption,
    TopOption,
    protect_inputs,
)

_FORMATS = ("table", "jsonl", "csv", "parquet", "key")


def predict(
    data: DataArgument,
    model: ModelOption = None,
    labels: LabelsOption = None,
    top: TopOption = 0,
    min_confidence: MinConfidenceOption = 0.0,
    explain: ExplainOption = False,
    format: Annotated[
        str | None,
        Option("--format", "-f", metavar="NAME", help=f"One of {', '.join(_FORMATS)}."),
    ] = None,
    fields: FieldsOption = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
) -> None:
    """Label each target that a table or corpus has marked."""
    from polyseme.corpora import read
    from polyseme.output.formats import choose_format, make_writer, tag_fields, write
    from polyseme.tagging.loading import load

    output = None if output == "-" else output
    protect_inputs(output, [*data, model, labels])
    format = choose_format(format, output, _FORMATS)
    instances = read(data)
    tagger = load(model)
    options = tagger.options(labels, top, min_confidence, explain)
    writer = make_writer(format, tag_fields(tagger.uses_wordnet, options, "id"), fields)
    tags = tagger.predict(
        instances, labels=options.scheme, top=top, min_confidence=min_confidence, explain=explain
    )
    write(writer, map(writer.encode, batched(tags, 5000, strict=False)), output)
