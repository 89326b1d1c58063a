"""The two papers' experiments, under their own protocols."""
