"""The tabs that only show. Each function gives one table, with its heading in row 1."""
