"""A manager's own starting team in place of the squad that he has inherited (§2.4)."""

from dataclasses import replace

import pytest

from tests.support.builders import after
from tests.support.gm import email, form
from tests.support.team_sheets import TEAM, filled
from united_xl.model.decisions import (
    Adjustment,
    Balance,
    Decisions,
    ManagerChange,
    OwnTeam,
    PlayerMove,
    Rename,
)
from united_xl.model.findings import Refusal
from united_xl.model.orders import Bid, DealLine, Direction, Orders
from united_xl.office.inbox.postmarks import Fetched
from united_xl.office.inbox.starting_teams import open_team, team_items
from united_xl.office.inbox.unpack import ReceivedFile
from united_xl.rules.decide import decide
from united_xl.rules.season.standings import tables
from united_xl.rules.session import play_session
from united_xl.workbooks.league import blank_team

MONDAY, TUESDAY = "Mon, 3 Mar 2031 10:00:00 +0000", "Tue, 4 Mar 2031 10:00:00 +0000"


def squad(club):
    return {player.name: str(player.details) for player in club.players}


def sent(league, club, **changes):
    sheet = filled(blank_team(league.settings, club), **changes)
    return open_team(ReceivedFile("team.xlsx", None, sheet), league)


def offered(league):
    return decide(league, Decisions(own_teams=(OwnTeam(league.clubs[0].name),))).league


@pytest.fixture
def allowed(played):
    """The GM, and the sheet of the first club's new manager."""
    name = played.league.clubs[0].name
    for path in played.inbox.glob(f"{name}*"):
        path.unlink()
    takeover = ManagerChange(name, "Ann", "ann@example.org", takeover=True)
    played.types(managers=(takeover,), own_teams=(OwnTeam(name),))
    played.does("refresh")
    assert b"starting-team.xlsx" in (played.outbox / f"mail/{name}.eml").read_bytes()
    return played, (played.outbox / f"starting-teams/{name}.xlsx").read_bytes()


def receipt(gm):
    gm("check")
    return (gm.outbox / f"receipts/{gm.league.clubs[0].name}.txt").read_text(encoding="utf-8")


def test_a_faulty_sheet_is_answered_and_the_mended_one_is_taken_in_by_refresh(allowed):
    gm, sheet = allowed
    before = gm.league
    (gm.inbox / "1.eml").write_bytes(email(filled(sheet, Ba="MF-I-8"), MONDAY))
    assert "age I cost 26 points" in receipt(gm)
    gm.does("refresh")
    assert gm.league == before
    (gm.inbox / "2.eml").write_bytes(email(filled(sheet), TUESDAY))
    assert "Your starting team is legal" in receipt(gm)
    assert "cost 26" not in receipt(gm)
    assert "Took in the starting team" in gm.does("refresh").out
    club = gm.league.clubs[0]
    assert (squad(club), club.cash, club.vp, club.gpp) == (TEAM, 750, 1.5, 30)
    assert (tables(gm.league), gm.league.fixtures) == (tables(before), before.fixtures)
    assert b"start afresh" in (gm.outbox / "public/zine.html").read_bytes()
    assert not list(gm.outbox.glob("starting-teams/*.xlsx"))
    assert "Took in" not in gm.does("refresh").out
    assert "Your starting team is legal" in receipt(gm)
    (gm.inbox / "3.xlsx").write_bytes(filled(sheet, Ba="FW-I-7"))
    assert "has used it" in receipt(gm)
    gm.does("run")
    gm.does("verify")


def test_one_that_comes_just_before_run_plays_and_comes_back_with_undo(allowed):
    gm, sheet = allowed
    before = gm.league
    (gm.inbox / "team.xlsx").write_bytes(filled(sheet))
    gm.types(renames=(Rename(before.clubs[0].name, "Phoenix"),))
    gm.does("run")
    league = gm.league
    assert league.club("Phoenix").names == list(TEAM)
    gm.does("undo")
    (entry,) = gm.entries.own_teams
    assert (gm.league, squad(entry)) == (before, TEAM)
    gm.does("run")
    assert gm.league == league
    gm.does("verify")


def test_the_gms_exceptions_come_after_it(allowed):
    gm, sheet = allowed
    club, other = gm.league.clubs[:2]
    (gm.inbox / "team.xlsx").write_bytes(filled(sheet))
    gm.types(moves=(PlayerMove(club.name, club.names[-1], other.name, "Agreed"),))
    assert "replaces its squad first" in " ".join(gm.is_refused("run").split())
    gm.types(adjustments=(Adjustment(club.name, Balance.CASH, 100, "Welcome"),))
    gm.does("refresh")
    assert (squad(gm.league.clubs[0]), gm.league.clubs[0].cash) == (TEAM, 750 + 100)


def test_orders_that_come_with_it_can_buy_at_the_auction_but_not_sell_the_old_squad(allowed):
    gm, sheet = allowed
    league = gm.league
    club, buyer = league.clubs[:2]
    old = next(player for player in club.players if not player.is_gk_or_sw)
    sale = DealLine(buyer.name, Direction.SELL, old.name, old.details, old.dp, old.coached, 1)
    purchase = replace(sale, club=club.name, direction=Direction.BUY)
    orders = Orders(deals=(sale,), bids=(Bid(league.lots[0].number, 750, "Fresh"),))
    for path in gm.inbox.iterdir():
        path.unlink()
    (gm.inbox / "seller.xlsx").write_bytes(form(league, club, orders))
    (gm.inbox / "buyer.xlsx").write_bytes(form(league, buyer, Orders(deals=(purchase,))))
    gm.does("run", "--force")
    assert old.name in gm.league.club(buyer.name).names
    gm.does("undo")
    (gm.inbox / "team.xlsx").write_bytes(filled(sheet))
    gm.does("run", "--force")
    assert gm.league.club(club.name).names == [*TEAM, "Fresh"]
    assert gm.league.club(buyer.name).names == buyer.names
    gm.does("verify")


def test_a_takeover_in_the_same_run_keeps_the_last_managers_team_out(allowed):
    gm, sheet = allowed
    club = gm.league.clubs[0]
    (gm.inbox / "team.xlsx").write_bytes(filled(sheet))
    gm.types(managers=(ManagerChange(club.name, "Bob", "bob@example.org", takeover=True),))
    gm.does("run", "--force")
    assert gm.league.clubs[0].names == club.names


def test_one_that_nobody_allowed_gets_a_finding(played):
    league = played.league
    (played.inbox / "team.xlsx").write_bytes(filled(blank_team(league.settings, league.clubs[0])))
    (played.inbox / "blank.xlsx").write_bytes(blank_team(league.settings))
    said = " ".join(played("check").out.split())
    assert "has no offer of one" in said
    assert "does not say for which club" in said
    played.does("refresh")
    assert played.league == league


def test_a_sheet_needs_the_clubs_key_unless_the_gm_drops_it_in():
    league = offered(after(1))
    club = league.clubs[0]
    keyless, wrong = (sent(league, replace(club, key=key)) for key in ("", "K-1"))
    mailed = replace(keyless, fetched=Fetched(None))
    for sheet, counts in ((keyless, True), (mailed, False), (wrong, False)):
        (item,) = team_items([sheet], league)
        assert bool(item.team) is item.is_own is counts


def test_two_different_teams_in_no_known_order_are_both_left():
    league = offered(after(1))
    sheets = [sent(league, league.clubs[0]), sent(league, league.clubs[0], Ba="FW-I-7")]
    copies = [sheets[0], replace(sheets[0])]
    assert [bool(item.team) for item in team_items(copies, league)] == [True, False]
    assert ["none is surely the last" in i.reason for i in team_items(sheets, league)] == [True] * 2


def test_the_old_players_take_their_goals_and_all_else_with_them():
    league = after(3)
    club = max(league.clubs, key=lambda club: sum(player.goals for player in club.players))
    entry = OwnTeam(club.name, players=sent(league, club).players)
    changed = decide(league, Decisions(own_teams=(entry,))).league
    new = changed.club(club.name)
    assert (new.kicker, new.last_lineup, new.nl_sales, new.league_dp) == ("", {}, 0, club.league_dp)
    gone = changed.history.former_scorers[len(league.history.former_scorers) :]
    assert {s.player: s.goals for s in gone} == {
        p.name: p.career_goals for p in club.players if p.career_goals
    }
    with pytest.raises(Refusal):
        decide(league, Decisions(own_teams=(replace(entry, players=entry.players[1:]),)))


def test_the_offer_ends_with_his_first_orders_or_when_he_goes():
    league = offered(after(1))
    name = league.clubs[0].name
    assert play_session(league, {}).league.clubs[0].own_team
    assert not play_session(league, {name: Orders()}).league.clubs[0].own_team
    vacant = decide(league, Decisions(managers=(ManagerChange(name, "", ""),))).league
    assert not vacant.clubs[0].own_team
    taken = decide(offered(vacant), Decisions(managers=(ManagerChange(name, "Ann", ""),))).league
    assert taken.clubs[0].own_team


def test_it_waits_through_the_close_season():
    league = offered(after(5))
    club = league.clubs[0]
    (item,) = team_items([sent(league, club)], league)
    assert not item.team
    assert "wait for the new season" in item.reason
    assert play_session(league, {club.name: Orders()}).league.clubs[0].own_team
