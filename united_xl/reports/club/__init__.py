"""A club's private report on a session."""
