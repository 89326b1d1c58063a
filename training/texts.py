"""The labelled texts that the model learns from, read from the public corpora."""

import gzip
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from lxml import etree

from polyseme.catalog import locate
from polyseme.corpora import semcor_files
from polyseme.corpora.prose import to_prose
from polyseme.lexicon.readings import SPLIT_VERB, all_readings
from polyseme.lexicon.wordnet import Sense, wordnet
from polyseme.lexicon.words import spelling, split

HELD_OUT_EVERY = 15


class Label(NamedTuple):
    """Any of `keys` is right for the span; with no keys, its words take no sense.

    A label that is not `complete` only chooses among the senses of its lemma, because its corpus
    does not mark multiwords.
    """

    start: int
    end: int
    keys: tuple[str, ...]
    complete: bool = True


class Text(NamedTuple):
    text: str
    labels: Sequence[Label] = ()


def semcor(parts: str, held_out: bool = False) -> Iterator[Text]:
    """`parts` is a pattern for SemCor's folders. Only fully tagged documents are held out."""
    paths = sorted(locate("semcor").glob(f"{parts}/tagfiles/*.xml"))
    for path in paths if parts == "brownv" else part(paths, held_out):
        sentences = semcor_files.sentences(path)
        text, tokens = to_prose([word.text for word in sentence] for sentence in sentences)
        keys = (_semcor_keys(word) for sentence in sentences for word in sentence)
        pairs = zip(tokens.spans, keys, strict=True)
        yield Text(text, [Label(*span, found) for span, found in pairs if found is not None])


def _semcor_keys(word: semcor_files.Word) -> tuple[str, ...] | None:
    """A word's senses, which may be none; or None where SemCor does not say."""
    attributes = word.attributes
    if "pn" in attributes:
        if attributes["pn"] == "person" and "_" not in word.text:
            return ()
        rows = [row for row in wordnet().spelt(spelling(word.text)) if wordnet().capitalised[row]]
        return None if rows else ()  # WordNet may have this very entity.
    if word.keys:
        return word.keys
    untaggable = attributes.get("ot") in ("notag", "complexprep") and "-" not in word.text
    return () if untaggable or attributes.get("cmd") == "ignore" or word.text == "n't" else None


def part[T](documents: Sequence[T], held_out: bool) -> list[T]:
    return [each for n, each in enumerate(documents) if (n % HELD_OUT_EVERY == 7) == held_out]


def tagged_glosses(rng: random.Random) -> Iterator[Text]:
    """Princeton's sense-tagged definitions, each after a word that it defines."""
    for path in sorted(locate("gloss-corpus").glob("*.xml.gz")):
        with gzip.open(path) as file:
            for _, synset in etree.iterparse(file, tag="synset"):
                senses = wordnet().lookup(f"{synset.get('ofs')}-{synset.get('pos')}")
                head = rng.choice(list(filter(is_ambiguous, senses)) or senses)
                words = [w for each in synset.iter("def") for w in each.iter("wf", "cf")]
                forms = ["".join(word.itertext()).strip() or "_" for word in words]
                text, tokens = to_prose([[head.lemma, ":", *forms]])
                labels = [Label(*tokens.spans[0], (head.key,), complete=False)]
                for word, span in zip(words, tokens.spans[2:], strict=True):
                    found = (wordnet().normalise(tag.get("sk", "")) for tag in word.iter("id"))
                    if keys := tuple(filter(None, found)):
                        labels.append(Label(*span, keys))
                yield Text(text.removesuffix(";"), labels)
                synset.clear()


def definitions(rng: random.Random) -> Iterator[Text]:
    """Ambiguous nouns and adjectives, which the gloss corpus lacks, before their definitions."""
    for senses in _synsets():
        if senses[0].pos in ("NOUN", "ADJ") and (ambiguous := list(filter(is_ambiguous, senses))):
            head = rng.choice(ambiguous)
            word = written(head)
            yield Text(f"{word}: {head.gloss}", [Label(0, len(word), (head.key,), complete=False)])


def examples() -> Iterator[Text]:
    """WordNet's example sentences, labelled at the word that they illustrate."""
    for senses in _synsets():
        rows = {wordnet().sense_row(sense.key): sense.key for sense in senses}
        for example in senses[0].examples:
            words = split(example)
            found = all_readings(words)
            if len(places := np.flatnonzero(np.isin(found.sense, list(rows)))):
                longest = places[found.first[places] == found.first[places[0]]][-1]
                first, last, sense, kind = (column.item(longest) for column in found)
                end = words.end(first if kind >= SPLIT_VERB else last)
                yield Text(example, [Label(words.starts[first], end, (rows[sense],))])


def contrasts(examples: Iterable[Text], rng: random.Random) -> Iterator[Text]:
    """Two senses of a word in one sentence. From documents alone, a model expects only one."""
    by_lemma = defaultdict(list)
    for example in examples:
        by_lemma[example.labels[0].keys[0].partition("%")[0]].append(example)
    for own in by_lemma.values():
        rng.shuffle(own)
        for (first, [one]), (second, [other]) in zip(own[::2], own[1::2], strict=False):
            if one.keys != other.keys:
                first += rng.choice([", ", ", and ", ", but ", ". "])
                moved = Label(len(first) + other.start, len(first) + other.end, other.keys)
                yield Text(f"{first}{second}.", [one, moved])


def web_text() -> Iterator[Text]:
    """The documents of the English Web Treebank's training part, which have no senses."""
    conllu = (locate("ud-ewt") / "en_ewt-ud-train.conllu").read_text("utf-8")
    for document in conllu.split("# newdoc"):
        lines = (line for line in document.splitlines() if line.startswith("# text = "))
        yield Text(" ".join(line.removeprefix("# text = ") for line in lines))


def is_ambiguous(sense: Sense) -> bool:
    return len(wordnet().sense_rows(sense.lemma, sense.pos)) > 1


def written(sense: Sense) -> str:
    """A sense's lemma as it is written in a text."""
    return next(word for word in sense.synonyms if word.lower() == sense.lemma).replace("_", " ")


def _synsets() -> Iterable[list[Sense]]:
    lexicon = wordnet()
    rows = range(len(lexicon.synsets))
    return (list(map(lexicon.sense_at, lexicon.members[row])) for row in rows)
