"""Checking the cup ties of the Fixtures sheet against the cup's calendar (§6.1, §6.2)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.league import League
from united_xl.model.notation import Slot
from united_xl.model.words import counted, listed
from united_xl.rules.season.cup import Plan, plan
from united_xl.workbooks.league.layout import FIXTURES
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.matches.fixtures import Listed, Schedule


def with_winners(schedule: Schedule) -> Schedule:
    """Copy the winner of a drawn tie to its replay, or back: the GM need type it only once."""
    pairs: dict[tuple[int, frozenset[str]], dict[Slot, Listed]] = defaultdict(dict)
    for match in schedule.listed:
        if match.fixture.slot in (Slot.CUP, Slot.REPLAY):
            pairs[match.fixture.session, frozenset(match.fixture.clubs)][match.fixture.slot] = match
    winners: dict[int, str] = {}
    for pair in pairs.values():
        winner = _winner(pair.get(Slot.CUP), pair.get(Slot.REPLAY), schedule)
        winners |= {match.row.number: winner for match in pair.values()}
    matches = [
        replace(match, fixture=replace(match.fixture, winner=winners.get(match.row.number, "")))
        for match in schedule.listed
    ]
    return replace(schedule, listed=matches)


def _winner(tie: Listed | None, replay: Listed | None, schedule: Schedule) -> str:
    score = tie.fixture.score if tie else None
    is_drawn = score is not None and score[0] == score[1]
    if replay and not is_drawn:
        if not schedule.may_hide(replay.fixture.session, Slot.CUP):
            cause = "A replay needs a drawn cup tie between the same clubs in the same session."
            replay.row.fault("slot", cause, "6.1")
        replay = None
    if tie is None:
        return ""
    winner = tie.fixture.winner or (replay.fixture.winner if replay else "")
    if replay and replay.fixture.winner not in ("", winner):
        cause = f"The replay in row {replay.row.number} was won by {replay.fixture.winner}."
        tie.row.fault("winner", cause, "6.1")
        return ""
    if is_drawn and not winner and "winner" not in tie.row.filled:
        tie.row.fault("winner", "A drawn cup tie needs its Winner.", "6.1")
    return winner


def check_cup(reader: LeagueReader, schedule: Schedule, league: League) -> None:
    """Check the rounds from the first that is listed: earlier ones may be left out."""
    calendar = plan(league)
    rounds = _rounds(schedule, league, calendar)
    _check_super_cup(schedule, league)
    start = min(rounds, default=None)
    if start is None:
        if league.session > calendar.first:
            reader.assumed.append(f"{FIXTURES.name}: there are no cup ties, so no cup this season.")
        return
    if start > calendar.first:
        reader.assumed.append(f"{FIXTURES.name}: the cup before session {start} is not on record.")
    beaten: dict[str, int] = {}
    through: set[str] | None = None  # None where it is not known who is left
    for session in range(start, max(*rounds, min(league.session - 1, calendar.final)) + 1):
        ties = rounds.get(session, [])
        is_whole = _check_count(reader, schedule, calendar, session, ties)
        _check_clubs(ties, beaten, through)
        decided = [match.fixture for match in ties if match.fixture.winner]
        beaten |= {tie.opponent(tie.winner): session for tie in decided}
        through = (
            {tie.winner for tie in decided} if is_whole and len(decided) == len(ties) else None
        )
        if session == calendar.first and calendar.byes:
            through = None  # whoever was not beaten in it goes on


def _rounds(schedule: Schedule, league: League, calendar: Plan) -> dict[int, list[Listed]]:
    """The ties by session, less those that cannot be played then."""
    rounds = defaultdict(list)
    for match in schedule.listed:
        session = match.fixture.session
        if match.fixture.slot is not Slot.CUP:
            continue
        if session not in calendar.sessions:
            cause = (
                f"The cup is played in sessions {calendar.first} to {calendar.final} "
                "(the setting sessions_after_cup_final moves it)."
            )
            match.row.fault("session", cause, "6.1")
        elif session > max(league.session, calendar.first):
            cause = f"This round cannot be drawn before session {session - 1} is played."
            match.row.fault("session", cause, "6.1")
        else:
            rounds[session].append(match)
    return dict(rounds)


def _check_count(
    reader: LeagueReader, schedule: Schedule, calendar: Plan, session: int, ties: Sequence[Listed]
) -> bool:
    due = (1 << (calendar.final - session)) - (calendar.byes if session == calendar.first else 0)
    if len(ties) != due and not schedule.may_hide(session, Slot.CUP):
        place = ties[-1].row.place("slot") if ties else reader.place(FIXTURES.name)
        cause = f"Session {session} has {counted(len(ties), 'cup tie')}, and the cup needs {due}."
        reader.fault(cause, place, "6.1")
    return len(ties) == due


def _check_clubs(ties: Sequence[Listed], beaten: dict[str, int], through: set[str] | None) -> None:
    playing = {club for match in ties for club in match.fixture.clubs}
    waiting = sorted((through or set()) - playing)
    hint = f", while {listed(waiting)} won and has no tie" if len(waiting) == 1 else ""
    for match in ties:
        for side, club in zip(("home", "away"), match.fixture.clubs, strict=True):
            if club in beaten:
                cause = f"{club} went out of the cup in session {beaten[club]}{hint}."
                match.row.fault(side, cause, "6.1")
            elif through is not None and club not in through:
                match.row.fault(side, f"{club} did not play in the round before{hint}.", "6.1")


def _check_super_cup(schedule: Schedule, league: League) -> None:
    matches = [match for match in schedule.listed if match.fixture.slot is Slot.SUPER_CUP]
    for match in matches:
        if match is not matches[0]:
            cause = f"The Super Cup is in row {matches[0].row.number} already."
            match.row.fault("slot", cause, "6.2")
        elif not league.is_close_season or match.fixture.session != league.session:
            cause = "The Super Cup is listed only when its session, the close season, is coming."
            match.row.fault("session", cause, "6.2")
