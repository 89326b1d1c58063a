"""Tags any amount of text, on all the cores of one machine or of many."""

from polyseme.bulk.batch_tagger import BatchTagger

__all__ = ["BatchTagger"]
