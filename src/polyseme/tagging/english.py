"""The bundled English model: one softmax a word picks its lemma, span and sense, or none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from polyseme.encoder.encoder import BUNDLED, Encoder, Floats
from polyseme.encoder.sense_table import SenseTable
from polyseme.encoder.settings import Settings
from polyseme.errors import PolysemeError
from polyseme.lexicon.readings import NO_SENSE, SPLIT_VERB, Readings, all_readings, gather, given
from polyseme.lexicon.wordnet import wordnet
from polyseme.lexicon.words import COMMON, Words, split
from polyseme.records import Instance
from polyseme.tagging.tagger import Belief, Tagger, explained


class English(Tagger):
    """The bundled model, or any other that the recipe in `training/` exported to a folder."""

    uses_wordnet = True

    def __init__(self, folder: Path = BUNDLED, threads: int | None = None) -> None:
        try:
            self.settings = Settings.load(folder)
            self.table = SenseTable.load(folder)
        except (OSError, ValueError, LookupError, TypeError, EOFError) as error:
            raise PolysemeError(f"{folder} does not hold a whole exported model") from error
        self.encoder = Encoder.from_folder(folder, threads)
        self._key = lru_cache(4 * COMMON)(wordnet().keys.__getitem__)

    @property
    def fingerprint(self) -> str:
        return self.settings.digest

    def has_label(self, label: str) -> bool:
        return wordnet().key_row(label) is not None

    def find(self, texts: Sequence[str], explain: bool = False) -> list[list[Belief]]:
        split_texts = list(map(split, texts))
        queries = self.encoder.queries([words for words in split_texts if words.forms])
        found = [
            list(self.beliefs(words, all_readings(words), next(queries))) if words.forms else []
            for words in split_texts
        ]
        return [list(map(self._explained, beliefs)) for beliefs in found] if explain else found

    def judge(self, instances: Sequence[Instance], explain: bool = False) -> list[Belief]:
        rows_of = defaultdict(list)
        for row, instance in enumerate(instances):
            rows_of[instance.text].append(row)
        texts = [words for words in map(split, rows_of) if words.forms]
        beliefs = [Belief(each.start, each.end, each.lemma, each.pos) for each in instances]
        for words, queries in zip(texts, self.encoder.queries(texts), strict=True):
            for row in rows_of[words.text]:
                beliefs[row] = self.belief(instances[row], words, queries)
        return list(map(self._explained, beliefs)) if explain else beliefs

    def belief(self, instance: Instance, words: Words, queries: Floats) -> Belief:
        """The chances of a marked target's senses, given the queries of its text."""
        start, end = instance.start, instance.end
        if not (senses := _senses(instance)):
            return Belief(start, end, instance.lemma, instance.pos)
        readings = gather([given(*words.covering(start, end), senses)])
        chances = self._chances(queries, readings, np.array([0]))
        order = np.argsort(-chances, kind="stable")
        keys = [self._key(senses[place]) for place in order]
        return Belief(start, end, instance.lemma, instance.pos, keys, chances[order].tolist())

    def beliefs(self, words: Words, readings: Readings, queries: Floats) -> Iterator[Belief]:
        """Left to right, each word takes no sense or its likeliest span, and that span's senses."""
        if not len(readings.sense):
            return
        none = readings.sense == NO_SENSE
        chances = self._chances(queries, readings, np.flatnonzero(none))
        # A span is a run of readings with the same words; "no sense" is a span of its own.
        opens = none | np.roll(none, 1) | (np.diff(readings.last, prepend=-1) != 0)
        opens |= np.diff(readings.kind >= SPLIT_VERB, prepend=False)
        bounds = np.append(np.flatnonzero(opens), len(chances))
        totals = np.add.reduceat(chances, bounds[:-1])
        word_of = none[bounds[:-1]].cumsum()
        leads = np.flatnonzero(none[bounds[:-1]])
        tagged = totals[leads] <= self.settings.no_sense_above
        totals[leads] = -1
        best = np.lexsort((-totals, word_of))[leads[tagged]]

        order = np.lexsort((-chances, opens.cumsum()))
        senses, ranked = readings.sense[order].tolist(), chances[order].tolist()
        starts = bounds[best]
        columns = starts, bounds[best + 1], readings.first[starts], readings.last[starts]
        apart = readings.kind[starts] >= SPLIT_VERB
        taken: set[int] = set()
        for low, high, first, last, is_split in np.column_stack([*columns, apart]).tolist():
            if first not in taken:
                taken.update([last] if is_split else range(first + 1, last + 1))
                span = words.starts[first], words.end(first if is_split else last)
                keys = list(map(self._key, senses[low:high]))
                yield Belief(*span, None, None, keys, ranked[low:high])

    def _explained(self, belief: Belief) -> Belief:
        """Divides an answer into what the senses' frequencies say and what the context adds."""
        if not belief.labels:
            return belief
        prior = self.table.prior[list(map(wordnet().sense_row, belief.labels))].astype(float)
        weight = self.settings.prior_weight / self.settings.temperature
        votes = {"context": belief.chances / np.exp(weight * prior), "frequency": np.exp(prior)}
        return belief._replace(explanation=explained(belief.labels, votes))

    def _chances(self, queries: Floats, readings: Readings, leads: np.ndarray) -> np.ndarray:
        """A softmax over each run of readings that starts at one of `leads`."""
        scores = self.table.scores(queries, readings, self.settings.prior_weight).astype(float)
        sizes = np.diff(leads, append=len(scores))
        scores -= np.maximum.reduceat(scores, leads).repeat(sizes)
        odds = np.exp(scores / self.settings.temperature)
        return np.asarray(odds / np.add.reduceat(odds, leads).repeat(sizes))


def _senses(instance: Instance) -> list[int]:
    """The senses of the given lemma and part of speech; failing that, of what the form can be."""
    lexicon = wordnet()
    if instance.lemma and (rows := lexicon.sense_rows(instance.lemma, instance.pos)):
        return rows
    for pos in (instance.pos, None):
        for form in filter(None, (instance.lemma, instance.form)):
            if entries := lexicon.lemmas(form, pos):
                return [row for entry in entries for row in lexicon.sense_rows(*entry)]
    return []
