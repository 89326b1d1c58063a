"""Tables 1 and 2 of Suárez and Palomar: twelve feature sets, on senses and on domains."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from polyseme.corpora import Data, read
from polyseme.ensemble.maxent import maxent
from polyseme.ensemble.method import Pair
from polyseme.ensemble.methods import build_method
from polyseme.ensemble.words import Word, group
from polyseme.errors import PolysemeError
from polyseme.evaluation.folds import stratified
from polyseme.evaluation.gold import in_wordnet, labelled
from polyseme.evaluation.papers.protocol import FOLDS, published
from polyseme.evaluation.text import table
from polyseme.features.parses import DEFAULT_PIPELINE
from polyseme.features.view import Contexts
from polyseme.files import StrPath
from polyseme.learners.member import Labels
from polyseme.lexicon.schemes import load_scheme
from polyseme.lexicon.wordnet15 import domains_of
from polyseme.parts import Array
from polyseme.records import Instance

FEWEST_EXAMPLES = 10
CRITICAL_T = 1.833

_BASELINE, _BEST = "most-frequent", "0sbcprdmk10"
_DEFAULT = f"{_BEST}, L-BFGS"
_TASKS = ("WDD", "WSD")


@dataclass(frozen=True, eq=False)
class Tables:
    """`hits[task][features]` says for each example whether it was answered rightly."""

    words: Mapping[Word, Array]
    fold: Array
    labels: Mapping[str, Array]
    hits: Mapping[str, Mapping[str, Array]]
    notes: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        words = {str(word): self._word(word) for word in self.words}
        return {
            "nouns": len(words),
            "examples": len(self.fold),
            "classes": {
                task: sum(row[task]["classes"] for row in words.values()) / len(words)
                for task in self.hits
            },
            "features": {name: self._features(name) for name in self.hits["WSD"]},
            "words": words,
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        result = self.to_dict()
        notes = [
            *self.notes,
            f"Accuracy in %, {FOLDS} folds. The paper's figures are quoted, and are for DSO.",
            "Table 1 picks each word's features on the test folds, as the paper does, so it "
            "flatters; --features auto picks inside the training data.",
            f"t: {_BEST} against the row, paired over the folds; * is above {CRITICAL_T}.",
        ]
        return "\n\n".join([
            f"Table 1: the best features of each word\n{self._word_table(result)}",
            f"Table 2: {result['nouns']} nouns, {result['examples']} examples, GIS\n"
            + self._feature_table(result),
            "\n".join(notes),
        ])  # fmt: skip

    def _features(self, name: str) -> dict[str, Any]:
        row: dict[str, Any] = {task: 100 * hits[name].mean() for task, hits in self.hits.items()}
        quoted = published()["maxent"]["features"].get(name, ())
        return row | {
            "difference": row["WDD"] - row["WSD"] if "WDD" in row else None,
            "t": {
                task: paired_t(hits[_BEST], hits[name], self.fold)
                for task, hits in self.hits.items()
            },
            "paper": dict(zip((*_TASKS, "difference"), quoted, strict=False)),
        }

    def _word(self, word: Word) -> dict[str, Any]:
        rows = self.words[word]
        quoted = dict(zip(_TASKS, published()["maxent"]["words"].get(word.lemma, ()), strict=False))
        result: dict[str, Any] = {"examples": len(rows)}
        for task, hits in self.hits.items():
            accuracy = {name: 100 * hits[name][rows].mean() for name in hits if name != _DEFAULT}
            best = max(accuracy, key=accuracy.__getitem__)
            result[task] = {
                "classes": len(set(self.labels[task][rows])),
                "features": best,
                "accuracy": accuracy[best],
                "most_frequent": accuracy[_BASELINE],
                "paper": quoted.get(task),
            }
        return result

    def _word_table(self, result: Mapping[str, Any]) -> str:
        """The paper's words, or without them the first few. JSON has every word."""
        words = list(result["words"].items())
        shown = [(word, row) for word, row in words if row["WSD"]["paper"]] or words[:20]
        headings = {"WDD": "domains", "WSD": "senses"}
        columns = ("features", "accuracy", "most frequent", "paper")
        lines = [["", "examples", *(c for task in self.hits for c in (headings[task], *columns))]]
        for word, row in shown:
            cells = (cell for task in self.hits for cell in row[task].values())
            lines.append([word, row["examples"], *("" if cell is None else cell for cell in cells)])
        return table(lines)

    def _feature_table(self, result: Mapping[str, Any]) -> str:
        lines: list[list[object]] = [
            ["", *_TASKS, "diff", "t WDD", "t WSD", "paper: WDD", "WSD", "diff"],
            [
                "classes a noun",
                *(result["classes"].get(task, "") for task in _TASKS),
                *[""] * 3,
                *published()["maxent"]["classes"],
                "",
            ],
        ]
        for name, row in result["features"].items():
            tests = (row["t"].get(task) for task in _TASKS)
            lines.append([
                name,
                *(row.get(task, "") for task in _TASKS),
                "" if row["difference"] is None else row["difference"],
                *("" if t is None else f"{t:.2f}{'*' if t > CRITICAL_T else ' '}" for t in tests),
                *(row["paper"].get(column, "") for column in (*_TASKS, "difference")),
            ])  # fmt: skip
        return table(lines)


def reproduce(
    data: Data = "semcor",
    wordnet15: StrPath | None = None,
    pipeline: str = DEFAULT_PIPELINE,
    seed: int = 0,
    progress: Callable[[Sequence[str]], Iterable[str]] = iter,
) -> Tables:
    """The paper's experiment on the nouns of the data. DSO's domains need `wordnet15`."""
    sets = [name for name in published()["maxent"]["features"] if name != _BASELINE]
    methods = {
        _BASELINE: build_method(_BASELINE),
        **{letters: maxent(letters, "gis", pipeline) for letters in sets},
        _DEFAULT: maxent(_BEST, pipeline=pipeline),
    }
    notes: list[str] = []
    contexts = Contexts(frequent_senses(labelled(read(data), notes)))
    instances = contexts.instances
    words, fold = group(instances), stratified(instances, FOLDS, seed, join_duplicates=False)
    labels = {"WSD": np.array([instance.labels[0] for instance in instances])}
    if wordnet15 is not None:
        labels = {"WDD": np.array(domains_of(instances, wordnet15))} | labels
    elif in_wordnet(instances):
        labels = {"WDD": np.vectorize(load_scheme("domain").classify)(labels["WSD"])} | labels
    else:
        notes.append("Domains need WordNet 3.0 keys, or for DSO --wordnet15 with that index.")
    hits: dict[str, dict[str, Array]] = {task: {} for task in labels}
    for name in progress(list(methods)):
        found = _hits(methods[name].members[0], contexts, words.values(), labels, fold)
        for task in labels:
            hits[task][name] = found[task]
    return Tables(words, fold, labels, hits, notes)


def frequent_senses(instances: Sequence[Instance], pos: str = "NOUN") -> list[Instance]:
    """The examples of senses that have ten, for the words that are left with two such senses."""
    instances = [instance for instance in instances if instance.pos in (pos, None)]
    kept = []
    for rows in group(instances).values():
        own = [instances[row] for row in rows]
        counts = Counter(instance.labels[0] for instance in own)
        senses = {sense for sense, count in counts.items() if count >= FEWEST_EXAMPLES}
        if len(senses) > 1:
            kept += [replace(row, labels=row.labels[:1]) for row in own if row.labels[0] in senses]
    if not kept:
        raise PolysemeError(
            f"no noun has two senses of {FEWEST_EXAMPLES} examples each, as the paper's protocol "
            "needs; for smaller data use: polyseme evaluate --method maxent"
        )
    return kept


def paired_t(first: Array, second: Array, fold: Array) -> float | None:
    """Student's t for the first's lead in accuracy over the folds; None where it never varies."""
    leads = np.bincount(fold, first.astype(int) - second) / np.bincount(fold)
    spread = float(leads.std(ddof=1))
    return float(leads.mean()) / spread * math.sqrt(len(leads)) if spread > 1e-12 else None


def _hits(
    pair: Pair, contexts: Contexts, words: Iterable[Array], labels: Mapping[str, Array], fold: Array
) -> dict[str, Array]:
    hits = {task: np.ones(len(fold), bool) for task in labels}
    for rows in words:
        features = pair.view.features(contexts, rows)
        # Domains only merge senses, so the same number of classes is the same problem.
        solved: dict[int, Array] = {1: np.ones(len(rows), bool)}
        for task in reversed(list(labels)):
            own = Labels.of(labels[task][rows, None].tolist())
            if (size := len(own.classes)) not in solved:
                answers = pair.member.held_out(features, own, fold[rows]).argmax(axis=1)
                solved[size] = answers == own.right.argmax(axis=1)
            hits[task][rows] = solved[size]
    return hits
