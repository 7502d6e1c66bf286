"""The GM's jobs, the league's folder and its record."""
