"""The Starting teams tab: who may replace the squad that he has inherited (§2.4)."""

from functools import partial

from united_xl.model.club import Club, Player
from united_xl.model.decisions import OwnTeam
from united_xl.model.names import name_key, parse_name, tidy
from united_xl.model.notation import parse_details
from united_xl.sheets import cells
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import (
    DIVISION,
    EVEN_DIVISIONS,
    EVERY_ROW,
    entered,
    mark,
    name,
    prose,
    word,
)
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import STARTING_TEAMS
from united_xl.workbooks.master.places import by_division, strangers
from united_xl.workbooks.master.stamp import was_written
from united_xl.workbooks.master.view import MasterView

COLUMNS = (
    DIVISION,
    name("Club"),
    name("Manager"),
    entered(word("Own team", 12), "Yes lets its manager send a starting team.", YES_NO),
    entered(prose("Team", 40), "Only to type a team yourself: a line a player, as Visser DF-I-7."),
)

_ABOUT = "A row for each club. Yes under Own team lets its manager replace the squad."
_HELP = """Set Own team to Yes and Refresh. His mail then carries a starting-team sheet (rule 2.4).

Once a legal sheet is in the inbox, Refresh or Run takes it in: the old squad leaves, and the club \
has the balances of a new one. Its place and fixtures stay.

The offer ends when he uses it or plays with the old squad, or when you clear the cell.

Leave Team empty, unless he sent his team in plain words."""


def table(view: MasterView) -> Table:
    league, typed = view.chronicle.league, {entry.club: entry for entry in view.pending.own_teams}
    clubs = [*by_division(league), *(Club(club, 0, ()) for club in strangers(league, typed))]
    rows = [_shown(club, typed.get(club.name, OwnTeam(club.name, club.own_team))) for club in clubs]
    return Table(
        STARTING_TEAMS,
        COLUMNS,
        rows,
        input_rows=EVERY_ROW,
        groups=["Division"],
        bands=EVEN_DIVISIONS,
        about=_ABOUT,
        help=_HELP,
    )


def _shown(club: Club, entry: OwnTeam) -> tuple[Plain, ...]:
    team = "\n".join(f"{player.name} {player.details}" for player in entry.players)
    return club.division or None, club.name, club.managed_by, mark(entry.allowed), team


def read(reader: MasterReader) -> tuple[OwnTeam, ...]:
    if not was_written(reader.book, STARTING_TEAMS):
        return ()
    return reader.each(reader.inputs(STARTING_TEAMS, COLUMNS, key="Club"), partial(_entry, reader))


def _entry(reader: MasterReader, row: Row) -> OwnTeam | None:
    if (club := reader.club_of(row, COLUMNS)) is None:
        return None
    row.once("Club", club.name, club.name)
    allowed = row.get("Own team", cells.yes, False)
    players: tuple[Player, ...] = row.get("Team", _players, ())
    if players and not allowed:
        row.cell("Team").fault("Team should be empty, unless Own team is Yes.")
    if not players and allowed == club.own_team:
        return None
    return OwnTeam(club.name, allowed, players, place=row.place("Team" if players else "Own team"))


def _players(value: Value) -> tuple[Player, ...]:
    players: dict[str, Player] = {}
    for line in filter(None, map(tidy, cells.prose(value).splitlines())):
        called, _, typed = line.rpartition(" ")
        if not called:
            raise ValueError(f"'{line}' should be a name and details, such as Visser DF-I-7")
        if name_key(called) in players:
            raise ValueError(f"{called} is there twice")
        his = parse_details(typed)
        players[name_key(called)] = Player(parse_name(called), his.positions, his.age, his.level)
    return tuple(players.values())
