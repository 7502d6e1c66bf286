"""From a club's briefing to its order form."""
