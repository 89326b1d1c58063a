"""Measurements for the manual. Each module is a command: `python -m benchmarks.NAME`."""
