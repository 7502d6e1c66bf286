"""Reading the Fixtures sheet, and checking its league matches against the calendar."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.model.words import listed
from united_xl.rules.season.calendar import league_fixtures
from united_xl.rules.season.standings import by_division
from united_xl.workbooks.league.layout import FIXTURES
from united_xl.workbooks.league.league_reader import Entry, Reading

_LEAGUE_SLOTS = (Slot.FIRST, Slot.SECOND)


@dataclass(frozen=True, slots=True)
class Listed:
    """A fixture and its row."""

    fixture: Fixture
    entry: Entry


@dataclass(frozen=True, slots=True)
class Schedule:
    """The sheet's fixtures, and the rows of which none could be made."""

    listed: list[Listed]
    broken: list[Entry]

    def may_hide(self, session: int, slot: Slot) -> bool:
        """Whether a broken row may be such a match, which is then not reported missing too."""
        return any(
            entry.values.get("session", session) == session
            and entry.values.get("slot", slot) is slot
            for entry in self.broken
        )


def read_fixtures(reading: Reading, coming: int | None) -> Schedule:
    """With every check that needs no knowledge of the divisions."""
    schedule = Schedule([], [])
    taken: dict[tuple[int, Slot, str], Entry] = {}
    for entry in reading.entries(FIXTURES):
        fixture = fixture_of(entry)
        if fixture and coming:
            _check_result(fixture, entry, coming)
        if fixture and _claim_slot(fixture, entry, taken):
            schedule.listed.append(Listed(fixture, entry))
        else:
            schedule.broken.append(entry)
    return schedule


def fixture_of(entry: Entry) -> Fixture | None:
    """None if the row does not say who plays when. A score that is not level names the winner."""
    typed = entry.values
    score, shots = _pair(entry, "goals"), _pair(entry, "shots")
    if not typed.keys() >= {"session", "slot", "home", "away"}:
        return None
    home, away, winner = typed["home"], typed["away"], typed.get("winner", "")
    if home == away:
        entry.fault("away", f"{home} cannot play against itself.")
        return None
    if winner not in ("", home, away):
        entry.fault("winner", f"{winner} does not play in this match.")
        winner = ""
    if score and score[0] != score[1]:
        ahead = home if score[0] > score[1] else away
        if winner not in ("", ahead):
            entry.fault("winner", f"By the score {ahead} won, not {winner}.")
        winner = ahead
    slot = typed["slot"]
    return Fixture(
        typed["session"], slot, home, away, score, shots, "" if slot.is_league else winner
    )


def _pair(entry: Entry, what: str) -> tuple[int, int] | None:
    home, away = f"home_{what}", f"away_{what}"
    if len(entry.filled & {home, away}) == 1:
        empty = away if home in entry.filled else home
        entry.fault(
            empty, f"{entry.sheet.heading(empty)} is not filled in, but the other side's is."
        )
    return (entry.values[home], entry.values[away]) if entry.values.keys() >= {home, away} else None


def _check_result(fixture: Fixture, entry: Entry, coming: int) -> None:
    """All before the coming session is played, and nothing from it on."""
    if fixture.session < coming:
        if not entry.filled & {"home_goals", "away_goals"}:
            cause = f"This match needs its score, as session {coming} is the coming one."
            entry.fault("home_goals", cause)
    elif given := [key for key in ("home_goals", "winner", "home_shots") if key in entry.values]:
        entry.fault(given[0], f"This match has a result, but session {coming} is still to come.")


def _claim_slot(fixture: Fixture, entry: Entry, taken: dict[tuple[int, Slot, str], Entry]) -> bool:
    """Whether both clubs are free at that time."""
    is_free = True
    for side, club in zip(("home", "away"), fixture.clubs, strict=True):
        first = taken.setdefault((fixture.session, fixture.slot, club), entry)
        if first is not entry:
            when = f"session {fixture.session}, {fixture.slot.label}"
            entry.fault(side, f"{club} plays twice in {when}: also in row {first.number}.")
            is_free = False
    return is_free


def check_league_matches(reading: Reading, schedule: Schedule, league: League) -> list[Fixture]:
    """Each division plays a double round robin. Returns the fixtures that had to be generated."""
    matches = _division_matches(schedule, league)
    if FIXTURES.name in reading.unread:
        return []
    divisions = by_division(league)
    absent = [number for number in divisions if not matches[number] and not schedule.broken]
    for number, clubs in divisions.items():
        if number not in absent:
            names = [club.name for club in clubs]
            _check_complete(reading, schedule, number, names, matches[number])
    if not absent:
        return []
    which = "" if len(absent) == len(divisions) else f" for division {listed(absent)}"
    if league.session > 1:
        cause = f"The season's fixtures and results{which} are needed from session 2 on."
        reading.fault(cause, reading.place(FIXTURES.name))
        return []
    reading.assumed.append(f"{FIXTURES.name}: generated{which}.")
    names = [club.name for number in absent for club in divisions[number]]
    return [fixture for fixture in league_fixtures(league) if fixture.home in names]


def _division_matches(schedule: Schedule, league: League) -> defaultdict[int, list[Fixture]]:
    """By division, the league matches; each that cannot be one gets a finding."""
    division = {club.name: club.division for club in league.clubs}
    matches = defaultdict(list)
    hosted: dict[tuple[str, str], Entry] = {}
    for row in schedule.listed:
        fixture, entry, (home, away) = row.fixture, row.entry, row.fixture.clubs
        if not fixture.slot.is_league:
            continue
        for number in {division[home], division[away]}:
            matches[number].append(fixture)
        if fixture.session > league.last_session:
            entry.fault("session", f"League matches end in session {league.last_session}.")
        elif division[home] != division[away]:
            cause = f"{home} is in division {division[home]} and {away} in {division[away]}."
            entry.fault("away", cause)
        elif (first := hosted.setdefault(fixture.clubs, entry)) is not entry:
            entry.fault("home", f"{home} is at home to {away} twice: also in row {first.number}.")
    return matches


def _check_complete(
    reading: Reading,
    schedule: Schedule,
    division: int,
    clubs: Sequence[str],
    matches: Sequence[Fixture],
) -> None:
    place = reading.place(FIXTURES.name)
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
                reading.fault(f"Session {session} has no {slot.label} for {listed(names)}.", place)
    if empty_sessions:
        reading.fault(
            f"Division {division} has no matches in session {listed(empty_sessions)}: "
            "list the whole season, the matches to come too.",
            place,
        )
