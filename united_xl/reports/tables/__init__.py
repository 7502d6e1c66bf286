"""Tables that the master, the zine and the club reports share."""
