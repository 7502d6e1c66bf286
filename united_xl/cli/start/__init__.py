"""`start`: a guided menu over the GM's jobs, for somebody who types no commands."""

from pathlib import Path


def start() -> None:
    """Open a menu that guides you through everything."""
    from united_xl.cli.start.main_menu import main_menu

    main_menu(Path.cwd())
