"""A mail's body as a list of sections, written out as plain text and as HTML."""
