"""Writing the league workbook: a league's whole state, or a blank for a GM to fill in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from united_xl.model.club import Club
from united_xl.model.division_plan import DivisionPlan
from united_xl.model.league import Fixture, League
from united_xl.model.settings import Settings, described
from united_xl.sheets import style
from united_xl.sheets.fields import Blank, Field, row_of
from united_xl.sheets.style import Look
from united_xl.sheets.table import Column, Table, guide_input, write_table
from united_xl.sheets.writer import Plain, Writer, put, writing
from united_xl.workbooks import market_sheet, settings_sheet
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.goals import write_goals
from united_xl.workbooks.league.help import write_help
from united_xl.workbooks.league.keys import EXPORT_KEYS, KEYS
from united_xl.workbooks.league.limits import excesses
from united_xl.workbooks.league.matches.table import adds_up, printed_table
from united_xl.workbooks.league.sheets import Sheet

Values = Mapping[str, object]

_OPTIONAL: Look = style.GOOD | {"bold": False}
_START_HERE = (
    "A league needs this sheet, Clubs and Players; in mid-season also Table and Fixtures.\n\n"
    "The last sheet, Help, explains the rest."
)
_ROWS_TO_ADD = 10  # under an export's tables


def blank_league() -> bytes:
    with writing("League workbook") as writer:
        _write_keys(writer, KEYS, {"season": 1, "session": 1})
        _write_sheets(writer, {}, Settings())
    return writer.data


def write_league(league: League) -> bytes:
    """A workbook that `read_league` turns into exactly this league."""
    with writing(league.name) as writer:
        _write_keys(writer, (*KEYS, *EXPORT_KEYS), _keys(league))
        _write_sheets(writer, _rows(league), league.settings)
    return writer.data


def _keys(league: League) -> Values:
    """The League sheet's values. Its three switches are No if needed; empty means Yes."""
    rolled = league.is_close_season and league.settings.free_agency
    return _attributes(league) | {
        "check_limits": False if excesses(league) or not adds_up(league) else None,
        "generate_market": None if league.lots else False,
        "roll_free_agents": False if rolled and not league.free_agents else None,
        "editorial": league.editorial.text,
        "errata": league.editorial.errata,
        "last_editorial": league.last_editorial.text,
        "last_errata": league.last_editorial.errata,
        "format": layout.FORMAT if _needs_table_sheets(league) else layout.FORMAT_WITHOUT_TABLE,
    }


def _needs_table_sheets(league: League) -> bool:
    """Whether its tables are more than its scores."""
    return bool(league.carried_sessions) or any(club.deductions for club in league.clubs)


def _rows(league: League) -> dict[str, Iterable[Values]]:
    return {
        layout.CLUBS.name: map(_club, league.clubs),
        layout.PLAYERS.name: (player for club in league.clubs for player in _players(club)),
        layout.TABLE.name: (
            _attributes(tally) | {"club": club} for club, tally in printed_table(league).items()
        ),
        layout.FIXTURES.name: map(_fixture, league.fixtures),
        layout.MARKET.name: map(market_sheet.lot_values, league.lots),
        layout.WAITING_LIST.name: (
            _attributes(one) | ({} if league.club(one.waits_for) else {"waits_for": None})
            for one in league.waiting_list
        ),
        layout.PAST_TABLES.name: (
            _attributes(line) | {"deducted": line.deducted or None}
            for line in league.history.standings
        ),
        layout.HONOURS.name: (
            _attributes(honour) | {"goals": honour.goals or None}
            for honour in league.history.honours
        ),
        layout.FORMER_SCORERS.name: (
            _attributes(gone) | {"scored": write_goals(gone.scored)}
            for gone in league.history.former_scorers
        ),
        layout.FREE_AGENTS.name: map(_attributes, league.free_agents),
        layout.VETOES.name: (
            {"club": club, "other": other, "reason": league.veto_reason((club, other))}
            for club, other in league.vetoes
        ),
        layout.DEDUCTIONS.name: (
            _attributes(one) | {"club": club.name}
            for club in league.clubs
            for one in club.deductions
        ),
        layout.EXCUSED.name: ({"club": club} for club in league.excused),
        layout.LEAVING.name: ({"club": club} for club in league.leaving),
        layout.EXCUSED_LATER.name: map(_attributes, league.excused_later),
        layout.PRESS_EDITS.name: map(_attributes, league.edits),
        layout.COMMENTS.name: map(_attributes, league.comments),
        layout.DIVISIONS.name: _division_plan(league.division_plan),
        layout.HAND_SCORES.name: map(_fixture, league.hand_scores),
        layout.ANSWERS.name: (
            {"code": str(a.code), "accepted": a.accepted} for a in league.answers
        ),
    }


def _attributes(thing: Any, prefix: str = "") -> dict[str, object]:
    return {prefix + field.name: getattr(thing, field.name) for field in fields(thing)}


def _club(club: Club) -> Values:
    return _attributes(club) | (_attributes(club.coach, "coach_") if club.coach else {})


def _players(club: Club) -> Iterator[Values]:
    for player in club.players:
        practice = {f"at_{at}": matches for at, matches in player.practice.items()}
        in_club = {"club": club.name, "last_played": club.last_lineup.get(player.name)}
        yield _attributes(player) | practice | in_club | {"scored": write_goals(player.scored)}


def _division_plan(plan: DivisionPlan | None) -> list[Values]:
    if plan is None:
        return []
    return [_attributes(plan) | club for club in [*map(_attributes, plan.clubs)] or [{}]]


def _fixture(fixture: Fixture) -> Values:
    goals = dict(zip(("home_goals", "away_goals"), fixture.score or (), strict=False))
    shots = dict(zip(("home_shots", "away_shots"), fixture.shots or (), strict=False))
    return _attributes(fixture) | goals | shots


def _write_sheets(writer: Writer, rows: Mapping[str, Iterable[Values]], settings: Settings) -> None:
    written = []
    for sheet in map(_as_exported, layout.SHEETS) if rows else layout.SHEETS:
        cells = [row_of(sheet.fields, values) for values in rows.get(sheet.name, ())]
        if cells or sheet.spare_rows:
            _write_sheet(writer, sheet, cells, _ROWS_TO_ADD if rows else sheet.spare_rows)
            written.append(sheet)
        if sheet.name == layout.MARKET.name:
            _write_settings(writer, settings)
    write_help(writer, written, is_export=bool(rows))


def _as_exported(sheet: Sheet) -> Sheet:
    """The sheet without the columns that only save a GM typing, or check it."""
    if sheet is layout.TABLE:
        required = tuple(field for field in sheet.fields if field.blank is Blank.FAULT)
        return replace(sheet, fields=required, spare_rows=0)
    return replace(sheet, fields=tuple(f for f in sheet.fields if f is not layout.DETAILS))


def _write_sheet(writer: Writer, sheet: Sheet, rows: Sequence[Sequence[Plain]], spare: int) -> None:
    columns = [field.column for field in sheet.fields]
    frozen = {layout.CLUBS.name: 1, layout.PLAYERS.name: 2}.get(sheet.name, 0)
    table = Table(sheet.name, columns, rows, spare_rows=spare, frozen_columns=frozen)
    worksheet = write_table(writer, table)
    for index, field in enumerate(sheet.fields):
        if field.blank is not Blank.FAULT:
            aligned: Look = {"align": "center"} if field.column.centred else {"indent": 1}
            put(
                worksheet, 0, index, field.heading, writer.format(style.HEADING, _OPTIONAL, aligned)
            )


def _write_keys(writer: Writer, keys: Sequence[Field], values: Values) -> None:
    cells = row_of(keys, values)
    columns = [
        Column("Key", bold=True),
        Column("Value", width=30, widest=30, is_input=True, wrap=True),
        Column("Meaning", widest=62, wrap=True),
    ]
    rows = [(key.heading, cell, key.hint) for key, cell in zip(keys, cells, strict=True)]
    sheet = write_table(writer, Table(layout.LEAGUE, columns, rows, help=_START_HERE))
    for row, key in enumerate(keys, 1):
        guide_input(sheet, Column(key.heading, choices=key.choices), 1, row, row)


def _write_settings(writer: Writer, settings: Settings) -> None:
    headings = ("Key", "Value", "Default", "Section", "Meaning")
    sheet = write_table(writer, settings_sheet.table(described(settings), headings))
    settings_sheet.add_dropdowns(sheet, headings)
