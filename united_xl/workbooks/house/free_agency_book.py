"""The free-agency workbook that the user fills in: Teams, Rosters, Choices and Options."""

import re
from collections.abc import Iterator, Sequence

from united_xl.model.names import name_key, same_name, tidy
from united_xl.model.orders import Named
from united_xl.rules.house.free_agency import CAP_DICE
from united_xl.rules.house.off_season import (
    RATING,
    UNSIGNED,
    Card,
    OffSeason,
    OrderBy,
    Pick,
    Request,
    Team,
)
from united_xl.rules.house.own_dice import DIE
from united_xl.rules.house.signings import Signings
from united_xl.sheets import cells
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.grid import Book, Value, label_key
from united_xl.sheets.headings import Cell, Listing, Row
from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import Plain, writing
from united_xl.workbooks.house.help import free_agency_help
from united_xl.workbooks.house.house_reader import NOTHING_WRITTEN, HouseReader, known, rolls
from united_xl.workbooks.house.options import SEED, Option, seed_option, write_options
from united_xl.workbooks.house.pages import written_rolls

MOVE = "Move"  # a column of the result, which may come along when new rosters are copied back

_TEAMS, _ROSTERS, _CHOICES = "Teams", "Rosters", "Choices"
_PICKS, _BY_NEED = "Live picks", "Sign by need"
_RECORD = ("Won", "Drawn", "Lost")
_ROSTER_HEADINGS = ("Team", "Player", "Position", "Die", MOVE)
_WISHES = 8
_TEAM_ROWS, _PLAYER_ROWS = 32, 200
_LEAST_POINTS = -1000  # a league may deduct them
_LEAST_RATING = -1000


def write_free_agency_book(season: OffSeason, title: str = "Free agency") -> bytes:
    with writing(title) as writer:
        for table in (_teams_table(season), _rosters_table(season), _choices_table(season)):
            write_table(writer, table)
        if season.picks:
            write_table(writer, _picks_table(season))
        need = "Yes: a team with no wish left signs the best player for a position that it lost."
        order = "Who picks first: the worst record, or the most cap money on three dice."
        options = (
            Option("League", season.league, "Its name, for the top of the printed pages."),
            Option("Season", season.season, "Change it each year: another season has other dice."),
            seed_option(season.seed),
            Option("Signing order", season.order_by, order, tuple(OrderBy)),
            Option("Blind", season.blind, "Yes leaves ratings out of the result.", YES_NO),
            Option(_BY_NEED, season.by_need, need, YES_NO),
        )
        write_options(writer, options)
        free_agency_help(writer)
    return writer.data


def _teams_table(season: OffSeason) -> Table:
    points = "Optional. If one team has points, all need them, and they decide who is worst."
    limit = "Optional: the most players that the team may have. Empty is no limit."
    dice = "Optional: your own total of three dice. After a tie add the next, such as 11 14."
    columns = (
        Column("Team", width=26, is_input=True),
        *(Column(heading, "0", is_input=True) for heading in _RECORD),
        Column("Points", "General", is_input=True, hint=points),
        Column("Roster limit", "0", is_input=True, hint=limit),
        Column("Dice", width=10, is_input=True, hint=dice),
    )
    rows = [
        (t.name, t.won, t.drawn, t.lost, t.points, t.limit, written_rolls(t.dice))
        for t in season.teams
    ]
    return Table(_TEAMS, columns, rows, spare_rows=max(0, _TEAM_ROWS - len(rows)))


def _rosters_table(season: OffSeason) -> Table:
    team = f"A team from the sheet {_TEAMS}, or {UNSIGNED} for a rookie."
    columns = (
        Column("Team", width=26, is_input=True, hint=team),
        Column("Player", width=26, is_input=True),
        Column("Position", is_input=True),
        *(Column(name, width=12, is_input=True) for name in season.rating_names),
        Column("Die", "0", 8, is_input=True, hint="Optional: your own roll, from 1 to 6."),
    )
    rows = [(c.team or UNSIGNED, c.name, c.position, *c.ratings, c.die) for c in season.cards]
    return Table(_ROSTERS, columns, rows, spare_rows=max(0, _PLAYER_ROWS - len(rows)))


def _choices_table(season: OffSeason) -> Table:
    wishes = max([_WISHES, *(len(request.wishes) for request in season.requests)])
    keep = "One of the team's own free agents. Leave it empty for an early pick instead."
    columns = (
        Column("Team", width=22, is_input=True, choices=f"={_TEAMS}!$A$2:$A$200"),
        Column("Keep", width=18, is_input=True, hint=keep),
        *(Column(f"Wish {rank}", width=18, is_input=True) for rank in range(1, wishes + 1)),
    )
    rows: list[Sequence[Plain]] = []
    for request in season.requests:
        names = [named.player if named else "" for named in (request.keep, *request.wishes)]
        rows.append([request.team, *names, *[""] * (wishes - len(request.wishes))])
    return Table(_CHOICES, columns, rows, spare_rows=max(0, _TEAM_ROWS - len(rows)))


def _picks_table(season: OffSeason) -> Table:
    player = "Whom the team kept or signed. The rows are in the order of the picks."
    columns = (
        Column("Team", width=26, is_input=True),
        Column("Player", width=36, is_input=True, hint=player),
    )
    rows = [(pick.team, pick.player.player if pick.player else "Pass") for pick in season.picks]
    return Table(_PICKS, columns, rows)


def resolve_free_agency_book(book: Book) -> Signings:
    """The rolls and, once there are choices, the signings. Raises Refusal, with every fault."""
    reader = HouseReader(book, "free-agency", (_TEAMS, _ROSTERS))
    order_by = reader.option("Signing order").get(cells.one_of(OrderBy), OrderBy.RECORD)
    blind = reader.option("Blind").get(cells.yes, False)
    by_need = reader.option(_BY_NEED).get(cells.yes, False)
    teams = _read_teams(reader, order_by)
    names = {team.name: team.name for team in teams}
    roster = reader.table(_ROSTERS, ("Team", "Player"), _ROSTER_HEADINGS)
    ratings = _own_columns(roster) if roster and not blind else {}
    reader.need_rows(_ROSTERS, list(roster or ()), "player")
    if not teams or not roster:
        reader.refuse_if_faulty(NOTHING_WRITTEN)  # every other row would be at fault
    seed = reader.option(SEED)
    season = OffSeason(
        teams,
        _read_cards(list(roster or ()), names, ratings, by_need),
        _read_requests(reader, names),
        tuple(ratings.values()),
        reader.option("League").get(cells.when, ""),
        reader.option("Season").get(cells.when, ""),
        seed.get(cells.when, ""),
        order_by,
        blind,
        seed.place,
        by_need,
        _read_picks(reader, names),
    )
    signings = Signings(season)
    reader.refuse_if_faulty(NOTHING_WRITTEN, signings.findings)
    return signings


def _read_teams(reader: HouseReader, order_by: OrderBy) -> tuple[Team, ...]:
    rows = reader.rows(_TEAMS, ("Team",), (*_RECORD, "Points", "Roster limit", "Dice"))
    reader.need_rows(_TEAMS, rows, "team")
    if order_by is OrderBy.RECORD:
        _check_records(rows)
    teams = []
    for row in rows:
        name = row.need("Team", cells.name)
        won, drawn, lost = (row.get(heading, cells.whole, 0) for heading in _RECORD)
        points = row.get("Points", lambda value: cells.number(value, _LEAST_POINTS), None)
        limit = row.get("Roster limit", cells.whole, None)
        dice = row.get("Dice", rolls(CAP_DICE, CAP_DICE * DIE), ())
        if name and name_key(name) == name_key(UNSIGNED):
            row.cell("Team").fault(f"{UNSIGNED} stands for no team, so no team can be called that.")
        elif name and row.once("Team", name_key(name), name):
            team = Team(name, won, drawn, lost, points, limit, dice, place=row.place("Dice"))
            teams.append(team)
    return tuple(teams)


def _check_records(rows: Sequence[Row]) -> None:
    """Records compare only if they are of one kind: points for all teams, or games for all."""
    by_points = not all(cells.is_blank(row.value("Points")) for row in rows)
    for row in rows:
        if by_points and cells.is_blank(row.value("Points")):
            row.cell("Points").fault("Points is not filled in, though other teams have theirs.")
        elif not by_points and all(cells.is_blank(row.value(heading)) for heading in _RECORD):
            row.cell("Won").fault(
                "The team has no record. Fill in Won and Lost, or Points; "
                f"or set Signing order to {OrderBy.CAP}."
            )


def _own_columns(roster: Listing) -> dict[int, str]:
    """The headings of the columns that the user added, such as Rating, by column number."""
    return {
        column: tidy(heading)
        for column, heading in enumerate(roster.grid.rows[roster.heading_row])
        if isinstance(heading, str) and tidy(heading) and column not in roster.columns.values()
    }


def _read_cards(
    rows: Sequence[Row], teams: dict[str, str], ratings: dict[int, str], by_need: bool
) -> tuple[Card, ...]:
    listed = known(teams | {UNSIGNED: ""}, _TEAMS)
    column = next((at for at, name in ratings.items() if same_name(name, RATING)), None)
    cards = []
    for row in rows:
        team = row.need("Team", listed)
        name = row.need("Player", cells.name)
        position = row.get("Position", cells.text, "")
        rated = tuple(_cell(row, at, heading).get(_rating, "") for at, heading in ratings.items())
        die = row.get("Die", cells.between(1, DIE), None)
        strength = None if column is None else _strength(_cell(row, column, RATING), by_need)
        if team is not None and name and row.once("Player", (team, name_key(name)), name):
            cards.append(Card(team, name, position, rated, die, strength, place=row.place("Die")))
    return tuple(cards)


def _cell(row: Row, column: int, heading: str) -> Cell:
    grid = row.table.grid
    value, place = grid.at(row.index, column), grid.place(row.index, column)
    return Cell(heading, value, place, row.table.findings)


def _rating(value: Value) -> str | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return cells.when(value)


def _strength(rating: Cell, by_need: bool) -> float | None:
    """A rating may be any text, unless teams are to sign by it."""
    if cells.is_blank(rating.value):
        return None
    try:
        return cells.number(rating.value, _LEAST_RATING)
    except ValueError:
        if by_need:
            rating.fault(
                f"{RATING} must be a number for {_BY_NEED}, which takes the highest. "
                "To sign by lot instead, give this column another heading."
            )
        return None


def _read_picks(reader: HouseReader, teams: dict[str, str]) -> tuple[Pick, ...]:
    listed = known(teams, _TEAMS)
    picks = []
    for row in reader.rows(_PICKS, ("Team", "Player")):
        if not (team := row.need("Team", listed)):
            break  # the later picks would all seem out of turn
        picks.append(Pick(team, _named(row.cell("Player")), place=row.place("Team")))
    return tuple(picks)


def _read_requests(reader: HouseReader, teams: dict[str, str]) -> tuple[Request, ...]:
    grid = reader.sheet(_CHOICES)
    labels = {
        label_key(v) for row in (grid.rows if grid else ()) for v in row if isinstance(v, str)
    }
    ranks = sorted(int(key[4:]) for key in labels if re.fullmatch("wish[0-9]{1,3}", key))
    wishes = [f"Wish {rank}" for rank in ranks]
    listed = known(teams, _TEAMS)
    requests: dict[str, Request] = {}
    for row in reader.rows(_CHOICES, ("Team",), ("Keep", *wishes)):
        team = row.need("Team", listed)
        keep, *wanted = map(_named, [*map(row.cell, ("Keep", *wishes)), *_overflow(row)])
        if team in requests:
            row.cell("Team").fault(f"{team} has a row already: put all its choices in that one.")
        elif team:
            requests[team] = Request(team, keep, tuple(wish for wish in wanted if wish))
    return tuple(requests.values())


def _overflow(row: Row) -> Iterator[Cell]:
    """A long wish list may run on past the last heading."""
    table = row.table
    for column in range(max(table.columns.values()) + 1, len(table.grid.rows[row.index])):
        if cells.is_blank(table.grid.at(table.heading_row, column)):
            yield _cell(row, column, "Wish")


def _named(cell: Cell) -> Named | None:
    name = cell.get(cells.text, "")
    return Named(name, place=cell.place) if name else None
