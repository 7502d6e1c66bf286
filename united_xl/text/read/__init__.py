"""From a text to Orders."""
