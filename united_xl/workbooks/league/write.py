"""Writing the league workbook: a league's whole state, or a blank for a GM to fill in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from united_xl.model.club import Club, Coach
from united_xl.model.league import Fixture, League, Lot
from united_xl.model.settings import Settings, described
from united_xl.sheets import style
from united_xl.sheets.style import Look
from united_xl.sheets.table import Column, Mark, Table, guide_input, write_table
from united_xl.sheets.writer import Plain, Worksheet, Writer, put, writing
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.help import write_help
from united_xl.workbooks.league.keys import EXPORT_KEYS, KEYS
from united_xl.workbooks.league.limits import excesses
from united_xl.workbooks.league.sheets import NAME_WIDTH, YES_NO, Blank, Field, Sheet

Values = Mapping[str, object]

_OPTIONAL: Look = style.GOOD | {"bold": False}
_START_HERE = (
    "A league needs this sheet, Clubs and Players; in mid-season also Fixtures.\n\n"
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
    """The three switches stay empty, and so on, unless this league needs them off."""
    rolled = league.is_close_season and league.settings.free_agency
    return _attributes(league) | {
        "check_limits": False if excesses(league) else None,
        "generate_market": None if league.lots else False,
        "roll_free_agents": False if rolled and not league.free_agents else None,
        "editorial": league.editorial.text,
        "errata": league.editorial.errata,
        "last_editorial": league.last_editorial.text,
        "last_errata": league.last_editorial.errata,
        "format": layout.FORMAT,
    }


def _rows(league: League) -> dict[str, Iterable[Values]]:
    return {
        layout.CLUBS.name: map(_club, league.clubs),
        layout.PLAYERS.name: (player for club in league.clubs for player in _players(club)),
        layout.FIXTURES.name: map(_fixture, league.fixtures),
        layout.MARKET.name: map(_lot, league.lots),
        layout.WAITING_LIST.name: map(_attributes, league.waiting_list),
        layout.PAST_TABLES.name: map(_attributes, league.history.standings),
        layout.HONOURS.name: (
            _attributes(honour) | {"goals": honour.goals or None}
            for honour in league.history.honours
        ),
        layout.FORMER_SCORERS.name: map(_attributes, league.history.former_scorers),
        layout.FREE_AGENTS.name: map(_attributes, league.free_agents),
        layout.VETOES.name: ({"club": club, "other": other} for club, other in league.vetoes),
        layout.EXCUSED.name: ({"club": club} for club in league.excused),
        layout.HAND_SCORES.name: map(_fixture, league.hand_scores),
    }


def _attributes(thing: Any, prefix: str = "") -> dict[str, object]:
    return {prefix + field.name: getattr(thing, field.name) for field in fields(thing)}


def _club(club: Club) -> Values:
    return _attributes(club) | (_attributes(club.coach, "coach_") if club.coach else {})


def _players(club: Club) -> Iterator[Values]:
    for player in club.players:
        practice = {f"at_{at}": matches for at, matches in player.practice.items()}
        in_club = {"club": club.name, "last_played": club.last_lineup.get(player.name)}
        yield _attributes(player) | practice | in_club


def _fixture(fixture: Fixture) -> Values:
    goals = dict(zip(("home_goals", "away_goals"), fixture.score or (), strict=False))
    shots = dict(zip(("home_shots", "away_shots"), fixture.shots or (), strict=False))
    return _attributes(fixture) | goals | shots


def _lot(lot: Lot) -> Values:
    if not isinstance(lot.offer, Coach):
        return _attributes(lot) | _attributes(lot.offer)
    as_player = {"positions": lot.offer.lines, "age": layout.COACH, "level": lot.offer.cap}
    return _attributes(lot) | _attributes(lot.offer, "coach_") | as_player


def _write_sheets(writer: Writer, rows: Mapping[str, Iterable[Values]], settings: Settings) -> None:
    written = []
    for sheet in layout.SHEETS:
        cells = [sheet.row(values) for values in rows.get(sheet.name, ())]
        if cells or sheet.spare_rows:
            _write_sheet(writer, sheet, cells, _ROWS_TO_ADD if rows else sheet.spare_rows)
            written.append(sheet)
        if sheet is layout.MARKET:
            _write_settings(writer, settings)
    write_help(writer, written, is_export=bool(rows))


def _write_sheet(writer: Writer, sheet: Sheet, rows: Sequence[Sequence[Plain]], spare: int) -> None:
    columns = [_column(field) for field in sheet.fields]
    frozen = {layout.CLUBS.name: 1, layout.PLAYERS.name: 2}.get(sheet.name, 0)
    table = Table(sheet.name, columns, rows, spare_rows=spare, frozen_columns=frozen)
    worksheet = write_table(writer, table)
    for index, field in enumerate(sheet.fields):
        if field.blank is not Blank.FAULT:
            aligned: Look = {"align": "center"} if _is_short(field) else {"indent": 1}
            put(
                worksheet, 0, index, field.heading, writer.format(style.HEADING, _OPTIONAL, aligned)
            )


def _is_short(field: Field) -> bool:
    """A number or a code, which is centred; names are not."""
    return bool(field.number or field.choices) and field.width < NAME_WIDTH


def _column(field: Field) -> Column:
    """A dropdown refuses other values only where the reader would refuse them too."""
    return Column(
        field.heading,
        field.number,
        field.width,
        is_input=True,
        choices=field.choices,
        hint=field.hint,
        centred=_is_short(field),
        strict=field.attribute != "positions" and not field.names_club,
    )


def _write_keys(writer: Writer, keys: Sequence[Field], values: Values) -> None:
    cells = Sheet(layout.LEAGUE, "", tuple(keys)).row(values)
    columns = [
        Column("Key", bold=True),
        Column("Value", width=36, widest=36, is_input=True, wrap=True),
        Column("Meaning", wrap=True),
    ]
    rows = [(key.heading, cell, key.hint) for key, cell in zip(keys, cells, strict=True)]
    sheet = write_table(writer, Table(layout.LEAGUE, columns, rows, help=_START_HERE))
    _offer(sheet, columns[1], [key.choices for key in keys])


def _write_settings(writer: Writer, settings: Settings) -> None:
    columns = [
        Column("Key"),
        Column("Value", "General", width=14, is_input=True, centred=True),
        Column("Default", "General", centred=True),
        Column("Section"),
        Column("Meaning", wrap=True),
    ]
    listing = described(settings)
    rows = [(s.key, s.value, s.default, s.rule, s.meaning) for s in listing]
    changed = Mark("=$B2<>$C2", style.CAUTION)
    sheet = write_table(writer, Table(layout.SETTINGS, columns, rows, [changed]))
    choices = [YES_NO if isinstance(s.default, bool) else s.choices for s in listing]
    _offer(sheet, columns[1], choices)


def _offer(sheet: Worksheet, column: Column, choices: Iterable[Sequence[str]]) -> None:
    """Give each row of the Value column its own dropdown."""
    for row, options in enumerate(choices, 1):
        guide_input(sheet, Column(column.heading, choices=options), 1, row, row)
