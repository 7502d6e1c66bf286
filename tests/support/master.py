"""A master held in memory, to be refilled like an open one and typed into like a GM would."""

from dataclasses import replace

from united_xl.model import decisions as d
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.correspondence.arrivals import Code
from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.dice import Dice
from united_xl.model.division_plan import DivisionPlan, NewClub, Resize
from united_xl.model.league import Applicant, Editorial, Lot
from united_xl.model.notation import parse_details
from united_xl.rules.decide import decide
from united_xl.rules.founding import drawn_team
from united_xl.rules.market.deals import pair
from united_xl.sheets.grid import Book, address
from united_xl.workbooks.master.entries import read_entries
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.write import blocks


def view_of(league, **values):
    """The view of a league that has no past."""
    return MasterView(Chronicle(league, league, league), **values)


def decided(story, decisions):
    """The chronicle after a Refresh that took these in."""
    outcome = decide(story.league, decisions)
    now = outcome.league
    chapter = Chapter(now.season, now.session, False, outcome.events)
    season = now if story.season.season == now.season else story.season
    return Chronicle(now, season, story.opening, (*story.chapters, chapter))


class Tabs:
    def __init__(self, view):
        self.sheets = {}
        self.refill(view)

    @classmethod
    def holding(cls, sheets, league):
        tabs = cls.__new__(cls)
        tabs.sheets = {name: [list(row) for row in rows] for name, rows in sheets.items()}
        tabs.league = league
        return tabs

    def refill(self, view):
        self.league = view.chronicle.league
        for block in blocks(view):
            rows = self.sheets.setdefault(block.sheet, [])
            width = len(block.rows[0])
            cleared = [[None] * width] * (len(rows) - block.row - len(block.rows))
            for row, values in enumerate([*block.rows, *cleared * block.grows], block.row):
                for column, value in enumerate(values, block.column):
                    self.put(block.sheet, row, column, value)

    def put(self, sheet, row, column, value):
        rows = self.sheets[sheet]
        rows += ([] for _ in range(row + 1 - len(rows)))
        rows[row] += [None] * (column + 1 - len(rows[row]))
        rows[row][column] = value

    def records(self, sheet):
        headings, *rows = self.sheets[sheet]
        filled = (row for row in rows if any(value is not None for value in row))
        return [dict(zip(headings, row, strict=False)) for row in filled]

    def type(self, sheet, values, **where):
        """Fill cells of the first row that matches, or of a new one. Returns their addresses."""
        headings, *rows = self.sheets[sheet]
        found = (
            number
            for number, row in enumerate(rows, 1)
            if all(row[headings.index(heading)] == value for heading, value in where.items())
        )
        number = next(found) if where else len(rows) + 1
        for heading, value in values.items():
            self.put(sheet, number, headings.index(heading), value)
        return {heading: address(number, column) for column, heading in enumerate(headings)}

    @property
    def book(self):
        return Book.of("master.xlsx", self.sheets)

    def read(self):
        return read_entries(self.book, self.league)

    def entries(self):
        decisions, findings = self.read()
        assert findings == []
        return decisions


def of_every_kind(league):
    """Decisions that the rules allow, for a league in mid-season, in the order of the tabs."""
    a, b, c = sorted(league.clubs, key=lambda club: (club.division, club.name.casefold()))[:3]
    coming = league.coming_fixtures[0]
    past = next(f for f in league.fixtures if f.score and f.slot.is_league)
    one, two, three = a.names[:3]
    return d.Decisions(
        settings=(
            d.SettingChange("balance_lines", "outfield"),
            d.SettingChange("yellow_percent", 2.5),
            d.SettingChange("points_win", 3),
            d.SettingChange("movement", "none"),
            d.SettingChange("publish_odds", True),
        ),
        deadline="3-1",
        next_deadline="Friday 9 January, 20:00",
        editorial=Editorial("=What a week!\n\n- 007 scored\n<r>twice</r>", "1/2 was 2-1"),
        last_editorial=replace(league.last_editorial, errata="Nguyên Lê was not booked."),
        waiting_list=(Applicant("007", "bond@example.org"), Applicant("None", "", False, a.name)),
        market=d.Market(
            (Lot(1, parse_details("GK/SW-I-8"), True), Lot(3, parse_details("FW-SA-0")))
        ),
        vetoes=(d.Veto(*pair(a.name, b.name)),),
        acceptances=(d.Acceptance(Code("x1", ("x2",))),),
        press_edits=(d.PressEdit(Edit(league.session, b.name, "p1", "=1+1\n007", printed=False)),),
        comments=(d.MatchComment(Comment(coming.session, coming.slot, coming.home, "2-1")),),
        managers=(
            d.ManagerChange(a.name, a.manager, "new@example.org"),
            d.ManagerChange(b.name, "=1+1", "", takeover=True),
        ),
        sackings=(d.Sacking(a.name, False), d.Sacking(c.name, True)),
        leavings=(d.Leaving(a.name),),
        support=(d.Support(b.name, 3),),
        additions=(d.Addition(a.name, "1-0", parse_details("DF/MF-II-6"), "Left off the list"),),
        player_changes=(
            d.PlayerChange(a.name, "1-0", d.PlayerValue.DP, 4, "Brought with him"),
            d.PlayerChange(a.name, one, d.PlayerValue.INJURED, False, "Misprint"),
            d.PlayerChange(a.name, two, d.PlayerValue.POSITION, "DF/FW", "Learned by post"),
            d.PlayerChange(a.name, two, d.PlayerValue.AGE, "III", "Misprint"),
            d.PlayerChange(a.name, two, d.PlayerValue.CAME, "Deal", "Misprint"),
            d.PlayerChange(a.name, two, d.PlayerValue.LEVEL, 9, "Misprint"),
        ),
        removals=(d.Removal(a.name, three, "Listed twice"),),
        club_changes=(
            d.ClubChange(b.name, d.ClubValue.CASH, 1200, "Quiz prize"),
            d.ClubChange(b.name, d.ClubValue.VP, 2.5, "Quiz prize"),
            d.ClubChange(b.name, d.ClubValue.GPP, 0, "Fine"),
            d.ClubChange(a.name, d.ClubValue.KICKER, "1-0", "Asked by phone"),
        ),
        moves=(d.PlayerMove(a.name, two, c.name, "The deal was agreed"),),
        adjustments=(
            d.Adjustment(b.name, d.Balance.CASH, -50, "Late"),
            d.Adjustment(b.name, d.Balance.CASH, -50, "Late", repeat=1),
            d.Adjustment(b.name, d.Balance.VP, 0.5, "Press"),
            d.Adjustment(c.name, d.Balance.POINTS, -2, "Two clubs"),
        ),
        excuses=(
            d.Excuse(a.name, "In hospital"),
            d.Excuse(b.name, "Back", withdrawn=True),
            d.Excuse(b.name, "Sailing", sessions=3),
            d.Excuse(b.name, "Skiing", span=(6, 1)),
        ),
        hand_scores=(
            d.HandScore(coming.home, coming.slot, (3, 0), "Rolled at the meeting"),
            d.HandScore(past.home, past.slot, (9, 8), "Misprint", session=past.session),
        ),
        renames=(d.Rename(a.name, "Warp 9", one), d.Rename(b.name, "3. FC Bodø", override=True)),
        divisions=d.DivisionChange(
            DivisionPlan(Resize.ADD, (NewClub("=1+1", "007", "a@example.org"),), True, "standard")
        ),
        own_teams=(
            d.OwnTeam(a.name),
            d.OwnTeam(c.name, players=drawn_team(Dice("1"), league.settings)),
        ),
    )
