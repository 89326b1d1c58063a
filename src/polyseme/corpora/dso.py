"""The DSO corpus: one file a word, one sentence a line, and WordNet 1.5 sense numbers."""

import re
from collections.abc import Iterator
from pathlib import Path

from polyseme.corpora.prose import to_prose
from polyseme.corpora.words import split_item
from polyseme.errors import DataError
from polyseme.files import COMPRESSED_SUFFIXES, read_text
from polyseme.records import Instance, Origin

SOURCE = re.compile(r"\s*(\S+\.db)\s+(#\d+)\s")
_TARGET = re.compile(r">>([^<>]+)<<")


def read_dso(path: Path) -> Iterator[Instance]:
    item = path.stem if path.suffix in COMPRESSED_SUFFIXES else path.name
    item = item.lower().removesuffix(".txt")
    lemma, pos = split_item(item)
    for row, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip():
            continue
        origin = Origin(str(path), row)
        source, target = SOURCE.match(line), _TARGET.search(line)
        marked = target[1].split() if target else []
        if not (source and target and marked[1:] and re.fullmatch(r"-?\d+", marked[-1])):
            cause = "a DSO line must read like: ca01.db #020 These >> actions 8 << should serve"
            raise DataError(origin, cause)
        left = line[source.end() : target.start()].split()
        text, tokens = to_prose([[*left, " ".join(marked[:-1]), *line[target.end() :].split()]])
        name = f"{item}.{source[1]}{source[2]}"
        # A file that is not named for its word leaves the word to be read from the text.
        word = lemma if pos else None
        yield Instance(
            text, *tokens.spans[len(left)], (marked[-1],), word, pos, name, tokens, origin
        )
