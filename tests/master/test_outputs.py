"""The tabs that show the league, against sums made here from its matches and clubs."""

from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from tests.support import builders as make
from tests.support.master import Tabs, decided, of_every_kind, view_of
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.decisions import Decisions, Rename
from united_xl.model.events import Hammer, Route, ScoutReport, Transfer
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.model.team import Extras, Lines, Strength
from united_xl.workbooks.master.view import MasterView

PROMISED = {
    "Results": "Session,Match,Home,Away,Home goals,Away goals,Home shots,Away shots,Winner",
    "Tables": "Division,Place,Club,Played,Won,Drawn,Lost,For,Against,Points",
    "Transfers": "Session,Kind,Player,From,To,Price",
}


def shown(sessions):
    return Tabs(MasterView(make.chronicle(sessions)))


def with_events(*events):
    league = make.league()
    return Tabs(MasterView(Chronicle(league, league, league, (Chapter(1, 1, True, events),))))


def columns(tabs, sheet, *headings):
    return [tuple(row[heading] for heading in headings) for row in tabs.records(sheet)]


@pytest.mark.parametrize("sheet", PROMISED)
def test_the_promised_columns_head_row_one(sheet):
    assert set(PROMISED[sheet].split(",")) <= set(shown(0).sheets[sheet][0])


def test_the_tables_add_up_from_the_results():
    tabs, totals = shown(3), defaultdict(Counter)
    results = [r for r in tabs.records("Results") if r["Match"] in ("1", "2")]
    assert len(results) == 3 * 12
    for r in results:
        goals = r["Home goals"], r["Away goals"]
        for club, (own, other) in ((r["Home"], goals), (r["Away"], goals[::-1])):
            totals[club].update(Played=1, For=own, Against=other, Won=int(own > other))
            totals[club].update(Points=2 * (own > other) + (own == other))
    for row in tabs.records("Tables"):
        assert {heading: row[heading] for heading in totals[row["Club"]]} == totals[row["Club"]]


def test_a_score_that_the_gm_corrected_has_a_note():
    story = make.chronicle(2)
    tabs = Tabs(MasterView(decided(story, of_every_kind(story.league))))
    rows = columns(tabs, "Results", "Home goals", "Away goals", "Note")
    assert [row for row in rows if "GM" in (row[2] or "")] == [(9, 8, "Score set by the GM")]


def test_promotion_and_relegation_places_follow_rule_7_3():
    rows = columns(Tabs(view_of(make.league(divisions=5, size=12))), "Tables", "Moves")
    third = ["Up to 1", *["Up to 2"] * 3, *[None] * 4, *["Down to 4"] * 3, "Down to 5"]
    assert [moves for (moves,) in rows[24:36]] == third


def test_after_the_close_season_results_are_the_old_seasons_and_fixtures_the_new():
    tabs = shown(6)
    assert {row["Played"] for row in tabs.records("Tables")} == {10}
    assert "Super Cup" in {row["Match"] for row in tabs.records("Results")}
    assert {row["Season"] for row in tabs.records("Fixtures")} == {2}
    assert Counter(row["Status"] for row in tabs.records("Fixtures")) == {"Coming": 12, None: 48}


def renamed_twice():
    story = make.chronicle(2)
    story = decided(story, of_every_kind(story.league))
    return decided(story, Decisions(renames=(Rename("3. FC Bodø", "007", override=True),)))


@pytest.mark.parametrize("story", [lambda: make.chronicle(6), renamed_twice])
def test_the_ledger_explains_every_balance(story):
    tabs, balances = Tabs(MasterView(story())), {}
    for row in tabs.records("Ledger"):
        account = row["Club"], row["Account"]
        if row["Reason"] == "Opening balance":
            assert account not in balances
        elif row["Account"] != "Other":
            assert row["Balance"] == balances[account] + row["Amount"]
        balances[account] = row["Balance"]
    for club in tabs.league.clubs:
        levels = sum(player.level for player in club.players)
        now = {"Kfl": club.cash, "VP": club.vp, "GPP": club.gpp, "Levels": levels}
        now |= {"Players": len(club.players), "Support VP": club.support_vp}
        assert {account: balances.get((club.name, account), 0) for account in now} == now


def test_an_exception_is_in_the_ledger_with_its_reason():
    reasons = [row["Reason"] for row in Tabs(MasterView(renamed_twice())).records("Ledger")]
    for typed in ("Quiz prize", "In hospital", "Rolled at the meeting"):
        assert any(typed in reason for reason in reasons)


def test_transfers_and_every_bid_are_listed():
    offer = parse_details("DF-I-7")
    tabs = with_events(
        Hammer(Lot(1, offer), (("A", 500), ("B", 400)), "A", "Visser"),
        Transfer(Route.AUCTION, "Visser", "GM", "A", 500, offer),
        Hammer(Lot(2, offer), (("A", 90), ("B", 90), ("C", 5))),
        Hammer(Lot(3, offer), ()),
    )
    assert columns(tabs, "Transfers", *PROMISED["Transfers"].split(",")) == [
        (1, "Auction", "Visser", "GM", "A", 500)
    ]
    assert columns(tabs, "Auction", "Lot", "Club", "Bid", "Outcome") == [
        *((1, "A", 500, "Won"), (1, "B", 400, "Outbid")),
        *((2, "A", 90, "Tied"), (2, "B", 90, "Tied"), (2, "C", 5, "Outbid")),
        (3, None, None, "No bids"),
    ]


def test_a_scouts_report_has_the_figures_of_rule_7_1():
    extras = Extras(gpp=Lines(fw=2), hardness=Lines(mf=2), home=Lines(df=2, fw=5))
    team = Strength(Lines(7, 0, 18, 18, 18), Lines(7, 0, 20, 20, 25), extras)
    tabs = with_events(ScoutReport("C", Slot.FIRST, "A", "B", team, team))
    assert columns(tabs, "Scouting", "Line", "Total", "Bare", "GPP", "Hardness", "Home")[:4] == [
        ("GK/SW", 14, 14, 0, 0, 0),
        ("DF", 20, 18, 0, 0, 2),
        ("MF", 20, 18, 0, 2, 0),
        ("FW", 25, 18, 2, 0, 5),
    ]


def test_squads_scorers_and_discipline():
    players = make.squad(
        F1=make.player("F1", "FW-II-7", goals=3, dp=14, ban=1),
        F2=make.player("F2", "FW-II-5", goals=3, injured=True),
        F3=make.player("F3", "FW-II-5", goals=1, dp=4),
    )
    free = (FreeAgent("A", "F3", players[-1].positions),)
    tabs = Tabs(view_of(replace(make.league(make.club("A", players)), free_agents=free)))
    assert [r["Player"] for r in tabs.records("Squads") if r["Free agent"]] == ["F3"]
    assert ("F1", 7 * 60 - 2 * 14) in columns(tabs, "Squads", "Player", "NL value")
    assert columns(tabs, "Scorers", "Place", "Player") == [(1, "F1"), (1, "F2"), (3, "F3")]
    assert columns(tabs, "Discipline", "Player", "Ban", "Injured") == [
        *(("F1", 1, None), ("F2", 0, "Yes"), ("F3", 0, None))
    ]


def test_luck_is_points_less_what_the_odds_promised():
    tabs, expected = shown(3), Counter()
    for row in tabs.records("Odds"):
        assert row["Home win"] + row["Draw"] + row["Away win"] == pytest.approx(1, abs=1e-5)
        if row["Match"] in ("1", "2"):
            expected[row["Home"]] += 2 * row["Home win"] + row["Draw"]
            expected[row["Away"]] += 2 * row["Away win"] + row["Draw"]
    points = dict(columns(tabs, "Tables", "Club", "Points"))
    luck = {club: points[club] - expected[club] for club in points}
    assert dict(columns(tabs, "Luck", "Club", "Luck")) == pytest.approx(luck, abs=1e-4)


def test_findings_list_entries_then_the_inbox_then_the_last_session():
    league = make.league()
    played = Chapter(1, 1, True, findings=(Finding("Old.", club="C"),))
    illegal = Finding("Too strong.", "F1 moves.", Place("b.xlsx", "Orders", "K14"), "3.3", club="B")
    view = MasterView(
        Chronicle(league, league, league, (played,)),
        findings=[replace(illegal, club="A", severity=Severity.WARNING), illegal],
        entry_findings=[Finding("Mine.")],
    )
    tabs = Tabs(view)
    assert columns(tabs, "Findings", "About", "Club") == [
        *(("Your entries", None), ("Inbox", "B"), ("Inbox", "A"), ("Played session 1", "C"))
    ]
    repair = ("3.3", "F1 moves.", "b.xlsx", "K14")
    assert columns(tabs, "Findings", "Rule", "Action", "File", "Cell")[1] == repair


def test_each_cup_tie_stands_between_the_two_that_lead_to_it():
    headings, *rows = shown(5).sheets["Cup"]
    assert headings[:6:2] == ["Quarter-finals", "Semi-finals", "Final"]
    for column in (2, 4):
        through = [n for n, row in enumerate(rows) if (row[column - 1] or "").startswith("✓")]
        playing = [n for n, row in enumerate(rows) if row[column]]
        assert [rows[n][column - 2] for n in through] == [rows[n][column] for n in playing]
        for upper, lower, tie in zip(through[::2], through[1::2], playing[::2], strict=True):
            assert upper <= tie < lower


@pytest.mark.parametrize(("sessions", "relegated"), [(0, 0), (5, 1), (6, 0)])
def test_support_vp_shows_nobody_going_down_before_a_match_is_played(sessions, relegated):
    tabs = Tabs(MasterView(make.chronicle(sessions)))
    assert columns(tabs, "Support VP", "Moves").count(("Down to 2",)) == relegated
