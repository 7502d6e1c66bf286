"""After any step the outbox is current, or says in its folders that it must not be sent."""

from dataclasses import replace
from email import message_from_bytes
from io import StringIO

import pytest

from tests.support.gm import form
from united_xl.model.decisions import (
    Addition,
    Decisions,
    ManagerChange,
    Market,
    Sacking,
    SettingChange,
    Veto,
)
from united_xl.model.league import Editorial, Lot
from united_xl.model.notation import parse_details
from united_xl.model.orders import Bid, Orders
from united_xl.office import jobs, publish
from united_xl.office.disk.folder import When, files_in
from united_xl.office.outgoing.holding import NOTE, why_entries_hold
from united_xl.office.outgoing.outbox import club_workbooks
from united_xl.office.result import Unconfirmed
from united_xl.sheets.files import open_book
from united_xl.workbooks.master.agenda import agenda

KEEPER = parse_details("GK-III-2")


def notes(outbox):
    return {path.parent.name for path in files_in(outbox) if path.name == NOTE}


def addressees(outbox):
    drafts = (path for path in files_in(outbox) if path.suffix == ".eml")
    return " ".join(message_from_bytes(path.read_bytes())["To"] for path in drafts)


def takeover(club):
    return ManagerChange(club.name, "New Comer", "newcomer@example.org", takeover=True)


def falls_silent(gm, club):
    (gm.inbox / club_workbooks(gm.folder, gm.league)[club.name].name).unlink(missing_ok=True)


def test_a_session_run_again_holds_its_outbox_until_the_later_entries_are_in(played):
    league = played.league
    club = league.clubs[0]
    market = Market((*league.lots, Lot(9, KEEPER)))
    played.types(sackings=(Sacking(club.name, True),), market=market)
    played.does("refresh")
    key = played.league.club(club.name).key
    played.does("undo")
    assert "The outbox is on hold" in played.does("run").out
    assert notes(played.outbox) >= {"session-02", "clubs", "mail", "public"}
    assert "Use Refresh" in (played.outbox / "mail" / NOTE).read_text()
    assert "on hold" not in played.does("refresh").out
    assert notes(played.outbox) == set()
    assert club.email in addressees(played.outbox / "dismissals")
    assert addressees(played.outbox).count(club.email) == 1
    assert played.league.club(club.name).key == key
    assert NOTE not in {
        path.name for path in files_in(played.folder.archived(When(1, 2)) / "replaced")
    }


def test_an_undo_holds_the_outbox_that_lacks_the_entries_of_its_run(gm):
    gm.types(managers=(takeover(gm.league.clubs[0]),))
    gm.does("run")
    assert "The outbox is on hold" in gm.does("undo").out
    assert "mail" in notes(gm.outbox)


def test_the_outbox_of_a_played_session_is_marked_until_that_is_undone(played):
    first = played.folder.outbox(When(1, 1))
    assert "not for the coming session" in (first / "mail" / NOTE).read_text()
    assert notes(played.outbox) == set()
    played.does("undo")
    assert notes(first) == set()


def test_refresh_readdresses_the_receipts_and_reminders(gm):
    answered, silent = gm.league.clubs[:2]
    falls_silent(gm, silent)
    gm("check")
    assert silent.email in addressees(gm.outbox / "reminders")
    moved = ManagerChange(answered.name, answered.manager, "moved@example.org")
    gm.types(managers=(moved, takeover(silent)))
    gm.does("refresh")
    assert "moved@example.org" in addressees(gm.outbox / "receipts")
    assert "newcomer@example.org" in addressees(gm.outbox / "reminders")
    assert answered.email not in addressees(gm.outbox)
    assert addressees(gm.outbox).count(silent.email) == 1
    assert silent.email in addressees(gm.outbox / "farewells")


@pytest.mark.parametrize(
    ("entries", "holds"),
    [
        ({"deadline": "Friday"}, True),
        ({"last_editorial": Editorial("Sorry")}, True),
        ({"market": Market(())}, True),
        ({"settings": (SettingChange("home_points", 5),)}, True),
        ({"sackings": (Sacking("Nowhere", True),)}, True),
        ({"next_deadline": "Friday"}, False),
        ({"editorial": Editorial("Next time")}, False),
        ({"waiting_list": ()}, False),
    ],
)
def test_only_entries_that_change_what_goes_out_hold_it(gm, entries, holds):
    assert bool(why_entries_hold(gm.league, Decisions(**entries))) == holds


def test_a_veto_holds_nothing(gm):
    league = gm.league
    veto = Veto(league.clubs[0].name, league.clubs[1].name)
    assert why_entries_hold(league, Decisions(vetoes=(veto,))) == ""


def test_a_master_saved_during_a_run_is_said_and_holds_the_outbox(gm, monkeypatch, tmp_path):
    other = gm.copy(tmp_path / "other")
    other.types(managers=(takeover(gm.league.clubs[0]),))
    stage_outbox = publish.stage_outbox

    def saving(*args):
        gm.master.write_bytes(other.master.read_bytes())
        return stage_outbox(*args)

    monkeypatch.setattr(publish, "stage_outbox", saving)
    assert "saved while this job was at work" in gm.does("run").out
    assert gm.master.read_bytes() == other.master.read_bytes()
    assert "mail" in notes(gm.outbox)


def bids_on_first_lot(gm):
    """A club bids on the first lot, and the GM retypes that lot."""
    league = gm.league
    club, lot = league.clubs[0], league.lots[0]
    bid = Orders(bids=(Bid(lot.number, 1, "Bought"),))
    (gm.inbox / "later.xlsx").write_bytes(form(league, club, bid, revision=2))
    gm.types(market=Market((replace(lot, offer=KEEPER), *league.lots[1:])))
    return club, lot


@pytest.mark.parametrize("job", [jobs.run, jobs.refresh])
def test_a_changed_lot_that_has_bids_is_named_with_its_bidders(gm, job):
    club, lot = bids_on_first_lot(gm)
    found = job(gm.root).view.entry_findings
    [warning] = (
        f for f in found if f.message.startswith(f"Lot {lot.number} ({lot.offer}) changes")
    )
    assert club.name in warning.message
    assert warning.place.sheet == "Market"
    assert any("every club's form is outdated" in f.message for f in found)


def test_the_gm_is_told_whose_forms_a_refresh_outdates(gm):
    first, second, third = gm.league.clubs[:3]
    gm.types(
        additions=(Addition(first.name, "Newman", KEEPER, "Found him"),),
        managers=(takeover(second), ManagerChange(third.name, third.manager, "x@example.org")),
        settings=(SettingChange("home_points", 5),),
    )
    assert [f.message for f in jobs.refresh(gm.root).findings if "outdated" in f.message] == [
        "The settings change (home_points), so every club's form is outdated.",
        f"A squad or a balance changes, so the form of {first.name} is outdated.",
        f"A manager changes, so the form of {second.name} is outdated.",
    ]
    assert not any("outdated" in f.message for f in jobs.refresh(gm.root).findings)


def test_check_warns_of_a_changed_lot_before_it_is_taken_in(gm):
    club, lot = bids_on_first_lot(gm)
    desk = agenda(jobs.check(gm.root).view)
    change = f"Lot {lot.number} ({lot.offer}) changes"
    assert any(change in matter.text and club.name in matter.text for matter in desk)
    assert gm.league.lots[0] == lot


def test_the_run_button_asks_before_it_voids_bids(gm):
    club, lot = bids_on_first_lot(gm)
    with pytest.raises(Unconfirmed) as asked:
        jobs.run(gm.root, open_master=open_book(gm.master))
    assert f"Lot {lot.number} ({lot.offer}) changes" in asked.value.question
    assert club.name in asked.value.question


@pytest.mark.parametrize(("answer", "status", "session"), [("\n", 2, 1), ("", 2, 1), ("y\n", 0, 2)])
def test_the_run_command_asks_too_at_a_terminal(gm, monkeypatch, answer, status, session):
    club, lot = bids_on_first_lot(gm)
    monkeypatch.setattr("sys.stdin", StringIO(answer))
    monkeypatch.setattr("united_xl.cli.session._is_at_a_terminal", lambda: True)
    asked = gm("run")
    assert f"Lot {lot.number} ({lot.offer}) changes, and has bids from" in asked.out
    assert club.name in asked.out
    assert (asked.status, gm.league.session) == (status, session)


def test_a_script_is_not_asked_but_warned(gm):
    _, lot = bids_on_first_lot(gm)
    assert f"Lot {lot.number} ({lot.offer}) changes" in gm.does("run").out


@pytest.mark.parametrize("job", ["run", "refresh", "undo"])
def test_a_refused_job_leaves_the_outbox_on_hold(played, job):
    played.types(managers=(takeover(played.league.clubs[0]),))
    (played.root / "master (conflicted copy).xlsx").write_bytes(b"")
    played.is_refused(job)
    assert "Use Refresh" in (played.outbox / "mail" / NOTE).read_text()


def test_nothing_is_addressed_to_a_newcomer_before_he_is_taken_in(gm):
    club = gm.league.clubs[0]
    falls_silent(gm, club)
    gm.types(managers=(takeover(club),))
    assert "The outbox is on hold" in gm("check").out
    assert "newcomer" not in addressees(gm.outbox)
    assert notes(gm.outbox) >= {"mail", "receipts"}
    gm.edits(lambda book: book.remove(book["Managers"]))
    gm.does("status")
    assert notes(gm.outbox) == set()


def test_a_reminder_is_withdrawn_once_the_orders_are_seen(gm):
    club = gm.league.clubs[0]
    falls_silent(gm, club)
    gm("check")
    assert club.email in addressees(gm.outbox / "reminders")
    gm.collects()
    gm.does("status")
    assert club.email not in addressees(gm.outbox / "reminders")
