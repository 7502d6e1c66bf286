"""Reading one starting-team sheet. Its own verdict is never trusted."""

from dataclasses import dataclass, field

from united_xl.model.club import Player
from united_xl.model.findings import Finding, Place
from united_xl.model.names import name_key
from united_xl.model.notation import POSITIONS, Age
from united_xl.model.settings import Settings
from united_xl.rules.founding import starting_team_faults
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Grid, Unusable, label_key
from united_xl.sheets.headings import Cell, Listing, Row, beside, find_label, find_table
from united_xl.workbooks.league.layout import CLUBS
from united_xl.workbooks.league.team import layout
from united_xl.workbooks.league.team.layout import AGE, LEVEL, PLAYER, POSITION

_HEADING = {"positions": POSITION, "age": AGE, "level": LEVEL}


@dataclass(frozen=True, slots=True)
class Team:
    """One manager's starting team. Two copies of the same sheet give equal teams."""

    club: str
    manager: str
    email: str
    division: int | None
    players: tuple[Player, ...]
    club_place: Place = field(compare=False)
    division_place: Place = field(compare=False)
    key: str = field(default="", compare=False, repr=False)


def is_team_sheet(book: Book) -> bool:
    """Whether this is a starting team, and no league workbook. May raise Unusable."""
    return book.sheet(CLUBS.name) is None and _team_grid(book) is not None


def _team_grid(book: Book) -> Grid | None:
    """The team's sheet, found by its name or, if it was renamed, by the title of its notes."""
    return book.sheet(layout.SHEET) or next(
        (grid for grid in book.grids() if find_label(grid, layout.NOTES)), None
    )


def read_team(book: Book, settings: Settings, findings: list[Finding]) -> Team | None:
    """The team, if its club is known. It is fit to play only if no finding was added."""
    try:
        grid = _team_grid(book)
    except Unusable as unusable:
        findings.append(unusable.finding)
        return None
    if grid is None:
        cause = f"This is not a starting team: it has no sheet {layout.SHEET}."
        findings.append(Finding(cause, "Take it out of the folder.", Place(book.file)))
        return None
    club, manager, email, division, key = _labelled_cells(grid, findings)
    name = club.need(cells.name)
    details = (
        manager.get(cells.name, ""),
        email.get(cells.text, ""),
        division.get(cells.between(1, layout.LAST_DIVISION), None),
    )
    notes = find_label(grid, layout.NOTES)
    table = find_table(grid, layout.HEADINGS, findings=findings, stop=notes[0] if notes else None)
    players = _squad(table, settings) if table else ()
    places = club.place, division.place
    typed = key.get(cells.text, "")
    secret = "" if typed.upper() in POSITIONS else typed  # else a player is called Key
    return Team(name, *details, players, *places, secret) if name else None


def _labelled_cells(grid: Grid, findings: list[Finding]) -> list[Cell]:
    """The cell beside each label. Only Club's column is searched: a club may be called Division."""
    first = find_label(grid, layout.CLUB)
    column = first[1] if first else -1
    rows = {
        label_key(label): row
        for row in reversed(range(len(grid.rows)))
        if isinstance(label := grid.at(row, column), str)
    }

    def cell(label: str) -> Cell:
        if label_key(label) not in rows:
            return Cell(label, None, grid.whole_sheet, findings)
        at = beside(grid, rows[label_key(label)], column)
        return Cell(label, grid.at(*at), grid.place(*at), findings)

    return [cell(label) for label in (*layout.LABELS, layout.KEY)]


def _squad(table: Listing, settings: Settings) -> tuple[Player, ...]:
    faults = len(table.findings)
    rows: dict[str, Row] = {}
    players = []
    for row in table:
        if (player := _player(row)) and row.once(PLAYER, name_key(player.name), player.name):
            rows[name_key(player.name)] = row
            players.append(player)
    is_whole = len(table.findings) == faults
    heading = table.grid.place(table.heading_row, table.columns[PLAYER])
    for fault in starting_team_faults(players, settings):
        if fault.player:
            place = rows[name_key(fault.player)].place(_HEADING[fault.about])
            table.findings.append(Finding(fault.message, place=place, rule="2.4"))
        elif is_whole:
            table.findings.append(Finding(fault.message, place=heading, rule="2.4"))
    return tuple(players)


def _player(row: Row) -> Player | None:
    """An apprentice's level may be left empty."""
    name = row.need(PLAYER, cells.name)
    positions = row.need(POSITION, cells.positions)
    age = row.need(AGE, cells.age)
    is_optional = age is Age.A and cells.is_blank(row.value(LEVEL))
    level = 0 if is_optional else row.need(LEVEL, cells.whole)
    return (
        Player(name, positions, age, level)
        if name and positions and age and level is not None
        else None
    )
