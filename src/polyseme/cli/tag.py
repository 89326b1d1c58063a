"""`polyseme tag`"""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polyseme.cli.options import (
    ColumnOption,
    ExplainOption,
    FieldsOption,
    IdColumnOption,
    LabelsOption,
    MinConfidenceOption,
    ModelOption,
    TopOption,
    protect_inputs,
)
from polyseme.errors import PolysemeError

_RECORD_FORMATS = ("table", "jsonl", "csv", "parquet")
_FORMATS = (*_RECORD_FORMATS, "conllu", "html")
_PAGE_CANDIDATES, _SUMMARY_DOMAINS = 4, 5


def tag(
    inputs: Annotated[
        list[str] | None,
        Argument(metavar="INPUT", help="Text files, tables or folders; else standard input."),
    ] = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", metavar="TEXT", help="Tag this text.")
    ] = None,
    model: ModelOption = None,
    labels: LabelsOption = None,
    top: TopOption = 0,
    min_confidence: MinConfidenceOption = 0.0,
    explain: ExplainOption = False,
    summary: Annotated[
        bool, Option("--summary", help="Give each document's leading domains, not its tags.")
    ] = False,
    column: ColumnOption = None,
    id_column: IdColumnOption = None,
    format: Annotated[
        str | None,
        Option("--format", "-f", metavar="NAME", help=f"One of {', '.join(_FORMATS)}."),
    ] = None,
    fields: FieldsOption = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="PATH", help="A file, or a FOLDER/ of resumable parts."),
    ] = None,
    jobs: Annotated[
        int | None,
        Option("--jobs", "-j", metavar="N", min=1, help="Processes to use. [default: all cores]"),
    ] = None,
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Find the words of running text and tag each with its sense."""
    from polyseme.bulk import BatchTagger
    from polyseme.bulk.documents import Documents, input_files
    from polyseme.bulk.job import Job
    from polyseme.bulk.progress import progress_bar, silent
    from polyseme.output.formats import choose_format, make_writer
    from polyseme.tagging.passages import passages

    output = None if output == "-" else output
    folder = (
        output if output and (output.endswith(("/", os.sep)) or Path(output).is_dir()) else None
    )
    _check(bool(text and inputs), summary, labels, folder)
    documents = Documents([] if text else input_files(inputs or [], output), column, id_column)
    protect_inputs(output, [*documents.files, model, labels])
    format = choose_format(format, output, _RECORD_FORMATS if summary else _FORMATS)

    tagger = BatchTagger(
        model,
        threads=jobs,
        labels=labels or ("domain" if summary else None),
        top=0 if summary else top or (_PAGE_CANDIDATES if format == "html" else 0),
        min_confidence=min_confidence,
        explain=explain,
    )
    writer = make_writer(format, ("doc", "domain", "share") if summary else tagger.fields, fields)
    typed = (part for doc, each in enumerate(text or ()) for part in passages(doc, [each]))
    source = typed if text else documents

    # Results that go to the terminal are their own sign of progress.
    watched = sys.stderr.isatty() and not text and bool(output or not sys.stdout.isatty())
    with progress_bar(documents.size()) if watched else nullcontext(silent) as advance:
        job = Job(tagger, writer, jobs, scheduler, advance)
        if summary:
            job.to_summary(source, output, top or _SUMMARY_DOMAINS)
        elif folder:
            job.to_folder(source, folder, labels)
        else:
            job.to_file(source, output)
    if count := documents.unreadable:
        were = "document was" if count == 1 else "documents were"
        raise PolysemeError(f"{count} {were} unreadable; the rest are tagged")


def _check(text_and_files: bool, summary: bool, labels: str | None, folder: str | None) -> None:
    if text_and_files:
        raise PolysemeError("give either --text or files; put quotes around a text with spaces")
    if summary and (labels or "domain").partition(":")[0] != "domain":
        raise PolysemeError("--summary counts domains; give --labels domain")
    if summary and folder:
        raise PolysemeError("--summary writes one file; give -o FILE, not a folder")
