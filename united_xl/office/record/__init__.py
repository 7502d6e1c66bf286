"""league.db: the journal, its file format, its backups and the GM's pending entries."""
