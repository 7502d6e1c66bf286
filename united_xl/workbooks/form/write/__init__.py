"""Writes a club's order form from its briefing."""
