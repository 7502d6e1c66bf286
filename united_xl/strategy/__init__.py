"""Playing well: the best line-up, advice for a manager, and the computer managers."""
