"""What a club's workbook tells its manager besides what is legal."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import openpyxl
import pytest

from tests.support import builders
from tests.support.builders import club, lineup, squad, strength
from tests.support.forms import Calculated, orders_in, scripted
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.events import Hammer, Renamed, ScoutReport
from united_xl.model.league import Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.office.outgoing.issue import Issue
from united_xl.reports.club.how_to_play import how_to_play
from united_xl.reports.club.season import Calendar, ClubSeason, club_seasons, last_chances
from united_xl.strategy.advice import suggestions
from united_xl.workbooks.form import write_form

CALENDAR = Calendar(11, range(5, 11))
PLAYERS = squad(G="GK-III-7", D1="DF-I-10", F1="FW-II-3", F2="FW-II-4", Kid="MF-A-0", Boy="DF-SA-0")


def lot(number, details):
    return Lot(number, parse_details(details))


def rows(sheet, **area):
    return [row for row in sheet.iter_rows(values_only=True, **area) if any(row)]


@cache
def issued():
    issue = Issue(builders.chronicle(3, advice=True))
    name = next(iter(issue.briefings))
    data = issue.workbook(name)
    return issue.briefings[name], data, openpyxl.load_workbook(BytesIO(data), data_only=True)


def test_4_2_next_season_follows_coaching_and_amber_leaves_the_form_ready():
    briefing = builders.briefing(club(players=PLAYERS, vp=2), session=7)
    orders = Orders(lineups={Slot.FIRST: lineup(home={"MF": 7}), Slot.SECOND: lineup()})
    season = ClubSeason(CALENDAR, (), (), (), {}, 1)
    form = Calculated(write_form(briefing, orders, season=season))
    names = ("G", "D1", "F1", "F2", "Kid", "Boy")
    assert [form["team_next_season"][form.row(name)] for name in names] == [
        *(3, 8, "retires", "retires", "must play", "must train")
    ]
    form.fill(team_coach={"F1": "x", "F2": "x"})
    told = [(form["team_next_season"][n], form["team_notes"][n]) for n in map(form.row, names[2:4])]
    assert told == [("retires", "OK, but he still retires."), (1, None)]
    assert form.one("form_banner") == "Ready to send."
    shown = openpyxl.load_workbook(BytesIO(form.data), read_only=True)["Orders"]["R1"].value
    assert shown.startswith("Last chance for NL sales.")


@pytest.mark.parametrize(
    ("session", "gpp", "notes"),
    [
        (5, 40, []),
        (6, 40, ["Last chance for deals with other clubs."]),
        (7, 40, ["Last chance for NL sales. Unsold, 2 players will retire."]),
        (10, 30, []),
        (10, 34, ["Last chance for 4 GPP: any left over 30 will be lost."]),
        (11, 10, []),
        (11, 25, ["Last chance for 15 GPP: any left over 10 will be lost."]),
    ],
)
def test_3_8_and_5_6_last_chances(session, gpp, notes):
    briefing = builders.briefing(club(players=PLAYERS, gpp=gpp), session=session)
    assert last_chances(briefing, CALENDAR) == notes


def test_5_4_3_a_lot_has_its_worth_and_the_winning_bids_for_similar_players():
    league = builders.league(lots=(lot(1, "FW-II-7"), lot(2, "GK-II-7"), lot(3, "MF-SA-0")))
    sold = {"DF-II-8": 510, "MF-II-6": 330, "FW-II-5": 1, "FW-I-7": 2}
    hammers = [Hammer(lot(1, d), (("B", kfl), ("C", 77)), "B") for d, kfl in sold.items()]
    tied = Hammer(lot(2, "GK-II-7"), (("B", 900), ("C", 900)))
    chapter = Chapter(league.season, 1, True, (*hammers, tied))
    season = club_seasons(Chronicle(league, league, league, (chapter,)))["A"]
    briefing = builders.briefing(lots=league.lots)
    form = Calculated(write_form(briefing, season=replace(season, fetched_in=briefing.season)))
    assert form["lot_value"] == [420, 840, "no sale"]
    assert form["lot_next_season"] == [3, 4, "must train"]
    assert form["lot_fetched"] == ["330, 510 this season", *["none sold this season"] * 2]


def test_7_1_a_club_has_its_own_reports_of_this_season_under_todays_names():
    league, team = builders.league(season=2), strength("7-0-20-15-15")

    def scouted(season, session, *events, by="A", home="Old"):
        report = ScoutReport(by, Slot.FIRST, home, "C", team, team)
        return Chapter(season, session, True, (*events, report))

    chapters = (
        *(scouted(1, 5), scouted(2, 1), scouted(2, 2, by="D")),
        scouted(2, 3, Renamed(old="Old", new="B"), home="E"),
    )
    own = club_seasons(Chronicle(league, league, league, chapters))["A"].scouted
    assert [(session, report.home) for session, report in own] == [(3, "E"), (1, "B")]


def test_the_fixtures_and_the_table_add_up():
    briefing, _, book = issued()
    matches = rows(book["Fixtures"], min_row=4, max_col=6)
    played = [match for match in matches if match[4] and match[1].startswith("Match")]
    table = {row[1]: row for row in rows(book["Fixtures"], min_row=4, min_col=8)}
    results = [match[5] for match in played]
    assert sum(match[1].startswith("Match") for match in matches) == 10
    assert len(table) == 6
    assert table[briefing.club.name][2:6] == (6, *map(results.count, ("won", "drawn", "lost")))
    goals = [sum(int(match[4].split("–")[side]) for match in played) for side in (0, 1)]
    assert table[briefing.club.name][6] == f"{goals[0]}–{goals[1]}"


def test_the_suggestion_can_be_copied_onto_orders_and_comes_only_with_the_setting():
    briefing, data, book = issued()
    picks = rows(book["Advice"], min_row=4, max_row=3 + len(briefing.squad))
    form = Calculated(data)
    assert [row[0] for row in picks] == form["team_player"][: len(picks)]
    form.fill(team_match1=[row[1] for row in picks], team_match2=[row[2] for row in picks])
    assert form.one("match1_verdict")[:2] == form.one("match2_verdict")[:2] == "OK"
    assert form["match1_bare"] == list(suggestions(briefing)[Slot.FIRST].strength.bare)
    plain = Issue(builders.chronicle(0)).workbook(briefing.club.name)
    assert "Advice" not in openpyxl.load_workbook(BytesIO(plain), read_only=True).sheetnames


@pytest.mark.parametrize("stamped", [True, False])
def test_the_guides_are_no_remarks_but_words_beside_them_are(stamped):
    briefing, data, _ = issued()

    def write(book):
        book["Fixtures"]["R2"], book["How to play"]["D5"] = "Wrong score", "Thanks"
        if not stamped:
            del book["Stamp"], book["Report"]

    orders = orders_in(scripted(data, write), briefing)
    assert [remark.text for remark in orders.remarks] == ["Wrong score", "Thanks"]
    assert orders.unreadable == ()


def test_how_to_play_has_the_leagues_own_numbers():
    settings = Settings(balance_ratio=4, vp_session=2.5, gpp_per_season=44, ageing_ii=6)
    topics = dict(how_to_play(settings, Calendar(5, range(2, 5))))
    assert "over 4 times the weakest" in topics["4:1"]
    assert "2.5 a session" in topics["VP"]
    assert "44 GPP a season" in topics["GPP and home points"]
    assert "2 (1) at I, 6 (3) at II," in topics["Ageing"]
    assert topics["The calendar"].endswith("deals in 5, and the last NL sales in 5.")


@pytest.mark.parametrize("name", ["Orders", "Market", "Scout"])
def test_every_column_fits_a_screen_of_1366_pixels(name):
    sheet, frame = issued()[2][name], 100  # row numbers, scroll bar and LibreOffice's side bar
    columns = (c for c in sheet.column_dimensions.values() if not c.hidden)
    pixels = sum(7.8 * c.width * (c.max - c.min + 1) for c in columns)  # Excel takes only 7
    assert pixels * sheet.sheet_view.zoomScale / 100 + frame <= 1366
