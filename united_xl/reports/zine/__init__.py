"""The zine: one HTML page, made from the public view alone."""
