"""What the GM types in the master is applied once, comes back with Undo, and is never lost."""

import pytest

from tests.support.gm import form, gm_after
from united_xl.model.decisions import (
    Addition,
    ClubChange,
    ClubValue,
    Decisions,
    Removal,
    Rename,
    SettingChange,
)
from united_xl.model.findings import Refusal
from united_xl.model.notation import parse_details
from united_xl.office import jobs
from united_xl.sheets.files import open_book


def gift(gm, name="Newman"):
    """An entry whose second application would show: there would be a Newman 2, or a refusal."""
    return Addition(gm.league.clubs[0].name, name, parse_details("DF-V-1"), "Found him")


def newcomers(gm):
    return [name for name in gm.league.clubs[0].names if name.startswith("New")]


def test_refresh_takes_an_entry_in_once(gm):
    gm.types(additions=(gift(gm),), deadline="Friday at noon")
    assert "2 entries of yours, not yet taken in" in gm.does("status").out
    assert "Took in 2 entries" in gm.does("refresh").out
    assert gm.entries == Decisions()
    gm.does("refresh")
    assert (newcomers(gm), gm.league.deadline) == (["Newman"], "Friday at noon")
    assert b"Friday at noon" in (gm.outbox / "public/zine.html").read_bytes()
    assert gm.sql("SELECT kind FROM journal") == [("founding",), ("edits",)]


def test_the_entries_of_a_run_apply_to_it_and_come_back_with_undo(gm):
    league = gm.league
    entries = {
        "settings": (SettingChange("income_session", 5000),),
        "renames": (Rename(league.clubs[0].name, "Phoenix"),),
    }
    gm.types(**entries)
    gm.does("run")
    after = gm.chronicle
    assert all(club.cash >= 5000 for club in after.league.clubs)
    assert "Phoenix" in after.last_played.orders
    gm.does("undo")
    assert (gm.league, gm.entries) == (league, Decisions(**entries))
    gm.does("run")
    assert gm.chronicle.league == after.league
    gm.does("verify")


def test_an_entry_that_came_back_can_be_struck_out(gm):
    gm.types(additions=(gift(gm),))
    gm.does("run")
    gm.does("undo")
    gm.types()
    gm.does("refresh")
    gm.master.unlink()
    gm.does("run")
    assert newcomers(gm) == []


def test_entries_made_after_a_session_wait_for_its_new_run(played):
    taken, typed = gift(played), gift(played, "Newton")
    played.types(additions=(taken,))
    played.does("refresh")
    played.types(additions=(typed,))
    assert "2 entries of yours" in played.does("undo").out
    assert (newcomers(played), played.entries) == ([], Decisions())
    played.does("run")
    assert (newcomers(played), played.entries) == ([], Decisions(additions=(taken, typed)))
    played.does("refresh")
    assert newcomers(played) == ["Newman", "Newton"]


@pytest.mark.parametrize("job", ["run", "refresh"])
def test_a_faulty_entry_is_named_by_its_cell_and_stops_the_job(gm, job):
    gm.types(removals=(Removal(gm.league.clubs[0].name, "Nobody", "Left"),))
    assert "master.xlsx, sheet Exceptions, cell " in gm.is_refused(job)
    assert [f["sheet"] for f in gm("check", "--json").json if f["file"] == "master.xlsx"] == [
        "Exceptions"
    ]


def test_a_stale_masters_entries_are_not_applied_twice(gm):
    gm.types(additions=(gift(gm),))
    stale = gm.master.read_bytes()
    gm.does("refresh")
    gm.master.write_bytes(stale)
    assert "older than the record" in gm.does("run").out
    assert (newcomers(gm), gm.entries) == (["Newman"], Decisions())


def test_what_is_new_in_a_stale_master_moves_to_the_next(gm, tmp_path):
    old, new = gift(gm), gift(gm, "Newton")
    twin = gm.copy(tmp_path / "twin")
    twin.types(additions=(old, new))
    gm.types(additions=(old,))
    gm.does("run")
    gm.collects()
    gm.master.write_bytes(twin.master.read_bytes())
    assert "Use Refresh first" in gm.is_refused("run")
    gm.does("refresh")
    assert (newcomers(gm), gm.entries) == (["Newman"], Decisions(additions=(new,)))
    gm.does("refresh")
    gm.master.write_bytes(twin.master.read_bytes())
    gm.does("refresh")
    assert (newcomers(gm), gm.entries) == (["Newman", "Newton"], Decisions())


@pytest.mark.parametrize("kind", ["from the future", "cut off", "an order form"])
def test_a_master_that_the_record_does_not_know_is_archived_unread(gm, tmp_path, kind):
    strange = {
        "from the future": gm_after(1, tmp_path / "later").master.read_bytes(),
        "cut off": gm.master.read_bytes()[:5000],
        "an order form": form(gm.league, gm.league.clubs[0]),
    }[kind]
    gm.master.write_bytes(strange)
    assert "Use Refresh first" in gm.is_refused("run")
    assert (
        "kept as archive/season-01/session-01/master-season-01-session-01.xlsx"
        in gm.does("refresh").out
    )
    assert gm.files("archive") == {"season-01/session-01/master-season-01-session-01.xlsx": strange}
    gm.does("run")


def test_a_deleted_master_comes_back_with_the_entries_that_it_had_from_undo(gm):
    entry = gift(gm)
    gm.types(additions=(entry,))
    gm.does("run")
    gm.does("undo")
    gm.master.unlink()
    gm.does("refresh")
    assert (newcomers(gm), gm.entries) == ([], Decisions(additions=(entry,)))


def test_he_is_told_of_his_own_work_that_the_new_master_lacks(played):
    def scribble(book):
        book.create_sheet("My notes")["A1"] = "Ask Ann"
        book["Tables"]["C2"] = "Somebody else"

    played.edits(scribble)
    his = played.master.read_bytes()
    said = played.does("run").out
    assert all(
        words in said
        for words in ("My notes", "Tables", "session-02/master-season-01-session-02.xlsx")
    )
    assert played.files("archive")["season-01/session-02/master-season-01-session-02.xlsx"] == his


@pytest.mark.parametrize("lock", ["~$master.xlsx", ".~lock.master.xlsx#"])
@pytest.mark.parametrize("job", ["run", "undo", "refresh"])
def test_an_open_master_is_noticed_before_anything_changes(played, lock, job):
    (played.root / lock).touch()
    assert "master.xlsx is open" in played.is_refused(job)


def test_excel_can_open_every_archived_master_beside_the_others_and_the_live_one(gm):
    """It refuses a second workbook of the same name, whatever its folder."""
    for job in ("refresh", "run"):
        gm.types(deadline=f"Before {job}")
        gm.does(job)
    gm.types(deadline="Friday")
    gm.does("refresh")
    assert sorted(path.name for path in gm.root.rglob("master*")) == [
        "master-season-01-session-01 (2).xlsx",
        "master-season-01-session-01.xlsx",
        "master-season-01-session-02.xlsx",
        "master.xlsx",
    ]


def test_other_buttons_send_the_old_master_to_the_archive(gm):
    gm.types(settings=(SettingChange("buttons", "libreoffice"),))
    gm.does("refresh")
    assert [path.name for path in gm.folder.masters()] == ["master.xlsm"]
    assert list(gm.files("archive")) == ["season-01/session-01/master-season-01-session-01.xlsx"]


def test_refresh_clears_out_a_renamed_clubs_files_and_keeps_a_form_filled_in_place(gm):
    renamed, other = gm.league.clubs[:2]
    filled = gm.outbox / f"clubs/{other.name}.xlsx"
    gm.master, master = filled, gm.master
    gm.edits(lambda book: None)
    gm.master, his = master, filled.read_bytes()
    gm.types(renames=(Rename(renamed.name, "CON"),))
    assert "was changed after it was written" in gm.does("refresh").out
    assert {"clubs/_CON.xlsx", "mail/_CON.eml"} < gm.files(gm.outbox).keys()
    replaced = gm.files("archive/season-01/session-01/replaced")
    assert replaced.pop(f"clubs/{other.name}.xlsx") == his
    assert replaced.keys() == {f"clubs/{renamed.name}.xlsx", f"mail/{renamed.name}.eml"}


def test_a_button_takes_its_entries_from_the_open_master_and_leaves_the_file(gm, tmp_path):
    twin = gm.copy(tmp_path / "twin")
    twin.types(club_changes=(ClubChange(gm.league.clubs[0].name, ClubValue.GPP, 99, "Gift"),))
    twin.edits(lambda book: book.create_sheet("My notes"))
    unsaved, saved = open_book(twin.master), gm.master.read_bytes()
    (gm.root / "~$master.xlsx").touch()
    result = jobs.run(gm.root, open_master=unsaved)
    twin.does("run")
    assert result.view.chronicle == twin.chronicle
    assert (
        gm.master.read_bytes()
        == saved
        == gm.files("archive")["season-01/session-01/master-season-01-session-01.xlsx"]
    )
    [warning] = result.findings
    assert warning.message.endswith(f"the form of {gm.league.clubs[0].name} is outdated.")
    for second_click in (jobs.run, jobs.undo, jobs.check):
        with pytest.raises(Refusal, match="Use Refresh first"):
            second_click(gm.root, open_master=unsaved)
