"""Checking the cup ties of the Fixtures sheet against the cup's calendar (§6.1, §6.2)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.league import League
from united_xl.model.notation import Slot
from united_xl.model.words import counted, listed
from united_xl.rules.season.cup import Plan, plan
from united_xl.workbooks.league.fixtures import Listed, Schedule
from united_xl.workbooks.league.layout import FIXTURES
from united_xl.workbooks.league.league_reader import Reading


def with_winners(schedule: Schedule) -> Schedule:
    """A drawn tie and its replay both name the winner, though the GM need do so only once."""
    pairs: dict[tuple[int, frozenset[str]], dict[Slot, Listed]] = defaultdict(dict)
    for row in schedule.listed:
        if row.fixture.slot in (Slot.CUP, Slot.REPLAY):
            pairs[row.fixture.session, frozenset(row.fixture.clubs)][row.fixture.slot] = row
    winners: dict[int, str] = {}
    for pair in pairs.values():
        winner = _winner(pair.get(Slot.CUP), pair.get(Slot.REPLAY), schedule)
        winners |= {row.entry.number: winner for row in pair.values()}
    rows = [
        replace(row, fixture=replace(row.fixture, winner=winners.get(row.entry.number, "")))
        for row in schedule.listed
    ]
    return replace(schedule, listed=rows)


def _winner(tie: Listed | None, replay: Listed | None, schedule: Schedule) -> str:
    score = tie.fixture.score if tie else None
    is_drawn = score is not None and score[0] == score[1]
    if replay and not is_drawn:
        if not schedule.may_hide(replay.fixture.session, Slot.CUP):
            cause = "A replay needs a drawn cup tie between the same clubs in the same session."
            replay.entry.fault("slot", cause, "6.1")
        replay = None
    if tie is None:
        return ""
    winner = tie.fixture.winner or (replay.fixture.winner if replay else "")
    if replay and replay.fixture.winner not in ("", winner):
        cause = f"The replay in row {replay.entry.number} was won by {replay.fixture.winner}."
        tie.entry.fault("winner", cause, "6.1")
        return ""
    if is_drawn and not winner and "winner" not in tie.entry.filled:
        tie.entry.fault("winner", "A drawn cup tie needs its Winner.", "6.1")
    return winner


def check_cup(reading: Reading, schedule: Schedule, league: League) -> None:
    """The early rounds may be left out, but no round after the first that is given."""
    calendar = plan(league)
    rounds = _rounds(schedule, league, calendar)
    _check_super_cup(schedule, league)
    start = min(rounds, default=None)
    if start is None:
        if league.session > calendar.first:
            reading.assumed.append(
                f"{FIXTURES.name}: there are no cup ties, so no cup this season."
            )
        return
    if start > calendar.first:
        reading.assumed.append(f"{FIXTURES.name}: the cup before session {start} is not on record.")
    beaten: dict[str, int] = {}
    through: set[str] | None = None  # None where it is not known who is left
    for session in range(start, max(*rounds, min(league.session - 1, calendar.final)) + 1):
        ties = rounds.get(session, [])
        is_whole = _check_count(reading, schedule, calendar, session, ties)
        _check_clubs(ties, beaten, through)
        decided = [row.fixture for row in ties if row.fixture.winner]
        beaten |= {tie.opponent(tie.winner): session for tie in decided}
        through = (
            {tie.winner for tie in decided} if is_whole and len(decided) == len(ties) else None
        )
        if session == calendar.first and calendar.byes:
            through = None  # whoever was not beaten in it goes on


def _rounds(schedule: Schedule, league: League, calendar: Plan) -> dict[int, list[Listed]]:
    """The ties by session, less those that cannot be played then."""
    rounds = defaultdict(list)
    for row in schedule.listed:
        session = row.fixture.session
        if row.fixture.slot is not Slot.CUP:
            continue
        if session not in calendar.sessions:
            cause = (
                f"The cup is played in sessions {calendar.first} to {calendar.final} "
                "(the setting sessions_after_cup_final moves it)."
            )
            row.entry.fault("session", cause, "6.1")
        elif session > max(league.session, calendar.first):
            cause = f"This round cannot be drawn before session {session - 1} is played."
            row.entry.fault("session", cause, "6.1")
        else:
            rounds[session].append(row)
    return dict(rounds)


def _check_count(
    reading: Reading, schedule: Schedule, calendar: Plan, session: int, ties: Sequence[Listed]
) -> bool:
    due = (1 << (calendar.final - session)) - (calendar.byes if session == calendar.first else 0)
    if len(ties) != due and not schedule.may_hide(session, Slot.CUP):
        place = ties[-1].entry.place("slot") if ties else reading.place(FIXTURES.name)
        cause = f"Session {session} has {counted(len(ties), 'cup tie')}, and the cup needs {due}."
        reading.fault(cause, place, "6.1")
    return len(ties) == due


def _check_clubs(ties: Sequence[Listed], beaten: dict[str, int], through: set[str] | None) -> None:
    playing = {club for row in ties for club in row.fixture.clubs}
    waiting = sorted((through or set()) - playing)
    hint = f", while {listed(waiting)} won and has no tie" if len(waiting) == 1 else ""
    for row in ties:
        for side, club in zip(("home", "away"), row.fixture.clubs, strict=True):
            if club in beaten:
                cause = f"{club} went out of the cup in session {beaten[club]}{hint}."
                row.entry.fault(side, cause, "6.1")
            elif through is not None and club not in through:
                row.entry.fault(side, f"{club} did not play in the round before{hint}.", "6.1")


def _check_super_cup(schedule: Schedule, league: League) -> None:
    rows = [row for row in schedule.listed if row.fixture.slot is Slot.SUPER_CUP]
    for row in rows:
        if row is not rows[0]:
            cause = f"The Super Cup is in row {rows[0].entry.number} already."
            row.entry.fault("slot", cause, "6.2")
        elif not league.is_close_season or row.fixture.session != league.session:
            cause = "The Super Cup is listed only when its session, the close season, is coming."
            row.entry.fault("session", cause, "6.2")
