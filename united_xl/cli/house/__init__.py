"""The `house` commands: three house rules for other tabletop games, each on its own.

`dialogues.py` has each of them as a conversation, for a menu.
"""

from united_xl.cli.house.commands import app

__all__ = ["app"]
