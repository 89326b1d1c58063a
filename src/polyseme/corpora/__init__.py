"""Readers: files of labelled examples become instances."""

from polyseme.corpora.answers import read_answers
from polyseme.corpora.reading import Data, read

__all__ = ["Data", "read", "read_answers"]
