"""The Hand scores tab: matches that the GM rolled himself (§7.7)."""

from dataclasses import replace
from functools import partial

from united_xl.model.decisions import HandScore
from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.sheets import cells
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, entered, name, prose, with_spare_rows, word
from united_xl.workbooks.master.inputs.lists import CLUB_LIST
from united_xl.workbooks.master.inputs.master_reader import MasterReader, must_be_empty
from united_xl.workbooks.master.names import HAND_SCORES
from united_xl.workbooks.master.view import MasterView

Key = tuple[int, Slot, str]  # a session, a match of it, and either club

_GOALS = cells.between(0, 99)
_SCORED = ("Home goals", "Away goals", "Winner", "Reason")

COLUMNS = (
    entered(count("Session"), "The coming session, or an earlier one to correct a league match."),
    entered(word("Match", 10), "Which match of the session.", ("1", "2", "Cup", "Super Cup")),
    entered(name("Home"), "As on the Fixtures tab.", CLUB_LIST),
    entered(name("Away"), "As on the Fixtures tab.", CLUB_LIST),
    entered(count("Home goals"), "Empty for a match that the engine is to roll."),
    entered(count("Away goals"), "Empty for a match that the engine is to roll."),
    entered(name("Winner", 19), "Only for a drawn cup tie: who goes through.", "=$C2:$D2"),
    entered(prose("Reason", 28), "Required. It goes in the ledger."),
)

_ABOUT = (
    "The coming session's matches, for one that you rolled by hand (rule 7.7). The engine rolls "
    "all that you leave empty."
)
_HELP = """For a match that you rolled, type both scores and a reason.

To take a score back, empty it and give a reason.

To correct a league match of an earlier session, fill in a spare row at the bottom."""


def table(view: MasterView) -> Table:
    league = view.chronicle.league
    rows = {_key(f): _shown(replace(f, score=None, winner="")) for f in league.coming_fixtures}
    rows |= {key: _shown(fixture) for key, fixture in _standing(league).items()}
    fixtures = _by_club(league) if view.pending.hand_scores else {}
    for entry in view.pending.hand_scores:
        key = (entry.session or league.session, entry.slot, entry.club)
        fixture = fixtures.get(key, Fixture(*key, away=""))
        scored = replace(fixture, score=entry.score, winner=entry.winner)
        rows[_key(fixture)] = _shown(scored, entry.reason)
    return Table(
        HAND_SCORES,
        COLUMNS,
        list(rows.values()),
        input_rows=with_spare_rows("C"),
        about=_ABOUT,
        help=_HELP,
    )


def _key(fixture: Fixture) -> Key:
    return fixture.session, fixture.slot, fixture.home


def _by_club(league: League) -> dict[Key, Fixture]:
    return {(f.session, f.slot, club): f for f in league.fixtures for club in f.clubs}


def _shown(f: Fixture, reason: str = "") -> tuple[Plain, ...]:
    return f.session, f.slot, f.home, f.away, *(f.score or (None, None)), f.winner, reason


def _standing(league: League) -> dict[Key, Fixture]:
    """The scores taken in already, as the GM would type them: a winner only after a draw."""
    return {
        _key(f): f if f.score and f.score[0] == f.score[1] else replace(f, winner="")
        for f in league.hand_scores
    }


def read(reader: MasterReader) -> tuple[HandScore, ...]:
    league = reader.league
    entry = partial(_entry, reader, _by_club(league), _standing(league))
    return reader.each(reader.inputs(HAND_SCORES, COLUMNS), entry)


def _entry(
    reader: MasterReader, fixtures: dict[Key, Fixture], standing: dict[Key, Fixture], row: Row
) -> HandScore | None:
    is_empty = all(cells.is_blank(row.value(heading)) for heading in _SCORED)
    if is_empty and not standing:
        return None
    if (fixture := _fixture(reader, fixtures, row)) is None:
        return None
    before = standing.get(_key(fixture))
    if is_empty and not before:
        return None
    row.once("Home", _key(fixture), "This match")
    score = _score(row, may_be_empty=before is not None)
    if fixture.slot.is_league:
        must_be_empty(row, "Winner", "a league match may end in a draw")
    winner = row.get("Winner", cells.one_of(fixture.clubs), "")
    if before and (before.score, before.winner) == (score, winner):
        return None
    reason = row.need("Reason", cells.text) or ""
    session = None if fixture.session == reader.league.session else fixture.session
    place = row.place("Home goals")
    return HandScore(fixture.home, fixture.slot, score, reason, winner, session, place=place)


def _score(row: Row, *, may_be_empty: bool) -> tuple[int, int] | None:
    """Emptying both cells of a score that stands leaves the match to the dice again."""
    if may_be_empty and all(cells.is_blank(row.value(heading)) for heading in _SCORED[:2]):
        return None
    home, away = row.need("Home goals", _GOALS), row.need("Away goals", _GOALS)
    return None if home is None or away is None else (home, away)


def _fixture(reader: MasterReader, fixtures: dict[Key, Fixture], row: Row) -> Fixture | None:
    """The row's match. Home and Away must be the right way round, or the score would not be."""
    session, slot = row.need("Session", cells.whole), row.need("Match", cells.slot)
    home, away = row.need("Home", reader.club), row.need("Away", reader.club)
    if session is None or slot is None or home is None or away is None:
        return None
    fixture = fixtures.get((session, slot, home.name))
    if fixture and fixture.clubs == (home.name, away.name):
        return fixture
    has = f"{fixture.home} at home to {fixture.away}" if fixture else f"no match for {home.name}"
    row.cell("Home").fault(f"Session {session}, {slot.label} has {has}.")
    return None
