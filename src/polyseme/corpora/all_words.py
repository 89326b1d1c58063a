"""The unified all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from polyseme.corpora.markup import attribute, origin, parse, read_markup
from polyseme.corpora.prose import to_prose
from polyseme.corpora.words import part_of_speech
from polyseme.errors import DataError
from polyseme.records import Instance


def read_all_words(path: Path) -> Iterator[Instance]:
    root = parse(read_markup(path), path)
    for document in root.findall("text") or [root]:
        sentences = [list(each.iter("wf", "instance")) for each in document.iter("sentence")]
        words = list(chain.from_iterable(sentences))
        text, tokens = to_prose(
            ([(word.text or "").strip() for word in sentence] for sentence in sentences),
            [word.get("pos", "") for word in words],
        )
        for word, (start, end) in zip(words, tokens.spans, strict=True):
            if word.tag != "instance":
                continue
            name, where = attribute(word, "id", path), origin(word, path)
            if start == end:
                raise DataError(where, f"{name} is empty; put its word inside <instance>")
            pos = part_of_speech(word.get("pos", ""))
            yield Instance(text, start, end, (), word.get("lemma"), pos, name, tokens, where)
