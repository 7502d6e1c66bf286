"""An inbox that is sorted in memory, and e-mails to put in it."""

import hashlib
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from zoneinfo import ZoneInfo

from tests.support.gm import small_league
from united_xl.model.decisions import Acceptance, Decisions
from united_xl.office.inbox.postmarks import Fetched, Postmarks
from united_xl.office.inbox.review import review
from united_xl.office.result import quietly
from united_xl.rules.decide import decide

LEAGUE = small_league()
CLUB, RIVAL = LEAGUE.clubs[:2]
CUTOFF = datetime(2027, 1, 8, 19, 0, tzinfo=UTC)


def mail(attached=None, text="", sender=CLUB.email, **headers):
    message = EmailMessage()
    headers = {"From": sender, "Subject": "Orders", "Date": "1 Jan 2027 10:00 +0000", **headers}
    for name, value in headers.items():
        message[name] = value
    message.set_content(text)
    if attached:
        message.add_attachment(attached, "application", "octet-stream", filename="o.xlsx")
    return message.as_bytes()


class Inbox:
    def __init__(self, folder):
        self.folder, self.league, self.fetched, self.early = folder, LEAGUE, {}, []

    def drop(self, name, data):
        (self.folder / name).write_bytes(data)

    def fetch(self, name, data, minutes, problem=""):
        """A mail that reached the server so many minutes after the cutoff."""
        self.drop(name, data)
        arrived = CUTOFF + timedelta(minutes=minutes)
        self.fetched[hashlib.sha256(data).hexdigest()] = Fetched(arrived, problem)

    def answer(self, name, accepted=True):
        entry = Acceptance(self.row(name).code, accepted)
        self.league = decide(self.league, Decisions(acceptances=(entry,))).league

    @property
    def seen(self):
        postmarks = Postmarks(self.fetched, CUTOFF, ZoneInfo("Europe/Berlin"))
        return review(self.league, [self.folder], quietly, postmarks, self.early)

    def row(self, name):
        [row] = [row for row in self.seen.listed if row.file.split("/")[0] == name]
        return row

    @property
    def statuses(self):
        return {row.file.split("/")[0]: row.status for row in self.seen.listed}

    def told(self, club=CLUB):
        return " ".join(map(str, self.seen.by_club.get(club.name, ())))
