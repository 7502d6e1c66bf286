"""Reading the Clubs and Players sheets."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mode
from typing import Any

from united_xl.model.club import Club, Coach, Player
from united_xl.model.findings import Place
from united_xl.model.names import name_key, suggestion
from united_xl.model.notation import POSITIONS, SW
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.sheets.fields import Blank, ParsedRow
from united_xl.workbooks.league.layout import CLUBS, LARGEST_DIVISION, PLAYERS, SMALLEST_DIVISION
from united_xl.workbooks.league.league_reader import LeagueReader, distinct
from united_xl.workbooks.league.squads.returned import Returned, has_details

UNKNOWN_DIVISION = 0  # of a club whose cell could not be read
_OR_SHEETS = "Or let the managers type their squads, as the sheet Help says."


@dataclass(frozen=True, slots=True)
class Register:
    """The clubs, each with the players whose rows are sound, and where all that was typed."""

    clubs: tuple[Club, ...]
    rows: dict[tuple[str, str], ParsedRow]  # by club and player; the club's own has no player
    incomplete: set[str]  # clubs that may have lost a player to a faulty row
    size: int | None  # of a division; None if the divisions are at fault

    def squad_place(self, club: str) -> Place:
        """Where a fault of the whole squad is reported: at its first player, if it has one."""
        firsts = (row for (of, player), row in self.rows.items() if of == club and player)
        first = next(firsts, None)
        return first.place("club") if first else self.rows[club, ""].place("name")


def club_rows(reader: LeagueReader) -> tuple[list[ParsedRow], list[ParsedRow]]:
    """All the rows of Clubs, and one for each name. From now on the reader knows the clubs."""
    rows = reader.parsed(CLUBS, say_defaults=False)
    reader.demand(CLUBS.name, bool(rows))
    named = distinct(rows, "name", lambda typed: name_key(typed["name"]))
    distinct(named, "key", lambda typed: typed["key"])
    reader.clubs = {name_key(row.values["name"]): row.values["name"] for row in named}
    return rows, named


def player_rows(reader: LeagueReader, *, has_sheets: bool) -> list[ParsedRow]:
    """Beside squad sheets, a row need only name a player to give the GM's figures for him."""
    if not has_sheets:
        return reader.parsed(PLAYERS)
    assert PLAYERS.joined
    parts = PLAYERS.joined.parts
    fields = (replace(f, blank=Blank.SILENT) if f.attribute in parts else f for f in PLAYERS.fields)
    joined = replace(PLAYERS.joined, is_needed=False)
    return reader.parsed(replace(PLAYERS, fields=tuple(fields), joined=joined), say_defaults=False)


def read_clubs(reader: LeagueReader, returned: Returned, *, is_founding: bool) -> Register:
    rows, named = club_rows(reader)
    _note_vacancies(reader, named)
    squads, incomplete = _squads(reader, returned)
    named = [returned.club_row(row) for row in named]
    reader.note_defaults(CLUBS, named)
    clubs, sources = [], {}
    for row in named:
        name = row.values["name"]
        club = _club(row, squads[name], reader.settings, is_founding)
        if not club.players and name not in incomplete:
            _check_forgotten(reader, row, returned)
        clubs.append(club if name in incomplete else _with_kicker(club, row))
        sources[name, ""] = row
        sources |= {(name, player.values["name"]): player for player in squads[name]}
    _note_short_squads(reader, clubs)
    size = _division_size(rows)
    return Register(tuple(clubs), sources, incomplete, size if len(named) == len(rows) else None)


def _squads(
    reader: LeagueReader, returned: Returned
) -> tuple[dict[str, list[ParsedRow]], set[str]]:
    rows = player_rows(reader, has_sheets=returned.any_came)
    if not returned.any_came:
        reader.demand(PLAYERS.name, bool(rows), action=_OR_SHEETS)
    placed = [row for row in rows if "club" in row.values]
    squads = defaultdict(list)
    for row in distinct(placed, "name", lambda typed: (typed["club"], name_key(typed["name"]))):
        if row.sound:
            squads[row.values["club"]].append(row)
    kept = {row.number for squad in squads.values() for row in squad}
    incomplete = {row.values["club"] for row in placed if row.number not in kept}
    if returned.any_came:
        incomplete |= _take_in_sheets(reader, returned, squads)
    if len(placed) < len(rows) or PLAYERS.name in reader.unread:
        least = reader.settings.squad_minimum  # a row without a known club is some short squad's
        incomplete |= {club for club in reader.clubs.values() if len(squads[club]) < least}
    return squads, incomplete


def _take_in_sheets(
    reader: LeagueReader, returned: Returned, squads: dict[str, list[ParsedRow]]
) -> set[str]:
    """Put the managers' rows among the GM's. Returns the clubs whose squads are not settled."""
    unsettled = set(returned.unsettled)
    for club in reader.clubs.values():
        rows = returned.squad(club, squads[club])
        squads[club] = [row for row in rows if has_details(row)]
        for row in rows if club not in unsettled else ():
            if not has_details(row):
                cause = f"{row.values['name']} needs a position, age and level, such as DF-II-7."
                row.fault("name", f"{cause} No accepted squad sheet has him.")
                unsettled.add(club)
    reader.note_defaults(PLAYERS, [row for squad in squads.values() for row in squad])
    return unsettled


def _check_forgotten(reader: LeagueReader, club: ParsedRow, returned: Returned) -> None:
    """A club without players is a slip where squads come on sheets, or under a club named once."""
    name = club.values["name"]
    if returned.any_came:
        action = f"Wait for its squad sheet, or list them on {PLAYERS.name}."
    elif PLAYERS.name in reader.repeating:
        action = f"On {PLAYERS.name}, its name may be missing above its squad."
    else:
        return
    reader.fault(f"{name} has no players.", club.place("name"), action=action)


def _club(
    row: ParsedRow, squad: Sequence[ParsedRow], settings: Settings, is_founding: bool
) -> Club:
    players = tuple(map(player_of, squad))
    defaults: dict[str, Any] = {
        "division": UNKNOWN_DIVISION,
        "cash": settings.start_cash,
        "vp": settings.vp_session,
        "gpp": settings.gpp_per_season,
        "discoveries": sum(player.is_unqualified for player in players) if is_founding else 0,
    }
    typed = {key: value for key, value in row.values.items() if not key.startswith("coach_")}
    if typed.get("computer"):
        typed |= {"manager": "", "email": ""}
    lineup = {p.values["name"]: p.values["last_played"] for p in squad if "last_played" in p.values}
    coach = _coach(row, settings)
    return Club(players=players, coach=coach, last_lineup=lineup, **(defaults | typed))


def player_of(row: ParsedRow) -> Player:
    typed = {k: v for k, v in row.values.items() if k not in ("club", "last_played")}
    practice = {at: matches for at in POSITIONS if (matches := typed.pop(f"at_{at}", 0))}
    typed.setdefault("career_goals", typed.get("goals", 0))
    return Player(practice=practice, **typed)


def _coach(row: ParsedRow, settings: Settings) -> Coach | None:
    typed = row.values
    if "coach_lines" in typed:
        if SW in typed["coach_lines"]:
            row.fault("coach_lines", "No coach trains a SW.", "3.4")
        cap = typed.get("coach_cap", settings.coach_level_cap)
        return Coach(
            typed["coach_lines"], cap, typed.get("coach_vp", 0.0), typed.get("coach_name", "")
        )
    if any(typed.get(f"coach_{part}") for part in ("cap", "vp", "name")) and row.sound:
        row.fault("coach_lines", "A coach needs the lines that he trains.", "2.2")
    return None


def _with_kicker(club: Club, row: ParsedRow) -> Club:
    """The kicker as the squad spells him."""
    if not club.kicker:
        return club
    if (player := club.player(club.kicker)) is None:
        hint = suggestion(club.kicker, club.names)
        row.fault("kicker", f"{club.name} has no player {club.kicker}{hint}.", "3.10")
        return club
    return replace(club, kicker=player.name)


def _note_vacancies(reader: LeagueReader, clubs: Sequence[ParsedRow]) -> None:
    computers = [row for row in clubs if row.values.get("computer")]
    if named := [row.values["name"] for row in computers if {"manager", "email"} & {*row.filled}]:
        reader.assumed.append(
            f"{CLUBS.name}: the computer manages {listed(named)}, so Manager and Email are "
            "not used there."
        )
    vacant = sum("manager" not in row.filled and not row.values.get("computer") for row in clubs)
    if vacant and not reader.is_export:
        reader.assumed.append(
            f"{CLUBS.name}: {counted(vacant, 'club')} without a manager will play on NMR orders "
            "where no form comes, and get no strikes."
        )


def _note_short_squads(reader: LeagueReader, clubs: Sequence[Club]) -> None:
    """Mention each squad below the minimum. It is no fault, as ageing can cause it."""
    least = reader.settings.squad_minimum
    reader.assumed += [
        f"{PLAYERS.name}: {club.name} has {counted(len(club.players), 'player')}, "
        f"and will discover apprentices to reach {least}."
        for club in clubs
        if len(club.players) < least and not reader.is_export
    ]


def _division_size(rows: Sequence[ParsedRow]) -> int | None:
    """The size that all divisions have, or None. A repeated club counts: it is likely misnamed."""
    if not rows or not all("division" in row.values for row in rows):
        return None
    divisions = defaultdict(list)
    for row in rows:
        divisions[row.values["division"]].append(row)
    allowed = range(SMALLEST_DIVISION, LARGEST_DIVISION + 1, 2)
    sizes = [len(members) for members in divisions.values() if len(members) in allowed]
    size = mode(sizes) if sizes else None
    is_sound = True
    for division, members in sorted(divisions.items()):
        has = f"Division {division} has {counted(len(members), 'club')}"
        if division > 1 and division - 1 not in divisions:
            fault = f"{has}, but there is no division {division - 1}."
        elif len(members) not in allowed:
            fault = f"{has}, and needs an even number from {allowed[0]} to {allowed[-1]}."
        elif len(members) != size:
            fault = f"{has} and another has {size}; all need the same number."
        else:
            continue
        members[-1].fault("division", fault, "7.3")
        is_sound = False
    return size if is_sound else None
