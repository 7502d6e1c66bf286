"""One session, in the order of §3.1. Each step runs for all clubs before the next starts."""

from collections import defaultdict
from collections.abc import Mapping

from united_xl.model.events import Outcome
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.rules import scouting
from united_xl.rules.apprentices import discover
from united_xl.rules.close_season import play_close_season, refuse_close_season_orders
from united_xl.rules.coaching import coach
from united_xl.rules.gm.managers import see_off
from united_xl.rules.gm.starting_teams import lapse_offer
from united_xl.rules.income import pay_income
from united_xl.rules.market.auction import hold_auction
from united_xl.rules.market.deals import settle_deals
from united_xl.rules.market.non_league import sell
from united_xl.rules.market.transfer_list import offer_players
from united_xl.rules.press import send_to_press
from united_xl.rules.season.nmr import count_nmr
from united_xl.rules.turn import Turn, next_session


def play_session(league: League, orders: Mapping[str, Orders]) -> Outcome:
    """Play the coming session, or the close season. A club that is not in `orders` sent nothing."""
    turn = Turn.begin(league, orders)
    play = play_close_season if league.is_close_season else _play
    return see_off(league, play(league, turn))


def _play(league: League, turn: Turn) -> Outcome:
    log, season = turn.log, league.season

    turn.for_each_club(league, refuse_close_season_orders)
    league = turn.each_club(league, discover)  # 1
    league = turn.each_club(league, coach)  # 2
    league = turn.each_club(league, sell)  # 3
    league, watching = _send_scouts(league, turn)  # 4
    league, matches = turn.play_matches(league)  # 5, 6 and 7
    scouting.report(watching, matches, log)
    league = settle_deals(league, turn.orders, turn.briefings, log)  # 8
    league, tied_lots = hold_auction(league, turn.orders, turn.briefings, log)  # 9
    league = _pay_income(league, turn)  # 10
    league = turn.each_club(league, offer_players)
    league = turn.each_club(league, send_to_press)

    league = league.with_clubs(lapse_offer(c, turn.orders[c.name]) for c in league.clubs)
    league = league.with_clubs(count_nmr(c, turn.orders[c.name], league, log) for c in league.clubs)
    return log.outcome(next_session(league, league.session + 1, tied_lots), season)


def _send_scouts(league: League, turn: Turn) -> tuple[League, scouting.Watching]:
    sent = turn.for_each_club(league, scouting.send_scout)
    watching = {club.name: fixture for club, fixture in sent if fixture}
    return league.with_clubs(club for club, _ in sent), watching


def _pay_income(league: League, turn: Turn) -> League:
    results = defaultdict(list)
    for result in league.coming_fixtures:
        for name in result.clubs:
            results[name].append(result)
    return league.with_clubs(
        pay_income(club, results[club.name], league.settings, turn.log) for club in league.clubs
    )
