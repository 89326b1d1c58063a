"""What the lexicon alone says about a context: no gold tag, and no count from a corpus."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import get_args

from polyseme.features.parses import Parse
from polyseme.lexicon.domains import FACTOTUM, domain_table, split_domains
from polyseme.lexicon.wordnet import wordnet
from polyseme.lexicon.words import spelling
from polyseme.records import Pos

_REACH = 3  # The most words of a multiword on either side of the target.
_ENOUGH = 0.5
_OPEN_CLASSES = get_args(Pos)


def multiword(parse: Parse) -> str | None:
    """The longest of WordNet's multiwords that holds the target."""
    left = [token.word for token in parse.before[-_REACH:]]
    words = [*left, spelling(parse.form), *(token.word for token in parse.after[:_REACH])]
    found = []
    for first in range(len(left) + 1):
        starts = [""]
        for last, word in enumerate(words[first:], first):
            if word == "-" and first < last:
                continue
            phrases = [start + base for start in starts for base in _bases(word)]
            if last >= len(left):
                found += [phrase for phrase in phrases if " " in phrase and _is_entry(phrase)]
            starts = [phrase + " " for phrase in phrases if _is_start(phrase + " ")]
    return max(found, key=len, default=None)


def topics(parse: Parse) -> list[str]:
    """The domains of the other content words. A word's one vote is split among all its senses."""
    votes: defaultdict[str, float] = defaultdict(float)
    for token in (*parse.before, *parse.after):
        if token.pos in _OPEN_CLASSES and token.lemma != parse.target.lemma:
            for domain, share in _domain_shares(token.lemma, token.pos):
                votes[domain] += share
    return [domain for domain, vote in votes.items() if vote >= _ENOUGH]


@lru_cache(1 << 16)
def _bases(word: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([word, *(base for base, _ in wordnet().morphology.bases(word))]))


@lru_cache(1 << 16)
def _is_entry(phrase: str) -> bool:
    return wordnet().spellings.find(phrase) is not None


@lru_cache(1 << 16)
def _is_start(phrase: str) -> bool:
    return bool(wordnet().spellings.starting(phrase))


@lru_cache(1 << 16)
def _domain_shares(lemma: str, pos: Pos) -> list[tuple[str, float]]:
    labels = [domain_table().get(sense.synset, FACTOTUM) for sense in wordnet().senses(lemma, pos)]
    counts = Counter(domain for label in labels for domain in split_domains(label))
    return [(domain, n / len(labels)) for domain, n in counts.items() if domain != FACTOTUM]
