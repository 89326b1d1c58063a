"""`polyseme train`, and the options of the methods."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from polyseme.cli.options import DataArgument, KeyOption, LabelsOption, protect_inputs

METHOD_HELP = (
    "auto, combination, maxent, most-frequent, pedersen, nine-windows, five-kinds, or a member: "
    "joint, encoder-linear, encoder-nearest, ridge, logistic, svm, nearest, bundled, "
    "gloss-overlap, pagerank. Join several with +."
)
RuleOption = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="How members are combined: product, mean, median, max, min, vote, best, "
        "weighted-product, weighted-mean, weighted-vote or stacking.",
    ),
]
RepresentationsOption = Annotated[
    str | None,
    Option(
        metavar="SETS",
        help="For combination: R1, R2, or your own, such as 'collocations+window:5:5,words:2'.",
    ),
]
EncoderOption = Annotated[
    str | None,
    Option(metavar="NAME", help="A Hugging Face model or folder, in place of the bundled encoder."),
]
FeaturesOption = Annotated[
    str | None,
    Option(metavar="LETTERS", help="For maxent: a string such as 0sbcprdmk10, or auto."),
]
SolverOption = Annotated[str | None, Option(metavar="NAME", help="For maxent: lbfgs or gis.")]
PipelineOption = Annotated[
    str | None, Option(metavar="NAME", help="For maxent: the spaCy pipeline that parses.")
]


def train(
    data: DataArgument,
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    method: Annotated[str, Option(metavar="NAME", help=METHOD_HELP)] = "auto",
    labels: LabelsOption = None,
    key: KeyOption = None,
    rule: RuleOption = None,
    representations: RepresentationsOption = None,
    encoder: EncoderOption = None,
    features: FeaturesOption = None,
    solver: SolverOption = None,
    pipeline: PipelineOption = None,
) -> None:
    """Learn the senses of your own words from labelled examples."""
    from polyseme.tagging import training

    protect_inputs(output, [*data, key, labels])
    model = training.train(
        data,
        method,
        labels=labels,
        key=key,
        rule=rule,
        representations=representations,
        encoder=encoder,
        features=features,
        solver=solver,
        pipeline=pipeline,
    )
    model.save(output)
    print(model.report)
    print(f"Wrote {output}", file=sys.stderr)
