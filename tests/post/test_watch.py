"""`watch`, against Dovecot and aiosmtpd, by a clock that the tests set.

Dovecot takes no arrival time in the future, so all this happens in a past year.
"""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from io import BytesIO

import openpyxl
import pytest
from filelock import FileLock

from tests.office.conftest import _each_form_once  # noqa: F401
from tests.support.gm import GM, form, small_league
from tests.support.mail.post import NOTICES, bounce_of, filled, letter, set_up
from tests.support.mail.servers import JUNK, FlakyLine, Mailbox, Smtp
from united_xl.demo.league import made_up_league
from united_xl.model.decisions import ClubChange, ClubValue, Market
from united_xl.model.events import Match, Nmr
from united_xl.model.league import Lot
from united_xl.model.notation import parse_details
from united_xl.model.orders import Bid, Orders
from united_xl.office.founding import found
from united_xl.office.post import calendar, watch

FIRST_DEADLINE = datetime(2025, 1, 10, 20, tzinfo=UTC)
MINUTE, HOUR, DAY, WEEK = (timedelta(**{unit: 1}) for unit in ("minutes", "hours", "days", "weeks"))


@dataclass
class Watched:
    gm: GM
    mailbox: Mailbox
    smtp: Smtp
    now: datetime = FIRST_DEADLINE - WEEK

    def round(self, at=None, *, run=True, status=0):
        """What reaches the SMTP server in one round, as (address, message)."""
        self.now = at or self.now
        self.smtp.received.clear()
        self.answer = self.gm("watch", "--once", *(["--run"] if run else []))
        assert self.answer.status == status, self.answer
        return [(each.recipients[0], each.message) for each in self.smtp.received]

    def notices(self, at=None):
        return [text(message) for to, message in self.round(at) if to == NOTICES]

    def orders_come(self, clubs=slice(None), at=None, **said):
        league = self.gm.league
        for club in league.clubs[clubs]:
            self.mailbox.deliver(letter(club.email, filled(league, club, **said)), at or self.now)

    @property
    def session(self):
        return self.gm.league.session


def text(message):
    return message.get_body(("plain",)).get_content()


@pytest.fixture
def start(tmp_path, mailbox, smtp, password, monkeypatch):
    def started(league, **settings):
        values = {"time_zone": "UTC", "days_between_sessions": 7, "buttons": "none"} | settings
        league = replace(league, settings=league.settings.changed(values))
        found(tmp_path / "league", replace(league, deadline=f"{FIRST_DEADLINE:%Y-%m-%d %H:%M}"))
        watched = Watched(GM(tmp_path / "league"), mailbox, smtp)
        monkeypatch.setattr(calendar, "now", lambda: watched.now)
        set_up(watched.gm, mailbox, smtp)
        return watched

    return started


@pytest.fixture
def league(start):
    """Six clubs, whose first forms have gone out."""
    watched = start(small_league())
    assert len(watched.round()) == 6
    return watched


def test_without_run_it_answers_and_reminds_once_and_neither_plays_nor_sends_results(start):
    league = start(small_league())
    assert league.round(run=False) == []
    league.orders_come(slice(4))
    addresses = [club.email for club in league.gm.league.clubs]
    receipts = league.round(run=False)
    assert [(to, "receipt" in m["Subject"]) for to, m in receipts] == [
        (to, True) for to in addresses[:4]
    ]
    assert league.round(FIRST_DEADLINE - 49 * HOUR, run=False) == []
    assert [to for to, _ in league.round(FIRST_DEADLINE - 48 * HOUR, run=False)] == addresses[4:]
    assert league.round(FIRST_DEADLINE - HOUR, run=False) == []
    assert (league.round(FIRST_DEADLINE + HOUR, run=False), league.session) == ([], 1)


def test_it_plays_only_after_a_last_fetch_that_succeeds(league):
    league.orders_come(slice(5))
    league.round(FIRST_DEADLINE)
    assert league.session == 1
    league.orders_come(slice(5, 6), at=FIRST_DEADLINE)
    with FlakyLine(league.mailbox.server.port) as line:
        set_up(league.gm, league.mailbox, league.smtp, imap_port=line.port)
        line.cut_after = 5
        assert (league.round(FIRST_DEADLINE + MINUTE, status=2), league.session) == ([], 1)
        line.cut_after = None
        league.round()
    assert len(league.gm.chronicle.last_played.orders) == 6


@pytest.mark.parametrize(
    ("days", "typed", "expected"),
    [
        (7, None, "2025-02-14 20:00"),
        (7, "2025-01-15 09:00", "2025-02-12 09:00"),
        (0, "2025-01-17", ""),
    ],
)
def test_after_a_long_sleep_it_plays_one_session_and_gives_a_deadline_to_come(
    start, days, typed, expected
):
    league = start(small_league(), days_between_sessions=days)
    league.round()
    league.orders_come()
    league.gm.types(next_deadline=typed)
    league.round(FIRST_DEADLINE + 4 * WEEK)
    league.orders_come()
    notices = league.notices()
    assert (league.session, league.gm.league.deadline) == (2, expected)
    assert any("Without a date" in notice for notice in notices) == (not expected)


def late(league):
    league.orders_come(slice(5, 6), at=FIRST_DEADLINE + MINUTE)


def keyless(league):
    league.orders_come(slice(5, 6), key="")


def clashing(league):
    state = league.gm.league
    for cash in (1, 2):
        orders = Orders(bids=(Bid(1, cash, "Visser"),))
        (league.gm.inbox / f"{cash}.xlsx").write_bytes(form(state, state.clubs[5], orders))


def faulty_entry(league):
    league.gm.types(
        club_changes=(ClubChange(league.gm.league.clubs[0].name, ClubValue.CASH, -5, "x"),)
    )


def open_master(league):
    league.gm.master.with_name("~$master.xlsx").touch()


def changed_lot(league):
    state = league.gm.league
    orders = Orders(bids=(Bid(1, 300, "Visser"),))
    (league.gm.inbox / "bid.xlsx").write_bytes(form(state, state.clubs[5], orders))
    league.gm.types(market=Market((Lot(1, parse_details("GK-V-1")),)))


def too_few(league):
    league.round()
    for saved in sorted(league.gm.inbox.rglob("*.eml"))[:3]:
        saved.unlink()


def undone(league):
    league.round(FIRST_DEADLINE + MINUTE)
    league.gm.does("undo")
    league.gm.does("refresh")


@pytest.mark.parametrize(
    ("matter", "words"),
    [
        (late, "came after the deadline"),
        (keyless, "key"),
        (clashing, "1.xlsx and 2.xlsx clash"),
        (faulty_entry, "faulty"),
        (open_master, "is open"),
        (changed_lot, "has bids from"),
        (too_few, "4 of 6 managers sent no orders"),
        (undone, "taken this session back"),
    ],
)
def test_it_never_decides_for_the_gm_but_mails_him_once_and_waits(league, matter, words):
    league.orders_come(slice(5))
    matter(league)
    sent = league.round(FIRST_DEADLINE + HOUR)
    (notice,) = (m for to, m in sent if to == NOTICES and "waits for you" in m["Subject"])
    assert words in text(notice)
    assert league.round(FIRST_DEADLINE + 2 * HOUR) == []
    assert league.session == 1


def test_a_saved_extension_of_the_deadline_is_honoured_before_it_is_taken_in(league):
    league.orders_come()
    league.gm.types(deadline="2025-01-11 20:00")
    (notice,) = league.notices(FIRST_DEADLINE + HOUR)
    assert ("Use Refresh" in notice, league.session) == (True, 1)


def test_the_gm_is_told_again_when_a_later_deadline_ends_as_the_first_did(league):
    assert len(league.notices(FIRST_DEADLINE + HOUR)) == 1
    league.gm.types(deadline="2025-01-11 20:00")
    league.gm.does("refresh")
    (notice,) = league.notices(FIRST_DEADLINE + DAY + HOUR)
    assert "6 of 6 managers" in notice


def test_a_session_whose_results_cannot_go_is_reported_as_played(league):
    league.orders_come(slice(4))
    with FlakyLine(league.smtp.port) as line:
        set_up(league.gm, league.mailbox, league.smtp, smtp_port=line.port)
        league.round()
        line.cut_after = 0
        assert (league.round(FIRST_DEADLINE + HOUR, status=3), league.session) == ([], 2)
        assert "Played" in league.answer.out


def test_a_notice_that_bounces_starts_no_loop(league):
    ((_, notice),) = league.round(FIRST_DEADLINE + HOUR)
    league.mailbox.deliver(bounce_of(notice), league.now)
    assert league.round(FIRST_DEADLINE + 2 * HOUR) == []
    assert f"Mail to {NOTICES} fails" in league.answer.out


def test_a_fault_of_its_own_is_mailed_to_the_gm_once(league, monkeypatch):
    monkeypatch.setattr(watch, "send_due", lambda *_: 1 / 0)
    league.smtp.received.clear()
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            watch.one_round(league.gm.root, run=True)
    (notice,) = league.smtp.received
    assert "fault of its own" in text(notice.message)


def test_the_loop_outlives_trouble_and_holds_no_lock_between_rounds(league, monkeypatch):
    gm, one_round, said = league.gm, watch.one_round, []
    steps = iter(["fault", "locked", "locked", "orders", "stop"])
    other = FileLock(gm.folder.lock, timeout=0)

    def sleep(seconds):
        assert seconds == 120
        other.release()
        monkeypatch.setattr(watch, "one_round", one_round)
        assert gm("status").status == 0
        match next(steps):
            case "fault":
                monkeypatch.setattr(watch, "one_round", lambda *_, **__: 1 / 0)
            case "locked":
                other.acquire()
            case "orders":
                league.orders_come(slice(1))
            case "stop":
                raise KeyboardInterrupt

    monkeypatch.setattr(watch, "sleep", sleep)
    said = gm.does("watch", "--every", "2").out
    counts = [said.count(words) for words in ("fault of its own", "Another command", "1 receipt")]
    assert counts == [1, 1, 1]


def answers(gm, accept):
    """The GM's one cell on the Orders tab, for the set that is held."""

    def change(book):
        headings, *rows = book["Orders"].rows
        column = {cell.value: at for at, cell in enumerate(headings)}
        (held,) = (row for row in rows if row[column["Status"]].value == "Held")
        held[column["Accept"]].value = accept

    gm.does("refresh")
    gm.edits(change)


def test_a_whole_season_of_twelve_clubs_is_played_by_watch_alone(start):
    league = start(made_up_league("watch", 1, 12))
    gm, mailbox, subjects, notices = league.gm, league.mailbox, Counter(), []

    def one_round(at):
        sent = league.round(at)
        subjects.update((to, message["Subject"]) for to, message in sent if to != NOTICES)
        notices.extend((league.session, text(message)) for to, message in sent if to == NOTICES)
        return dict(sent)

    results = one_round(league.now)
    for session in range(1, 13):
        state, deadline = gm.league, FIRST_DEADLINE + (session - 1) * WEEK
        assert (state.session, calendar.deadline_of(state)) == (session, deadline)
        for club in state.clubs:  # each got his own form, for this session
            (workbook,) = (
                part.get_content()
                for part in results[club.email].iter_attachments()
                if part.get_filename().startswith(club.name[:5])
            )
            if session in (1, 12):
                book = openpyxl.load_workbook(BytesIO(workbook), read_only=True)
                assert any(club.key in row for row in book["Orders"].values)
        first, *others = state.clubs
        early, own = deadline - 3 * DAY, bytes(letter(first.email, filled(state, first)))
        league.orders_come(slice(1, None), at=early)
        if session == 2:  # doubled
            mailbox.deliver(own, early)
        if session == 3:  # forged: a stranger's form with a guessed key
            forged = filled(state, others[0], key="K-0000-0000-0000-0000", revision=9)
            mailbox.deliver(letter("forger@example.org", forged), early + HOUR)
        if session == 4:
            mailbox.deliver(bounce_of(results[others[1].email]), early)
        is_late = session == 6
        if not is_late:
            mailbox.deliver(own, early, JUNK if session == 5 else "INBOX")
        assert len(one_round(deadline - DAY).keys() - {NOTICES}) == 12  # a receipt or a reminder
        if is_late:
            mailbox.deliver(own, deadline + MINUTE)
            assert "held" in text(one_round(deadline + HOUR)[first.email]).lower()
            assert league.session == session
            answers(gm, "No")
        results = one_round(deadline + HOUR)
        played = gm.chronicle.last_played
        assert [nmr.club for nmr in played.each(Nmr)] == ([first.name] if is_late else [])

    assert (gm.league.season, gm.league.session) == (2, 1)
    assert sum(match.fixture.slot.is_league for _, match in gm.chronicle.each(Match)) == 132
    assert gm("verify").status == 0
    assert {session for session, _ in notices} == {4, 5, 6}
    assert "Mailbox full" in dict(notices)[4]
    assert "before season 1, session 4 never went" in dict(notices)[5]
    assert "forger@example.org" not in {to for to, _ in subjects}
    twice = [subject for (_, subject), times in subjects.items() if times > 1]
    assert all("receipt for session 6" in subject for subject in twice)
