"""From a filled order form to Orders."""
