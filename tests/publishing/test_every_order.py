"""A new field of `Orders` fails here until it has an example that passes every check below."""

from dataclasses import dataclass, fields, replace

import pytest

from tests.support.builders import alphabet_wins, club, league, lineup, player, squad, with_scores
from tests.support.forms import orders_in
from tests.support.master import decided
from tests.support.publishing import one_session
from tests.support.typed import in_form_order, read_text
from united_xl.model import decisions as d
from united_xl.model import orders as o
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.notation import FW, Slot, parse_details
from united_xl.model.outcomes import OrderOutcome
from united_xl.model.settings import Settings
from united_xl.office.record.formats import current_format
from united_xl.office.record.journal import EVENTS, ORDERS
from united_xl.reports.club.gather import club_reports
from united_xl.reports.club.report import Fate
from united_xl.reports.receipt import receipt
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.text.frame import print_block
from united_xl.workbooks.form import write_form

NO_ORDERS = {"unreadable", "received", "untouched", "lots_shown", "remarks"}
SPARE = parse_details("FW-II-5")
SALE = o.DealLine("B", o.Direction.SELL, "Spare", SPARE, price=200)
PURCHASE = o.Orders(deals=(replace(SALE, club="A", direction=o.Direction.BUY),))


@dataclass
class Example:
    """A legal value of one field for club A, and a word that only this order puts in print."""

    value: object
    word: str
    close_season: bool = False

    def league(self):
        own = club(
            "A",
            squad(Spare=str(SPARE), Ace=player("Ace", "FW-I-5", goals=9)),
            vp=1.5,
            email="a@example.org",
        )
        if not self.close_season:
            return league(own, lots=(Lot(1, SPARE),))
        other = club("B", squad(Rover="FW-I-5"))
        agents = (("A", "Ace"), ("A", "Spare"), ("B", "Rover"))
        values = {"free_agents": tuple(FreeAgent(*agent, (FW,)) for agent in agents)}
        start = league(own, other, session=6, settings=Settings(free_agency=True), **values)
        return with_scores(start, alphabet_wins)


EXAMPLES = {
    "discoveries": Example((o.Discovery("Kid", (FW,)),), "Kid"),
    "coaching": Example((o.Coaching("Spare"),), "Spare"),
    "sales": Example((o.Named("Spare"),), "Spare"),
    "scout": Example(o.Scout("B", Slot.SECOND, o.Currency.KFL), "match 2"),
    "lineups": Example({Slot.FIRST: lineup(F3=None, Spare="FW", home={"MF": 7})}, "Spare"),
    "kickers": Example((o.Named("Ace"),), "Ace"),
    "deals": Example((SALE,), "Spare"),
    "bids": Example((o.Bid(1, 300, "Visser"),), "Visser"),
    "topscorer": Example(o.Named("Ace"), "Ace", close_season=True),
    "keep": Example(o.Named("Spare"), "Spare", close_season=True),
    "wishes": Example((o.Wish("B", "Rover"),), "Rover", close_season=True),
    "offers": Example((o.Asking("Ace", 400),), "Ace"),
    "show_address": Example(o.ShowAddress(), "Show address"),
    "press": Example(o.Piece("Sell: nobody. We deny it.\nWe are #1"), "deny"),
}


def is_done(story, name, word):
    answers = club_reports(story)[name].answers
    return [answer.fate for answer in answers if word in answer.order] == [Fate.DONE]


def reaches_the_form(start, orders, field, word):
    briefing = briefings(start)["A"]
    read = orders_in(write_form(briefing, orders), briefing)
    return getattr(read, field, None) == getattr(orders, field)


def reaches_the_parser(start, orders, field, word):
    briefing = briefings(start)["A"]
    read = read_text(print_block(briefing, orders), briefing)
    return getattr(read, field, None) == getattr(in_form_order(orders, briefing), field)


def reaches_the_receipt(start, orders, field, word):
    """Its comments list the whole squad, so they do not count."""
    lines = receipt(briefings(start)["A"], [], orders, []).splitlines()
    return any(word in line.partition("#")[0] for line in lines)


def reaches_the_report(start, orders, field, word):
    return is_done(one_session(start, A=orders, B=PURCHASE), "A", word)


def follows_renames(start, orders, field, word):
    """The GM renames the clubs and A's players after the forms went out, and A again later."""
    players = (d.Rename("A", f"New {name}", name, override=True) for name in start.club("A").names)
    clubs = (d.Rename("A", "Ajax", override=True), d.Rename("B", "Brugge", override=True))
    start = decide(start, d.Decisions(renames=(*players, *clubs))).league
    story = one_session(start, Ajax=orders, Brugge=PURCHASE)
    story = decided(story, d.Decisions(renames=(d.Rename("Ajax", "Hector", override=True),)))
    return is_done(story, "Hector", word)


def reaches_the_store(start, orders, field, word):
    (session,) = one_session(start, A=orders, B=PURCHASE).chapters
    stored = ORDERS.parse(ORDERS.json({"A": orders}), current_format())["A"]
    events = EVENTS.parse(EVENTS.json(session.events), current_format())
    outcomes = {e.order for e in events if isinstance(e, OrderOutcome) and e.club == "A"}
    is_kept = getattr(stored, field, None) == getattr(orders, field)
    return is_kept and events == session.events and set(stored.by_id()) <= outcomes


CHECKS = [
    reaches_the_form,
    reaches_the_parser,
    reaches_the_receipt,
    reaches_the_report,
    follows_renames,
    reaches_the_store,
]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("field", [f.name for f in fields(o.Orders) if f.name not in NO_ORDERS])
def test_every_kind_of_order(field, check):
    assert field in EXAMPLES, "give the new kind of order an example"
    example = EXAMPLES[field]
    assert check(example.league(), o.Orders(**{field: example.value}), field, example.word)


@dataclass(frozen=True, slots=True)
class WithLoans(o.Orders):
    loans: tuple[o.Named, ...] = ()


@pytest.mark.parametrize("check", CHECKS)
def test_each_check_fails_for_a_kind_of_order_that_nothing_carries(check):
    example = Example((o.Named("Spare"),), "Spare")
    assert not check(example.league(), WithLoans(loans=example.value), "loans", example.word)
