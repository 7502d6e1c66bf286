"""Reading the smaller sheets: the market, free agents, history and the GM's standing decisions."""

from dataclasses import replace

from united_xl.model.club import Coach
from united_xl.model.history import FormerScorer, History, Honour, Standing
from united_xl.model.league import Applicant, Fixture, FreeAgent, League, Lot
from united_xl.model.names import name_key, suggestion
from united_xl.model.notation import SW, Details
from united_xl.rules.market.deals import pair
from united_xl.sheets import cells
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.fixtures import Listed, fixture_of
from united_xl.workbooks.league.league_reader import Entry, Reading, distinct
from united_xl.workbooks.league.sheets import Sheet


def read_lots(reading: Reading, is_close_season: bool | None) -> tuple[Lot, ...]:
    """In the order of sale. `is_close_season` is None where that is not known."""
    entries = distinct(reading.entries(layout.MARKET), "number", lambda e: e.values["number"])
    lots = [
        Lot(entry.values["number"], _offer(entry, is_close_season), entry.values.get("tied", False))
        for entry in entries
        if entry.sound
    ]
    return tuple(sorted(lots, key=lambda lot: lot.number))


def _offer(entry: Entry, is_close_season: bool | None) -> Details | Coach:
    typed = entry.values
    if typed["age"] != layout.COACH:
        if is_close_season:
            entry.fault("age", "The close season's lots are coaches, with Coach as Age.", "2.2")
        positions = entry.row.get("Position", cells.positions, typed["positions"])
        return Details(positions, typed["age"], typed["level"])
    if is_close_season is False:
        entry.fault("age", "A coach is on offer only in the close season.", "2.2")
    if SW in typed["positions"]:
        entry.fault("positions", "No coach trains a SW.", "3.4")
    vp, name = typed.get("coach_vp", 0.0), typed.get("coach_name", "")
    return Coach(typed["positions"], typed["level"], vp, name)


def read_free_agents(
    reading: Reading, league: League, incomplete: set[str]
) -> tuple[FreeAgent, ...]:
    entries = _sound(reading, layout.FREE_AGENTS)
    agents = []
    for entry in distinct(
        entries, "player", lambda e: (e.values["club"], name_key(e.values["player"]))
    ):
        club, name = league.club(entry.values["club"]), entry.values["player"]
        if club and (player := club.player(name)):
            positions = entry.values.get("positions", player.positions)
            agents.append(FreeAgent(club.name, player.name, positions))
        elif club and club.name not in incomplete:
            entry.fault(
                "player", f"{club.name} has no player {name}{suggestion(name, club.names)}."
            )
    return tuple(agents)


def read_waiting_list(reading: Reading) -> tuple[Applicant, ...]:
    return tuple(Applicant(**entry.values) for entry in _sound(reading, layout.WAITING_LIST))


def read_history(reading: Reading, season: int | None) -> History:
    tables = _past(reading, layout.PAST_TABLES, season)
    distinct(
        tables, "place", lambda e: (e.values["season"], e.values["division"], e.values["place"])
    )
    return History(
        tuple(Standing(**entry.values) for entry in tables),
        tuple(Honour(**entry.values) for entry in _past(reading, layout.HONOURS, season)),
        tuple(
            FormerScorer(**entry.values) for entry in _of_any_club(reading, layout.FORMER_SCORERS)
        ),
    )


def _past(reading: Reading, sheet: Sheet, season: int | None) -> list[Entry]:
    entries = _of_any_club(reading, sheet)
    for entry in entries:
        if season and entry.values["season"] >= season:
            cause = f"Season {entry.values['season']} is not past: this is season {season}."
            entry.fault("season", cause)
    return entries


def _of_any_club(reading: Reading, sheet: Sheet) -> list[Entry]:
    """A club that is still in the league gets its spelling there, so that its past adds up."""
    entries = _sound(reading, sheet)
    for entry in entries:
        typed = entry.values["club"]
        entry.values["club"] = reading.clubs.get(name_key(typed), typed)
    return entries


def read_vetoes(reading: Reading) -> tuple[tuple[str, str], ...]:
    entries = _sound(reading, layout.VETOES)
    return tuple(pair(entry.values["club"], entry.values["other"]) for entry in entries)


def read_excused(reading: Reading) -> tuple[str, ...]:
    return tuple(entry.values["club"] for entry in _sound(reading, layout.EXCUSED))


def read_hand_scores(reading: Reading) -> list[Listed]:
    rows = []
    for entry in _sound(reading, layout.HAND_SCORES):
        if (fixture := fixture_of(entry)) is None:
            continue
        if not entry.filled & {"home_goals", "away_goals"}:
            entry.fault("home_goals", "A match rolled by hand needs its score.")
        elif fixture.score and not fixture.slot.is_league and not fixture.winner:
            entry.fault("winner", "A drawn cup tie needs its Winner.", "6.1")
        rows.append(Listed(fixture, entry))
    return rows


def check_hand_scores(rows: list[Listed], coming: list[Fixture]) -> None:
    for row in rows:
        if replace(row.fixture, score=None, shots=None, winner="") not in coming:
            row.entry.fault("home", "The coming session has no such match.")


def _sound(reading: Reading, sheet: Sheet) -> list[Entry]:
    return [entry for entry in reading.entries(sheet) if entry.sound]
