"""Why a user's model gave an answer."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from typing import Any

import numpy as np

from polyseme.ensemble.expert import Expert
from polyseme.features.view import Contexts, Features, Mixed
from polyseme.parts import Array
from polyseme.tagging.tagger import explained

_FEATURES, _EXAMPLES = 5, 3


def explanation(
    expert: Expert,
    contexts: Contexts,
    row: int,
    features: Sequence[Features],
    profile: Array,
    ranking: Sequence[int],
) -> dict[str, Any]:
    """Each member's vote, what most favoured the answer over the runner-up, and like examples."""
    total = sum(pair.weight for pair in expert.method.members)
    weights: defaultdict[str, float] = defaultdict(float)
    likeness: dict[int, float] = {}
    for pair, learnt, seen in zip(expert.method.members, expert.members, features, strict=True):
        known = pair.member.can_learn(expert.sizes)
        if known.sum() < 2:
            continue
        keys = Mixed.of(seen).sparse.keys
        if len(keys) and (added := pair.member.evidence(learnt, seen)) is not None:
            evidence = np.zeros((len(keys), len(known)))
            evidence[:, known] = added
            margins = (evidence[:, ranking[0]] - evidence[:, ranking[1]]) * pair.weight / total
            names = pair.view.names(contexts, row)
            for key, margin in zip(keys.tolist(), margins.tolist(), strict=True):
                if key in names:
                    weights[names[key]] += margin
        likeness = likeness or pair.member.nearness(learnt, seen)
    heaviest = nlargest(_FEATURES, weights, key=weights.__getitem__)
    leading = [(name, weights[name]) for name in heaviest if weights[name] > 0]
    return explained(
        expert.classes,
        dict(zip((pair.name for pair in expert.method.members), np.exp(profile), strict=True)),
        [{"feature": name, "weight": round(weight, 3)} for name, weight in leading],
        _nearest(expert, likeness),
    )


def _nearest(expert: Expert, likeness: dict[int, float]) -> list[dict[str, Any]]:
    return [
        {
            "id": expert.examples[row][0],
            "label": expert.examples[row][1],
            "similarity": round(likeness[row], 3),
        }
        for row in nlargest(_EXAMPLES, likeness, likeness.__getitem__)
    ]
