"""Every later version must open what 1.0.0 stored. Never make the files in format-1/ again.

They are a made-up league of twelve clubs before season 2, session 2. A club was renamed Phoenix and
given the player Newman; sessions were undone; and the gift of a player Newton waits in the master.
Nothing here depends on a die, so a corrected rule leaves these tests true.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.gm import GM
from united_xl.model.notation import Slot

STORED = Path(__file__).with_name("format-1")


@pytest.fixture
def old(tmp_path):
    gm = GM(tmp_path / "league")
    gm.inbox.mkdir(parents=True)
    shutil.copy(STORED / "league.db", gm.root)
    shutil.copy(STORED / "master.xlsx", gm.root)
    shutil.copy(STORED / "form.xlsx", gm.inbox)
    return gm


def test_the_record_the_master_and_the_form_play_on(old):
    assert old.sql("PRAGMA user_version") == [(1,)]
    assert "Played season 2, session 2" in old.does("run", "--force").out
    story = old.chronicle
    assert {"Newman", "Newton"} < set(story.league.club("Phoenix").names)
    [(club, orders)] = story.last_played.orders.items()
    assert (club, orders.kickers[0].player, orders.unreadable) == ("Phoenix", "Newman", ())
    assert len(orders.lineups[Slot.FIRST].picks) == 11


def test_every_stored_session_can_be_read_and_the_last_undone(old):
    assert "Played 7 sessions again" in old("verify").out
    old.does("undo")
    assert "Newman" not in old.league.club("Phoenix").names
    assert [entry.player for entry in old.entries.additions] == ["Newman"]
    assert old.chronicle.season.season == 1


def test_the_export_makes_the_same_league(old, tmp_path):
    def without_old_names(league):
        return [replace(club, former_name="") for club in league.clubs]

    new = GM(tmp_path / "new")
    new.does("new", "--from", STORED / "export.xlsx")
    assert (new.league.season, new.league.session, new.league.seed) == (2, 2, "office")
    assert without_old_names(new.league) == without_old_names(old.league)
    assert new.league.history == old.league.history
