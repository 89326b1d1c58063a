"""The words of one SemCor file, in NLTK's XML or the original SGML."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import unescape
from pathlib import Path
from typing import NamedTuple

from polyseme.files import read_text
from polyseme.lexicon.wordnet import wordnet

# The SGML leaves attributes unquoted, which no XML parser reads.
_ELEMENT = re.compile(r"<(?:wf|punc)\b([^<>]*)>([^<]*)|</s>")
_ATTRIBUTE = re.compile(r'\s(\w+)="?([^\s"]*)')


class Word(NamedTuple):
    """A token, those of its senses that WordNet 3.0 still has, and SemCor's attributes for it."""

    text: str
    keys: tuple[str, ...]
    attributes: Mapping[str, str]


def sentences(path: Path) -> list[list[Word]]:
    found: list[list[Word]] = [[]]
    for element in _ELEMENT.finditer(read_text(path)):
        if element[2] is None:
            found.append([])
        elif text := unescape(element[2]).strip():
            found[-1].append(Word(text, *_annotation(element[1])))
    return list(filter(None, found))


@lru_cache(1 << 16)
def _annotation(markup: str) -> tuple[tuple[str, ...], Mapping[str, str]]:
    attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(markup)}
    senses = zip(*(attributes.get(name, "").split(";") for name in ("lexsn", "wnsn")), strict=False)
    keys = (
        wordnet().normalise(f"{attributes.get('lemma')}%{code}")
        for code, number in senses
        if number != "0"
    )
    return tuple(filter(None, keys)), attributes
