"""The accuracy of the bundled model, or of exported ones: `python -m benchmarks.accuracy [FOLDER]`.

These are the final test sets. Choose settings with `training.settings`, never with this.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import polyseme
from benchmarks.peers import lesk
from benchmarks.timing import print_table
from polyseme.evaluation.scores import Score, calibration_error
from polyseme.lexicon.domains import FACTOTUM
from polyseme.lexicon.wordnet import wordnet
from training import texts
from training.scoring import Test, corpus

ALL = "raganato/ALL"


def marked(model: Path | None) -> Iterator[list[object]]:
    result = polyseme.evaluate(ALL, model=model)
    rows = result.instances
    sets = np.array([row.id.partition(".")[0] for row in rows])
    rare = [all(wordnet().sense(key).number > 1 for key in row.labels) for row in rows]
    subsets = {
        "ALL": np.full(len(rows), True),
        **{name: sets == name for name in dict.fromkeys(sets.tolist())},
        "Gold is not the first sense": np.array(rare),
    }
    credits = [*result.credits.values(), np.array([lesk_is_right(row) for row in rows], float)]
    for name, subset in subsets.items():
        yield [name, subset.sum(), *(f"{100 * Score.of(each[subset]).f1:.1f}" for each in credits)]
    yield ["Calibration error", len(rows), f"{result.calibration_error(result.systems[0]):.3f}"]

    for scheme in "supersense", "domain":
        result = polyseme.evaluate(rows, model=model, labels=scheme)
        subsets = {f"{scheme.title()}s": np.full(len(rows), True)}
        if scheme == "domain":
            specific = [FACTOTUM not in row.labels for row in result.instances]
            subsets[f"Domains, gold is not `{FACTOTUM}`"] = np.array(specific)
        for name, subset in subsets.items():
            scores = (Score.of(earned[subset]) for earned in result.credits.values())
            yield [name, subset.sum(), *(f"{100 * score.recall:.1f}" for score in scores)]


def lesk_is_right(row: polyseme.Instance) -> bool:
    start, end = next(span for span in row.tokens.sentences if span[1] >= row.end)
    words = [row.text[slice(*span)] for span in row.tokens.spans if start <= span[0] < end]
    synset = lesk()(words, row.lemma, {"ADV": "r"}.get(row.pos, row.pos[0].lower()))
    return synset is not None and any(lemma.key() in row.labels for lemma in synset.lemmas())


def raw(model: Path | None) -> Iterator[list[str]]:
    prose = Test(polyseme.load(model), corpus(ALL)).raw()
    yield ["F1 on ALL", f"{prose.f1:.1f}"]
    yield ["Calibration error", f"{calibration_error(1.0 * prose.right, prose.confidence):.3f}"]
    held_out = Test(polyseme.load(model), texts.semcor("brown[12]", held_out=True)).raw()
    yield ["Tags on function words or names, held-out SemCor", f"{held_out.senseless_share:.1f}%"]


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    print_table(["Marked targets", "Items", "Model", "First sense", "NLTK's Lesk"], marked(folder))
    print_table(["Plain prose", "Model"], raw(folder))
