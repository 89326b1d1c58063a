"""The maximum entropy system as a method."""

from polyseme.ensemble.method import Method, Pair
from polyseme.ensemble.rules import Best, Mean
from polyseme.errors import PolysemeError
from polyseme.features.parses import DEFAULT_PIPELINE, Pipeline
from polyseme.features.predicates import Predicates, needs_parser
from polyseme.learners.maxent import SOLVERS, MaxEnt

#: The feature sets that are some word's best in the paper's Table 1. Ties go to the first.
CANDIDATES = (
    "0sbcprdmk10", "0sBCprdmk10", "0sprdmk10", "0LSsBCprdm", "0LSBCprdm", "0sprdm", "sprdm",
)  # fmt: skip


def maxent(
    features: str = CANDIDATES[0], solver: str = SOLVERS[0], pipeline: str = DEFAULT_PIPELINE
) -> Method:
    """With `features="auto"`, each word gets the set that does best inside its training data."""
    if solver not in SOLVERS:
        raise PolysemeError(f"there is no solver {solver!r}; choose {' or '.join(SOLVERS)}")
    choices = CANDIDATES if features == "auto" else (features,)
    parser = Pipeline.named(pipeline) if any(map(needs_parser, choices)) else None
    pairs = tuple(Pair(letters, Predicates(letters, parser), MaxEnt(solver)) for letters in choices)
    return Method("maxent", pairs, Best() if len(pairs) > 1 else Mean())
