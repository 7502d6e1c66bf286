"""The league's post: its account and calendar, fetching, sending, and `watch`."""
