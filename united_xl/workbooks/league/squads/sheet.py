"""The squad sheet: writing a blank one for a club, and reading what its manager made of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from united_xl.model.dice import digest
from united_xl.model.findings import Finding, Place
from united_xl.model.names import name_key
from united_xl.model.settings import Settings
from united_xl.sheets import cells, style
from united_xl.sheets.fields import Blank, Field, ParsedRow, parse_row
from united_xl.sheets.grid import Book, Grid
from united_xl.sheets.headings import Cell, find_table, labelled
from united_xl.sheets.page import Page
from united_xl.sheets.table import guide_input
from united_xl.sheets.writer import Plain, writing
from united_xl.workbooks.league.layout import CLUBS, DETAILS, PLAYERS
from united_xl.workbooks.league.league_reader import distinct
from united_xl.workbooks.league.printed import PrintedList
from united_xl.workbooks.league.sheets import Sheet

# The words by which it is read. They are released: add, never rename.
SHEET = "My squad"
CLUB, LEAGUE, SESSION = "Club", "League", "Before session"

_BALANCES = ("cash", "vp", "gpp")
_COUNTERS = ("nl_sales", "discoveries", "kicker", "coach_lines", "coach_cap", "coach_vp")
CLUB_FIELDS = (
    *(replace(f, blank=Blank.FAULT) for f in CLUBS.fields if f.attribute in _BALANCES),
    *(field for field in CLUBS.fields if field.attribute in _COUNTERS),
)
_NOT_ASKED = ("club", "former_name", "scored")
_SQUAD = Sheet(
    SHEET,
    "",
    tuple(field for field in PLAYERS.fields if field.attribute not in _NOT_ASKED),
    joined=PLAYERS.joined,
)
PLAYER_FIELDS = _SQUAD.fields
_SHOWN = [
    replace(
        DETAILS, hint="Position, age and level, such as GK-II-7 or DF/MF-I-8.", blank=Blank.FAULT
    )
    if field is DETAILS
    else field
    for field in PLAYER_FIELDS
    if field.attribute not in ("positions", "age", "level")
]
_ADVICE = (
    "Type your club as it stands before the session above. Dark headings are required; under a "
    "light one, an empty cell counts as 0 or No. Select a cell for a hint. Then save this file "
    "and send it to the GM, and to nobody else."
)
_LABELS, _ADVICE_ROW, _CLUB_ROW, _SQUAD_ROW = 1, 4, 6, 9


@dataclass(frozen=True, slots=True)
class SquadSheet:
    """What one manager sent. The rows are sound if there are no findings."""

    club: str  # as typed
    league: str
    session: int | None
    club_row: ParsedRow | None
    players: tuple[ParsedRow, ...]
    place: Place  # of the club's name
    findings: list[Finding]
    code: str  # the same for the same figures, so that an acceptance holds for these alone

    @property
    def is_untouched(self) -> bool:
        return self.club_row is None and not self.players and not self.findings


def blank_squad_sheet(league: str, club: str, session: int, settings: Settings) -> bytes:
    """It is written from these names alone, so it can hold nobody's secrets."""
    with writing("Squad sheet") as writer:
        page = Page(writer, SHEET, (22, 13, *[9.5] * (len(_SHOWN) - 2)), landscape=True)
        page.text(0, 0, "Your squad and balances", style.TITLE)
        labels: dict[str, Plain] = {CLUB: club, LEAGUE: league, SESSION: session}
        for row, (label, value) in enumerate(labels.items(), _LABELS):
            page.text(row, 0, label, {"bold": True})
            page.text(row, 1, value, {"align": "left"})
        page.text(_ADVICE_ROW, 0, _ADVICE, style.HINT, style.WRAP, columns=len(_SHOWN) - 2)
        page.sheet.set_row(_ADVICE_ROW, 32)
        _write_inputs(page, _CLUB_ROW, CLUB_FIELDS, 1)
        _write_inputs(page, _SQUAD_ROW, _SHOWN, settings.squad_maximum)
        page.sheet.set_selection(_CLUB_ROW + 1, 0, _CLUB_ROW + 1, 0)
        page.sheet.fit_to_pages(1, 1)
        page.protect()
    return writer.data


def _write_inputs(page: Page, top: int, fields: Sequence[Field], rows: int) -> None:
    page.sheet.set_row(top, 32)
    for index, field in enumerate(fields):
        shade = {} if field.blank is Blank.FAULT else style.GOOD | {"bold": False}
        page.text(top, index, field.heading, style.HEADING, shade, style.CENTRE, {"text_wrap": 1})
        look = {"num_format": field.number} if field.number else style.TEXT
        aligned = {} if field.attribute == "name" else style.CENTRE
        for row in range(top + 1, top + 1 + rows):
            page.text(row, index, None, style.INPUT, look, aligned)
        guide_input(page.sheet, field.column, index, top + 1, top + rows)


def is_squad_sheet(book: Book) -> bool:
    return bool(book.spellings(SHEET)) and not book.spellings(CLUBS.name)


def read_squad_sheet(book: Book) -> SquadSheet:
    """May raise Unusable."""
    grid = book.sheet(SHEET)
    assert grid is not None
    findings: list[Finding] = []
    club, league, session = (_labelled(grid, label, findings) for label in (CLUB, LEAGUE, SESSION))
    name = club.need(cells.name) or ""
    headings = [field.heading for field in PLAYER_FIELDS]
    squad = find_table(grid, ["Player", DETAILS.heading], headings, findings=findings)
    listing = PrintedList(_SQUAD, PLAYER_FIELDS, lambda _: False, dash_is_text=False)
    rows = list(listing.rows(squad)) if squad else []
    players = distinct(rows, "name", lambda typed: name_key(typed["name"]))
    club_row = _club_row(grid, squad.heading_row if squad else None, findings, bool(rows))
    if club_row and squad and not rows:
        findings.append(Finding("No player is filled in.", place=grid.whole_sheet))
    said = (league.get(cells.text, ""), session.get(cells.whole, None))
    figures = [repr(sorted(row.values.items())) for row in (club_row, *players) if row]
    code = f"S{digest(name_key(name), str(said), len(findings), *figures).hex()[:10]}"
    return SquadSheet(name, *said, club_row, tuple(players), club.place, findings, code)


def _labelled(grid: Grid, label: str, findings: list[Finding]) -> Cell:
    absent = Cell(label, None, grid.whole_sheet, findings)
    return labelled(grid, label, findings=findings) or absent


def _club_row(
    grid: Grid, stop: int | None, findings: list[Finding], is_needed: bool
) -> ParsedRow | None:
    headings = [field.heading for field in CLUB_FIELDS]
    required = headings[: len(_BALANCES)]
    if (table := find_table(grid, required, headings, findings=findings, stop=stop)) is None:
        return None
    rows = [parse_row(row, CLUB_FIELDS, dash_is_text=False) for row in table]
    if not rows and is_needed:
        place = grid.place(table.heading_row + 1, table.columns[required[0]])
        findings.append(Finding("Cash, VP and GPP are not filled in.", place=place))
    for row in rows[1:]:
        row.fault("cash", "The balances take one row only.")
    return rows[0] if rows else None
