"""The spreadsheet toolkit: files become grids of values, and tables and pages become files."""
