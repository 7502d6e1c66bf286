"""The doctor, on computers that are made to look other than this one."""

import sys
from importlib.metadata import version

import pytest

from tests.support.desk import copy_of
from united_xl.office import doctor, jobs
from united_xl.workbooks.macros import project


@pytest.fixture
def master(for_libreoffice, tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "find_libreoffice", lambda: "soffice")
    return copy_of(for_libreoffice, tmp_path)


@pytest.fixture
def quick(monkeypatch):
    """Spares the seconds that starting another Python takes."""
    monkeypatch.setattr(doctor, "_python", lambda program: doctor.Check(True, "Python", ""))


def to_mend(folder=None):
    return [f"{check.message} {check.remedy}" for check in doctor.diagnose(folder) if not check.ok]


def test_a_moved_league_on_the_same_computer_is_well(master):
    checks = doctor.diagnose(master.parent)
    assert [(check.subject, check.ok) for check in checks] == [
        (subject, True) for subject in ("Record", "Reader", "Buttons", "Python", "Master")
    ]


def test_a_master_from_another_computer_is_mended_by_refresh(master, monkeypatch, quick):
    monkeypatch.setattr(sys, "executable", "/another/python")
    (advice,) = to_mend(master.parent)
    assert "starts another Python" in advice
    assert "refresh" in advice
    jobs.refresh(master.parent)
    assert to_mend(master.parent) == []


def test_a_stale_damaged_or_deleted_master_is_named(master, quick):
    before = master.read_bytes()
    jobs.run(master.parent)
    for content, words in [(before, "does not show the record"), (b"junk", "cannot be read")]:
        master.write_bytes(content)
        (advice,) = to_mend(master.parent)
        assert words in advice
    master.unlink()
    (advice,) = to_mend(master.parent)
    assert "There is none" in advice


def test_a_python_that_does_not_start(master, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(master.parent / "no-python"))
    assert "does not start" in to_mend(master.parent)[0]


def test_a_folder_without_a_league(tmp_path, quick):
    assert "There is no league" in to_mend(tmp_path)[0]


def test_buttons_for_an_absent_excel_point_to_libreoffice(for_excel, monkeypatch, quick):
    monkeypatch.setattr(doctor, "_has_excel", lambda: False)
    monkeypatch.setattr(doctor, "find_libreoffice", lambda: "soffice")
    assert "set buttons to libreoffice" in to_mend(for_excel)[0]


def test_no_spreadsheet_program_is_no_fault(monkeypatch):
    monkeypatch.setattr(project, "find_libreoffice", lambda: None)
    monkeypatch.setattr(sys, "platform", "linux")
    _, check = doctor.diagnose()
    assert check.ok
    assert "LibreOffice was not found" in check.message


def test_a_mac_needs_the_script_and_a_plain_path(tmp_path, monkeypatch, quick):
    (tmp_path / "Applications/Microsoft Excel.app").mkdir(parents=True)
    monkeypatch.setattr(doctor.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(sys, "executable", "/Users/gm/my league/bin/python")
    path, script = to_mend()
    assert "a folder with a plain name" in path
    assert "runpython install" in script

    scripts = tmp_path / "Library/Application Scripts/com.microsoft.Excel"
    scripts.mkdir(parents=True)
    (scripts / f"xlwings-{version('xlwings')}.applescript").touch()
    monkeypatch.setattr(sys, "executable", "/Users/gm/united/bin/python")
    assert to_mend() == []
