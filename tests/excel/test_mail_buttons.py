"""Fetch mail and Send mail, in LibreOffice and on the stand-in for Excel."""

from dataclasses import replace

import pytest

from tests.support.desk import copy_of, empty_inbox, recorded, table
from tests.support.gm import form
from tests.support.mail.post import letter
from tests.support.mail.servers import account
from tests.support.programs.excel import Excel
from tests.support.programs.libreoffice import Office
from united_xl.model.decisions import Decisions, ManagerChange
from united_xl.model.orders import Named, Orders
from united_xl.office import jobs
from united_xl.office.open_league import open_league
from united_xl.workbooks.macros.project import master_macros
from united_xl.workbooks.master.write import write_master


def with_account(master, stored):
    """Gives each manager an address, and the league its account."""
    league = recorded(master)
    changes = (ManagerChange(c.name, c.manager, f"{c.name}@example.org") for c in league.clubs)
    view = replace(jobs.status(master.parent).view, pending=Decisions(managers=tuple(changes)))
    master.write_bytes(write_master(view, master_macros(league.settings.buttons)))
    empty_inbox(master)
    jobs.refresh(master.parent)
    with open_league(master.parent) as opened:
        opened.record.mailbox.set_account(stored)
    return master


def mails_orders(master, mailbox):
    league = recorded(master)
    club = league.clubs[0]
    filled = form(league, club, Orders(kickers=(Named(club.names[0]),)))
    mailbox.deliver(letter(club.email, filled).as_bytes())


def statuses(rows):
    return [(row["Kind"], row["Status"]) for row in table(rows)]


@pytest.fixture
def master(for_excel, tmp_path, certificates, smtp, password):
    return with_account(copy_of(for_excel, tmp_path), account(certificates, smtp=smtp))


@pytest.mark.parametrize(("answer", "sent"), [("no", 0), ("enter", 0), ("yes", 6)])
def test_send_mail_says_what_will_go_and_asks(master, smtp, answer, sent):
    excel = Excel(master)
    excel.alert_answer = answer
    excel.press("SendMail")
    (question,) = excel.alerts
    assert "To send: 6 results mails." in question
    assert len(smtp.received) == sent
    status = "Sent" if sent else "Due"
    assert statuses(excel.model.sheet("Mail").rows()) == [("Results", status)] * 6


def test_a_notice_is_cleared_once_sent_and_then_nothing_is_asked(master, smtp):
    excel = Excel(master)
    excel.alert_answer = "yes"
    for cell, text in {"A2": "Holiday", "B2": "No session next week.", "C2": "Yes"}.items():
        excel.type("Notice", cell, text)
    assert "Sent 6 results mails and 6 notices." in excel.press("SendMail")
    assert table(excel.model.sheet("Notice").rows()) == []
    assert "Nothing is due" in excel.press("SendMail")
    assert (len(excel.alerts), len(smtp.received)) == (1, 12)


@pytest.mark.parametrize("macro", ["FetchMail", "SendMail"])
def test_without_an_account_the_buttons_say_so(for_excel, tmp_path, macro):
    assert "no mail account" in Excel(copy_of(for_excel, tmp_path)).press(macro)


def test_fetch_mail_also_checks(for_excel, tmp_path, certificates, mailbox, password):
    master = with_account(copy_of(for_excel, tmp_path), account(certificates, mailbox))
    mails_orders(master, mailbox)
    excel = Excel(master)
    assert "5 missing" in excel.press("FetchMail")
    assert [row["Club"] for row in table(excel.model.sheet("Orders").rows())] == ["A"]


@pytest.mark.libreoffice
def test_both_in_libreoffice(for_libreoffice, tmp_path, certificates, mailbox, smtp, password):
    master = copy_of(for_libreoffice, tmp_path)
    with_account(master, account(certificates, mailbox, smtp))
    mails_orders(master, mailbox)
    (tmp_path / "office").mkdir()  # one of its own, to inherit the password
    with Office(tmp_path / "office") as office, office.open(master) as book:
        book.run("Buttons.FetchMail")
        assert "5 missing" in book.get("desk_message")
        book.run("Buttons.SendMail")
        assert "Sent 6 results mails and 1 receipt." in book.get("desk_message")
        assert statuses(book.sheet("Mail")) == [("Receipt", "Sent"), *[("Results", "Sent")] * 6]
    assert len(smtp.received) == 7
