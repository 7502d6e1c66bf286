"""Every kind of workbook that we write, judged by Microsoft's Open XML SDK.

LibreOffice forgives much that makes Excel offer to repair a file. The validator knows the schema.
"""

import json
import shutil
import subprocess
from itertools import count

import pytest

from tests.support.builders import after
from tests.support.desk import copy_of
from tests.support.gm import command, gm_after
from tests.support.random_forms import random_form
from tests.support.variants import patched
from tests.support.zine_books import filled_sheet, from_the_zine, save
from united_xl.demo.house_samples import house_samples
from united_xl.excel import bridge
from united_xl.workbooks.form import blank_form, write_form

pytestmark = pytest.mark.validator


def faults(path):
    words = [shutil.which("ooxml-validator"), path]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=300, check=False)
    assert done.returncode in (0, 1), done.stderr
    errors = json.loads(done.stdout)["errors"]
    assert bool(errors) == bool(done.returncode)
    return [f"{error['path']} {error['xPath']}: {error['description']}" for error in errors]


def assert_valid(*paths):
    assert paths
    assert {path.name: found for path in paths if (found := faults(path))} == {}


def saved(path, data):
    path.write_bytes(data)
    return path


def test_a_broken_workbook_fails(tmp_path):
    broken = patched(blank_form(), "xl/worksheets/sheet1.xml", "<sheetData>", "<lost/><sheetData>")
    (fault,) = faults(saved(tmp_path / "broken.xlsx", broken))
    assert "sheet1.xml" in fault
    assert "lost" in fault


@pytest.mark.parametrize("name", ["form.xlsx", "form.xlsm"])
@pytest.mark.parametrize("close_season", [False, True])
def test_a_filled_form(tmp_path, name, close_season):
    briefing, orders = next(
        (briefing, orders)
        for briefing, orders in map(random_form, count())
        if briefing.is_close_season == close_season and orders.bids and orders.lineups
    )
    assert_valid(saved(tmp_path / name, write_form(briefing, orders, macros=name.endswith("m"))))


@pytest.mark.parametrize(
    "words", ["form.xlsx", "form.xlsm --macros", "league.xlsx --league", "team.xlsx --team"]
)
def test_a_template(tmp_path, words):
    name, *flags = words.split()
    assert command("template", tmp_path / name, *flags).status == 0
    assert_valid(tmp_path / name)


def test_what_a_session_writes(tmp_path):
    gm = gm_after(1, tmp_path / "league")
    gm.does("export", tmp_path / "export.xlsx")
    form_with_report = min((gm.outbox / "clubs").glob("*.xlsx"))
    results = gm.outbox / "public/results.xlsx"
    assert_valid(gm.master, results, form_with_report, tmp_path / "export.xlsx")


def test_the_masters_with_buttons(for_excel, for_libreoffice):
    assert_valid(for_excel / "master.xlsm")
    assert_valid(for_libreoffice / "master.xlsm")


def test_the_reply_to_libreoffices_buttons(for_libreoffice, tmp_path):
    reply = tmp_path / "reply.xlsx"
    bridge.main("run", copy_of(for_libreoffice, tmp_path).as_uri(), reply.as_uri())
    assert_valid(reply)


def test_the_house_workbooks(tmp_path):
    (tmp_path / "house").mkdir()
    worked = [saved(tmp_path / name, data) for name, data in house_samples().items()]
    blanks = {name: tmp_path / f"blank-{name}.xlsx" for name in ("free-agency", "race")}
    for name, path in blanks.items():
        assert command("house", name, path).status == 0
    assert_valid(*worked, *blanks.values())


def test_a_squad_sheet_and_a_marked_copy(tmp_path):
    league = after(2, divisions=1)
    book = from_the_zine(league, players=False)
    book.set("Table", 2, "Won", "#REF!")
    workbook = save(book, tmp_path / "in" / "league.xlsx")
    assert command("template", tmp_path, "--squads", workbook).status == 0
    blank = tmp_path / f"{league.clubs[0].name}.xlsx"
    saved(tmp_path / "in" / "sent.xlsx", filled_sheet(blank.read_bytes(), league.clubs[0]))
    assert command("new", tmp_path / "league", "--from", tmp_path / "in").status == 2
    assert_valid(blank, tmp_path / "in" / "league (marked).xlsx")
