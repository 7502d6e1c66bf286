"""Tables that the master and the zine share. All are made from public facts alone."""
