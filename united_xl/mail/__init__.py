"""Fetching and sending e-mail over verified TLS. Nothing in here knows of the game."""
