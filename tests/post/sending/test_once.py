"""Each thing is said once, to the address on record, and again only if it has changed."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.support.gm import command, form, gm_after
from tests.support.mail.servers import account
from united_xl.model.decisions import HandScore, ManagerChange, Rename, SettingChange
from united_xl.model.notation import Slot
from united_xl.model.orders import Named, Orders
from united_xl.office import jobs
from united_xl.office.open_league import open_league
from united_xl.office.outgoing.holding import NOTE
from united_xl.office.post import send
from united_xl.office.post.courier import notify_gm
from united_xl.office.post.messages import Messages, digest
from united_xl.reports.body.parts import Paragraph, Section
from united_xl.reports.club.letter import contents

DEADLINE = datetime(2040, 1, 8, 20, tzinfo=UTC)


def to(messages):
    return sorted(message["To"].addresses[0].addr_spec for message in messages)


def text(message):
    return message.get_body(("plain",)).get_content()


def writes_notice(gm, send="Yes"):
    def typing(book):
        book["Notice"].append(["Holiday", "No session next week.", send])
        book["Notice"].append([None, "=Back on the 9th."])
        book["Notice"]["B3"].data_type = "s"

    gm.edits(typing)


def test_results_and_receipts_go_once_each_to_its_own_club(post):
    senders = [club for club in post.managed if post.form_of(club).exists()]
    assert len(post("--dry-run").out.splitlines()) >= len(post.managed) + len(senders)
    assert post.smtp.received == []
    sent = post.sends()
    receipts = [m for m in sent if "receipt" in m["Subject"]]
    assert to(receipts) == sorted(club.email for club in senders)
    assert to(m for m in sent if m not in receipts) == sorted(c.email for c in post.managed)
    assert [r.recipients for r in post.smtp.received] == [to([message]) for message in sent]
    assert {m["Auto-Submitted"] for m in receipts} == {"auto-replied"}
    assert (sent[0]["Auto-Submitted"], sent[0]["X-Unsent"]) == ("auto-generated", None)
    assert [*sent[0].iter_attachments()][-1].get_filename() == "results.xlsx"
    for attached in sent[0].iter_attachments():
        [file] = post.gm.outbox.glob(f"*/{attached.get_filename()}")
        assert attached.get_payload(decode=True) == file.read_bytes()
    assert post.sends() == []
    assert {row["Status"] for row in post.mail_tab()} == {"Sent"}
    assert post.sends() == []


def test_a_league_without_an_account_is_told_so(tmp_path):
    answer = command("mail", "send", gm_after(0, tmp_path / "league").root)
    assert (answer.status, "no mail account" in answer.err) == (2, True)


def test_a_held_outbox_does_not_go(quiet):
    club = quiet.managed[0]
    quiet.gm.types(managers=(ManagerChange(club.name, "New", "new@example.org", takeover=True),))
    assert quiet.sends(status=2) == []
    assert "on hold" in quiet.answer.err
    assert (quiet.gm.outbox / "mail" / NOTE).exists()
    quiet.gm.does("refresh")
    assert to(quiet.sends()) == sorted([club.email, *(c.email for c in quiet.managed)])


def test_a_new_address_alone_gets_mail_even_in_another_process(quiet):
    quiet.sends()
    club = quiet.managed[0]
    both = f"{club.email}, second@example.org"
    quiet.gm.types(managers=(ManagerChange(club.name, club.manager, both),))
    quiet.gm.does("refresh")
    dry_run = [sys.executable, "-m", "united_xl", "mail", "send", quiet.gm.root, "--dry-run"]
    done = subprocess.run(dry_run, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert b"To send: 1 results mail." in done.stdout
    [message] = quiet.sends()
    assert to([message]) == ["second@example.org"]
    assert "Correction" not in message["Subject"]


def test_a_correction_says_what_changed(post):
    post.sends()
    post.gm.types(deadline="Friday at noon", renames=(Rename(post.managed[0].name, "Łódź"),))
    post.gm.does("refresh")
    sent = [message for message in post.sends() if "receipt" not in message["Subject"]]
    assert to(sent) == sorted(club.email for club in post.managed)
    assert sent[0]["Subject"].startswith("Correction: Made-up League, Łódź")
    for message in sent:
        assert "- The deadline: Friday at noon" in text(message)
        assert "- The deadline: Friday at noon" in message.get_body(("html",)).get_content()
        assert "The text below" not in text(message)
        assert "The lots" not in text(message)
        assert "played again" not in text(message)
    assert post.sends() == []


def test_a_change_in_any_section_of_the_text_is_a_correction(quiet, monkeypatch):
    def managers(facts):
        names = (row.manager for row in facts.public.divisions[0].table)
        return Section("More", tuple(map(Paragraph, names)))

    monkeypatch.setattr(contents, "SECTIONS", (*contents.SECTIONS, managers))
    monkeypatch.setattr(Messages, "_zine", digest())  # so no other part has the managers' names
    quiet.sends()
    club = quiet.managed[0]
    quiet.gm.types(managers=(ManagerChange(club.name, "Spelt right", "moved@example.org"),))
    quiet.gm.does("refresh")
    sent = [message for message in quiet.sends() if message["Subject"].startswith("Correction")]
    assert to(sent) == sorted(other.email for other in quiet.managed[1:])
    assert "What has changed: - The text below. Dear" in " ".join(text(sent[0]).split())


def test_a_session_played_again_is_announced_if_it_ends_otherwise(quiet):
    gm, club = quiet.gm, quiet.managed[0]
    quiet.sends()
    gm.does("undo")
    gm.does("run")
    assert quiet.sends() == []
    gm.does("undo")
    gm.types(hand_scores=(HandScore(club.name, Slot.FIRST, (19, 19), "Rolled by hand"),))
    gm.does("run")
    sent = quiet.sends()
    assert to(sent) == sorted(club.email for club in quiet.managed)
    assert all("and played again" in text(message) for message in sent)
    assert "- Your results: Drew 19–19" in text(sent[0])


def test_a_receipt_for_each_arrival_but_ten_a_day_at_most(quiet):
    gm, league, club = quiet.gm, quiet.gm.league, quiet.managed[0]
    quiet.sends()
    filled = form(league, club, Orders(kickers=(Named(club.names[0]),)))
    counts = []
    for number in range(11):
        (gm.inbox / f"{number}.xlsx").write_bytes(filled)
        sending = send.send(gm.root, now=DEADLINE + timedelta(minutes=number))
        counts.append((sending.sent, sending.left))
    assert counts == [(1, 0)] * 10 + [(0, 1)]
    assert not any("Correction" in got.message["Subject"] for got in quiet.smtp.received)
    assert send.send(gm.root, now=DEADLINE + timedelta(days=1, minutes=1)).sent == 1
    (gm.inbox / "0.xlsx").touch()
    assert send.send(gm.root, now=DEADLINE + timedelta(days=3)).sent == 0


def test_one_reminder_at_its_time_and_none_to_a_club_whose_orders_are_in(quiet):
    gm, (punctual, *silent) = quiet.gm, quiet.managed
    gm.types(deadline="2040-01-08 20:00", settings=(SettingChange("time_zone", "UTC"),))
    gm.does("refresh")
    (gm.inbox / "in.xlsx").write_bytes(form(gm.league, punctual, Orders()))
    quiet.sends()
    quiet.smtp.received.clear()
    counts = [send.send(gm.root, now=DEADLINE - timedelta(hours=h)).sent for h in (49, 47, 1)]
    assert counts == [0, len(silent), 0]
    assert to(got.message for got in quiet.smtp.received) == sorted(c.email for c in silent)
    assert quiet.sends("--reminders") == []


def test_early_reminders_that_are_put_off_go_the_next_time(quiet):
    quiet.sends()
    quiet.smtp.answers[:] = [None, "451 Later"]
    first = quiet.sends("--reminders", status=3)
    assert to(first + quiet.sends()) == sorted(club.email for club in quiet.managed)


def test_a_restored_backup_sends_nothing_again(post):
    gm = post.gm
    gm.does("run")
    assert post.sends()
    gm.folder.record.write_bytes(b"damaged")
    gm.does("restore")
    gm.does("run")
    assert post.sends() == []


def test_drafts_that_went_by_hand_need_not_go_again_and_are_still_corrected(quiet):
    assert "they would go a second time" in " ".join(quiet("--dry-run").out.split())
    assert quiet.sends("--by-hand") == quiet.sends() == []
    quiet.gm.types(deadline="Friday")
    quiet.gm.does("refresh")
    assert {message["Subject"].split(":")[0] for message in quiet.sends()} == {"Correction"}


def test_results_that_a_session_overtook_are_named_and_go_on_request(post):
    club = post.managed[0]
    assert "is not known to have reached" in post.gm.does("run").out
    assert len(post.sends()) == len(post.managed)
    assert "never went to" in post.answer.out
    post.decides("Send again", Club=club.name, Status="Missed")
    [late] = post.sends()
    assert late["Subject"].endswith("from before season 1, session 2")
    workbook = post.gm.root / "outbox/season-01/session-02/clubs" / f"{club.name}.xlsx"
    assert [*late.iter_attachments()][1].get_payload(decode=True) == workbook.read_bytes()
    assert post.sends() == []


def test_a_notice_waits_until_it_is_ready_and_goes_once(quiet):
    gm = quiet.gm
    quiet.sends()
    writes_notice(gm, send="No")
    assert quiet.sends() == []
    gm.does("refresh")
    gm.does("refresh")
    gm.edits(lambda book: book["Notice"].cell(2, 3, "Yes"))
    sent = quiet.sends()
    assert to(sent) == sorted(club.email for club in quiet.managed)
    assert text(sent[0]).splitlines() == ["No session next week.", "", "=Back on the 9th."]
    assert quiet.sends() == []
    gm.does("run", "--force")
    assert not any("Holiday" in message["Subject"] for message in quiet.sends())
    assert jobs.status(gm.root).view.post.entries.notice.text == ""


def test_without_an_account_a_notice_becomes_drafts(tmp_path, certificates, smtp, password):
    gm = gm_after(0, tmp_path / "league")
    writes_notice(gm)
    assert "Its drafts are in" in gm.does("refresh").out
    gm.does("refresh")
    drafts = list((gm.outbox / "notices").iterdir())
    assert len(drafts) == sum(bool(club.manager) for club in gm.league.clubs)
    assert b"No session next week." in drafts[0].read_bytes()
    with open_league(gm.root) as opened:
        opened.record.mailbox.set_account(account(certificates, smtp=smtp))
    assert "Notice" not in command("mail", "send", gm.root, "--dry-run").out


def test_mail_is_written_from_the_record_and_not_from_the_drafts(quiet):
    shutil.rmtree(quiet.gm.outbox)
    assert to(quiet.sends()) == sorted(club.email for club in quiet.managed)


def test_the_gm_gets_a_notice_once_for_each_key(quiet, certificates):
    quiet.set_account(replace(account(certificates, smtp=quiet.smtp), gm="gm@example.org"))
    quiet.smtp.answers[:] = ["451 Later"]
    with open_league(quiet.gm.root) as opened:
        went = [notify_gm(opened, key, "Waiting", "Decide.") for key in "aaab"]
    assert went == [False, True, False, True]
    assert [got.recipients for got in quiet.smtp.received] == [["gm@example.org"]] * 2
