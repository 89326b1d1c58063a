"""The classifier combination of Le, Shimazu and Huynh, and the ensembles that they compare with."""

from collections.abc import Sequence
from itertools import product

from polyseme.ensemble.method import Method, Pair
from polyseme.ensemble.rules import Best, Min, Rule, Vote
from polyseme.features.representations import parse_representation
from polyseme.learners.bayes import NaiveBayes

_WINDOWS = ["window:5:5", "window:5:25", "window:25:5", "window:25:25"]
_REPRESENTATIONS = {
    "R1": ["collocations", *_WINDOWS],
    "R2": ["collocations", *(f"collocations+{window}" for window in _WINDOWS)],
}
_SIZE_CLASSES = (0, 1, 2), (3, 4, 5), (10, 25, 50)


def combination(representations: str | Sequence[str] = "R2") -> Method:
    """Naive Bayes on each representation: R1, R2, or the user's own, separated by commas."""
    if isinstance(representations, str):
        named = _REPRESENTATIONS.get(representations.strip().upper())
        representations = named or representations.split(",")
    return _bayes("combination", representations, Min())


def pedersen() -> Method:
    """81 windows in nine size classes, and a vote among the best of each class."""
    windows = [
        f"window:{left}:{right}"
        for lefts, rights in product(_SIZE_CLASSES, repeat=2)
        for left, right in product(lefts, rights)
    ]
    groups = tuple(tuple(range(first, first + 9)) for first in range(0, 81, 9))
    return _bayes("pedersen", windows, Best(groups))


def nine_windows() -> Method:
    windows = [f"window:{left}:{right}" for left, right in product((2, 5, 50), repeat=2)]
    return _bayes("nine-windows", windows, Vote())


def five_kinds() -> Method:
    kinds = ["content:50:50", "collocations", "tag-collocations", "words", "tags"]
    return _bayes("five-kinds", kinds, Vote())


def _bayes(name: str, representations: Sequence[str], rule: Rule) -> Method:
    members = (
        Pair(text.strip(), parse_representation(text), NaiveBayes()) for text in representations
    )
    return Method(name, tuple(members), rule)
