"""Seasons in memory, with computer managers at some clubs or all."""

from united_xl.model.events import ScoutReport
from united_xl.rules.session import play_session
from united_xl.strategy.manager.orders import computer_orders


def season(league, computers, others=lambda league: {}):
    """Each session left of the season, as (league before, orders, outcome).

    `others` gives the orders of the clubs that the computer does not manage.
    """
    reports = []
    for _ in range(league.session, league.last_session + 2):
        orders = others(league) | computer_orders(league, computers, reports)
        outcome = play_session(league, orders)
        yield league, orders, outcome
        reports += (event for event in outcome.events if isinstance(event, ScoutReport))
        league = outcome.league
