"""Scoring models and methods, and reproducing the papers' tables."""
