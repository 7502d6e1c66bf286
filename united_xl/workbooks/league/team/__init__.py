"""The starting-team sheet (§2.4), which checks itself as a manager fills it in."""
