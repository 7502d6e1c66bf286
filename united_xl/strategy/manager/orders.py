"""A computer manager's orders for a session."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.dice import Dice
from united_xl.model.events import ScoutReport
from united_xl.model.league import League
from united_xl.model.orders import Named, Orders
from united_xl.rules.briefing import briefings
from united_xl.strategy.manager import market, tactics, training
from united_xl.strategy.manager.notebook import Notebook, notebook
from united_xl.strategy.manager.outlook import Outlook

_SWEEPER_PERCENT = 75
_TEMPERS = (0, 2, 3, 4, 5)


def computer_orders(
    league: League, clubs: Iterable[str], reports: Sequence[ScoutReport] = ()
) -> dict[str, Orders]:
    """For these clubs. `reports` are the season's; each manager is shown only his own."""
    briefed = briefings(league)
    return {club: manage(briefed[club], notebook(league, club, reports)) for club in clubs}


def manage(briefing: Briefing, notebook: Notebook) -> Orders:
    """The same briefing and notebook always give the same orders."""
    character = Dice(notebook.secret, "character")
    outlook = Outlook.of(briefing, notebook, likes_sweeper=character.chance(_SWEEPER_PERCENT))
    temper = character.choose(_TEMPERS)
    dice = Dice(notebook.secret, briefing.season, briefing.session)

    orders = Orders(
        discoveries=training.discoveries(briefing, outlook, dice),
        sales=market.sales(briefing, outlook),
        scout=tactics.scout(briefing, notebook, dice),
        topscorer=_topscorer(briefing, outlook),
    )
    orders = replace(orders, coaching=training.coaching(briefing, orders, outlook))
    orders = replace(orders, bids=market.bids(briefing, orders, outlook, dice))
    orders = market.with_free_agency(briefing, orders)
    return tactics.with_lineups(briefing, orders, notebook, temper, dice)


def _topscorer(briefing: Briefing, outlook: Outlook) -> Named | None:
    """Of club-mates who share the title, the one in whom a level is worth most (§7.5)."""
    if len(briefing.topscorers) < 2:
        return None
    gains = outlook.gains(briefing.club.players)
    return Named(max(briefing.topscorers, key=gains.__getitem__))
