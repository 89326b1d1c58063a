"""The recipe of the bundled English model, from public corpora to the shipped files."""
