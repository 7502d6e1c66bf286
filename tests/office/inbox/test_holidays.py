"""Orders that are sent for a later session."""

from datetime import timedelta

import pytest

from tests.support.forms import orders_in, scripted
from tests.support.gm import form
from tests.support.inbox import CLUB, CUTOFF, LEAGUE, RIVAL, Inbox, mail
from united_xl.demo.managers import all_orders
from united_xl.model.correspondence.arrivals import Status
from united_xl.model.decisions import Decisions, Rename
from united_xl.office.inbox.postmarks import Postmarks
from united_xl.office.inbox.review import review
from united_xl.office.result import quietly
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.rules.session import play_session

SECOND = play_session(LEAGUE, all_orders(LEAGUE)).league


@pytest.fixture
def inbox(tmp_path):
    inbox = Inbox(tmp_path)
    inbox.league = SECOND
    return inbox


def block(session, line):
    return f"ORDERS {CLUB.name}\nSeason 1, session {session}\nKey: {CLUB.key}\n{line}\nEND"


def runs(inbox, *renames):
    inbox.early = inbox.seen.filed.kept
    inbox.league = play_session(decide(inbox.league, Decisions(renames=renames)).league, {}).league


def test_a_form_with_nothing_but_a_later_session_is_kept_and_then_plays_its_line_up(inbox):
    inbox.drop("away.xlsx", scripted(form(SECOND, CLUB), form_session=3))
    [home] = [f for f in SECOND.fixtures if (f.session, f.home) == (3, CLUB.name)]
    assert inbox.statuses == {"away.xlsx": Status.KEPT}
    assert f"match {home.slot} at home to {home.away}" in inbox.told()
    assert f"no home points in match {home.slot}" in inbox.told()
    runs(inbox)
    orders = inbox.seen.inbox.orders[CLUB.name]
    picks = {pick.player: pick.position for pick in orders.lineups[home.slot].picks}
    assert (orders.untouched, picks) == (False, SECOND.club(CLUB.name).last_lineup)


@pytest.mark.parametrize("name_is_taken", [False, True])
@pytest.mark.parametrize("file", ["away.xlsx", "away.txt"])
def test_kept_orders_outlive_their_clubs_name(inbox, file, name_is_taken):
    typed = block(3, "Press: Away").encode()
    inbox.drop(file, typed if "txt" in file else scripted(form(SECOND, CLUB), form_session=3))
    runs(inbox, Rename(CLUB.name, "Ajax"))
    if name_is_taken:
        renames = (Rename(RIVAL.name, CLUB.name),)
        inbox.league = decide(inbox.league, Decisions(renames=renames)).league
    assert (inbox.row(file).club, inbox.row(file).status) == ("Ajax", Status.COUNTS)


def test_a_session_that_no_season_has_is_refused_at_once(inbox):
    inbox.drop("away.txt", block(7, "Press: Away").encode())
    assert inbox.statuses == {"away.txt": Status.NOT_USED}
    assert "The close season is session 6" in inbox.told()


@pytest.mark.parametrize(("minutes", "is_void"), [(-1, True), (1, False)])
def test_mail_from_before_the_last_run_bids_on_nothing_however_late_it_is_fetched(
    inbox, minutes, is_void
):
    inbox.fetch("away.eml", mail(text=block(2, "Bid: lot 1, 5, Pele")), minutes)
    postmarks = Postmarks(inbox.fetched, CUTOFF + timedelta(days=7), published=CUTOFF)
    findings = review(SECOND, [inbox.folder], quietly, postmarks).on_orders[CLUB.name]
    assert any("did not show" in finding.message for finding in findings) == is_void


def test_a_form_for_next_season_still_means_its_players_after_ageing():
    data = scripted(form(SECOND, CLUB), form_season=2, form_session=1)
    league = SECOND
    while league.season == 1:
        league = play_session(league, {}).league
    briefing = briefings(league)[CLUB.name]
    still_there = set(SECOND.club(CLUB.name).last_lineup) & set(briefing.club.names)
    picks = next(iter(orders_in(data, briefing).lineups.values())).picks
    assert len(still_there) > 5
    assert still_there <= {pick.player for pick in picks}
