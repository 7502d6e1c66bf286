"""Reading the Fixtures sheet, and checking its league matches against the calendar."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.model.words import listed
from united_xl.rules.season.calendar import league_fixtures
from united_xl.rules.season.standings import by_division
from united_xl.sheets.fields import ParsedRow
from united_xl.workbooks.league.layout import FIXTURES
from united_xl.workbooks.league.league_reader import LeagueReader

_LEAGUE_SLOTS = (Slot.FIRST, Slot.SECOND)


@dataclass(frozen=True, slots=True)
class Listed:
    """A fixture and its row."""

    fixture: Fixture
    row: ParsedRow


@dataclass(frozen=True, slots=True)
class Schedule:
    """The sheet's fixtures, and the rows of which none could be made."""

    listed: list[Listed]
    broken: list[ParsedRow]

    def may_hide(self, session: int, slot: Slot) -> bool:
        """Whether a broken row could be this match. If so, it is not also reported as missing."""
        return any(
            row.values.get("session", session) == session and row.values.get("slot", slot) is slot
            for row in self.broken
        )


def read_fixtures(reader: LeagueReader, coming: int | None) -> Schedule:
    """The sheet's fixtures, after every check that can be made without knowing the divisions."""
    schedule = Schedule([], [])
    taken: dict[tuple[int, Slot, str], ParsedRow] = {}
    for row in reader.parsed(FIXTURES):
        fixture = fixture_of(row)
        if fixture and coming:
            _check_result(fixture, row, coming)
        if fixture and _claim_slot(fixture, row, taken):
            schedule.listed.append(Listed(fixture, row))
        else:
            schedule.broken.append(row)
    return schedule


def fixture_of(row: ParsedRow) -> Fixture | None:
    """None if the row does not say who plays when. A score that is not level names the winner."""
    typed = row.values
    score, shots = _pair(row, "goals"), _pair(row, "shots")
    if not typed.keys() >= {"session", "slot", "home", "away"}:
        return None
    home, away, winner = typed["home"], typed["away"], typed.get("winner", "")
    if home == away:
        row.fault("away", f"{home} cannot play against itself.")
        return None
    if winner not in ("", home, away):
        row.fault("winner", f"{winner} does not play in this match.")
        winner = ""
    if score and score[0] != score[1]:
        ahead = home if score[0] > score[1] else away
        if winner not in ("", ahead):
            row.fault("winner", f"By the score {ahead} won, not {winner}.")
        winner = ahead
    slot = typed["slot"]
    return Fixture(
        typed["session"], slot, home, away, score, shots, "" if slot.is_league else winner
    )


def _pair(row: ParsedRow, what: str) -> tuple[int, int] | None:
    home, away = f"home_{what}", f"away_{what}"
    if len(row.filled & {home, away}) == 1:
        empty = away if home in row.filled else home
        row.fault(empty, f"{row.headings[empty]} is not filled in, but the other side's is.")
    return (row.values[home], row.values[away]) if row.values.keys() >= {home, away} else None


def _check_result(fixture: Fixture, row: ParsedRow, coming: int) -> None:
    """A match before the coming session needs a score, and any other must not have one."""
    if fixture.session < coming:
        if not row.filled & {"home_goals", "away_goals"}:
            cause = f"This match needs its score, as session {coming} is the coming one."
            row.fault("home_goals", cause)
    elif given := [key for key in ("home_goals", "winner", "home_shots") if key in row.values]:
        row.fault(given[0], f"This match has a result, but session {coming} is still to come.")


def _claim_slot(
    fixture: Fixture, row: ParsedRow, taken: dict[tuple[int, Slot, str], ParsedRow]
) -> bool:
    """Whether both clubs are free at that time."""
    is_free = True
    for side, club in zip(("home", "away"), fixture.clubs, strict=True):
        first = taken.setdefault((fixture.session, fixture.slot, club), row)
        if first is not row:
            when = f"session {fixture.session}, {fixture.slot.label}"
            row.fault(side, f"{club} plays twice in {when}: also in row {first.number}.")
            is_free = False
    return is_free


def check_league_matches(reader: LeagueReader, schedule: Schedule, league: League) -> list[Fixture]:
    """Each division plays a double round robin. Returns the fixtures that had to be generated."""
    matches = _division_matches(schedule, league)
    if FIXTURES.name in reader.unread:
        return []
    divisions = by_division(league)
    absent = [number for number in divisions if not matches[number] and not schedule.broken]
    for number, clubs in divisions.items():
        if number not in absent:
            names = [club.name for club in clubs]
            _check_complete(reader, schedule, number, names, matches[number])
    if not absent:
        return []
    which = "" if len(absent) == len(divisions) else f" for division {listed(absent)}"
    if league.session > 1:
        cause = f"The season's fixtures and results{which} are needed from session 2 on."
        reader.fault(cause, reader.place(FIXTURES.name))
        return []
    reader.assumed.append(f"{FIXTURES.name}: generated{which}.")
    names = [club.name for number in absent for club in divisions[number]]
    return [fixture for fixture in league_fixtures(league) if fixture.home in names]


def _division_matches(schedule: Schedule, league: League) -> defaultdict[int, list[Fixture]]:
    """By division, the league matches; each that cannot be one gets a finding."""
    division = {club.name: club.division for club in league.clubs}
    matches = defaultdict(list)
    hosted: dict[tuple[str, str], ParsedRow] = {}
    for match in schedule.listed:
        fixture, row, (home, away) = match.fixture, match.row, match.fixture.clubs
        if not fixture.slot.is_league:
            continue
        for number in {division[home], division[away]}:
            matches[number].append(fixture)
        if fixture.session > league.last_session:
            row.fault("session", f"League matches end in session {league.last_session}.")
        elif division[home] != division[away]:
            cause = f"{home} is in division {division[home]} and {away} in {division[away]}."
            row.fault("away", cause)
        elif (first := hosted.setdefault(fixture.clubs, row)) is not row:
            row.fault("home", f"{home} is at home to {away} twice: also in row {first.number}.")
    return matches


def _check_complete(
    reader: LeagueReader,
    schedule: Schedule,
    division: int,
    clubs: Sequence[str],
    matches: Sequence[Fixture],
) -> None:
    place = reader.place(FIXTURES.name)
    busy = {(match.session, match.slot, club) for match in matches for club in match.clubs}
    empty_sessions = []
    for session in range(1, len(clubs)):
        idle = {
            slot: [club for club in clubs if (session, slot, club) not in busy]
            for slot in _LEAGUE_SLOTS
            if not schedule.may_hide(session, slot)
        }
        if sum(map(len, idle.values())) == len(_LEAGUE_SLOTS) * len(clubs):
            empty_sessions.append(session)
            continue
        for slot, names in idle.items():
            if names:
                reader.fault(f"Session {session} has no {slot.label} for {listed(names)}.", place)
    if empty_sessions:
        reader.fault(
            f"Division {division} has no matches in session {listed(empty_sessions)}: "
            "list the whole season, the matches to come too.",
            place,
        )
