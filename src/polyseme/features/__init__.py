"""Views: what a learner gets to see of a word in context."""
