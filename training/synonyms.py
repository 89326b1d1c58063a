"""More contexts for rare senses: a labelled word is swapped for an ambiguous synonym."""

import random
from collections.abc import Iterable, Iterator
from functools import cache

from polyseme.lexicon.wordnet import Sense, wordnet
from training.texts import Label, Text, is_ambiguous, written

_ENDINGS = ("ing", "ed", "s")


def swapped(texts: Iterable[Text], chance: float, rng: random.Random) -> Iterator[Text]:
    """Each text that has a word to swap, with each such word swapped by this chance."""
    for text, labels in texts:
        changed, moved, done = "", [], 0
        for label in labels:
            changed += text[done : label.start]
            form, done = text[label.start : label.end], label.end
            if label.keys and rng.random() < chance and (found := _synonyms(form, label.keys[0])):
                form, key = rng.choice(found)
                label = label._replace(keys=(key,), complete=False)
            moved.append(Label(len(changed), len(changed) + len(form), *label[2:]))
            changed += form
        if (changed := changed + text[done:]) != text:
            yield Text(changed, moved)


@cache
def _synonyms(form: str, key: str) -> list[tuple[str, str]]:
    """The ambiguous synonyms that can be inflected as this form is, with their keys."""
    sense = wordnet().sense(key)
    if sense.lemma in ("be", "have", "do") or "_" in sense.lemma:
        return []
    others = [
        other
        for other in wordnet().lookup(sense.synset)
        if other != sense and written(other).isalpha() and is_ambiguous(other)
    ]
    return [(word, other.key) for other in others if (word := _inflected(other, form, sense.lemma))]


def _inflected(synonym: Sense, form: str, lemma: str) -> str | None:
    if form.lower() == lemma:
        return written(synonym).capitalize() if form.istitle() else written(synonym)
    ending = next(filter(form.endswith, _ENDINGS), None)
    forms = wordnet().inflections(synonym.lemma, synonym.pos) - {synonym.lemma}
    alike = [word for word in forms if ending and word.endswith(ending)]
    return alike[0] if len(alike) == 1 else None
