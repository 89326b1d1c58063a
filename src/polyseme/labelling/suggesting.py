"""`polyseme.suggest`: from raw text to the rows of a table that waits for its labels."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from polyseme.ensemble.words import Vocabulary
from polyseme.errors import PolysemeError
from polyseme.files import StrPath
from polyseme.labelling.choice import choose
from polyseme.labelling.occurrences import Occurrence, Sample
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance, Pos
from polyseme.tagging.loading import load
from polyseme.tagging.model import Model
from polyseme.tagging.passages import Passage, passages

#: How many occurrences of a word are weighed, and so encoded, however long the text is.
SAMPLE = 2000
MAX_COUNT = 1000


class Suggestion(NamedTuple):
    """A row that `train` reads once its `label` is filled in. `text` has the target in `[[ ]]`."""

    id: str | None
    label: str
    text: str
    lemma: str
    pos: Pos | None
    doc: int | str
    offset: int


def suggest(
    text: str | Iterable[str | Passage],
    words: str | Iterable[str],
    *,
    model: Model | StrPath | None = None,
    count: int = 50,
) -> list[Suggestion]:
    """Up to `count` occurrences of each word in a text or many texts, the most useful first.

    Without a model they are varied. With one they are those that it is least sure of, and none is
    a suggestion that it has already learnt from.
    """
    if not 1 <= count <= MAX_COUNT:
        raise PolysemeError(f"count is {count}; ask for 1 to {MAX_COUNT} rows at a time")
    judge = model if model is None or isinstance(model, Model) else _own_model(model)
    sought = {}
    for word in [words] if isinstance(words, str) else words:
        vocabulary = _vocabulary(word.strip(), judge)
        sought[vocabulary.entries[0].word] = word, vocabulary
    if not sought:
        raise PolysemeError("no word is given; name at least one to look for")
    taken = {id for expert in judge.experts.values() for id, _ in expert.examples} if judge else ()
    samples = [Sample(vocabulary, SAMPLE, set(taken)) for _, vocabulary in sought.values()]
    for passage in _passages([text] if isinstance(text, str) else text):
        for sample in samples:
            sample.add(passage)
    rows = []
    for (_, vocabulary), sample in zip(sought.values(), samples, strict=True):
        found = sample.occurrences()
        chosen = choose([each.instance for each in found], count, judge)
        rows += [_row(found[place], vocabulary) for place in chosen]
    return rows


def _own_model(path: StrPath) -> Model:
    if not isinstance(model := load(path), Model):
        raise PolysemeError(f"{path} was not made by train; give a model of your own words")
    return model


def _vocabulary(word: str, model: Model | None) -> Vocabulary:
    """The forms that a model knows; without one, the word and its English inflections."""
    if not word:
        raise PolysemeError("a word is empty; give the word to look for")
    if model:
        if not (entries := model.vocabulary.spelt(word)):
            raise PolysemeError(f"the model has no word {word!r}; ask for it without the model")
        return replace(model.vocabulary, entries=entries)
    (entry,) = Vocabulary.of([Instance(word, 0, len(word), lemma=word)]).entries
    kinds = sorted({sense.pos for sense in wordnet().senses(word)}) or ["NOUN"]
    return Vocabulary([entry._replace(inflects_as=kinds)], english=True)


def _passages(texts: Iterable[str | Passage]) -> Iterator[Passage]:
    for doc, text in enumerate(texts):
        if not isinstance(text, str | Passage):
            raise PolysemeError(f"document {doc} is a {type(text).__name__}, not a string")
        yield from [text] if isinstance(text, Passage) else passages(doc, [text])


def _row(occurrence: Occurrence, vocabulary: Vocabulary) -> Suggestion:
    each, doc, offset = occurrence
    marked = f"{each.text[: each.start]}[[{each.form}]]{each.text[each.end :]}"
    lemma, pos = vocabulary.word_of(each) or vocabulary.entries[0].word
    return Suggestion(each.id, "", marked, lemma, pos, doc, offset)
