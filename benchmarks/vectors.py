"""Keeps the encoder's vectors of a corpus on disk, so that benchmarks share one encoding."""

import hashlib

import numpy as np
from platformdirs import user_cache_path

import polyseme
from polyseme.encoder.encoder import Vectors
from polyseme.features.encoded import Source, vectors
from polyseme.features.view import Contexts

FOUR_WORDS = [f"four-words/{word}.pos" for word in ("interest", "line", "hard", "serve")]
ENGLISH = (
    "senseval2-ls-en/eng-lex-sample.training.xml",
    "senseval2-ls-en/eng-lex-samp.evaluation.xml",
)
SPANISH = "senseval2-ls-es/training.xml", "senseval2-ls-es/test.xml"


def cached_contexts(*corpora: str, encoder: str | None = None) -> Contexts:
    """The instances of these corpora, one after another, with their vectors already known."""
    source, parts = Source(encoder), [polyseme.read(name) for name in corpora]
    found = [_cached(Contexts(instances), source) for instances in parts]
    contexts = Contexts(instance for instances in parts for instance in instances)
    contexts.done[vectors, (source,)] = Vectors(*map(np.concatenate, zip(*found, strict=True)))
    return contexts


def part_of(contexts: Contexts, rows: np.ndarray) -> Contexts:
    """Some rows of cached contexts, with their vectors from the bundled encoder."""
    part, known = (
        Contexts(contexts.instances[row] for row in rows),
        contexts.once(vectors, Source()),
    )
    part.done[vectors, (Source(),)] = Vectors(*(each[rows] for each in known))
    return part


def _cached(contexts: Contexts, source: Source) -> Vectors:
    places = [(each.text, each.start, each.end) for each in contexts.instances]
    model = source.name or polyseme.load().fingerprint
    digest = hashlib.sha256(repr((model, source, places)).encode())
    path = user_cache_path("polyseme-benchmarks", ensure_exists=True) / f"{digest.hexdigest()}.npz"
    if not path.exists():
        np.savez(path, **vectors(contexts, source)._asdict())
    return Vectors(**np.load(path))
