"""The page that answers one manager who disputes a session. See docs/secrecy.md."""
