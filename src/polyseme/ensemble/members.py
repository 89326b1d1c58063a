"""The members that can be named, each with its view. Every one is also a method by itself."""

from polyseme.ensemble.method import Method, Pair
from polyseme.features.blend import Blend
from polyseme.features.clues import Clues
from polyseme.features.encoded import Encoded, Joint, Query, Source
from polyseme.learners.bundled import Bundled
from polyseme.learners.knowledge import GlossOverlap, PageRank
from polyseme.learners.linear import Logistic, Ridge, Svm
from polyseme.learners.nearest import Nearest


def joint(encoder: str | None = None) -> Method:
    return _alone(Pair("joint", Joint(Source(encoder)), Ridge(0.06)))


def encoder_linear(encoder: str | None = None) -> Method:
    return _alone(Pair("encoder-linear", Encoded(Source(encoder)), Ridge()))


def encoder_nearest(encoder: str | None = None) -> Method:
    return _alone(Pair("encoder-nearest", Encoded(Source(encoder)), Nearest()))


def ridge() -> Method:
    return _alone(Pair("ridge", Blend(), Ridge()))


def logistic() -> Method:
    return _alone(Pair("logistic", Blend(), Logistic()))


def svm() -> Method:
    return _alone(Pair("svm", Blend(), Svm()))


def nearest() -> Method:
    return _alone(Pair("nearest", Blend(), Nearest()))


def bundled() -> Method:
    return _alone(Pair("bundled", Query(Source()), Bundled()))


def gloss_overlap() -> Method:
    return _alone(Pair("gloss-overlap", Clues(), GlossOverlap()))


def pagerank() -> Method:
    return _alone(Pair("pagerank", Clues(), PageRank()))


def _alone(pair: Pair) -> Method:
    return Method(pair.name, (pair,))
