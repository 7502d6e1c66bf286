"""The body of a session's mail: all that a manager needs to give his next orders."""
