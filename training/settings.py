"""Chooses a model's three settings on the development sets, which it has never been trained on."""

import logging
from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np

from polyseme.encoder.settings import Settings
from polyseme.tagging.english import English
from training import texts
from training.masc import masc
from training.scoring import Test, corpus

#: What a point on the rare senses is worth, against a point on all of them.
_RARE_WORTH = 0.2
_MOST_SENSELESS = 1.7

log = logging.getLogger(__name__)


def choose_settings(model: English, texts_a_set: int | None = None) -> Settings:
    sets = {
        "semeval2007": corpus("raganato/semeval2007"),
        "semcor": texts.semcor("brown[12]", held_out=True),
        "masc": masc(held_out=True),
    }
    tests = {name: Test(model, islice(found, texts_a_set)) for name, found in sets.items()}

    def choose(name: str, values: Iterable[float], merit: Callable[[], float]) -> None:
        merits = {}
        for value in values:
            model.settings = model.settings._replace(**{name: value})  # type: ignore[arg-type]
            merits[value] = merit()
            log.info("%s %.2f: %.3f", name, value, merits[value])
        best = max(merits, key=merits.__getitem__)
        model.settings = model.settings._replace(**{name: best})  # type: ignore[arg-type]

    def accuracy() -> float:
        results = {name: test.marked() for name, test in tests.items()}
        log.info("%s", {n: f"{r.f1:.1f} ({r.rare_f1:.1f} rare)" for n, r in results.items()})
        merits = [result.f1 + _RARE_WORTH * result.rare_f1 for result in results.values()]
        return float(np.average(merits, weights=[len(r.right) ** 0.5 for r in results.values()]))

    def honesty() -> float:
        # MASC accepts several senses at once, so its accuracy says little about confidence.
        results = [tests[name].marked() for name in ("semeval2007", "semcor")]
        return -sum(float(np.mean((result.confidence - result.right) ** 2)) for result in results)

    def coverage() -> float:
        result = tests["semcor"].raw()
        log.info("raw: %.1f, %.1f%% on senseless words", result.f1, result.senseless_share)
        return result.f1 - 100 * max(result.senseless_share - _MOST_SENSELESS, 0)

    choose("prior_weight", (-0.2, 0.0, 0.2, 0.4, 0.7), accuracy)
    choose("temperature", (0.9, 1.0, 1.1, 1.2, 1.35, 1.5), honesty)
    choose("no_sense_above", (0.3, 0.4, 0.5, 0.6, 0.7), coverage)
    return model.settings
