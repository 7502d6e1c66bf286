"""A whole race and a whole off-season, typed at a real terminal."""

import re
import signal
from pathlib import Path

import openpyxl
import pytest

from tests.support.terminal import CTRL_C, CTRL_D, Terminal, needs_terminal
from united_xl.cli import main
from united_xl.rules.house.laps_down import Crew, Driver, Stack
from united_xl.rules.house.off_season import Card, OffSeason, Team
from united_xl.rules.house.race_log import Meeting
from united_xl.workbooks.house.free_agency_book import write_free_agency_book
from united_xl.workbooks.house.race_book import write_race_book

pytestmark = [needs_terminal, pytest.mark.usefixtures("table")]


def rows(file, sheet):
    return [row for row in list(openpyxl.load_workbook(file)[sheet].values)[1:] if any(row)]


def plain(*words):
    with pytest.raises(SystemExit, match="0"):
        main(["house", *words])


def test_a_whole_race():
    own = Path("race.xlsx").read_bytes()
    with Terminal("house", "race", "race.xlsx", "--live") as terminal:
        assert "Next to challenge: 70 Dot Ives, 46 Sonny Judd" in terminal.screen
        assert "There is no car 5." in terminal.type("n", "98t", "4 T", "5t")
        assert "After 4 type t trouble" in terminal.type("4x")
        assert "Next to challenge: 4 Wade Ames, 70 Dot Ives" in terminal.type("n")
        assert "Wade Ames goes to the bottom of the lead-lap stack" in terminal.type("4w")
        assert "Whose place does Dot Ives take?" in terminal.type("70w")
        assert "but Rita Boone is in the top group" in terminal.type("70w27")
        assert "Still to challenge: 46 Sonny Judd" in terminal.type("70l8")
        assert "Wade Ames and Buck Eads change places" in terminal.type("4w33")
        assert "Undone: Turn 3, Retired, Rita Boone" in terminal.type("n", "27o", "u")
        assert "Cal Cobb (at most 3) and Hoyt Gantry (at most 1)" in terminal.type(
            "n", "9t", "62t", "y"
        )
        assert "Type 2 dice from 1 to 6" in terminal.type("3 7")
        assert "Lucky Dog: Mack Kerr. Waved around: Cal Cobb." in terminal.type("3 2")
        assert "Has turn 4 begun?" in terminal.type("46l", "62w")
        assert re.search(r"62 Hoyt Gantry +D\+\*", terminal.type(""))
        terminal.type("51mt27", "85o")
        assert terminal.fits
        terminal.type("?")
        assert terminal.fits
        assert "race-live.xlsx holds 12 events" in terminal.type("", "q")
        assert terminal.process.returncode == 0
    assert Path("race.xlsx").read_bytes() == own
    order = rows("race-live-result.xlsx", "Running order")
    assert " ".join(row[3] for row in order) == "51 27 4 8 15 70 46 33 98 09 62 85"
    plain("race", "race-live.xlsx", "--out", "again.xlsx")
    assert Path("again.xlsx").read_bytes() == Path("race-live-result.xlsx").read_bytes()


def test_a_whole_off_season():
    own = Path("league.xlsx").read_bytes()
    with Terminal("house", "free-agency", "league.xlsx", "--live") as terminal:
        assert re.search(r">Salt Flats +LW, D", terminal.screen)
        assert "can keep only one of its own" in terminal.type("1")
        assert "did you mean Ivarsson?" in terminal.type("p", "Ivarson")
        assert re.search(r"Iron Falls +D\n", terminal.type("ivarsson"))
        assert "Undone: Frost Harbor, Dunphy" in terminal.type("2", "u")
        assert "Salt Flats signs Abbott (Unsigned), by need" in terminal.type("1")
        assert "cannot sign him again before the rounds" in terminal.type("Thibert")
        assert "Aaltonen has signed for Frost Harbor already" in terminal.type("1")
        assert re.search(r"Pine Bay +- \(full\)", terminal.type("", "Zielke"))
        assert terminal.fits
        assert "Free agency is over: 7 kept or signed, 2 unsigned" in terminal.type("5", "4", "a")
        assert "Round 1. With Enter, Frost Harbor signs" in terminal.type("u")
        terminal.type("Wickham", "p", "p", "p", "")
        assert terminal.process.returncode == 0
    assert Path("league.xlsx").read_bytes() == own
    picks = rows("league-live-result.xlsx", "Picks")
    assert [(row[1], row[2], row[4]) for row in picks if row[4]] == [
        ("Keep", "Iron Falls", "Ivarsson"),
        ("Keep", "Frost Harbor", "Aaltonen"),
        ("First pick", "Salt Flats", "Abbott"),
        ("Next pick", "Pine Bay", "Zielke"),
        ("Round 1", "Salt Flats", "Thibert"),
        ("Round 1", "Iron Falls", "Kowal"),
        ("Round 1", "Frost Harbor", "Wickham"),
    ]
    plain("free-agency", "league-live.xlsx", "--out", "again.xlsx")
    assert Path("again.xlsx").read_bytes() == Path("league-live-result.xlsx").read_bytes()


@pytest.mark.parametrize("way_out", [CTRL_C, CTRL_D, signal.SIGTERM])
def test_however_it_ends_the_race_goes_on_from_its_last_event(way_out):
    with Terminal("house", "race", "race.xlsx", "--live") as terminal:
        terminal.type("4t", "27t", "y")
        if way_out is signal.SIGTERM:
            terminal.process.send_signal(way_out)
        else:
            assert "race-live.xlsx holds 2 events" in terminal.press(way_out)
            assert terminal.process.returncode == 0
    with Terminal("house", "race", "race.xlsx", "--live") as terminal:
        assert "race-live.xlsx holds a live game with 2 events" in terminal.screen
        terminal.type("", "9o", "q")
    assert [row[2] for row in rows("race-live.xlsx", "Log")] == [
        "Wade Ames",
        "Rita Boone",
        "Cal Cobb",
    ]


def test_a_field_of_43_cars_fits_the_screen():
    groups = [Stack.TOP] * 6 + [Stack.MIDDLE] * 25 + [Stack.LEAD_LAP] * 12
    field = [Driver(f"Made-up Driver No. {n}", Crew.D, g, str(n)) for n, g in enumerate(groups, 1)]
    Path("big.xlsx").write_bytes(write_race_book(Meeting(tuple(field), seed="s")))
    with Terminal("house", "race", "big.xlsx", "--live") as terminal:
        screen = terminal.type("43o", *(f"{car}t" for car in range(1, 13)), "y", "")
        assert terminal.fits
    board = screen.partition("Yellow flag")[0]
    assert sorted(map(int, re.findall(r"(\d+) Made-up", board))) == list(range(1, 44))


def test_a_league_of_30_teams_fits_the_screen_and_can_be_listed():
    teams = tuple(Team(f"The Made-up Team No. {n}", points=n) for n in range(30))
    cards = tuple(Card(t.name, f"P{n}", "G", (n,), 1) for t in teams for n in range(3))
    Path("big.xlsx").write_bytes(write_free_agency_book(OffSeason(teams, cards, seed="s")))
    with Terminal("house", "free-agency", "big.xlsx", "--live") as terminal:
        assert "more: l lists all" in terminal.screen
        assert terminal.fits
        assert len(re.findall(r"\d+ P\d G", terminal.type("l"))) == 90
