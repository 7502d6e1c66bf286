"""The workbooks of the stand-alone house rules: what the user fills in, and what comes back."""
