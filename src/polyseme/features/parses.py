"""Lemmas, tags and dependencies from a spaCy pipeline, never from a corpus's own annotation."""

from __future__ import annotations  # `inspect` could not resolve what only mypy imports.

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from polyseme.errors import MissingExtraError, PolysemeError
from polyseme.features.tokens import plain, token_spans
from polyseme.features.view import Contexts
from polyseme.parts import Part
from polyseme.records import Instance, Span

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_PIPELINE = "en_core_web_sm"

_REACH = 50  # Tokens on either side that count as a target's context.
_BLOCK, _MARGIN = 20_000, 1_000  # A parser's memory grows with its text, so long ones are cut.
_BLANK = re.compile(r"[\s\ud800-\udfff]")


class Token(NamedTuple):
    """`head` is the word that it depends on, which starts at `head_start`."""

    start: int
    word: str
    lemma: str = ""
    tag: str = ""
    pos: str = ""
    relation: str = ""
    head: str = ""
    head_start: int = -1


class Parse(NamedTuple):
    """A target in its context. `target` is the head, where the `form` has several words."""

    before: Sequence[Token]
    form: str
    target: Token
    after: Sequence[Token]


@dataclass(frozen=True)
class Pipeline(Part, kind="spacy"):
    """One version of a spaCy pipeline, known by its package's name or its folder."""

    name: str
    version: str

    @classmethod
    def named(cls, name: str) -> Pipeline:
        if Path(name, "config.cfg").is_file():
            name = str(Path(name).resolve())
        return cls(name, _load(name).meta["version"])

    def annotate(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        nlp = _load(self.name)
        if nlp.meta["version"] != self.version:
            raise PolysemeError(
                f"the model was trained with {self.name} {self.version}, and "
                f"{nlp.meta['version']} is installed. Train it again, or run: "
                f"python -m spacy download {self.name}-{self.version} --direct"
            )
        for doc in nlp.pipe((_BLANK.sub(" ", text) for text in texts), batch_size=64):
            missing = [name for name in ("POS", "LEMMA", "DEP") if not doc.has_annotation(name)]
            if missing:
                raise PolysemeError(
                    f"the spaCy pipeline {self.name} gives no {' or '.join(missing)}; name one "
                    "that tags, lemmatises and parses, or use only the features 0, s, c and m"
                )
            yield [
                Token(
                    token.idx,
                    plain(token.lower_),
                    plain(token.lemma_).lower(),
                    token.tag_ or token.pos_,
                    token.pos_,
                    token.dep_,
                    "" if token.head == token else plain(token.head.lower_),
                    -1 if token.head == token else token.head.idx,
                )
                for token in doc
                if not token.is_space
            ]


def parses(contexts: Contexts, pipeline: Pipeline | None) -> list[Parse]:
    """Every instance's context, with each text read once. Without a pipeline, only its words."""
    stretches = [_stretch(instance) for instance in contexts.instances]
    pieces = [
        instance.text[start:end]
        for instance, (start, end) in zip(contexts.instances, stretches, strict=True)
    ]
    texts = list(dict.fromkeys(pieces))
    annotated = pipeline.annotate(texts) if pipeline else map(_words, texts)
    tokens = dict(zip(texts, annotated, strict=True))
    return [
        _around(tokens[piece], instance.form, instance.start - start)
        for instance, piece, (start, _) in zip(contexts.instances, pieces, stretches, strict=True)
    ]


def _stretch(instance: Instance) -> Span:
    """What is parsed for a target: its sentence if the corpus marks them, or else its text."""
    if instance.tokens and (sentences := instance.tokens.sentences):
        start, end = sentences[bisect_right(sentences, (instance.start, len(instance.text))) - 1]
    else:
        block = instance.start - instance.start % _BLOCK
        start, end = max(block - _MARGIN, 0), block + _BLOCK + _MARGIN
    return min(start, instance.start), max(end, instance.end)


def _words(text: str) -> list[Token]:
    return [Token(start, plain(text[start:end]).lower()) for start, end in token_spans(text)]


def _around(tokens: list[Token], form: str, start: int) -> Parse:
    first = max(bisect_right(tokens, start, key=attrgetter("start")) - 1, 0)
    stop = bisect_left(tokens, start + len(form), first, key=attrgetter("start"))
    inside = {token.start: token for token in tokens[first:stop]}
    heads = (token for token in inside.values() if token.head_start not in inside)
    before, after = tokens[max(first - _REACH, 0) : first], tokens[stop : stop + _REACH]
    return Parse(before, plain(form), next(heads, Token(start, "")), after)


@cache
def _load(name: str) -> Language:
    install = f"python -m spacy download {name}"
    try:
        import spacy
    except ImportError as error:
        feature = f"Parsing with {name} (installed afterwards by `{install}`)"
        raise MissingExtraError(feature, "spacy") from error
    # The name can come from a model file, and spaCy would import any package of that name.
    if name not in spacy.util.get_installed_models() and not Path(name, "config.cfg").is_file():
        raise PolysemeError(f"the spaCy pipeline {name} is not installed. Run: {install}")
    return spacy.load(name, exclude=["ner"])
