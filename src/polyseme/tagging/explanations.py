"""Why a user's model gave an answer."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from polyseme.ensemble.expert import Expert
from polyseme.features.sparse import Sparse
from polyseme.features.view import Contexts, Features
from polyseme.parts import Array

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
    votes = [
        {
            "member": pair.name,
            "label": expert.classes[opinion.argmax()],
            "posterior": round(float(np.exp(opinion.max())), 4),
        }
        for pair, opinion in zip(expert.method.members, profile, strict=True)
    ]
    weights: Counter[str] = Counter()
    likeness = []
    for pair, learnt, seen in zip(expert.method.members, expert.members, features, strict=True):
        known = pair.member.can_learn(expert.sizes)
        if known.sum() < 2:
            continue
        if isinstance(seen, Sparse) and (added := pair.member.evidence(learnt, seen)) is not None:
            evidence = np.zeros((len(seen.keys), len(known)))
            evidence[:, known] = added
            margins = (evidence[:, ranking[0]] - evidence[:, ranking[1]]) / len(features)
            names = pair.view.names(contexts, row)
            for key, margin in zip(seen.keys.tolist(), margins.tolist(), strict=True):
                if key in names:
                    weights[names[key]] += margin
        if (nearness := pair.member.nearness(learnt, seen)) is not None:
            likeness.append(nearness)
    leading = [(name, weight) for name, weight in weights.most_common(_FEATURES) if weight > 0]
    return {
        "votes": votes,
        "features": [{"feature": name, "weight": round(weight, 3)} for name, weight in leading],
        "nearest": _nearest(expert, np.mean(likeness, axis=0)) if likeness else [],
    }


def _nearest(expert: Expert, likeness: Array) -> list[dict[str, Any]]:
    return [
        {
            "id": expert.examples[row][0],
            "label": expert.examples[row][1],
            "similarity": round(float(likeness[row]), 3),
        }
        for row in np.argsort(-likeness, kind="stable")[:_EXAMPLES]
    ]
