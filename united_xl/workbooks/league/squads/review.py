"""The GM's review of the squad sheets that came back: the tab that lists them, and his answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from united_xl.model.findings import Finding, Place
from united_xl.model.names import name_key, same_name, suggestion
from united_xl.model.words import counted, listed
from united_xl.sheets import cells, style
from united_xl.sheets.fields import Field, ParsedRow
from united_xl.sheets.grid import Book, Value, address
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.league.clubs import player_of, player_rows
from united_xl.workbooks.league.layout import CLUBS, SQUAD_SHEETS
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.outline import Outline, read_outline
from united_xl.workbooks.league.squads import doubts
from united_xl.workbooks.league.squads.returned import Returned, Verdict
from united_xl.workbooks.league.squads.sheet import CLUB_FIELDS, PLAYER_FIELDS, SquadSheet

_ACCEPT, _CODE = "Accept", "Code"
_SHOWN_APART = ("name", "positions", "age", "level", "cash", "vp", "gpp")
_COLUMNS = (
    Column("Club", bold=True),
    Column(
        _ACCEPT,
        width=11,
        is_input=True,
        choices=tuple(Verdict),
        hint="Yes: the sheet counts. Keep mine: it counts where you have no figure. No: it is "
        "not used.",
    ),
    Column("To look at", width=32, widest=32, wrap=True, marks=[Mark('=$C2<>""', style.CAUTION)]),
    Column("Cash", "0"),
    Column("VP", "0.0"),
    Column("GPP", "0"),
    Column("Squad", widest=50, wrap=True),
    Column("File", widest=22, wrap=True),
    Column(_CODE),
)


@dataclass(frozen=True, slots=True)
class Reviewed:
    club: str  # as on Clubs; empty if it is none of them
    sheet: SquadSheet
    to_look_at: tuple[str, ...]
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class Review:
    sheets: tuple[Reviewed, ...]  # those with something to look at first
    returned: Returned

    @property
    def undecided(self) -> list[Reviewed]:
        return [each for each in self.sheets if each.verdict is None]

    @property
    def tab(self) -> Table:
        return Table(SQUAD_SHEETS, _COLUMNS, [_row(each) for each in self.sheets], frozen_columns=1)


def review_squads(book: Book, sheets: Sequence[SquadSheet]) -> Review:
    """Compare the sheets with the league workbook, whose own faults are left to `read_league`."""
    outline = read_outline(book)
    reader = outline.reader
    own = defaultdict(list)
    for row in player_rows(reader, has_sheets=True):
        if row.sound:
            own[row.values["club"]].append(row)
    verdicts = _verdicts(book)
    filled = list({s.code: s for s in reversed(sheets) if not s.is_untouched}.values())[::-1]
    outliers = doubts.outliers(filled, reader.settings)
    reviewed = []
    for sheet in filled:
        club = reader.clubs.get(name_key(sheet.club), "")
        said = [f"{f.place.cell or 'Fault'}: {f.message}" for f in sheet.findings]
        said += _misfits(sheet, club, outline, filled)
        if club:
            said += doubts.differences(sheet, outline.clubs[club], own[club])
        said += [*doubts.oddities(sheet, reader.settings), *outliers[sheet.code]]
        reviewed.append(Reviewed(club, sheet, tuple(said), verdicts.get(sheet.code)))
    reviewed.sort(key=lambda each: (not each.to_look_at, name_key(each.sheet.club)))
    blank = sum(sheet.is_untouched for sheet in sheets)
    return Review(tuple(reviewed), _returned(reviewed, blank))


def _verdicts(book: Book) -> dict[str, Verdict]:
    """The GM's answers by code. One that cannot be read is none, and he is asked again."""
    rows = LeagueReader(book).rows(SQUAD_SHEETS, (_CODE, _ACCEPT))
    answers = ((row.get(_CODE, cells.text, ""), row.get(_ACCEPT, _verdict, None)) for row in rows)
    return {code: verdict for code, verdict in answers if verdict}


def _verdict(value: Value) -> Verdict:
    if same_name(cells.text(value), Verdict.KEEP_MINE):
        return Verdict.KEEP_MINE
    return Verdict.YES if cells.yes(value) else Verdict.NO


def _misfits(
    sheet: SquadSheet, club: str, outline: Outline, sheets: Sequence[SquadSheet]
) -> list[str]:
    said = []
    if not club:
        hint = suggestion(sheet.club, outline.clubs)
        said.append(f"There is no {sheet.club}{hint} on the sheet {CLUBS.name}.")
    if sheet.league and not same_name(sheet.league, outline.name):
        said.append(f"It is for the league {sheet.league}.")
    if sheet.session not in (None, outline.session):
        said.append(f"It is for session {sheet.session}, not {outline.session}.")
    if others := [s.place.file for s in sheets if s is not sheet and same_name(s.club, sheet.club)]:
        said.append(f"The club has another sheet: {listed(others)}.")
    return said


def _returned(reviewed: Sequence[Reviewed], blank: int) -> Returned:
    accepted: dict[str, tuple[SquadSheet, Verdict]] = {}
    findings: list[Finding] = []
    unsettled = set()
    waiting = []
    for index, each in enumerate(reviewed, 1):
        place = Place(None, SQUAD_SHEETS, address(index, 1))  # in the marked copy
        if each.verdict is None:
            waiting.append(place)
            unsettled.add(each.club)
        elif each.verdict is Verdict.NO:
            continue
        elif faults := _in_the_way(each, place, is_second=each.club in accepted):
            findings += faults
            unsettled.add(each.club)
        else:
            accepted[each.club] = (each.sheet, each.verdict)
    if waiting:
        cause = f"{_ACCEPT} is not filled in for {counted(len(waiting), 'squad sheet')}."
        findings.append(Finding(cause, f"Choose {listed(Verdict, 'or')}.", waiting[0]))
    notes = _notes(reviewed, blank)
    return Returned(accepted, frozenset(unsettled), tuple(findings), notes, any_came=True)


def _in_the_way(each: Reviewed, place: Place, *, is_second: bool) -> list[Finding]:
    sheet = each.sheet
    action = "Mend that file, or answer No."
    if sheet.findings:
        return [replace(finding, action=action) for finding in sheet.findings]
    if not each.club:
        return [
            Finding(f"There is no {sheet.club} on the sheet {CLUBS.name}.", action, sheet.place)
        ]
    if is_second:
        return [Finding(f"Two sheets of {each.club} are accepted.", "Answer No to one.", place)]
    return []


def _notes(reviewed: Sequence[Reviewed], blank: int) -> tuple[str, ...]:
    notes = []
    fates = {
        Verdict.YES: "accepted",
        Verdict.KEEP_MINE: "accepted where you have no figure of your own",
        Verdict.NO: "turned down",
    }
    for verdict, fate in fates.items():
        if count := sum(each.verdict is verdict for each in reviewed):
            notes.append(f"{SQUAD_SHEETS}: {count} {fate}.")
    if blank:
        notes.append(f"{SQUAD_SHEETS}: {counted(blank, 'blank one')} passed over.")
    return tuple(notes)


def _counters(row: ParsedRow, fields: Sequence[Field]) -> str:
    """All else that the manager typed in this row, so that the GM accepts nothing unseen."""
    typed = (f for f in fields if row.values.get(f.attribute) and f.attribute not in _SHOWN_APART)
    said = "; ".join(f"{field.heading} {doubts.shown(field, row)}" for field in typed)
    return f" ({said})" if said else ""


def _row(each: Reviewed) -> list[Plain]:
    sheet = each.sheet
    own = sheet.club_row.values if sheet.club_row else {}
    players = ", ".join(
        f"{row.values['name']} {player_of(row).details}{_counters(row, PLAYER_FIELDS)}"
        for row in sheet.players
        if row.sound
    )
    counters = _counters(sheet.club_row, CLUB_FIELDS) if sheet.club_row else ""
    return [
        each.club or sheet.club,
        each.verdict.value if each.verdict else None,
        "\n".join(each.to_look_at),
        *(own.get(balance) for balance in ("cash", "vp", "gpp")),
        f"{players}\nThe club{counters}" if counters else players,
        sheet.place.file,
        sheet.code,
    ]
