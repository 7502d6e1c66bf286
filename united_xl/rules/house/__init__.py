"""House rules from other tabletop games, each a mechanism that knows nothing of United."""
