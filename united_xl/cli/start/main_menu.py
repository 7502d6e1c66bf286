"""The first menu."""

from functools import partial
from pathlib import Path

from united_xl import __version__
from united_xl.cli.start import demo, house, league, mail, new_league, upkeep
from united_xl.cli.start.menu import Items, run_menu
from united_xl.cli.start.paths import ask_league


def main_menu(home: Path) -> None:
    """`home` is where new leagues are made, and where leagues are looked for."""
    items: Items = {
        "Try the demo": partial(demo.demo_menu, home),
        "Found a league": partial(new_league.found, home),
        "Take over a league": partial(new_league.take_over, home),
        "Set up mail": lambda: mail.set_up(ask_league(home)),
        "Open a league": lambda: league.league_menu(ask_league(home)),
        "Upgrade": partial(upkeep.upgrade, home),
        "Mend the set-up": partial(upkeep.mend, home),
        "House rules: free agency": partial(house.free_agency, home),
        "House rules: a live race": partial(house.race, home),
        "House rules: golden minutes": partial(house.golden_minutes, home),
    }
    upkeep.after_installing(home)
    run_menu(f"united-xl {__version__}. Ctrl-C takes you back a step.", items, home, "Quit")
