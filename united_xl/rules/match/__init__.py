"""What happens when two teams meet: shots, goals, cards and the odds (§3.2 to §3.7)."""
