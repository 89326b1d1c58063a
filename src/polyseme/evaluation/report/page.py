"""Fills the report's template. Its plots are inline SVG, so the page fetches nothing."""

import math
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from polyseme.evaluation.report import figures
from polyseme.evaluation.result import Evaluation
from polyseme.files import StrPath, replacing

_MOST_WORDS, _MOST_MATRICES, _MOST_MISTAKES = 500, 30, 50


def save_report(result: Evaluation, path: StrPath) -> None:
    """Write one self-contained HTML page. Its confusions and errors are the best system's."""
    scores, by_word = result.scores, result.by_word
    best = max(result.systems, key=lambda system: scores[system.name].f1)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    page = template.render(
        result=result,
        scores=scores,
        errors={system.name: result.calibration_error(system) for system in result.systems},
        best=best.name,
        words=dict(islice(by_word.items(), _MOST_WORDS)),
        word_count=len(by_word),
        learning=_plot(figures.learning_curves(result)),
        coverage=_plot(figures.coverage_curves(result), right=1),
        confusions=figures.confusions(result, best, list(by_word)[:_MOST_MATRICES]),
        mistakes=figures.mistakes(result, best, _MOST_MISTAKES),
    )
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))


def _plot(curves: Mapping[str, figures.Curve], right: float = 0) -> dict[str, Any] | None:
    """The curves with the ends of their axes: x from 0, and y in whole tenths up to 1."""
    if not (points := [point for curve in curves.values() for point in curve]):
        return None
    bottom = min(math.floor(10 * min(y for _, y in points)), 9) / 10
    return {"curves": curves, "right": right or max(x for x, _ in points), "bottom": bottom}
