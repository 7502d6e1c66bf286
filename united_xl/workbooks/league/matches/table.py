"""The Table sheet: the season so far as a zine prints it, in place of its results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from itertools import groupby
from statistics import mode

from united_xl.model.league import League
from united_xl.model.tally import Tally
from united_xl.model.words import counted, listed
from united_xl.rules.founding import complete
from united_xl.rules.season.standings import by_division, merit, points, tallies
from united_xl.sheets.fields import ParsedRow
from united_xl.workbooks.league.layout import DEDUCTIONS, FIXTURES, TABLE
from united_xl.workbooks.league.league_reader import LeagueReader, distinct
from united_xl.workbooks.league.limits import WAIVE

_MATCHES_A_SESSION = 2
_PARTS = ("won", "drawn", "lost", "scored", "conceded")


@dataclass(frozen=True, slots=True)
class PrintedTable:
    sessions: int  # that it covers
    rows: dict[str, ParsedRow]  # by club, in the order typed; the sound ones only


def read_table(reader: LeagueReader, league: League, *, is_laid_out: bool) -> PrintedTable | None:
    """None without one, or if it is a sheet of the GM's own that nothing depends on."""
    if not reader.book.spellings(TABLE.name):
        return None
    if is_laid_out and not _is_needed(reader, league):
        return None
    rows = reader.parsed(TABLE)
    if not rows and TABLE.name not in reader.unread:
        return None
    named = distinct(rows, "club", lambda typed: typed["club"])
    sound = {row.values["club"]: row for row in named if row.sound}
    if len(named) == len(rows) > 0:
        _check_every_club(reader, league, named)
    played = league.session - 1
    usual = mode(_tally(row).played for row in sound.values()) if sound else None
    sound = {club: row for club, row in sound.items() if _is_right(row, usual, league)}
    if usual is None or not is_laid_out or not _fits_session(reader, usual, league):
        return PrintedTable(played, {})
    return PrintedTable(usual // _MATCHES_A_SESSION, sound)


def _is_needed(reader: LeagueReader, league: League) -> bool:
    """Whether the Table sheet is read: not where Fixtures has every score."""
    trial = LeagueReader(reader.book)
    trial.clubs = reader.clubs
    rows = trial.parsed(TABLE)
    if not rows and TABLE.name not in trial.unread:
        return False
    if league.session == 1:
        season = _MATCHES_A_SESSION * league.last_session
        if any(0 < _tally(row).played < season for row in rows if row.sound):
            return True
        why = "no match is played yet"
    else:
        results = sum(
            row.sound and row.values["slot"].is_league and "home_goals" in row.values
            for row in trial.parsed(FIXTURES)
        )
        if results < len(league.clubs) * (league.session - 1):
            return True
        why = f"{FIXTURES.name} has every score"
    reader.assumed.append(f"{TABLE.name}: not read, as {why}.")
    return False


def _tally(row: ParsedRow) -> Tally:
    return Tally(*(row.values[part] for part in _PARTS))


def _check_every_club(reader: LeagueReader, league: League, rows: Iterable[ParsedRow]) -> None:
    typed = {row.values["club"] for row in rows}
    if absent := [club.name for club in league.clubs if club.name not in typed]:
        reader.fault(f"The table has no row for {listed(absent)}.", reader.place(TABLE.name))


def _is_right(row: ParsedRow, usual: int | None, league: League) -> bool:
    """Whether a club's own line makes sense. If not, it gets a finding."""
    tally, club = _tally(row), row.values["club"]
    matches, earned = counted(tally.played, "match", "matches"), points(tally, league.settings)
    deducted = own.deducted if (own := league.club(club)) else 0
    printed = row.values.get("points", earned - deducted)
    if row.values.get("played", tally.played) != tally.played:
        row.fault("played", f"Won, Drawn and Lost of {club} add up to {matches}.")
    elif tally.played != usual:
        row.fault("won", f"{club} has played {matches}, and most clubs {usual}.")
    elif printed != earned - deducted:
        cause = f"By the settings, the results of {club} give {earned} points"
        if deducted:
            cause += f", less {deducted} on the sheet {DEDUCTIONS.name}"
        elif printed < earned:
            cause += f". If {earned - printed} were deducted, say so on the sheet {DEDUCTIONS.name}"
        row.fault("points", f"{cause}.", "3.11")
    elif not _is_possible(tally):
        row.fault("scored", f"The goals of {club} do not fit its wins, draws and defeats.")
    else:
        return True
    return False


def _is_possible(tally: Tally) -> bool:
    """Whether some scores add up to this: a win is by a goal or more, and so is a defeat."""
    lead = tally.scored - tally.conceded
    return (
        min(astuple(tally)) >= 0
        and tally.scored >= tally.won
        and tally.conceded >= tally.lost
        and (tally.lost > 0 or lead >= tally.won)
        and (tally.won > 0 or -lead >= tally.lost)
        and (tally.played > 0 or tally.scored == 0)
    )


def _fits_session(reader: LeagueReader, matches: int, league: League) -> bool:
    """A table may lag behind the league, if Fixtures has the scores since."""
    due = _MATCHES_A_SESSION * (league.session - 1)
    trial = LeagueReader(reader.book)
    sessions_scored = {
        row.values.get("session") for row in trial.parsed(FIXTURES) if "home_goals" in row.values
    }
    is_bridged = matches // _MATCHES_A_SESSION + 1 in sessions_scored
    if matches == due or (matches < due and matches % _MATCHES_A_SESSION == 0 and is_bridged):
        return True
    reader.fault(
        f"The table has {counted(matches, 'match', 'matches')} for each club, but before session "
        f"{league.session} a club has played {due}.",
        reader.place(TABLE.name),
        action="Session on the sheet League is the coming one.",
    )
    return False


def with_table(
    reader: LeagueReader, league: League, table: PrintedTable, *, check_sums: bool
) -> League:
    """Give each club what its line holds beyond the scores on Fixtures."""
    printed = {club: _tally(row) for club, row in table.rows.items()}
    for fault in _imbalances(league, printed) if check_sums else ():
        reader.fault(fault, reader.place(TABLE.name), action=WAIVE)
    known = _known(league)
    rest = {club: tally - known[club] for club, tally in printed.items()}
    for club, tally in rest.items():
        if not _is_possible(tally):
            cause = f"This line does not fit the scores of {club} on {FIXTURES.name}."
            table.rows[club].fault("club", cause)
    league = league.with_clubs(replace(c, carried=rest.get(c.name, Tally())) for c in league.clubs)
    if not reader.is_export:
        reader.assumed.append(
            f"{TABLE.name}: stands for the league matches up to session {table.sessions}. Clubs "
            "that end level are split by the scores on record, and then by lot."
        )
    if reader.findings or all(club.draw for club in league.clubs):
        return league
    return _in_printed_order(league, printed)


def _known(league: League) -> defaultdict[str, Tally]:
    """The scores on record of the sessions that the table covers."""
    covered = (f for f in league.fixtures if f.session <= league.carried_sessions)
    return tallies(fixture for fixture in covered if fixture.slot.is_league)


def _imbalances(league: League, printed: Mapping[str, Tally]) -> Iterator[str]:
    for number, clubs in by_division(league).items():
        if not all(club.name in printed for club in clubs):
            continue
        total = sum((printed[club.name] for club in clubs), Tally())
        has = f"Division {number} has"
        if total.won != total.lost:
            yield f"{has} {total.won} won and {total.lost} lost, which must be equal."
        if total.scored != total.conceded:
            goals = f"{total.scored} goals for and {total.conceded} against"
            yield f"{has} {goals}, which must be equal."


def _in_printed_order(league: League, printed: Mapping[str, Tally]) -> League:
    """Draw the lots, so that level clubs stay as the zine had them: it knew their matches."""
    drawn = {club.name: club.draw for club in complete(league).clubs}
    deducted = {club.name: club.deducted for club in league.clubs}

    def rank(club: str) -> tuple[int, int, int]:
        return merit(printed[club], league.settings, deducted[club])

    for clubs in by_division(league).values():
        typed = [name for name in printed if any(name == club.name for club in clubs)]
        if typed == sorted(typed, key=rank):
            for _, group in groupby(typed, rank):
                level = list(group)
                drawn |= zip(level, sorted(drawn[name] for name in level), strict=True)
    return league.with_clubs(replace(club, draw=drawn[club.name]) for club in league.clubs)


def printed_table(league: League) -> dict[str, Tally]:
    """What an export has on this sheet."""
    if not league.carried_sessions:
        return {}
    known = _known(league)
    return {club.name: club.carried + known[club.name] for club in league.clubs}


def adds_up(league: League) -> bool:
    return not any(_imbalances(league, printed_table(league)))
