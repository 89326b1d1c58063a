"""Readers: files of labelled examples become instances."""
