"""Every later version must open what each release stored. Never make those files again.

stored_league.py says what is in them. A corrected rule leaves these tests true.
"""

import json
import re
from collections import Counter
from dataclasses import replace

import openpyxl
import pytest

from tests.record.stored_league import league_copy, rewrite
from tests.record.write import folder_of
from tests.support.gm import GM
from united_xl.model.events import LedgerLine, Match
from united_xl.model.findings import Refusal
from united_xl.model.notation import Slot
from united_xl.office.open_league import open_league
from united_xl.office.record import backups, formats
from united_xl.office.record.changes import Rename
from united_xl.office.record.journal import EVENTS, PARTS, STATE, Kind

NUMBERS = [
    number
    for number, step in enumerate(formats.STEPS, 1)
    if step.released_in or (folder_of(number) / "league.db").exists()
]


@pytest.fixture(params=NUMBERS)
def number(request):
    return request.param


@pytest.fixture
def old(number, tmp_path):
    return league_copy(folder_of(number), tmp_path / "league")


def stored_facts(number):
    return json.loads((folder_of(number) / "facts.json").read_text("utf-8"))


def facts_as_read(gm):
    """What `raw_facts` takes from the JSON, here as today's classes have it."""
    with open_league(gm.root) as opened:
        record = opened.record
        sessions = [entry for entry in record.in_force() if entry.kind is Kind.SESSION]
        return [session_facts(record.read(e, EVENTS), record.read(e, STATE)) for e in sessions]


def session_facts(events, league):
    matches, ledger = [event for event in events if isinstance(event, Match)], Counter()
    for line in (event for event in events if isinstance(event, LedgerLine)):
        ledger[f"{line.club}, {line.account}"] += line.amount
    return {
        "matches": ["{} v {} {}-{}".format(*m.fixture.clubs, *m.fixture.score) for m in matches],
        "incidents": [
            f"{side.sheet.club}, {incident.minute}: {incident.what}, {incident.player}"
            for match in matches
            for side in (match.home, match.away)
            for incident in side.incidents
        ],
        "ledger": ledger,
        "cash": {club.name: club.cash for club in league.clubs},
        "dp": {club.name: sum(player.dp for player in club.players) for club in league.clubs},
    }


def test_the_matches_goals_cards_and_ledger_are_as_stored(old, number):
    assert facts_as_read(old) == stored_facts(number)


def test_a_renamed_field_fails_that_until_a_step_carries_it(first, later_format):
    """The file has `moments` where the class has `incidents`, as after a rename in the code."""
    rewrite(first, "events", lambda text: text.replace('"incidents"', '"moments"'))
    with pytest.raises(Refusal, match=r"events cannot be read at .*moments"):
        facts_as_read(first)
    sides = ("home", "away")
    later_format(changes=[Rename(f"events[]<match>.{s}.moments", "incidents") for s in sides])
    assert facts_as_read(first) == stored_facts(1)


def test_values_that_fell_back_to_a_default_would_fail_it_too(first):
    rewrite(first, "state", lambda text: re.sub(r'"dp":\d+,', "", text))
    assert facts_as_read(first) != stored_facts(1)


def test_every_part_of_every_entry_is_read_and_no_stored_byte_changes(old, number):
    def contents():
        return old.sql("SELECT * FROM parts"), old.sql("SELECT id, stamp, undone FROM journal")

    before, file = contents(), old.folder.record.read_bytes()
    with open_league(old.root) as opened:
        record, parts = opened.record, {part.name: part for part in PARTS}
        entries = {id_: record.stamped(stamp) for id_, stamp, _ in before[1]}
        assert all(record.read(entries[id_], parts[name]) for id_, name, _ in before[0])
        assert {entry.format for entry in entries.values()} == {number}
    assert contents() == before
    assert old.sql("PRAGMA user_version") == [(formats.current_format(),)]
    copies = [path.read_bytes() for path in backups.backups(old.folder).values()]
    assert copies == ([file] if number < formats.current_format() else [])


def test_a_job_that_1_0_0_left_unfinished_is_finished(first):
    first.folder.staging.mkdir()
    (first.folder.staging / "0").write_text("The zine")
    moves = '[["over", ".staging/0", "outbox/zine.html", ""]]'
    first.sql("INSERT INTO errands VALUES ('run', ?)", moves)
    assert "Finished the run that was interrupted" in first.does("run").out
    assert (first.root / "outbox/zine.html").read_text() == "The zine"


def test_a_form_of_1_0_0_with_a_misspelt_club_is_known_by_its_key(first):
    [path] = first.inbox.iterdir()
    book = openpyxl.load_workbook(path)
    [(sheet, cell)] = book.defined_names["form_club"].destinations
    book[sheet][cell] = "Feenix"
    book.save(path)
    first.does("run", "--force")
    assert first.chronicle.last_played.orders["Phoenix"].kickers[0].player == "Newman"


def test_the_record_the_master_and_the_form_play_on(old, number):
    assert old.sql("PRAGMA user_version") == [(number,)]
    assert "Played season 2, session 2" in old.does("run", "--force").out
    chronicle = old.chronicle
    assert {"Newman", "Newton"} < set(chronicle.league.club("Phoenix").names)
    [(club, orders)] = chronicle.last_played.orders.items()
    assert (club, orders.kickers[0].player) == ("Phoenix", "Newman")
    # From format 2 on, a form knows the squad that it showed.
    assert all("Newton has joined" in finding.message for finding in orders.unreadable)
    assert len(orders.lineups[Slot.FIRST].picks) == 11
    assert "Played 8 sessions again, and found 0 differences" in old.does("verify").out


def test_every_stored_session_verifies_and_the_last_can_be_undone(old):
    assert "Played 7 sessions again, and found 0 differences" in old.does("verify").out
    old.does("undo")
    assert "Newman" not in old.league.club("Phoenix").names
    assert [entry.player for entry in old.entries.additions] == ["Newman"]
    assert old.chronicle.season.season == 1


def test_the_export_makes_the_same_league(old, number, tmp_path):
    def without_old_names(league):
        return [replace(club, former_name="") for club in league.clubs]

    new = GM(tmp_path / "new")
    new.does("new", "--from", folder_of(number) / "export.xlsx")
    assert (new.league.season, new.league.session, new.league.seed) == (2, 2, "office")
    assert without_old_names(new.league) == without_old_names(old.league)
    assert new.league.history == old.league.history
