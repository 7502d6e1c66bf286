"""The Orders and Messages tabs and the replies, through the GM's commands."""

import email
from io import BytesIO

import openpyxl
import pytest
from openpyxl.comments import Comment

from tests.office.inbox.test_statuses import mail
from tests.office.test_sessions import rows
from tests.support.gm import form
from united_xl.model.decisions import ManagerChange, Sacking
from united_xl.model.events import Transfer
from united_xl.model.league import Applicant
from united_xl.model.orders import Bid, Named, Orders
from united_xl.office import jobs
from united_xl.office.outgoing.holding import NOTE


@pytest.fixture
def club(gm):
    club = gm.league.clubs[0]
    (gm.inbox / f"{club.name}.xlsx").unlink()
    return club


def sends(gm, club, name, kicker, **said):
    orders = Orders(kickers=(Named(club.names[kicker]),))
    (gm.inbox / name).write_bytes(form(gm.league, club, orders, **said))


def answers(gm, file, word):
    def change(book):
        [row] = [row for row in book["Orders"].iter_rows() if row[1].value == file]
        row[5].value = word

    gm.edits(change)


def shown(gm, club):
    listed = (row for row in rows(gm.master, "Orders") if row["Club"] == club.name)
    return {row["File"]: (row["Status"], row.get("Accept")) for row in listed}


def desk(gm):
    cells = openpyxl.load_workbook(gm.master, read_only=True)["Desk"].values
    return " ".join(" ".join(str(row[7]) for row in cells if row and row[7]).split())


def receipt(gm, club):
    return (gm.outbox / f"receipts/{club.name}.txt").read_text("utf-8")


def kicker_played(gm, club):
    return gm.chronicle.last_played.orders[club.name].kickers[0].player


@pytest.mark.parametrize("refreshed", [False, True])
def test_an_acceptance_is_applied_once_used_up_and_brought_back(gm, club, refreshed):
    sends(gm, club, "a.xlsx", 1)
    sends(gm, club, "b.xlsx", 2)
    assert "a.xlsx and b.xlsx clash" in gm.does("refresh").out
    assert "a.xlsx and b.xlsx clash" in desk(gm)
    answers(gm, "b.xlsx", "Yes")
    accepted = {"a.xlsx": ("Replaced", None), "b.xlsx": ("Counts", "Yes")}
    if refreshed:
        assert "Took in 1 entry" in gm.does("refresh").out
        assert (shown(gm, club), bool(gm.entries)) == (accepted, False)
    gm.does("run")
    assert (kicker_played(gm, club), gm.league.answers) == (club.names[2], ())
    assert rows(gm.master, "Orders") == []
    gm.does("undo")
    assert shown(gm, club) == accepted
    gm.does("run")
    assert kicker_played(gm, club) == club.names[2]
    gm.does("verify")


def test_the_gm_changes_his_mind(gm, club):
    sends(gm, club, "a.xlsx", 1)
    sends(gm, club, "b.xlsx", 2)
    gm.does("refresh")
    steps = [
        ("a.xlsx", "Yes", ("Counts", "Yes"), ("Replaced", None)),
        ("b.xlsx", "Yes", ("Replaced", None), ("Counts", "Yes")),
        ("b.xlsx", "No", ("Counts", None), ("Not used", "No")),
        ("b.xlsx", None, ("Held", None), ("Held", None)),
    ]
    for file, word, a, b in steps:
        answers(gm, file, word)
        gm.does("refresh")
        assert (shown(gm, club), bool(gm.entries)) == ({"a.xlsx": a, "b.xlsx": b}, False)
    answers(gm, "a.xlsx", "Yes")
    answers(gm, "b.xlsx", "Yes")
    assert "accepts other orders" in gm.is_refused("run")


def test_orders_that_came_after_the_tab_was_filled_are_not_beaten_by_a_yes_on_it(gm, club):
    sends(gm, club, "a.xlsx", 1, key="K-1")
    gm.does("refresh")
    answers(gm, "a.xlsx", "Yes")
    sends(gm, club, "b.xlsx", 2)
    gm.does("refresh")
    assert shown(gm, club) == {"a.xlsx": ("Replaced", None), "b.xlsx": ("Counts", None)}
    assert ("newer orders have replaced it" in desk(gm), bool(gm.entries)) == (True, False)
    answers(gm, "a.xlsx", "Yes")
    gm.does("run")
    assert kicker_played(gm, club) == club.names[1]


def test_a_keyless_form_is_put_to_the_gm_and_the_command_still_plays_it(gm, club):
    sends(gm, club, "a.xlsx", 1, key="")
    matter = f"{club.name}: a.xlsx counts, but has no key."
    for job in ("status", "refresh"):
        assert matter in gm.does(job).out
    assert matter in desk(gm)
    assert matter in jobs.status(gm.root).view.question
    assert matter in gm.does("run").out
    assert kicker_played(gm, club) == club.names[1]


def test_a_form_for_the_next_session_is_kept_and_then_played_without_its_bid(gm, club):
    orders = Orders(kickers=(Named(club.names[1]),), bids=(Bid(1, 1, "Stale"),))
    (gm.inbox / "holiday.xlsx").write_bytes(form(gm.league, club, orders, session=2))
    gm("check")
    assert "Kept for session 2." in receipt(gm, club)
    assert "rror" not in receipt(gm, club)
    gm.does("run")
    gm.does("undo")
    assert shown(gm, club) == {"holiday.xlsx": ("Kept", None)}
    gm.does("run")
    assert shown(gm, club) == {"holiday.xlsx": ("Counts", None)}
    gm.does("run", "--force")
    played = gm.chronicle.last_played
    assert (played.orders[club.name].lots_shown, played.each(Transfer)) == ((), [])
    assert kicker_played(gm, club) == club.names[1]


def test_words_for_the_gm_stay_text_and_outlive_the_run(gm, club):
    book = openpyxl.load_workbook(BytesIO(form(gm.league, club)))
    book["Orders"]["B12"].comment = Comment("Rest him if you can", "Ann")
    book.save(saved := BytesIO())
    text = "=1+1 says Ann\n\n> what the GM wrote"
    (gm.inbox / "a.eml").write_bytes(mail(saved.getvalue(), text, club.email))
    gm("check")
    assert "Rest him if you can" in receipt(gm, club)
    expected = {(club.name, "=1+1 says Ann"), (club.name, "Rest him if you can")}
    for job, session in (("refresh", "Coming"), ("run", "Played session 1"), ("undo", "Coming")):
        gm.does(job)
        messages = rows(gm.master, "Messages")
        assert {(row["Club"], row["Text"]) for row in messages} == expected
        assert [row["Session"] for row in messages] == [session] * 2


@pytest.mark.parametrize("has_sent", [False, True])
@pytest.mark.parametrize("how", ["sacking", "takeover", "address"])
def test_nothing_goes_to_a_new_manager_until_he_is_taken_in(gm, club, how, has_sent):
    if has_sent:
        sends(gm, club, "a.xlsx", 1)
    gm("check")
    new = "new@example.org"
    if how == "sacking":
        gm.types(waiting_list=(Applicant("New", new),), sackings=(Sacking(club.name, True),))
    else:
        gm.types(managers=(ManagerChange(club.name, club.manager, new, how == "takeover"),))
    assert f"No reply goes to {club.name}" in gm("check").out
    assert not [*gm.outbox.glob(f"re*/{club.name}.*")]
    assert (gm.outbox / "mail" / NOTE).is_file()
    gm.does("refresh")
    gm("check")
    replies = [email.message_from_bytes(p.read_bytes()) for p in gm.outbox.glob("re*/*.eml")]
    his = [reply for reply in replies if new in reply["To"]]
    attached = [p.get_payload(decode=True) for r in his for p in r.walk() if p.get_filename()]
    assert his
    assert set(attached) <= {(gm.outbox / f"clubs/{club.name}.xlsx").read_bytes()}


def test_a_file_that_comes_while_the_session_is_played_is_named_and_stays(gm, club):
    late = form(gm.league, club)

    def progress(stage, done, total):
        if stage == "Writing workbooks":
            (gm.inbox / "late.xlsx").write_bytes(late)

    result = jobs.run(gm.root, progress=progress)
    assert "while the session was being played: late.xlsx" in result.summary
    assert gm.files("inbox") == {"late.xlsx": late}
