"""From labelled examples to a model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from polyseme.corpora import Data, read
from polyseme.encoder.seen import seen
from polyseme.ensemble.expert import Examples, fit
from polyseme.ensemble.method import Method
from polyseme.ensemble.methods import build_method, for_corpus
from polyseme.ensemble.words import Vocabulary, context_keys, labels_of
from polyseme.errors import DataError, PolysemeError
from polyseme.features.view import Contexts
from polyseme.files import StrPath
from polyseme.lexicon.schemes import Scheme, load_scheme
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance, Origin
from polyseme.tagging.model import Model
from polyseme.tagging.report import Report, WordReport, warnings


def train(
    data: Data,
    method: str | Method = "auto",
    *,
    labels: StrPath | Scheme | None = None,
    key: StrPath | None = None,
    **options: Any,
) -> Model:
    """Learn the senses of every word in some files, a DataFrame or Instances.

    `labels` is the scheme to train in, and `options` are the method's. Unlabelled rows are skipped.
    """
    method, scheme = build_method(method, **options), load_scheme(labels)
    instances, uses_wordnet, notes = examples_of(read(data, key), scheme)
    method = for_corpus(method, instances).pinned()
    vocabulary, contexts = Vocabulary.of(instances), Contexts(instances)
    keys = context_keys(instances)
    bundled = any(pair.bundled for pair in method.members)
    known = seen(instances) if bundled else np.zeros(len(instances), bool)
    if known.any():
        notes.append(
            f"The estimate leaves out {known.sum():,} rows that the encoder was trained on."
        )
    experts, words = {}, []
    for word, rows in vocabulary.group(instances).items():
        own = [instances[row] for row in rows]
        gold = labels_of(word, own, method)
        suited = method.for_classes(gold.classes)
        expert, held_out = fit(suited, Examples(suited.features(contexts, rows), gold, keys[rows]))
        if any(pair.member.keeps_examples for pair in method.members):
            expert = replace(expert, examples=[(row.id, "|".join(row.labels)) for row in own])
        experts[word] = expert
        words.append(WordReport.of(word, gold, held_out, ~known[rows]))
        notes += warnings(word, own, keys[rows])
    words.sort(key=lambda each: str(each.word))
    report = Report(method.name, words, notes)
    vocabulary = replace(vocabulary, entries=[e for e in vocabulary.entries if e.word in experts])
    return Model(method, vocabulary, experts, scheme.name, uses_wordnet, report)


def examples_of(rows: Sequence[Instance], scheme: Scheme) -> tuple[list[Instance], bool, list[str]]:
    """The labelled rows in the scheme's classes, whether those are WordNet keys, and notes."""
    if not rows:
        raise PolysemeError("there are no examples; give at least one labelled row")
    labelled = [row for row in rows if row.labels]
    if not labelled:
        cause = "no row has a label; fill a column named label, or give a corpus's key file"
        raise DataError(Origin(rows[0].origin.file), cause)
    instances = labelled
    if scheme.name != "sense":
        instances = [row for row in scheme.relabel(labelled) if row.labels]
    if not instances:
        raise DataError(
            Origin(rows[0].origin.file), f"{scheme.name} gives none of its labels a class"
        )
    notes = [
        f"Skipped {count:,} of {len(rows):,} rows for having no {lack}."
        for count, lack in [
            (len(rows) - len(labelled), "label"),
            (len(labelled) - len(instances), f"class in {scheme.name}"),
        ]
        if count
    ]
    keys = {}
    for label in {label for instance in instances for label in instance.labels}:
        if not (key := wordnet().normalise(label)):
            return instances, False, notes
        keys[label] = key
    respelt = {label for label, key in keys.items() if key != label}
    for place, row in enumerate(instances):
        if respelt.intersection(row.labels):
            instances[place] = replace(
                row, labels=tuple(dict.fromkeys(keys[k] for k in row.labels))
            )
    return instances, True, notes
