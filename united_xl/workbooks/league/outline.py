"""The little of a league workbook that is known before its squads are: its name, time and clubs."""

from dataclasses import dataclass

from united_xl.sheets.fields import ParsedRow
from united_xl.sheets.grid import Book
from united_xl.workbooks.league.clubs import club_rows
from united_xl.workbooks.league.keys import read_keys
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.read import league_name, read_settings


@dataclass(frozen=True, slots=True)
class Outline:
    reader: LeagueReader  # with the settings, and the faults so far
    name: str
    session: int
    clubs: dict[str, ParsedRow]


def read_outline(book: Book) -> Outline:
    reader = LeagueReader(book)
    keys = read_keys(reader)
    read_settings(reader)
    _, named = club_rows(reader)
    clubs = {row.values["name"]: row for row in named}
    return Outline(reader, league_name(reader, keys), keys.values.get("session", 1), clubs)
