from dataclasses import dataclass

import openpyxl
import pytest

from tests.office.conftest import _each_form_once  # noqa: F401
from tests.support.gm import GM, command, gm_after
from tests.support.mail.servers import Smtp, account
from united_xl.office.open_league import open_league
from united_xl.office.outgoing.outbox import club_workbooks


@dataclass
class Post:
    """A GM whose league sends through a test's own server."""

    gm: GM
    smtp: Smtp

    def set_account(self, account):
        with open_league(self.gm.root) as opened:
            opened.record.mailbox.set_account(account)

    def __call__(self, *words):
        return command("mail", "send", self.gm.root, *words)

    def sends(self, *words, status=0):
        """The messages that arrive at the server."""
        self.smtp.received.clear()
        self.answer = self(*words)
        assert self.answer.status == status, self.answer
        return [received.message for received in self.smtp.received]

    @property
    def managed(self):
        return [club for club in self.gm.league.clubs if club.manager]

    def form_of(self, club):
        return self.gm.inbox / club_workbooks(self.gm.folder, self.gm.league)[club.name].name

    def empties_inbox(self):
        for path in self.gm.inbox.iterdir():
            path.unlink()

    def mail_tab(self):
        self.gm.does("refresh")
        headings, *rows = openpyxl.load_workbook(self.gm.master)["Mail"].values
        return [dict(zip(headings, row, strict=True)) for row in rows if any(row)]

    def decides(self, decision, **where):
        """Type it in the first row of the Mail tab that has these values."""
        rows = self.mail_tab()
        row = next(n for n, values in enumerate(rows, 2) if where.items() <= values.items())
        column = list(rows[0]).index("Decision") + 1
        self.gm.edits(lambda book: book["Mail"].cell(row, column, decision))


@pytest.fixture
def post(tmp_path, certificates, smtp, password):
    """After session 1, with the forms for session 2 in the inbox and nothing sent yet."""
    post = Post(gm_after(1, tmp_path / "Bodø league"), smtp)
    post.set_account(account(certificates, smtp=smtp))
    return post


@pytest.fixture
def quiet(post):
    """The same with an empty inbox, so that only the results are due."""
    post.empties_inbox()
    return post
