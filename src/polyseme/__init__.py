"""Tells which meaning of a word is meant."""
