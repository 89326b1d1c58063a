"""Tables 1 to 5 of Le, Shimazu and Huynh: every classifier and rule, by ten plain folds."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from polyseme.corpora import Data, read
from polyseme.ensemble.methods import RULES
from polyseme.ensemble.published import combination
from polyseme.ensemble.splits import answer
from polyseme.ensemble.words import Word, group
from polyseme.evaluation.folds import splits_of, stratified
from polyseme.evaluation.gold import labelled
from polyseme.evaluation.papers.protocol import FOLDS, is_dso, published
from polyseme.evaluation.text import table
from polyseme.features.view import Contexts
from polyseme.parts import Array

_MEMBERS = ("f1", "f2", "f3", "f4", "f5")
_RULES = ("product", "mean", "max", "min", "vote")
_EARLIER = ("NL", "Es", "LS")
_DSO_VERBS = {"fall", "know", "set", "speak", "take"}


class Row(NamedTuple):
    """Accuracies in %, by column. The paper's are quoted, and empty where it has none."""

    name: str
    ours: Mapping[str, float]
    paper: Mapping[str, float]


@dataclass(frozen=True)
class Tables:
    tables: Mapping[str, Sequence[Row]]
    notes: Sequence[str]

    @property
    def differences(self) -> list[float]:
        """How far each of our figures is from the paper's."""
        rows = (row for rows in self.tables.values() for row in rows)
        return [
            abs(row.ours[column] - row.paper[column])
            for row in rows
            for column in row.ours
            if column in row.paper
        ]

    def to_dict(self) -> dict[str, Any]:
        gaps = self.differences
        return {
            "tables": {name: [row._asdict() for row in rows] for name, rows in self.tables.items()},
            "mean_absolute_difference": sum(gaps) / len(gaps) if gaps else None,
            "largest_difference": max(gaps, default=None),
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        parts = [f"{name}\n{table(_lines(rows), left=2)}" for name, rows in self.tables.items()]
        notes = [*self.notes, f'Accuracy in %, {FOLDS} folds. The paper calls the mean "median".']
        if gaps := self.differences:
            notes.append(
                f"Over {len(gaps)} figures, the mean absolute difference from the paper is "
                f"{sum(gaps) / len(gaps):.2f} and the largest is {max(gaps):.2f}."
            )
        return "\n\n".join([*parts, "\n".join(notes)])


def reproduce(data: Data = "four-words", seed: int = 0) -> Tables:
    """Tables 1 and 2, or for DSO Tables 3 to 5."""
    notes: list[str] = []
    contexts = Contexts(labelled(read(data), notes))
    fold = stratified(contexts.instances, FOLDS, seed, join_duplicates=False)
    accuracies = {name: _accuracies(name, contexts, fold) for name in ("R1", "R2")}
    if is_dso(contexts.instances):
        notes.append("NL, Es, LS: Ng and Lee, Escudero and others, Le and Shimazu, as quoted.")
        return Tables(_dso_tables(accuracies), notes)
    quoted = published()["combination"]["four-words"]
    tables = {
        f"Table {number}: {name}": _word_rows(accuracies[name], quoted[name])
        for number, name in enumerate(accuracies, 1)
    }
    return Tables(tables, notes)


def _accuracies(representations: str, contexts: Contexts, fold: Array) -> dict[Word, Array]:
    """For each word, the accuracy of the five classifiers and then of the five rules."""
    words = group(contexts.instances)
    right = np.zeros((len(contexts), len(_MEMBERS) + len(_RULES)))
    for decisions in answer(combination(representations), contexts, splits_of(fold), False):
        columns = [
            *map(decisions.by_member, range(len(_MEMBERS))),
            *(decisions.by_rule(RULES[rule]) for rule in _RULES),
        ]
        for row, *answers in zip(decisions.rows, *columns, strict=True):
            right[row] = [label in contexts.instances[row].labels for label in answers]
    return {word: 100 * right[rows].mean(axis=0) for word, rows in words.items()}


def _word_rows(ours: Mapping[Word, Array], quoted: Mapping[str, list[float]]) -> list[Row]:
    order = {lemma: place for place, lemma in enumerate(quoted)}
    words = sorted(ours, key=lambda word: (order.get(word.lemma, len(order)), str(word)))
    return [_row(str(word), ours[word].tolist(), quoted.get(word.lemma, ())) for word in words]


def _dso_tables(accuracies: Mapping[str, Mapping[Word, Array]]) -> dict[str, list[Row]]:
    quoted, tables = published()["combination"]["dso"], {}
    for number, (name, words) in enumerate(accuracies.items(), 3):
        chosen = {
            word: own
            for word, own in words.items()
            if word.lemma in quoted[name] and (word.pos == "VERB") == (word.lemma in _DSO_VERBS)
        }
        rows = _word_rows(chosen or words, quoted[name] if chosen else {})
        average = _row("average", _mean((chosen or words).values()), quoted[name]["average"])
        tables[f"Table {number}: {name}"] = [*rows, average]
    parts = {
        name: [own for word, own in accuracies["R2"].items() if pos in (None, word.pos)]
        for name, pos in (("nouns", "NOUN"), ("verbs", "VERB"), ("average", None))
    }
    tables["Table 5: R2, all words"] = [
        _row(
            f"{name} ({len(own)})",
            _mean(own)[len(_MEMBERS) :],
            quoted["earlier"][name] + quoted["rules"][name],
            (*_EARLIER, *_RULES),
        )
        for name, own in parts.items()
        if own
    ]
    return tables


def _mean(rows: Iterable[Array]) -> list[float]:
    return list(np.mean(list(rows), axis=0).tolist())


def _row(
    name: str,
    ours: Sequence[float],
    paper: Sequence[float],
    columns: Sequence[str] = (*_MEMBERS, *_RULES),
) -> Row:
    """Our figures fill the last columns."""
    quoted = zip(columns, paper, strict=False)
    return Row(
        name,
        dict(zip(columns[-len(ours) :], ours, strict=True)),
        {column: figure for column, figure in quoted if not math.isnan(figure)},
    )


def _lines(rows: Sequence[Row]) -> Iterator[list[object]]:
    columns: dict[str, Sequence[str]] = {name: [name] for name in (*_EARLIER, *_RULES)}
    if _MEMBERS[0] in rows[0].ours:
        columns = {name: [name] for name in _MEMBERS} | {"max f": _MEMBERS}
        columns |= {name: [name] for name in _RULES} | {"max rule": _RULES}
    yield ["", "", *columns]
    for row in rows:
        for name, source, figures in (row.name, "ours", row.ours), ("", "paper", row.paper):
            cells = (
                max((figures[each] for each in among if each in figures), default="")
                for among in columns.values()
            )
            if figures:
                yield [name, source, *cells]
