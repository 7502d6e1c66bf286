"""The nouns of the game. Plain immutable data, with no knowledge of files."""
