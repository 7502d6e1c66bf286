"""Buying and selling players: the auction, deals, NL sales and free agents (§5.4)."""
