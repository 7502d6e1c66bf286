"""A GM at work on a small league's folder, for the tests of the office."""

import io
import json
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from email.message import EmailMessage
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pytest

from united_xl import cli
from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.demo.run import send_forms
from united_xl.model.decisions import Decisions
from united_xl.office import jobs
from united_xl.office.disk.folder import Folder, When, files_in
from united_xl.office.founding import found
from united_xl.office.open_league import open_league
from united_xl.office.outgoing.holding import NOTE
from united_xl.office.record.chronicle import chronicle
from united_xl.rules.briefing import briefings
from united_xl.sheets.files import open_book
from united_xl.workbooks.form import write_form
from united_xl.workbooks.master.entries import read_entries
from united_xl.workbooks.master.write import write_master


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(*words):
    """What `united-xl` does with these words. Any exception but an exit fails the test."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exit_:
        cli.main([str(word) for word in words])
    return Answer(exit_.value.code or 0, out.getvalue(), err.getvalue())


def remembered(work, key):
    """A slow, pure function that is worked out once for each key."""
    answers = {}

    def quick(*args, **more):
        known = key(*args, **more)
        if known not in answers:
            answers[known] = work(*args, **more)
        return answers[known]

    return quick


def small_league(divisions=1, **settings):
    """Its waiting list takes no zine, so all mail is the managers'."""
    league = made_up_league("office", divisions, 6)
    waiting = tuple(replace(applicant, zine=False) for applicant in league.waiting_list)
    league = replace(league, waiting_list=waiting)
    return replace(league, settings=league.settings.changed({"buttons": "none", **settings}))


def form(league, club, orders=None, *, revision=1, **said):
    """A filled form. `said` overrides its `key`, `name`, league `title`, `season` or `session`."""
    briefing = briefings(league)[club.name]
    own = {field: said.pop(field) for field in ("key", "name") if field in said}
    if "title" in said:
        said["league"] = said.pop("title")
    briefing = replace(briefing, club=replace(briefing.club, **own), **said)
    return write_form(briefing, orders, revision=revision)


def email(attachment, date):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = "a@example.org", "Orders", date
    message.set_content("Here they are.")
    message.add_attachment(attachment, "application", "octet-stream", filename="orders.xlsx")
    return message.as_bytes()


class GM:
    def __init__(self, root):
        self.root = root
        self.folder = Folder(root)
        self.inbox = self.folder.inbox
        self.master = root / "master.xlsx"

    def __call__(self, name, *words):
        return command(name, self.root, *words)

    def does(self, name, *words):
        answer = self(name, *words)
        assert answer.status == 0, answer
        return answer

    def is_refused(self, name, *words):
        """The message of a refusal that left every file as it was, but for the notes of a hold."""

        def files():
            return {name: data for name, data in self.files().items() if Path(name).name != NOTE}

        before = files()
        answer = self(name, *words)
        assert answer.status == 2, answer
        assert files() == before
        return answer.err

    @property
    def chronicle(self):
        with open_league(self.root) as opened:
            return chronicle(opened.record)

    @property
    def league(self):
        with open_league(self.root) as opened:
            return opened.league

    @property
    def outbox(self):
        return self.folder.outbox(When.of(self.league))

    def files(self, under=""):
        top = self.root / under
        paths = (
            path
            for path in files_in(top)
            if self.folder.cache != path.parent and path != self.folder.lock
        )
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}

    def collects(self):
        """The computer managers send their forms."""
        league = self.league
        return send_forms(self.root, league, all_orders(league))

    def plays(self):
        self.collects()
        return self.does("run", "--force")

    def types(self, **entries):
        """The master, saved with these entries in its input tabs."""
        view = jobs.status(self.root).view
        self.master.write_bytes(write_master(replace(view, pending=Decisions(**entries))))

    def edits(self, change):
        book = openpyxl.load_workbook(self.master)
        change(book)
        book.save(self.master)

    @property
    def entries(self):
        """What the master's input tabs hold that is not in the record."""
        decisions, findings = read_entries(open_book(self.master), self.league)
        assert findings == []
        return decisions

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder.record)) as db, db:
            return db.execute(statement, values).fetchall()

    def copy(self, root):
        return GM(Path(shutil.copytree(self.root, root)))


@cache
def _scratch():
    return TemporaryDirectory()


@cache
def _prepared(sessions):
    root = Path(_scratch().name, str(sessions))
    if sessions:
        gm = _prepared(sessions - 1).copy(root)
        gm.does("run")
    else:
        found(root, small_league())
        gm = GM(root)
    gm.collects()
    return gm


def gm_after(sessions, root):
    """A league of six clubs after so many sessions, with the next one's forms in its inbox."""
    return _prepared(sessions).copy(root)
