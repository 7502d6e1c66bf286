"""The shape of a season: its calendar, cup, tables, honours and NMRs (§6, §7)."""
