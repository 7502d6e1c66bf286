"""A fault of ours stops the job. A fault of one file costs no other club anything."""

import re

import pytest

from tests.support.gm import command
from tests.support.variants import mailed, parts, zipped
from united_xl.office import jobs
from united_xl.office.inbox import forms
from united_xl.office.inbox.saved_mail import mime
from united_xl.office.open_league import open_league
from united_xl.office.record.journal import FINDINGS
from united_xl.sheets.formats import slimming
from united_xl.workbooks.form.read import identity

OURS = "not in anybody's file"


def crash(*args, **more):
    raise KeyError("a bug")


BUGS = {
    "sheet": (slimming, "_EMPTY_ROWS", re.compile(rb'<row r="[^>]*>')),  # it breaks the XML
    "form": (forms, "read_orders", crash),
    "headings": (identity, "find_table", lambda *args, **more: None),
    "mail": (mime, "read_mail", crash),
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_broken_reader_stops_the_job_and_blames_no_file(gm, monkeypatch, bug):
    form = min(gm.inbox.iterdir())
    form.write_bytes(mailed({"orders.xlsx": form.read_bytes()}))
    monkeypatch.setattr(*BUGS[bug])
    for words in (["run", "--force"], ["check"]):
        message = gm.is_refused(*words)
        assert OURS in message
        assert "damaged" not in message
    assert "MEND  Reader" in gm("doctor").out


def test_a_broken_reader_does_not_cost_the_gm_his_entries(gm, monkeypatch):
    gm.types(deadline="Friday")
    monkeypatch.setattr(*BUGS["sheet"])
    assert OURS in gm.is_refused("refresh")
    assert "MEND  Reader" in command("doctor").out


def test_a_damaged_file_keeps_its_cause_for_a_report(gm):
    form = min(gm.inbox.iterdir())
    form.write_bytes(zipped(parts(form.read_bytes()) | {"xl/workbook.xml": b"<a><b></a>"}))
    [found] = [finding for finding in gm("check", "--json").json if finding["cause"]]
    assert (found["file"], "damaged" in found["message"]) == (form.name, True)
    assert re.match(
        r"ParseError 'mismatched tag.* in \w+\.py, line \d+ \(united-xl", found["cause"]
    )
    assert f"For a bug report: {found['cause']}" in gm("check").out
    assert any(found["cause"] in row.action for row in jobs.status(gm.root).view.findings)
    gm.does("run")
    with open_league(gm.root) as opened:
        stored = opened.record.read(opened.record.head, FINDINGS)
    assert found["cause"] in [finding.cause for finding in stored]


def test_a_form_that_trips_the_reader_costs_no_other_club(gm, monkeypatch):
    odd, *others = sorted(gm.inbox.iterdir())
    read_orders = forms.read_orders

    def trips(book, briefing):
        return crash() if book.file == odd.name else read_orders(book, briefing)

    monkeypatch.setattr(forms, "read_orders", trips)
    said = gm.does("run").out
    assert f"{len(others)} clubs sent orders" in said
    assert "KeyError" in said


def test_the_demo_fails_if_its_own_forms_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(forms, "same_name", lambda a, b: False)
    monkeypatch.setattr("united_xl.office.inbox.review.must_read_own_form", lambda *args: None)
    answer = command("demo", tmp_path / "demo", "--divisions", 1, "--sessions", 0)
    assert answer.status == 2
    assert re.search(r"(\d+) of its own \1 forms were refused", answer.err)
