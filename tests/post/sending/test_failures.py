"""Whatever the server, the line or the computer does, nothing is lost or goes twice unasked."""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from tests.post.sending.conftest import Post
from tests.support.mail.servers import FlakyLine, account
from united_xl.mail.password import VARIABLE
from united_xl.mail.smtp import Sender
from united_xl.model.decisions import ManagerChange
from united_xl.office import jobs
from united_xl.office.open_league import open_league
from united_xl.office.post import send
from united_xl.office.record.mail_log import MailLog
from united_xl.workbooks.master.agenda import agenda


class Killed(BaseException):
    pass


def arrivals(smtp):
    return Counter(address for got in smtp.received for address in got.recipients)


def desk(post):
    return " ".join(matter.text for matter in agenda(jobs.status(post.gm.root).view))


def recovers(post):
    """Sends the rest, and checks that each club's mail came once, or is shown as unknown."""
    sending = send.send(post.gm.root)
    rows = sending.result.view.post.rows
    unknown = {row.to for row in rows if row.status == "Unknown"}
    got = arrivals(post.smtp)
    assert set(got.values()) == {1}
    assert got.keys() | unknown == {club.email for club in post.managed}
    assert (sending.left, sending.unknown) == (0, len(unknown))
    assert len(unknown) <= 1
    post.smtp.received.clear()
    return len(unknown)


def test_a_kill_at_each_step_of_the_first_messages(quiet, tmp_path, monkeypatch):
    steps = []

    def mortal(work):
        def step(*args, **more):
            if steps and steps.pop():
                raise Killed
            return work(*args, **more)

        return step

    monkeypatch.setattr(Sender, "send", mortal(Sender.send))
    monkeypatch.setattr(MailLog, "write", mortal(MailLog.write))
    monkeypatch.setattr(MailLog, "_catch_up", mortal(MailLog._catch_up))
    unknown = []
    for survived in range(15):
        post = Post(quiet.gm.copy(tmp_path / str(survived)), quiet.smtp)
        steps[:] = [True] + [False] * survived
        with pytest.raises(Killed):
            send.send(post.gm.root)
        unknown.append(recovers(post))
    assert set(unknown) == {0, 1}


def test_a_line_cut_at_each_write_of_the_first_messages(quiet, tmp_path, certificates):
    direct, statuses = account(certificates, smtp=quiet.smtp), []
    with FlakyLine(quiet.smtp.port) as line:
        quiet.set_account(replace(direct, smtp=replace(direct.smtp, port=line.port)))
        for writes in count():
            post = Post(quiet.gm.copy(tmp_path / str(writes)), quiet.smtp)
            line.cut_after = writes
            statuses.append(post().status)
            line.cut_after, is_past_the_first = None, len(quiet.smtp.received) > 1
            recovers(post)
            if is_past_the_first:
                break
    assert set(statuses) == {2, 3}


@pytest.mark.parametrize("how", ["flag", "cell"])
def test_an_unknown_fate_is_shown_and_goes_again_only_if_asked(quiet, how):
    first = quiet.managed[0]
    quiet.smtp.answers[:] = [quiet.smtp.HANG_UP]
    assert len(quiet.sends(status=3)) == 1
    assert len(quiet.sends(status=3)) == len(quiet.managed) - 1
    assert f"may not have arrived ({first.name})" in desk(quiet)
    if how == "cell":
        quiet.decides("Send again", Status="Unknown")
        quiet.gm.does("refresh")
    quiet.sends(*(["--again"] if how == "flag" else []))
    assert arrivals(quiet.smtp) == {first.email: 1}
    assert quiet.sends("--again") == []
    assert "may not have arrived" not in desk(quiet)


def test_send_again_in_an_earlier_row_counts_too(quiet):
    club = quiet.managed[0]
    quiet.smtp.refusals[club.email] = "550 No such user"
    quiet.sends(status=3)
    quiet.smtp.refusals.clear()
    quiet.sends("--resend", club.name)
    quiet.decides("Send again", Status="Refused")
    assert (len(quiet.sends()), len(quiet.sends())) == (1, 0)


def test_the_gm_can_let_an_unknown_fate_rest(quiet):
    quiet.smtp.answers[:] = [None] * (len(quiet.managed) - 1) + [quiet.smtp.HANG_UP]
    quiet.sends(status=3)
    quiet.decides("Done", Status="Unknown")
    assert quiet.sends() == []


@pytest.mark.parametrize("answer", ["452 Too busy", "550 5.4.5 Daily sending quota exceeded"])
def test_what_is_put_off_leaves_the_rest_and_then_goes_last(quiet, answer):
    emails = [club.email for club in quiet.managed]
    quiet.smtp.answers[:] = [None, answer]
    assert len(quiet.sends(status=3)) == 1
    assert answer in quiet.answer.out
    quiet.sends()
    assert list(arrivals(quiet.smtp)) == [*emails[2:], emails[1]]


def test_a_refused_address_stops_nobody_and_is_not_tried_until_it_is_corrected(quiet):
    club = quiet.managed[0]
    quiet.smtp.refusals[club.email] = "550 No such user"
    assert len(quiet.sends(status=3)) == len(quiet.managed) - 1
    quiet.smtp.refusals.clear()
    assert quiet.sends() == []
    assert f"Mail to {club.email} ({club.name}) fails" in desk(quiet)
    quiet.gm.types(managers=(ManagerChange(club.name, club.manager, "right@example.org"),))
    quiet.gm.does("refresh")
    quiet.sends()
    assert arrivals(quiet.smtp) == {"right@example.org": 1}
    assert "fails" not in desk(quiet)


def test_a_bounce_names_the_club_whose_mail_can_then_be_sent_again(quiet):
    club, first = quiet.managed[0], quiet.sends()[0]
    with open_league(quiet.gm.root) as opened:
        assert opened.mail_log.mark_bounced(["<other@example.org>"], "Full") is None
        found = opened.mail_log.mark_bounced([str(first["Message-ID"])], "Mailbox full")
    assert found == (club.name, club.email)
    assert "Mailbox full" in desk(quiet)
    assert quiet.sends() == []
    quiet.sends("--resend", club.name.lower())
    assert arrivals(quiet.smtp) == {club.email: 1}


def test_a_manager_without_an_address_is_named(quiet):
    club = quiet.managed[0]
    quiet.gm.types(managers=(ManagerChange(club.name, club.manager, ""),))
    quiet.gm.does("refresh")
    assert len(quiet.sends(status=3)) == len(quiet.managed) - 1
    assert f"Mail for {club.name} cannot go" in quiet.answer.out
    quiet.decides("Done", Status="No address")
    assert quiet.sends() == []


def test_there_is_a_pause_between_two_messages(quiet, certificates, monkeypatch):
    pauses = []
    quiet.set_account(replace(account(certificates, smtp=quiet.smtp), pause=2.5))
    monkeypatch.setattr(send, "sleep", pauses.append)
    assert len(quiet.sends()) - 1 == pauses.count(2.5) > 0


def test_half_a_line_in_the_logs_copy_or_no_copy_does_no_harm(quiet):
    quiet.smtp.answers[:] = [None, "451 Later"]
    quiet.sends(status=3)
    with quiet.gm.folder.mail_log.open("ab") as file:
        file.write(b'\n["<half')
    assert len(quiet.sends()) == len(quiet.managed) - 1
    quiet.gm.folder.mail_log.unlink()
    assert quiet.sends() == []


def test_the_password_is_in_no_file_and_no_message(quiet, password, monkeypatch):
    monkeypatch.setenv(VARIABLE, f"{password}!")
    assert quiet.sends(status=2) == []
    said = quiet.answer.err
    assert "did not accept the password" in said
    monkeypatch.setenv(VARIABLE, password)
    assert len(quiet.sends()) == len(quiet.managed)
    everything = [*quiet.gm.files().values(), *(got.data for got in quiet.smtp.received)]
    assert not any(password.encode() in data for data in everything)
    assert password not in said + quiet.answer.out
