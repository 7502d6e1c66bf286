"""What a session publishes: tables, the zine, club reports, receipts and mail."""
