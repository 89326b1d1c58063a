"""Finds the occurrences of a word that are most worth labelling."""
