"""workbook_template.xlsx and samples/ are what the product makes today, and they work."""

import shutil
from io import BytesIO
from pathlib import Path

import openpyxl

from tests.support.gm import GM
from united_xl.demo.samples import samples
from united_xl.workbooks.master.stamp import STATE

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "samples"


def content(name, data):
    """What a reader sees. The bytes may differ with the version of a library."""
    if not name.endswith(".xlsx"):
        return data.decode().splitlines()
    book = openpyxl.load_workbook(BytesIO(data))
    names = {name: defined.value for name, defined in book.defined_names.items()}
    # The record's stamp changes with every field that is stored.
    return names, {s.title: [row for row in s.values if row[0] != STATE] for s in book}


def test_the_samples_are_current():
    made = samples()
    kept = {path.relative_to(ROOT).as_posix() for path in SAMPLES.rglob("*.*")}
    assert kept - made.keys() == {"samples/README.md"}
    stale = [n for n in made if content(n, made[n]) != content(n, (ROOT / n).read_bytes())]
    assert stale == [], "write them again: python -m united_xl.demo.samples"


def test_the_sample_league_and_forms_give_the_sample_master(tmp_path):
    gm = GM(tmp_path / "league")
    gm.does("new", "--from", SAMPLES / "league.xlsx")
    shutil.copytree(SAMPLES / "orders", gm.inbox, dirs_exist_ok=True)
    faulty = {found["file"] for found in gm("check", "--json").json if found["severity"] == "error"}
    assert faulty == {path.name for path in gm.inbox.glob("*(illegal)*")} != set()
    gm.does("run")
    ours, sample = (
        content(".xlsx", p.read_bytes())[1] for p in (gm.master, SAMPLES / "master.xlsx")
    )
    for tab in ("Results", "Tables", "Transfers", "Ledger"):
        assert ours[tab] == sample[tab]
