"""Labelled data, made ready for scoring."""

from collections.abc import Sequence
from functools import lru_cache

from polyseme.lexicon.schemes import Scheme, load_scheme
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance
from polyseme.tagging.training import examples_of


def labelled(
    rows: Sequence[Instance], notes: list[str], scheme: Scheme | None = None
) -> list[Instance]:
    """The rows that `train` would learn from, labelled as it would label them."""
    instances, _, skipped = examples_of(rows, load_scheme(scheme))
    notes += skipped
    return instances


def in_wordnet(instances: Sequence[Instance]) -> bool:
    """Whether every label is a WordNet 3.0 sense key."""
    return examples_of(instances, load_scheme("sense"))[1]


@lru_cache(1 << 16)
def canonical(label: str) -> str:
    """One spelling for each WordNet key, so that `%3` for `%5` is right. Others stay as given."""
    return wordnet().normalise(label) or label
