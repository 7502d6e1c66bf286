"""A sync service's second copy of the master or the record is never passed over in silence."""

import shutil

import pytest

from united_xl.office.disk.conflicts import conflicted_copies
from united_xl.office.disk.folder import Folder

CONFLICTED = [
    "master (conflicted copy).xlsm",
    "master (Ann's conflicted copy 2030-03-01).xlsx",
    "master (In Konflikt stehende Kopie von Ann 2030-03-01).xlsm",
    "master (kopia powodujaca spor 2030-03-01) (1).xlsm",
    "master-DESKTOP-4F2K9Q1.xlsm",
    "master-Anns MacBook Air-2.xlsx",
    "master-laptop.xlsm",
    "master (1).xlsm",
    "master 2.xlsm",
    "master.sync-conflict-20300301-183000-ABCDEFG.xlsm",
    "league (conflicted copy 2030-03-01 183000).db",
    "league-DESKTOP-4F2K9Q1.db",
    "league (1).db",
    "league 2.db",
    "league.sync-conflict-20300301-183000-ABCDEFG.db",
]
HIS_OWN = [
    "master.xlsm",
    "master.xlsx",
    "~$master.xlsm",
    "master - Copy.xlsm",
    "master-old.xlsm",
    "master-2030-03-01.xlsm",
    "master 2030.xlsx",
    "master (my notes).xlsx",
    "masterplan.xlsx",
    "league.db",
    "league.db-journal",
    "league-damaged.db",
    "league-0003-before-season-01-session-03.db",
    "league (1).xlsx",
]


def test_the_names_that_sync_services_give(tmp_path):
    for name in (*CONFLICTED, *HIS_OWN):
        (tmp_path / name).touch()
    assert {path.name for path in conflicted_copies(Folder(tmp_path))} == set(CONFLICTED)


@pytest.mark.parametrize(
    ("original", "copy"), [("master.xlsx", "master-LAPTOP.xlsx"), ("league.db", "league (1).db")]
)
def test_one_stops_the_jobs_until_it_is_moved_as_the_message_says(played, original, copy):
    shutil.copyfile(played.root / original, played.root / copy)
    for job in ("run", "refresh", "undo"):
        message = played.is_refused(job)
        assert copy in message
        assert "out of the league's folder" in message
    assert f"warning {copy}" in played.does("status").out
    assert copy in [finding["file"] for finding in played("check", "--json").json]
    assert f"MEND  Files: {copy}" in played("doctor").out

    (played.root / copy).rename(played.root.parent / copy)
    played.does("run")


@pytest.mark.parametrize("name", ["master.xlsx", "league.db"])
def test_what_icloud_has_taken_away_is_not_taken_for_deleted(gm, name):
    (gm.root / name).rename(gm.root / f".{name}.icloud")
    assert f"{name} is still in iCloud" in gm.is_refused("run")
