"""Reading the Fixtures sheet."""

from dataclasses import dataclass

from united_xl.model.league import Fixture
from united_xl.model.notation import Slot
from united_xl.sheets.fields import ParsedRow
from united_xl.workbooks.league.layout import FIXTURES
from united_xl.workbooks.league.league_reader import LeagueReader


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


def read_fixtures(reader: LeagueReader, coming: int | None, carried: int = 0) -> Schedule:
    """The sheet's fixtures, after every check that can be made without knowing the divisions.

    The league matches of the `carried` sessions need no score, as the table has them.
    """
    schedule = Schedule([], [])
    taken: dict[tuple[int, Slot, str], ParsedRow] = {}
    for row in reader.parsed(FIXTURES):
        fixture = fixture_of(row)
        if fixture and coming:
            _check_result(fixture, row, coming, carried)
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


def _check_result(fixture: Fixture, row: ParsedRow, coming: int, carried: int) -> None:
    """A match before the coming session needs a score, and any other must not have one."""
    if fixture.session < coming:
        is_carried = fixture.slot.is_league and fixture.session <= carried
        if not is_carried and not row.filled & {"home_goals", "away_goals"}:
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
