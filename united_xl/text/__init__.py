"""Orders in plain words: the language in which they are typed and printed."""
