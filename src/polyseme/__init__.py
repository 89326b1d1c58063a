"""Tells which meaning of a word is meant.

The public names load on first use, so importing the package costs almost nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polyseme.corpora import read as read
    from polyseme.errors import DataError as DataError
    from polyseme.errors import PolysemeError as PolysemeError
    from polyseme.evaluation.evaluating import evaluate as evaluate
    from polyseme.evaluation.report.page import save_report as save_report
    from polyseme.labelling.suggesting import suggest as suggest
    from polyseme.lexicon.wordnet import senses as senses
    from polyseme.records import Instance as Instance
    from polyseme.records import Tag as Tag
    from polyseme.tagging.classifier import Classifier as Classifier
    from polyseme.tagging.loading import load as load
    from polyseme.tagging.loading import predict as predict
    from polyseme.tagging.loading import tag as tag
    from polyseme.tagging.model import Model as Model
    from polyseme.tagging.training import train as train

_HOMES = {
    "Classifier": "tagging.classifier",
    "DataError": "errors",
    "Instance": "records",
    "Model": "tagging.model",
    "PolysemeError": "errors",
    "Tag": "records",
    "evaluate": "evaluation.evaluating",
    "load": "tagging.loading",
    "predict": "tagging.loading",
    "read": "corpora",
    "save_report": "evaluation.report.page",
    "senses": "lexicon.wordnet",
    "suggest": "labelling.suggesting",
    "tag": "tagging.loading",
    "train": "tagging.training",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
