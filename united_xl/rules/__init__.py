"""The rulebook as pure functions, a module a topic. Start at `session`."""
