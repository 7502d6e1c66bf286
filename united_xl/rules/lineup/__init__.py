"""From a club's line-up orders to the team that plays (§2.3, §3.3 to §3.10)."""
