"""polyseme evaluate"""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from polyseme.cli.options import (
    DataArgument,
    JsonOption,
    KeyOption,
    LabelsOption,
    ModelOption,
    protect_inputs,
)
from polyseme.cli.train import (
    METHOD_HELP,
    EncoderOption,
    FeaturesOption,
    PipelineOption,
    RepresentationsOption,
    RuleOption,
    SolverOption,
)


def evaluate(
    data: DataArgument,
    model: ModelOption = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Answers to score: a key file or a table.")
    ] = None,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"{METHOD_HELP} Repeat it to compare.")
    ] = None,
    folds: Annotated[
        int | None, Option(metavar="N", help="Cross-validate on N folds.  [default: 10]")
    ] = None,
    test: Annotated[
        list[str] | None, Option(metavar="DATA", help="Train on DATA... and score on this.")
    ] = None,
    key: KeyOption = None,
    labels: LabelsOption = None,
    pool: Annotated[
        bool, Option("--pool", help="Train on senses, and sum their chances into --labels.")
    ] = False,
    seed: Annotated[int, Option(metavar="N", help="The seed of the folds.")] = 0,
    as_json: JsonOption = False,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a page with plots and errors.")
    ] = None,
    rule: RuleOption = None,
    representations: RepresentationsOption = None,
    encoder: EncoderOption = None,
    features: FeaturesOption = None,
    solver: SolverOption = None,
    pipeline: PipelineOption = None,
) -> None:
    """Score methods, a model or a file of answers against gold labels.

    By default, WordNet-labelled data scores the bundled model, and other data cross-validates auto.
    """
    from polyseme.evaluation import evaluating

    protect_inputs(report, [*data, *(test or ()), model, predictions, key, labels])
    result = evaluating.evaluate(
        data,
        method,
        folds=folds,
        test=test or None,
        model=model,
        predictions=predictions,
        key=key,
        labels=labels,
        pool=pool,
        seed=seed,
        rule=rule,
        representations=representations,
        encoder=encoder,
        features=features,
        solver=solver,
        pipeline=pipeline,
    )
    print(json.dumps(result.to_dict()) if as_json else result)
    if report is not None:
        from polyseme.evaluation.report.page import save_report

        save_report(result, report)
