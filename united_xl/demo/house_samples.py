"""The worked workbooks in samples/house/. Every team, player and driver is made up."""

from dataclasses import replace
from fractions import Fraction

from united_xl.model.orders import Named
from united_xl.rules.house.golden_minutes import MATCH_LENGTH
from united_xl.rules.house.laps_down import Crew, Driver, Stack
from united_xl.rules.house.off_season import Card, OffSeason, Request, Team
from united_xl.rules.house.race_log import Entry, Event, Meeting
from united_xl.sheets.files import read_book
from united_xl.workbooks.house.free_agency_book import (
    resolve_free_agency_book,
    write_free_agency_book,
)
from united_xl.workbooks.house.free_agency_result import write_free_agency_result
from united_xl.workbooks.house.match_sheet import write_match_sheet
from united_xl.workbooks.house.race_book import replay_race_book, write_race_book
from united_xl.workbooks.house.race_result import write_race_result

_POSITIONS = ("C", "LW", "RW", "D", "D", "G")
_ROSTERS = {
    "Frost Harbor": "Aaltonen 5, Brodeau 4, Cermak 4, Dunphy 3, Eklund 5, Fortin 4",
    "Iron Falls": "Gauthier 4, Halloran 3, Ivarsson 5, Jelinek 4, Kowal 2, Lachance 3",
    "Pine Bay": "Marchetti 3, Nyberg 4, Ouellet 2, Pokorny 3, Quill 3, Rautio 5",
    "Salt Flats": "Sandahl 2, Thibert 3, Urbanek 4, Varga 2, Wickham 3, Yelle 2",
}
_RECORDS = {
    "Frost Harbor": (21, 4, 5),
    "Iron Falls": (13, 4, 13),
    "Pine Bay": (12, 6, 12),
    "Salt Flats": (5, 4, 21),
}
_ROLLED_A_ONE = ("Aaltonen", "Dunphy", "Ivarsson", "Kowal", "Thibert")


def house_samples() -> dict[str, bytes]:
    """Each file by its path within samples/. A result is what the command makes of its workbook."""
    season, meeting = _off_season(), _meeting()
    return {
        **_free_agency("free-agency", season),
        **_free_agency("free-agency-by-need", _by_need(season)),
        "house/golden-minutes.xlsx": write_match_sheet(Fraction(11, 12), MATCH_LENGTH),
        "house/race.xlsx": (race := write_race_book(meeting)),
        "house/race-result.xlsx": write_race_result(replay_race_book(read_book("race.xlsx", race))),
        "house/race-start.xlsx": write_race_book(replace(meeting, log=(), any_lucky_dog=True)),
    }


def _free_agency(name: str, season: OffSeason) -> dict[str, bytes]:
    league = write_free_agency_book(season)
    result = write_free_agency_result(resolve_free_agency_book(read_book(name, league)))
    return {f"house/{name}.xlsx": league, f"house/{name}-result.xlsx": result}


def _by_need(season: OffSeason) -> OffSeason:
    """The same league without a wish list. Its owner also has two rookies more."""
    rookies = (Card("", "Abbott", "D", (4,)), Card("", "Bergeron", "LW", (2,)))
    return replace(season, cards=(*season.cards, *rookies), requests=(), by_need=True)


def _off_season() -> OffSeason:
    """Its owner typed in some dice, and left the others to the seed."""
    cards = []
    for team, roster in _ROSTERS.items():
        for position, player in zip(_POSITIONS, roster.split(", "), strict=True):
            name, rating = player.split()
            die = 1 if name in _ROLLED_A_ONE else None
            cards.append(Card(team, name, position, (int(rating),), die))
    return OffSeason(
        tuple(Team(name, *record, limit=7) for name, record in _RECORDS.items()),
        (*cards, Card("", "Zielke", "C", (3,))),
        (
            _request("Frost Harbor", "Aaltonen", "Ivarsson", "Zielke", "Dunphy"),
            _request("Iron Falls", "Ivarsson", "Dunphy", "Thibert"),
            _request("Pine Bay", "", "Aaltonen", "Zielke", "Thibert"),
            _request("Salt Flats", "", "Ivarsson", "Dunphy", "Zielke"),
        ),
        league="Made-up Hockey League",
        season="1",
        seed="puck 29",
    )


def _request(team: str, keep: str, *wishes: str) -> Request:
    return Request(team, Named(keep) if keep else None, tuple(map(Named, wishes)))


def _meeting() -> Meeting:
    drivers = (
        ames := Driver("Wade Ames", Crew.A, Stack.TOP, "4"),
        Driver("Rita Boone", Crew.B, Stack.TOP, "27"),
        cobb := Driver("Cal Cobb", Crew.B, Stack.TOP, "09"),
        dyer := Driver("Jo Dyer", Crew.A, Stack.MIDDLE, "51"),
        eads := Driver("Buck Eads", Crew.C, Stack.MIDDLE, "33"),
        foss := Driver("Lena Foss", Crew.B, Stack.MIDDLE, "8"),
        gant := Driver("Hoyt Gantry", Crew.D, Stack.MIDDLE, "62"),
        Driver("Ty Hatch", Crew.C, Stack.MIDDLE, "15"),
        ives := Driver("Dot Ives", Crew.C, Stack.LEAD_LAP, "70"),
        judd := Driver("Sonny Judd", Crew.D, Stack.LEAD_LAP, "46"),
        kerr := Driver("Mack Kerr", Crew.E, Stack.LEAD_LAP, "98"),
        lowe := Driver("Pearl Lowe", Crew.E, Stack.LEAD_LAP, "85"),
    )
    log = (
        Entry(Event.REPAIRED, kerr, turn=1),
        Entry(Event.REPAIRED, ames, turn=2),
        Entry(Event.TO_TOP, dyer),
        Entry(Event.WON, ames, eads, turn=3),
        Entry(Event.LOST, ives, foss),
        Entry(Event.WON, ames, eads),
        Entry(Event.REPAIRED, cobb, turn=4),
        Entry(Event.REPAIRED, foss),
        Entry(Event.REPAIRED, gant),
        Entry(Event.RETIRED, lowe),
        Entry(Event.YELLOW, dice=(3, 2)),
        Entry(Event.REPAIRED, judd, turn=5),
        Entry(Event.REPAIRED, eads),
        Entry(Event.WON, gant, ames, turn=6),
    )
    return Meeting(drivers, log, "Made-up 250", seed="green flag")
