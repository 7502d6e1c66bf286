"""League workbooks as a GM would type them, and ways to spoil one cell at a time."""

import pytest

from tests.support.builders import after
from united_xl.model.findings import Refusal
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Book, address
from united_xl.workbooks.league import read_league

# A legal starting team: 25, 25 and 20 points, with lines of 14, 18, 16 and 22.
STARTERS = (
    ("Keeper", "GK", "I", 7),
    ("F1", "FW", "I", 6),
    ("M1", "MF", "I", 5),
    ("D1", "DF", "II", 7),
    ("D2", "DF", "II", 6),
    ("M2", "MF", "II", 6),
    ("F2", "FW", "II", 6),
    ("D3", "DF", "III", 5),
    ("M3", "MF", "III", 5),
    ("F3", "FW", "III", 5),
    ("F4", "FW", "III", 5),
)
CLUBS = ("Alder", "Birch", "Cedar", "Damson", "Elder", "Fir")


class Typed:
    """Sheets of rows, each with its headings in row 1. Rows are numbered as in the spreadsheet."""

    def __init__(self, **sheets):
        self.sheets = {name: [list(row) for row in rows] for name, rows in sheets.items()}

    def rows(self, sheet, **wanted):
        """The numbers of the rows that have these values."""
        headings, *rows = self.sheets[sheet]
        return [
            number
            for number, row in enumerate(rows, 2)
            if all(row[headings.index(key)] == value for key, value in wanted.items())
        ]

    def get(self, sheet, row, heading):
        return self.sheets[sheet][row - 1][self.sheets[sheet][0].index(heading)]

    def set(self, sheet, row, heading, value):
        """Adds the column if need be. Returns the cell, as `faults` names it."""
        headings, *rows = self.sheets[sheet]
        if heading not in headings:
            headings.append(heading)
            for each in rows:
                each.append(None)
        rows[row - 2][headings.index(heading)] = value
        return self.cell(sheet, row, heading)

    def cell(self, sheet, row, heading):
        return f"{sheet}!{address(row - 1, self.sheets[sheet][0].index(heading))}"

    def drop(self, sheet, rows):
        self.sheets[sheet] = [r for n, r in enumerate(self.sheets[sheet], 1) if n not in rows]

    def read(self, seed="1"):
        return read_league(Book.of("league.xlsx", self.sheets), seed)

    def faults(self):
        """{sheet!cell: message} of a workbook that must be refused."""
        with pytest.raises(Refusal) as refused:
            self.read()
        found = {}
        for finding in refused.value.findings:
            where = "!".join(filter(None, (finding.place.sheet, finding.place.cell)))
            found[where] = f"{found.get(where, '')} {finding.message}".strip()
        return found


def new_league(clubs=CLUBS, size=6, **keys):
    """Only the required sheets and columns."""
    return Typed(
        League=[("Key", "Value"), *({"Name": "Woods", "Season": 1, "Session": 1} | keys).items()],
        Clubs=[("Club", "Division"), *((club, n // size + 1) for n, club in enumerate(clubs))],
        Players=[
            ("Club", "Player", "Position", "Age", "Level"),
            *((club, *player) for club in clubs for player in STARTERS),
        ],
    )


def running_league(sessions, size=8, divisions=1):
    """A made-up league as its GM would have it on paper: no counters, shots or replays."""
    league = after(sessions, divisions=divisions, size=size)
    return Typed(
        League=[
            ("Key", "Value"),
            *{"Name": "Woods", "Season": league.season, "Session": league.session}.items(),
        ],
        Clubs=[("Club", "Division"), *((club.name, club.division) for club in league.clubs)],
        Players=[
            ("Club", "Player", "Position", "Age", "Level"),
            *(
                (club.name, p.name, "/".join(p.positions), str(p.age), p.level)
                for club in league.clubs
                for p in club.players
            ),
        ],
        Fixtures=[
            ("Session", "Match", "Home", "Away", "Home goals", "Away goals", "Winner"),
            *(
                (f.session, str(f.slot), *f.clubs, *(f.score or (None, None)), _on_a_draw(f))
                for f in league.fixtures
                if f.slot in ("1", "2", "Cup")
            ),
        ],
    )


def _on_a_draw(fixture):
    return fixture.winner if fixture.winner and len(set(fixture.score)) == 1 else None


def read_back(data, seed=None):
    return read_league(read_book("league.xlsx", data), seed)
