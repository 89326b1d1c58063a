"""More texts, made by swapping labelled words for others."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from polyseme.lexicon.wordnet import Sense, wordnet
from training.texts import Label, Text, is_ambiguous, written

_ENDINGS = ("ing", "ed", "s")


def swapped(texts: Iterable[Text], chance: float, rng: random.Random) -> Iterator[Text]:
    """More contexts for rare senses: by this chance, a word becomes an ambiguous synonym."""

    def swap(form: str, label: Label) -> tuple[str, Label]:
        if label.keys and rng.random() < chance and (found := _synonyms(form, label.keys[0])):
            form, key = rng.choice(found)
            return form, label._replace(keys=(key,), complete=False)
        return form, label

    return _rewritten(texts, swap)


def renamed(texts: Sequence[Text], examples: Iterable[Text], rng: random.Random) -> Iterator[Text]:
    """Names become common nouns, as firms and people are often called, and still take no sense."""
    keys = {example.labels[0].keys[0] for example in examples}
    senses = map(wordnet().sense, sorted(keys))
    nouns = [each.lemma.title() for each in senses if each.pos == "NOUN" and each.lemma.isalpha()]
    common = {word for text in texts for word in text.text.split() if word.islower()}

    def swap(form: str, label: Label) -> tuple[str, Label]:
        is_name = not label.keys and form.istitle() and len(form) > 2 and form.lower() not in common
        return rng.choice(nouns) if is_name else form, label

    return _rewritten(texts, swap)


def _rewritten(
    texts: Iterable[Text], swap: Callable[[str, Label], tuple[str, Label]]
) -> Iterator[Text]:
    """Each text in which `swap` changes a labelled word."""
    for text, labels in texts:
        changed, moved, done = "", [], 0
        for old in labels:
            changed += text[done : old.start]
            (form, label), done = swap(text[old.start : old.end], old), old.end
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
