"""Checking the league matches of the Fixtures sheet, and supplying those that it leaves out."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from united_xl.model.dice import Dice
from united_xl.model.league import Fixture, League
from united_xl.model.names import name_key
from united_xl.model.notation import Slot
from united_xl.model.words import listed
from united_xl.rules.season import remaining
from united_xl.rules.season.calendar import league_fixtures
from united_xl.rules.season.standings import by_division
from united_xl.sheets.fields import ParsedRow
from united_xl.workbooks.league.layout import FIXTURES
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.matches.fixtures import Schedule

_LEAGUE_SLOTS = (Slot.FIRST, Slot.SECOND)
_WHY_NOT = "A table does not say who has met whom, so they cannot be worked out."
_EITHER = (
    "List all the matches to come, or all those played. Session, Match, Home and Away will do."
)


def check_league_matches(reader: LeagueReader, schedule: Schedule, league: League) -> list[Fixture]:
    """Each division plays a double round robin. Returns the fixtures that had to be supplied."""
    matches = _division_matches(schedule, league)
    if FIXTURES.name in reader.unread or league.carried_sessions == league.last_session:
        return []
    divisions = {n: [club.name for club in clubs] for n, clubs in by_division(league).items()}
    absent = [number for number in divisions if not matches[number] and not schedule.broken]
    supplied = []
    for number, clubs in divisions.items():
        if number not in absent:
            supplied += _complete(reader, schedule, league, number, clubs, matches[number])
    if not absent:
        return supplied
    which = "" if len(absent) == len(divisions) else f" for division {listed(absent)}"
    if league.carried_sessions:
        cause = f"There are no fixtures{which}. {_WHY_NOT}"
        reader.fault(cause, reader.place(FIXTURES.name), action=_EITHER)
    elif league.session > 1:
        cause = f"The season's fixtures and results{which} are needed from session 2 on."
        action = "The sheet Table may stand in for the results."
        reader.fault(cause, reader.place(FIXTURES.name), action=action)
    else:
        reader.assumed.append(f"{FIXTURES.name}: generated{which}.")
        names = [club for number in absent for club in divisions[number]]
        supplied += [fixture for fixture in league_fixtures(league) if fixture.home in names]
    return supplied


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


def _complete(
    reader: LeagueReader,
    schedule: Schedule,
    league: League,
    division: int,
    clubs: Sequence[str],
    matches: Sequence[Fixture],
) -> list[Fixture]:
    """The matches of the sessions to come that a division leaves empty, or else a finding."""
    place = reader.place(FIXTURES.name)
    idle = _idle(schedule, clubs, matches)
    empty = [
        session
        for session in range(1, len(clubs))
        if all(len(idle.get((session, slot), ())) == len(clubs) for slot in _LEAGUE_SLOTS)
    ]
    to_come = [session for session in empty if session >= league.session]
    # The table's own sessions matter only if the rest has to be worked out from them.
    first = 1 if to_come else league.carried_sessions + 1
    lacking = f"Division {division} has no matches in session"
    if to_come and any(session <= league.carried_sessions for session in empty):
        reader.fault(f"{lacking} {listed(to_come)}. {_WHY_NOT}", place, action=_EITHER)
        return []
    for (session, slot), names in idle.items():
        if session >= first and session not in empty:
            reader.fault(f"Session {session} has no {slot.label} for {listed(names)}.", place)
    if played := [session for session in empty if first <= session < league.session]:
        reader.fault(f"{lacking} {listed(played)}, and needs them with their scores.", place)
    if not to_come or played:
        return []
    if schedule.broken or not _is_sound(clubs, matches, len(to_come)):
        cause = f"{lacking} {listed(to_come)}: they are worked out once the others are right."
        reader.fault(cause, place)
        return []
    return _worked_out(reader, league, division, clubs, matches, to_come)


def _idle(
    schedule: Schedule, clubs: Sequence[str], matches: Sequence[Fixture]
) -> dict[tuple[int, Slot], list[str]]:
    """By session and match, the clubs that have none."""
    busy = {(match.session, match.slot, club) for match in matches for club in match.clubs}
    return {
        (session, slot): names
        for session, slot in product(range(1, len(clubs)), _LEAGUE_SLOTS)
        if not schedule.may_hide(session, slot)
        and (names := [club for club in clubs if (session, slot, club) not in busy])
    }


def _is_sound(clubs: Sequence[str], matches: Sequence[Fixture], empty_sessions: int) -> bool:
    """Whether the listed sessions are full of different matches of this division."""
    own = {m.clubs for m in matches if set(m.clubs) <= set(clubs) and m.session < len(clubs)}
    return len(own) == len(matches) == len(clubs) * (len(clubs) - 1 - empty_sessions)


def _worked_out(
    reader: LeagueReader,
    league: League,
    division: int,
    clubs: Sequence[str],
    matches: Sequence[Fixture],
    sessions: Sequence[int],
) -> list[Fixture]:
    by_time = defaultdict(list)
    for match in matches:
        by_time[match.session, match.slot].append(match.clubs)
    known, names = [by_time[time] for time in sorted(by_time)], sorted(clubs, key=name_key)
    dice = Dice(league.seed, "remaining fixtures", league.season, division)
    odd = remaining.odd_group(remaining.unplayed(names, known))
    if odd or (rounds := remaining.remaining_rounds(names, known, dice)) is None:
        why = (
            f"{listed(odd)} have only each other left to play, and are an odd number"
            if odd
            else "no order was found in which every club plays twice a session"
        )
        reader.fault(
            f"The rest of division {division}'s season cannot be worked out: {why}.",
            reader.place(FIXTURES.name),
            action="Check the matches listed, or list those to come.",
        )
        return []
    reader.assumed.append(
        f"{FIXTURES.name}: division {division}'s session {listed(sessions)} worked out from the "
        "matches listed. Return matches come last, in the order of the first meetings, and any "
        "others were drawn. If the managers know another order, list it."
    )
    return [
        Fixture(session, slot, home, away)
        for (session, slot), pairings in zip(product(sessions, _LEAGUE_SLOTS), rounds, strict=True)
        for home, away in pairings
    ]
