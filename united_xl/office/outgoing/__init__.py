"""The outbox: each session's files and drafts, the replies, and whether it may be sent."""
