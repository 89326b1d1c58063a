"""A user's table of examples: a text, a marked target and its label in each row."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args
from unicodedata import normalize

from polyseme.corpora.words import part_of_speech
from polyseme.errors import DataError
from polyseme.records import Instance, Origin, Pos, Span
from polyseme.tables import Table, read_rows

_BRACKETS = re.compile(r"\[\[(?!\[)((?:(?!\[\[|\]\]).)*)\]\]", re.DOTALL)
_OFFSET = re.compile(r"(\d{1,12})(?:[.,]0{1,2})?")
_WAYS = "put [[double brackets]] around it, or give start and end columns"


def read_examples(table: Table) -> Iterator[Instance]:
    columns = ["label", "id", "start", "end", "word", "lemma", "pos"]
    for origin, row in read_rows(table, ["text"], columns):
        text = row.pop("text")
        cells = {name: cell for name, raw in row.items() if (cell := raw.strip())}
        text, (start, end) = _target(text, cells, origin)
        pos = part_of_speech(cells.get("pos", ""))
        labels = split_labels(cells.get("label", ""))
        yield Instance(
            text, start, end, labels, cells.get("lemma"), pos, cells.get("id"), None, origin
        )


@lru_cache(4096)
def split_labels(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, cell.split("|")))))


def _target(text: str, cells: dict[str, str], origin: Origin) -> tuple[str, Span]:
    if not text.strip():
        raise DataError(origin, "the text is empty; fill it in or delete the row")
    if "start" in cells or "end" in cells:
        return text, _by_offsets(text, cells, origin)
    if "[[" in text and (_BRACKETS.search(text) or "word" not in cells):
        return _by_brackets(text, origin)
    if word := cells.get("word") or cells.get("lemma"):
        return text, _by_word(text, word, origin)
    raise DataError(origin, f"no target is marked; name it in a word column, {_WAYS}")


def _by_offsets(text: str, cells: dict[str, str], origin: Origin) -> Span:
    start, end = _offset("start", cells, origin), _offset("end", cells, origin)
    span, remedy = f"the span {start} to {end}", "count characters from 0, and leave out the end"
    if end > len(text):
        raise DataError(origin, f"{span} is outside the text of {len(text)} characters; {remedy}")
    if not text[start:end].strip():
        raise DataError(origin, f"{span} is empty; {remedy}")
    start, end = _trimmed(text, start, end)
    cut = _is_inside_a_word(text, start) or _is_inside_a_word(text, end)
    if cut and text[start:end].casefold() != cells.get("word", "").casefold():
        cause = f"{span} is {text[start:end][:40]!r}, part of a word"
        raise DataError(origin, f"{cause}; {remedy}, or if you mean it, use [[double brackets]]")
    return start, end


def _is_inside_a_word(text: str, edge: int) -> bool:
    """Only scripts with case are sure to put spaces between words."""
    return text[edge - 1 : edge].upper().isupper() and text[edge : edge + 1].upper().isupper()


def _offset(name: str, cells: dict[str, str], origin: Origin) -> int:
    match = _OFFSET.fullmatch(cell := cells.get(name, ""))
    if not match:
        raise DataError(origin, f"{name} is {cell[:40]!r}; it must be a whole number, 0 or more")
    return int(match[1])


def _by_brackets(text: str, origin: Origin) -> tuple[str, Span]:
    left, *rest = _BRACKETS.split(text, maxsplit=2)
    if len(rest) > 2:
        raise DataError(origin, "it has several [[targets]]; give each one a row of its own")
    if not rest or not rest[0].strip():
        raise DataError(origin, "its [[ is not followed by a word and ]]; write [[word]]")
    text = left + "".join(rest)
    return text, _trimmed(text, len(left), len(left) + len(rest[0]))


def _trimmed(text: str, start: int, end: int) -> Span:
    form = text[start:end]
    return end - len(form.lstrip()), start + len(form.rstrip())


def _by_word(text: str, word: str, origin: Origin) -> Span:
    spans = _occurrences(text, word)
    if not spans:
        raise DataError(
            origin, f"{word[:40]!r} is not in the text; write it as it is there, {_WAYS}"
        )
    if len(spans) > 1:
        raise DataError(origin, f"{word[:40]!r} occurs {len(spans)} times; {_WAYS}")
    return spans[0]


def _occurrences(text: str, word: str) -> list[Span]:
    """Where the word is: in any case unless it is an acronym, or failing that, inflected."""
    for inflected in (False, True):
        matches = list(_pattern(word, inflected).finditer(text))
        exact = [match for match in matches if match[0] == word]
        if matches:
            return [match.span() for match in (word.isupper() and exact) or matches]
    return []


@lru_cache(4096)
def _pattern(word: str, inflected: bool) -> re.Pattern[str]:
    forms = {word, *(normalize(form, word) for form in ("NFC", "NFD"))}
    if inflected:
        forms |= _inflections(word.lower())
    choices = (r"[\s_]+".join(map(re.escape, re.split(r"[\s_]+", form))) for form in sorted(forms))
    letter = r"[\w\u0300-\u036f]"
    return re.compile(rf"(?<!{letter})(?:{'|'.join(choices)})(?!{letter})", re.IGNORECASE)


def _inflections(lemma: str) -> set[str]:
    from polyseme.lexicon.wordnet import wordnet

    return {form for pos in get_args(Pos) for form in wordnet().inflections(lemma, pos)}
