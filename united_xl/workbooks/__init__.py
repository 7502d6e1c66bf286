"""Workbooks in and out: files become grids of values, and tables become files."""
