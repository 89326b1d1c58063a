"""Models that tag: what they share, the bundled one, and a user's own."""
