"""The exact search for the best line-up. Start at `search.py`."""
