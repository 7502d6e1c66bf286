"""A made-up league and its computer managers."""
