"""The session between two seasons."""

from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Club
from united_xl.model.events import Honoured, Match, Moved, Outcome
from united_xl.model.findings import Topic
from united_xl.model.history import Honour, Standing, Title
from united_xl.model.league import League
from united_xl.model.names import name_key
from united_xl.model.orders import OrderId, OrderKind, Orders
from united_xl.model.tally import Tally
from united_xl.model.words import listed
from united_xl.rules.ageing import age_squad
from united_xl.rules.apprentices import discover
from united_xl.rules.briefing import free_agents_on_offer
from united_xl.rules.coaching import coach
from united_xl.rules.gm.managers import successors
from united_xl.rules.income import pay_session_vp
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market import free_agents
from united_xl.rules.market.auction import hold_auction
from united_xl.rules.market.deal_side import offers
from united_xl.rules.market.non_league import sell
from united_xl.rules.market.transfer_list import offer_players
from united_xl.rules.press import send_to_press
from united_xl.rules.scouting import send_scout
from united_xl.rules.season.honours import prize, season_honours
from united_xl.rules.season.nmr import form_came
from united_xl.rules.season.resizing import resize
from united_xl.rules.season.standings import dropped_clubs, tables
from united_xl.rules.squad import change_level, own_player
from united_xl.rules.turn import Turn, next_session

_PRIZE_RULE = {Title.FAIR_PLAY: "5.3.1"}


def play_close_season(league: League, turn: Turn) -> Outcome:
    log, season = turn.log, league.season
    honours = season_honours(league)
    standings = [standing for table in tables(league).values() for standing in table]
    gone = dropped_clubs(league)
    promised = {club.name: successor for club, successor in successors(league)}
    league = replace(league, free_agents=free_agents_on_offer(league))

    turn.for_each_club(league, _refuse_other_orders)
    league = _pay_prizes(league, honours, log)
    league = turn.each_club(league, reward_topscorer)
    league = turn.each_club(league, coach)
    league = turn.each_club(league, turn_the_year)
    league = _promote_and_relegate(league, standings, log)
    league, matches = turn.play_matches(league)
    league, holder = _award_super_cup(league, matches, log)
    if league.settings.free_agency:
        worst_first = [line.club for line in reversed(standings) if line.club not in gone]
        league = free_agents.sign_free_agents(league, turn.orders, worst_first, log)
    league, _ = hold_auction(league, turn.orders, turn.briefings, log)
    league = league.with_clubs(pay_session_vp(c, league.settings, log) for c in league.clubs)
    league = turn.each_club(league, send_to_press)

    honours += holder
    log.events += map(Honoured, honours)
    history = replace(
        league.history,
        standings=(*league.history.standings, *standings),
        honours=(*league.history.honours, *honours),
        former_scorers=tuple(replace(gone, scored=()) for gone in league.history.former_scorers),
    )
    league = resize(replace(league, history=history), gone, promised, log)
    league = replace(league, season=season + 1, fixtures=(), carried_sessions=0)
    return log.outcome(next_session(league, 1), season)


def reward_topscorer(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """A level, even above 10 (§7.5). Of tied club-mates: the manager's choice, or the youngest."""
    tied = [player for player in club.players if player.name in briefing.topscorers]
    best = min(tied, key=lambda p: (p.age.years, -p.level, name_key(p.name)), default=None)
    instead = f"{best.name} gets the level." if best else "The choice is ignored."
    if order := orders.topscorer:
        key = OrderId(OrderKind.TOPSCORER)
        with log.voiding(club, key, order.place, instead):
            if (chosen := own_player(club, order.player, "7.5")) not in tied:
                raise Illegal("7.5", f"{chosen.name} is not his division's topscorer.")
            best = chosen
            log.record(club.name, key)
    elif len(tied) > 1 and orders.received:
        message = f"{listed(briefing.topscorers)} are joint topscorers, and none is chosen."
        log.warn(club, Topic.TOPSCORER, "7.5", message, instead)
    levels = briefing.settings.topscorer_levels
    return change_level(club, best, levels, "Topscorer", "7.5", log) if best else club


def turn_the_year(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """Ageing (§4.2), and the resets: DP (§3.7h), counters, GPP (§3.8) and the coach (§2.2)."""
    settings = briefing.settings
    club = club.with_players(*(replace(player, scored=()) for player in club.players))
    club = age_squad(club, settings, log)
    club = log.gpp(club, -max(0, club.gpp - settings.gpp_carried), "More than can be carried over")
    club = log.gpp(club, settings.gpp_per_season, "The new season's GPP")
    players = (
        replace(player, dp=0, coached=0, goals=0, practice={}, came=Came.OWN)
        for player in club.players
    )
    club = replace(club, nl_sales=0, discoveries=0, league_dp=0, nmrs=0)
    club = replace(club, draw=0, carried=Tally(), deductions=())
    in_a_row = 0 if form_came(orders) else club.nmrs_in_a_row  # a missing form is no strike (§7.2)
    return replace(club, players=tuple(players), coach=None, nmrs_in_a_row=in_a_row)


def refuse_close_season_orders(club: Club, orders: Orders, briefing: Briefing, log: Log) -> None:
    """In an ordinary session they are all void, each by its own rule."""
    reward_topscorer(club, orders, briefing, log)
    free_agents.check_choices(briefing, orders, log)


def _refuse_other_orders(club: Club, orders: Orders, briefing: Briefing, log: Log) -> None:
    """The orders of an ordinary session are all void now, each by its own rule."""
    for step in (discover, sell, send_scout, offers, offer_players):
        step(club, orders, briefing, log)
    free_agents.check_choices(briefing, orders, log)


def _pay_prizes(league: League, honours: list[Honour], log: Log) -> League:
    clubs = {club.name: club for club in league.clubs}
    for honour in honours:
        reason = f"Prize: {honour.title}"
        if honour.division:
            reason += f", division {honour.division}"
        kfl, rule = prize(honour, league.settings), _PRIZE_RULE.get(honour.title, "5.3")
        clubs[honour.club] = log.kfl(clubs[honour.club], kfl, reason, rule)
    return league.with_clubs(clubs.values())


def _promote_and_relegate(league: League, standings: list[Standing], log: Log) -> League:
    table = league.destinations()
    moves = [
        Moved(standing.club, standing.division, new)
        for standing in standings
        if (new := table[standing.division, standing.place]) and new != standing.division
    ]
    log.events += moves
    divisions = {move.club: move.new_division for move in moves}
    return league.with_clubs(
        replace(club, division=divisions[club.name])
        for club in league.clubs
        if club.name in divisions
    )


def _award_super_cup(league: League, matches: list[Match], log: Log) -> tuple[League, list[Honour]]:
    """Its prize is all that it pays (§6.2)."""
    winners = [club for club in league.clubs if matches and club.name == matches[0].fixture.winner]
    settings, reason = league.settings, "Prize: Super Cup"
    paid = (log.kfl(club, settings.prize_super_cup, reason, "6.2") for club in winners)
    league = league.with_clubs(log.vp(club, settings.vp_super_cup, reason, "6.2") for club in paid)
    return league, [Honour(league.season, Title.SUPER_CUP, club.name) for club in winners]
