"""Tokens with offsets, for any language that separates its words."""

import unicodedata

import regex

from polyseme.lexicon import words
from polyseme.records import Span

# What English leaves whole: the elided article of "l'eau", and a run of Chinese characters.
_DIVISIBLE = regex.compile(r"\p{L}['’]\p{L}{2}|\p{Han}")
_PART = regex.compile(r"\p{Han}|\p{L}+['’](?=\p{L}{2})|\P{Han}+")


def token_spans(text: str) -> list[Span]:
    """Words, numbers, addresses and single marks of punctuation."""
    _, forms, starts = words.split(text)
    spans = [(start, start + len(form)) for start, form in zip(starts, forms, strict=True)]
    if (text.isascii() and "'" not in text) or not _DIVISIBLE.search(text):
        return spans
    parts = []
    for span, form in zip(spans, forms, strict=True):
        if form.isascii() and "'" not in form:
            parts.append(span)
        else:
            parts += (part.span() for part in _PART.finditer(text, *span))
    return parts


def plain(word: str) -> str:
    """One spelling for what differs only in typography: accents, quotes, hyphens and spaces."""
    if not word.isascii():
        word = words.plain(unicodedata.normalize("NFC", word))
    return word if word.isalpha() else " ".join(word.split())
