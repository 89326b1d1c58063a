"""Which instances belong to one ambiguous word, and by which forms that word is known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polyseme.ensemble import english
from polyseme.ensemble.method import Method
from polyseme.features.sparse import hashed
from polyseme.features.tokens import plain
from polyseme.learners.member import Labels
from polyseme.lexicon.wordnet import wordnet
from polyseme.parts import Array
from polyseme.records import Instance, Pos

_CONTEXT_REACH = 300
_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")


class Word(NamedTuple):
    lemma: str
    pos: Pos | None = None

    def __str__(self) -> str:
        return self.lemma if self.pos is None else f"{self.lemma} ({self.pos.lower()})"


class Entry(NamedTuple):
    """A word, how often each form was seen, and the parts of speech that it inflects as."""

    word: Word
    forms: Mapping[str, int]
    inflects_as: Sequence[Pos]
    lemma_given: bool


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words of a set of examples."""

    entries: Sequence[Entry]
    english: bool

    @classmethod
    def of(cls, instances: Sequence[Instance]) -> Vocabulary:
        in_english = english.is_english(instances)
        given: dict[Word, list[Instance]] = defaultdict(list)
        loose: dict[tuple[str, Pos | None], list[Instance]] = defaultdict(list)
        for instance in instances:
            if instance.lemma:
                given[Word(spelling(instance.lemma), instance.pos)].append(instance)
            else:
                loose[spelling(instance.form), instance.pos].append(instance)
        entries = [_entry(word, rows, in_english, True) for word, rows in given.items()]
        named = cls(entries, in_english)
        loose = {key: rows for key, rows in loose.items() if not named.word_of(rows[0])}
        found = _by_lemma(loose, in_english)
        entries = entries + [_entry(word, rows, in_english, False) for word, rows in found.items()]
        return cls(sorted(entries, key=lambda entry: str(entry.word)), in_english)

    @cached_property
    def forms(self) -> dict[str, list[Entry]]:
        """The words that a spelling can be, led by the one most often seen spelt so."""
        forms: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            for form in self._forms_of(entry):
                forms[form].append(entry)
        for form, entries in forms.items():
            entries.sort(key=lambda entry: (-entry.forms.get(form, 0), -sum(entry.forms.values())))
        return dict(forms)

    def spelt(self, form: str) -> list[Entry]:
        """An acronym matches by case alone, any other word in any case."""
        form = _unhyphenated(spelling(form))
        return self.forms.get(form) or self.forms.get(form.lower(), [])

    def word_of(self, instance: Instance) -> Word | None:
        candidates = []
        if instance.lemma:
            lemma = spelling(instance.lemma)
            candidates = self._lemmas.get(lemma) or self._lemmas.get(lemma.lower(), [])
        if not candidates:
            candidates = self.spelt(instance.form)
            if instance.lemma:
                candidates = [entry for entry in candidates if not entry.lemma_given]
        words = [entry.word for entry in candidates]
        if instance.pos:
            words = [word for pos in (instance.pos, None) for word in words if word.pos == pos]
        elif len(words) > 1 and self.english:
            hint = english.hinted_pos(instance)
            words.sort(key=lambda word: hint is not None and word.pos not in (hint, None))
        return words[0] if words else None

    def group(self, instances: Iterable[Instance]) -> dict[Word, Array]:
        """The row numbers of each word's instances. Those of unknown words are left out."""
        rows: dict[Word | None, list[int]] = defaultdict(list)
        for row, instance in enumerate(instances):
            rows[self.word_of(instance)].append(row)
        return {word: np.array(numbers) for word, numbers in rows.items() if word}

    @cached_property
    def _lemmas(self) -> dict[str, list[Entry]]:
        lemmas: dict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(self.entries, key=lambda entry: -sum(entry.forms.values())):
            lemmas[entry.word.lemma].append(entry)
        return lemmas

    def _forms_of(self, entry: Entry) -> set[str]:
        forms = set(entry.forms)
        if all(map(_is_acronym, forms)):
            return forms | {f"{form}s" for form in forms if self.english and form.isupper()}
        lemma = _unhyphenated(entry.word.lemma.lower())
        return forms.union([lemma], *(english.inflections(lemma, pos) for pos in entry.inflects_as))


def group(instances: Sequence[Instance]) -> dict[Word, Array]:
    """The row numbers of each word's instances."""
    return Vocabulary.of(instances).group(instances)


def spelling(form: str) -> str:
    """A form as the vocabulary holds it: in lower case, unless its capitals mark an acronym."""
    form = plain(form.replace("_", " "))
    return form if _is_acronym(form) else form.lower()


def labels_of(word: Word, examples: Sequence[Instance], method: Method) -> Labels:
    """With a member that needs no examples, the word's other WordNet senses are classes too."""
    given = [example.labels for example in examples]
    if method.needs_examples:
        return Labels.of(given)
    used_as = {wordnet().sense(label).pos for labels in given for label in labels}
    senses = (sense for sense in wordnet().senses(*word) if sense.pos in (used_as or [sense.pos]))
    return Labels.of(given, (sense.key for sense in senses))


def context_keys(instances: Iterable[Instance]) -> Array:
    """A key for each instance, the same where the text around the target is the same."""
    return hashed(
        "\0".join(
            "".join(part.lower().split())
            for part in (
                text[max(start - _CONTEXT_REACH, 0) : start],
                text[start : start + _CONTEXT_REACH],
            )
        )
        for text, start in ((instance.text, instance.start) for instance in instances)
    )


def _unhyphenated(form: str) -> str:
    return _HYPHEN.sub(" ", form) if "-" in form else form


def _is_acronym(form: str) -> bool:
    """As in US, mRNA and IL-2, but not in Crane or Swimming Pool."""
    return not form.islower() and any(
        word[1:] != word[1:].lower() for word in form.replace("-", " ").split()
    )


def _entry(word: Word, rows: Sequence[Instance], in_english: bool, given: bool) -> Entry:
    forms: Counter[str] = Counter()
    for form, count in Counter(row.form for row in rows).items():
        forms[_unhyphenated(spelling(form))] += count
    kinds = english.parts_of_speech(word.lemma, forms, rows) if in_english and not word.pos else []
    return Entry(
        word, dict(sorted(forms.items())), [word.pos] if in_english and word.pos else kinds, given
    )


def _by_lemma(
    loose: Mapping[tuple[str, Pos | None], list[Instance]], in_english: bool
) -> dict[Word, list[Instance]]:
    """Joins forms under the lemma that accounts for most of them."""
    labels = {key: {label for row in rows for label in row.labels} for key, rows in loose.items()}
    choices: dict[tuple[str, Pos | None], list[str]] = {}
    for form, pos in loose:
        # Capitals are a headline's where the word in lower case has some of the same labels.
        if _is_acronym(form) and not labels[form, pos] & labels.get((form.lower(), pos), set()):
            singular = form.removesuffix("s")
            choices[form, pos] = [singular if in_english and singular.isupper() else form]
        elif in_english:
            may_be_name = not any(row.form.islower() for row in loose[form, pos])
            choices[form, pos] = english.lemmas(form.lower(), pos, may_be_name)
        else:
            choices[form, pos] = [form.lower()]
    cover = Counter(Word(lemma, pos) for (_, pos), lemmas in choices.items() for lemma in lemmas)
    words: dict[Word, list[Instance]] = defaultdict(list)
    for (form, pos), lemmas in choices.items():
        words[max((Word(lemma, pos) for lemma in lemmas), key=cover.__getitem__)] += loose[
            form, pos
        ]
    return words
