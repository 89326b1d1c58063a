"""WordNet 3.0, the words that it has, and the classes that its senses fall into."""
