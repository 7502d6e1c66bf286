"""Step 3: sales to a non-league club (§5.4.1)."""

from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Club, Player
from united_xl.model.events import Route, Transfer
from united_xl.model.notation import Age
from united_xl.model.orders import OrderKind, Orders, numbered
from united_xl.model.settings import Settings
from united_xl.model.words import counted
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import check_keeper, check_squad, leave_league, own_player

NL = "NL"


def price(player: Player, settings: Settings) -> int:
    """What the NL pays, rounded half up and never below 0. It has no rate for an SA."""
    if player.age is Age.SA:
        return 0
    value = settings.nl_rate(player.age) * player.level
    if player.is_gk_or_sw:
        value *= settings.nl_factor_gk_sw
    bonus = {1: 0, 2: settings.nl_two_lines_percent}.get(
        len(player.positions), settings.nl_three_lines_percent
    )
    return max(0, (value * (100 + bonus) + 50) // 100 - settings.nl_per_dp * player.dp)


def sell(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """The first valid sales on the form stand."""
    sold_before = club.nl_sales
    for key, order in numbered(OrderKind.SALE, orders.sales):
        with log.voiding(club, key, order.place, f"{order.player} is not sold."):
            player = own_player(club, order.player, "5.4.1")
            _check(player, club, club.nl_sales - sold_before, briefing)
            kfl = price(player, briefing.settings)
            log.events.append(Transfer(Route.NL, player.name, club.name, NL, kfl, player.details))
            club = log.kfl(club, kfl, "Sold to the NL", "5.4.1", player.name)
            club = leave_league(club, player, "Sold to the NL", "5.4.1", log)
            club = replace(club, nl_sales=club.nl_sales + 1)
            log.record(club.name, key, amount=kfl, offer=player.details)
    return club


def _check(player: Player, club: Club, sold_this_session: int, briefing: Briefing) -> None:
    settings = briefing.settings
    if briefing.is_close_season:
        raise Illegal("5.4.1", "There are no NL sales in the close season.")
    if not briefing.nl_open:
        raise Illegal("5.4.1", f"NL sales close after session {settings.last_nl_session}.")
    if player.age is Age.SA:
        raise Illegal("5.4.1", f"{player.name} is a Super Apprentice, and the NL takes none.")
    if player.came is Came.DEAL:
        raise Illegal("5.4.1", f"{player.name} was bought from another club this season.")
    for sold, limit, period in (
        (sold_this_session, settings.nl_sales_per_session, "session"),
        (club.nl_sales, settings.nl_sales_per_season, "season"),
    ):
        if sold >= limit:
            raise Illegal("5.4.1", f"The NL takes {counted(limit, 'player')} a {period}.")
    check_squad(club, [player], 0, settings)
    check_keeper(club, [player])
