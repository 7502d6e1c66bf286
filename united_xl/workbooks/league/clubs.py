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
from united_xl.model.words import counted
from united_xl.workbooks.league.layout import CLUBS, LARGEST_DIVISION, PLAYERS, SMALLEST_DIVISION
from united_xl.workbooks.league.league_reader import Entry, Reading, distinct

UNKNOWN_DIVISION = 0  # of a club whose cell could not be read


@dataclass(frozen=True, slots=True)
class Register:
    """The clubs, each with the players whose rows are sound, and where all that was typed."""

    clubs: tuple[Club, ...]
    entries: dict[tuple[str, str], Entry]  # by club and player; the club's own has no player
    incomplete: set[str]  # clubs that may have lost a player to a faulty row
    size: int | None  # of a division; None if the divisions are at fault

    def squad_place(self, club: str) -> Place:
        """Where a fault of the whole squad is reported: at its first player, if it has one."""
        firsts = (entry for (of, player), entry in self.entries.items() if of == club and player)
        first = next(firsts, None)
        return first.place("club") if first else self.entries[club, ""].place("name")


def read_clubs(reading: Reading, *, is_founding: bool) -> Register:
    rows = reading.entries(CLUBS)
    reading.demand(CLUBS.name, bool(rows))
    named = distinct(rows, "name", lambda entry: name_key(entry.values["name"]))
    distinct(named, "key", lambda entry: entry.values["key"])
    reading.clubs = {name_key(entry.values["name"]): entry.values["name"] for entry in named}
    _note_vacancies(reading, named)
    squads, incomplete = _squads(reading)
    clubs, entries = [], {}
    for entry in named:
        name = entry.values["name"]
        club = _club(entry, squads[name], reading.settings, is_founding)
        clubs.append(club if name in incomplete else _with_kicker(club, entry))
        entries[name, ""] = entry
        entries |= {(name, player.values["name"]): player for player in squads[name]}
    _note_short_squads(reading, clubs)
    size = _division_size(rows)
    return Register(tuple(clubs), entries, incomplete, size if len(named) == len(rows) else None)


def _squads(reading: Reading) -> tuple[dict[str, list[Entry]], set[str]]:
    rows = reading.entries(PLAYERS)
    reading.demand(PLAYERS.name, bool(rows))
    placed = [entry for entry in rows if "club" in entry.values]
    squads = defaultdict(list)
    for entry in distinct(placed, "name", lambda e: (e.values["club"], name_key(e.values["name"]))):
        if entry.sound:
            squads[entry.values["club"]].append(entry)
    kept = {entry.number for squad in squads.values() for entry in squad}
    incomplete = {entry.values["club"] for entry in placed if entry.number not in kept}
    if len(placed) < len(rows) or not rows:  # a row without a known club is some short squad's
        least = reading.settings.squad_minimum
        incomplete |= {club for club in reading.clubs.values() if len(squads[club]) < least}
    return squads, incomplete


def _club(entry: Entry, squad: Sequence[Entry], settings: Settings, is_founding: bool) -> Club:
    players = tuple(map(_player, squad))
    defaults: dict[str, Any] = {
        "division": UNKNOWN_DIVISION,
        "cash": settings.start_cash,
        "vp": settings.vp_session,
        "gpp": settings.gpp_per_season,
        "discoveries": sum(player.is_unqualified for player in players) if is_founding else 0,
    }
    typed = {key: value for key, value in entry.values.items() if not key.startswith("coach_")}
    lineup = {e.values["name"]: e.values["last_played"] for e in squad if "last_played" in e.values}
    coach = _coach(entry, settings)
    return Club(players=players, coach=coach, last_lineup=lineup, **(defaults | typed))


def _player(entry: Entry) -> Player:
    typed = {k: v for k, v in entry.values.items() if k not in ("club", "last_played")}
    practice = {at: matches for at in POSITIONS if (matches := typed.pop(f"at_{at}", 0))}
    typed.setdefault("career_goals", typed.get("goals", 0))
    return Player(practice=practice, **typed)


def _coach(entry: Entry, settings: Settings) -> Coach | None:
    typed = entry.values
    if "coach_lines" in typed:
        if SW in typed["coach_lines"]:
            entry.fault("coach_lines", "No coach trains a SW.", "3.4")
        cap = typed.get("coach_cap", settings.coach_level_cap)
        return Coach(
            typed["coach_lines"], cap, typed.get("coach_vp", 0.0), typed.get("coach_name", "")
        )
    if any(typed.get(f"coach_{part}") for part in ("cap", "vp", "name")) and entry.sound:
        entry.fault("coach_lines", "A coach needs the lines that he trains.", "2.2")
    return None


def _with_kicker(club: Club, entry: Entry) -> Club:
    """The kicker as the squad spells him."""
    if not club.kicker:
        return club
    if (player := club.player(club.kicker)) is None:
        hint = suggestion(club.kicker, club.names)
        entry.fault("kicker", f"{club.name} has no player {club.kicker}{hint}.", "3.10")
        return club
    return replace(club, kicker=player.name)


def _note_vacancies(reading: Reading, clubs: Sequence[Entry]) -> None:
    vacant = sum("manager" not in entry.filled for entry in clubs)
    if vacant and not reading.is_export:
        reading.assumed.append(
            f"{CLUBS.name}: {counted(vacant, 'club')} without a manager will play on NMR orders "
            "where no form comes, and get no strikes."
        )


def _note_short_squads(reading: Reading, clubs: Sequence[Club]) -> None:
    """Ageing can do this to a club, and so can a few forgotten rows."""
    least = reading.settings.squad_minimum
    reading.assumed += [
        f"{PLAYERS.name}: {club.name} has {counted(len(club.players), 'player')}, "
        f"and will discover apprentices to reach {least}."
        for club in clubs
        if len(club.players) < least and not reading.is_export
    ]


def _division_size(rows: Sequence[Entry]) -> int | None:
    """A repeated club still counts here, as it is most likely another club misnamed."""
    if not rows or not all("division" in entry.values for entry in rows):
        return None
    divisions = defaultdict(list)
    for entry in rows:
        divisions[entry.values["division"]].append(entry)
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
