"""The default method. Its settings were chosen inside the training parts of Senseval-2."""

from collections.abc import Sequence
from dataclasses import replace

from polyseme.ensemble import members
from polyseme.ensemble.english import is_english
from polyseme.ensemble.method import Method, Pair
from polyseme.ensemble.weighted import WeightedProduct
from polyseme.records import Instance

AUTO = "auto"


def auto(encoder: str | None = None) -> Method:
    pairs = (
        _weighted(members.joint(encoder), 8),
        _weighted(members.encoder_nearest(encoder), 1.5),
        _weighted(members.ridge(), 1),
    )
    return Method(AUTO, pairs, WeightedProduct())


def suited(method: Method, instances: Sequence[Instance], in_wordnet: bool) -> Method:
    """`auto` for these examples: the bundled model knows English, and WordNet's senses."""
    if not any(pair.bundled for pair in method.members):
        return method
    if not is_english(instances):
        sparse = _weighted(members.ridge(), 8), _weighted(members.nearest(), 1)
        return replace(method, members=sparse)
    if in_wordnet:
        return replace(method, members=(*method.members, _weighted(members.bundled(), 6)))
    return method


def _weighted(member: Method, weight: float) -> Pair:
    return replace(member.members[0], weight=weight)
