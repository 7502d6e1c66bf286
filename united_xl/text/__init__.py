"""Orders in plain words: the language in which they are printed."""
