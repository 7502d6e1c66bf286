"""A GM who does things in any order, and what must hold of his folder after each of them.

The masters and the forms that come in are real workbooks. A form that goes out is a few words of
JSON, as writing the real ones is most of a job's time.
"""

import json
import re
from collections import Counter
from dataclasses import replace
from email import message_from_bytes, policy
from itertools import count

import pytest

from tests.office.hurried.model import Drop, Entry, Model, as_decisions, listing
from tests.support.gm import GM, form, small_league
from united_xl.model.decisions import (
    Acceptance,
    Adjustment,
    Balance,
    ClubChange,
    ClubValue,
    Leaving,
    ManagerChange,
    Market,
    Rename,
    Sacking,
)
from united_xl.model.events import LedgerLine
from united_xl.model.findings import Refusal
from united_xl.model.league import Applicant
from united_xl.model.notation import parse_details
from united_xl.model.orders import Bid, Orders
from united_xl.office import jobs
from united_xl.office.disk.folder import When, file_names, files_in
from united_xl.office.founding import found
from united_xl.office.outgoing.holding import NOTE
from united_xl.rules.decide import decide
from united_xl.workbooks.master.write import write_master

PUBLIC = ("zine.html", "results.xlsx")
GIFTS = ClubChange | Adjustment

OUTBOX = "the outbox is neither current nor marked"
ADDRESS = "a club's files are addressed to somebody else"
ORDERS = "an order is lost, changed or applied twice"
ENTRIES = "an entry is lost, changed or applied twice"


def outgoing_form(briefing, **_):
    return json.dumps(_form_says(briefing.club, briefing.session, briefing.lots)).encode()


def _form_says(club, session, lots):
    offers = [str(lot.offer) for lot in lots]
    return {"club": club.name, "key": club.key, "cash": club.cash, "at": session, "lots": offers}


class HurriedGM:
    """A step returns False, having done nothing, where a GM would have no cause to take it."""

    def __init__(self, root):
        league = small_league()
        applicants = (Applicant(f"Applicant {n}", f"applicant{n}@example.org") for n in range(40))
        clubs = (
            replace(club, manager=f"Manager {n}", email=f"manager{n}@example.org", computer=False)
            for n, club in enumerate(league.clubs)
        )
        self.view = found(
            root, replace(league, clubs=tuple(clubs), waiting_list=tuple(applicants))
        ).view
        self.gm, self.numbers = GM(root), count(2)
        self.league = self.gm.league
        self.model = Model(self.league)
        self.listed, self.last_listed = (), 0  # the Orders tab, and the last form that it knew
        self.older = None  # the view and the entries of a master that has since been replaced
        self.has_typed = self.is_stale = self.has_unseen = False
        self.holders = {}  # of each key that has been in the outbox

    def does(self, step, *details):
        if getattr(self, step)(*details) is False:
            return False
        self._check_record()
        self._check_files()
        self._check_outboxes(after_job=step in ("check", "refresh", "run", "undo"))
        self._check_addresses()
        return True

    # Typing

    def sack(self, seat):
        if self._shows(Sacking) or not self._may_change(seat):
            return False
        return self._types(Entry(Sacking(self._name(seat), True), seat))

    def hand_over(self, seat):
        n = next(self.numbers)
        change = ManagerChange(self._name(seat), f"Heir {n}", f"heir{n}@example.org", True)
        return self._may_change(seat) and self._types(Entry(change, seat))

    def leave(self, seat):
        may = self._may_change(seat) and not self.model.now.seats[seat].leaves
        return may and self._types(Entry(Leaving(self._name(seat)), seat))

    def readdress(self, seat):
        manager, email = self.model.now.seats[seat].manager, f"at{next(self.numbers)}@example.org"
        change = ManagerChange(self._name(seat), manager, email)
        return self._may_change(seat) and self._types(Entry(change, seat))

    def rename(self, seat):
        rename = Rename(self._name(seat), f"Phoenix {next(self.numbers)}")
        return self._may_change(seat) and self._types(Entry(rename, seat))

    def set_cash(self, seat):
        return self._may_pay(seat, []) and self._types(self._cash(seat))

    def add_cash(self, seat):
        n = next(self.numbers)
        return self._types(Entry(Adjustment(self._name(seat), Balance.CASH, n, f"Gift {n}"), seat))

    def change_lot(self, _seat):
        n, (first, *rest) = next(self.numbers), self.model.now.lots
        offer = parse_details(f"DF/MF/FW-{('III', 'IV', 'V')[n % 3]}-{1 + n % 10}")
        market = Market((replace(first, offer=offer), *rest))
        return offer != first.offer and self._types(Entry(market))

    def accept(self, seat, accepted=True):
        """The oldest filled form that the Orders tab lists for the club and this session."""
        model, rows = self.model, {row.file: row for row in self.listed if row.club}
        if any(e.drop and e.drop.seat == seat for e in (*model.now.taken_now, *model.pending)):
            return False
        for drop in model.drops:
            is_its = (drop.seat, drop.session) == (seat, model.now.session)
            if is_its and drop.tag and (row := rows.get(drop.file)) and not row.overtaken:
                answer = Acceptance(row.code, accepted, row.club, row.file)
                return self._types(Entry(answer, None, drop, self.last_listed))
        return False

    def decline(self, seat):
        return self.accept(seat, False)

    def save_old_master(self, seat):
        """Over the current one. For an odd seat, with a new entry in it."""
        if self.has_typed or self.is_stale or self.older is None:
            return False
        view, entries = self.older
        if (
            seat % 2
            and view.chronicle.league.club(self._name(seat))
            and self._may_pay(seat, entries)
        ):
            entries = [*entries, self._cash(seat)]
            self.model.type(entries[-1])
            self.has_unseen = True
        self._saves(view, entries)
        self.is_stale = True
        return True

    def _name(self, seat):
        return self.model.now.seats[seat].name

    def _cash(self, seat):
        n = next(self.numbers)
        return Entry(ClubChange(self._name(seat), ClubValue.CASH, n * 10_000, f"Gift {n}"), seat)

    def _may_pay(self, seat, others):
        entries = (*self.model.pending, *others)
        return not any(isinstance(e.typed, ClubChange) and e.seat == seat for e in entries)

    def _shows(self, kind):
        return any(isinstance(entry.typed, kind) for entry in self.model.pending)

    def _may_change(self, seat):
        """A tab has one row for a club, and entries that are out of sight rely on its names."""
        rows = (e.seat for e in self.model.pending if not isinstance(e.typed, GIFTS))
        return seat not in rows and not self.model.out_of_sight

    def _types(self, entry):
        if self.is_stale:
            return False
        self.model.type(entry)
        self._saves(self.view, self.model.pending[: self.model.shown])
        self.has_typed = True
        return True

    def _saves(self, view, entries):
        self.gm.master.write_bytes(write_master(replace(view, pending=as_decisions(entries))))

    # Dropping files

    def drop(self, seat, ahead=0, keyless=False, untouched=False):
        league, club, n = self.league, self.league.clubs[seat], next(self.numbers)
        lot, tag = league.lots[0], "" if untouched else f"Signing {n}"
        key, session = "" if keyless else club.key, league.session + ahead
        orders, revision = (None, 1) if untouched else (Orders(bids=(Bid(lot.number, n, tag),)), n)
        data = form(league, club, orders, revision=revision, key=key, session=session)
        self.model.drops.append(
            drop := Drop(n, seat, session, club.name, key, tag, lot.offer, data)
        )
        (self.gm.inbox / drop.file).write_bytes(data)

    def drop_early(self, seat):
        self.drop(seat, ahead=1)

    def drop_keyless(self, seat):
        self.drop(seat, keyless=True)

    def drop_untouched(self, seat):
        self.drop(seat, untouched=True)

    # Pressing buttons

    def check(self, _seat=0):
        view = jobs.check(self.gm.root).view
        if not self.is_stale and not any(row.overtaken for row in view.listed):
            self.view = view
            self._lists(view)

    def refresh(self, _seat=0):
        result = jobs.refresh(self.gm.root)
        before = self._master()
        if not self.is_stale:
            self.model.refresh()
        self._after(result, before)
        if not self.model.pending:
            assert not list(self.gm.outbox.rglob(NOTE)), "a current outbox is on hold"

    def run(self, _seat=0):
        model = self.model
        if self.league.session > 3:
            return False
        if self.has_unseen or model.shown < len(model.pending):
            with pytest.raises(Refusal, match="Use Refresh"):
                jobs.run(self.gm.root, force=True)
            return True
        during = decide(self.league, as_decisions(model.pending)).league
        result, before = jobs.run(self.gm.root, force=True), self._master()
        counting = model.run([club.key for club in during.clubs], result.league.lots)
        self._after(result, before)
        played = self.gm.chronicle.last_played.orders
        for club, drop in zip(self.league.clubs, counting, strict=True):
            orders = played.get(club.name)
            tags = "".join(bid.name for bid in orders.bids) if orders and orders.received else None
            assert tags == (drop.tag if drop else None), f"{ORDERS}: {club.name}, {drop}"
        return True

    def undo(self, _seat=0):
        if not self.model.played:
            with pytest.raises(Refusal, match="no session to undo"):
                jobs.undo(self.gm.root)
            return
        result, before = jobs.undo(self.gm.root), self._master()
        self.model.undo()
        self._after(result, before)

    def _master(self):
        return self.older if self.is_stale else (self.view, self.model.pending[: self.model.shown])

    def _lists(self, view):
        self.listed = view.listed
        self.last_listed = max((drop.number for drop in self.model.drops), default=0)

    def _after(self, result, before):
        """The new master must show the entries that wait: all, or at least the first."""
        self.older = before if result.view.stamp != before[0].stamp else None
        self.view, self.league = result.view, self.gm.league
        self.has_typed = self.is_stale = self.has_unseen = False
        self._lists(result.view)
        self.model.withdraw({row.file for row in self.listed if row.overtaken})
        pending, shown = self.model.pending, listing(self.gm.entries)
        sizes = range(1, len(pending) + 1) if pending else [0]
        fitting = [n for n in sizes if listing(as_decisions(pending[:n])) == shown]
        assert fitting, f"{ENTRIES}: the master shows {shown}, and {pending} wait"
        self.model.shown = fitting[-1]

    # What must hold

    def _check_record(self):
        story, now = self.gm.chronicle, self.model.now
        league = story.league
        assert (league.session, league.lots) == (now.session, now.lots), ENTRIES
        assert list(league.waiting_list) == now.applicants, ENTRIES
        people = [(seat.name, seat.manager, seat.email) for seat in now.seats]
        assert [(club.name, club.manager, club.email) for club in league.clubs] == people, ENTRIES
        lines = [line.reason for chapter in story.chapters for line in chapter.each(LedgerLine)]
        booked = Counter(re.findall(r"Gift \d+", " ".join(lines)))
        gifts = (e.typed for _, e in now.taken if isinstance(e.typed, GIFTS))
        assert booked == Counter(gift.reason for gift in gifts), f"{ENTRIES}: {booked}"
        bids = {d.tag: (d.seat, d.offer) for d in self.model.drops if d.session < now.session}
        for seat, club in enumerate(league.clubs):
            for player in (p for p in club.players if p.name.startswith("Signing")):
                bidder, offer = bids.pop(player.name, (None, None))
                assert bidder == seat, ORDERS
                assert (offer.positions, offer.age) == (player.positions, player.age), ORDERS

    def _check_files(self):
        """Every form is in the inbox or in the archive, once."""
        folder = self.gm.folder
        forms = (p for p in (*files_in(folder.inbox), *files_in(folder.archive)))
        kept = Counter(path.read_bytes() for path in forms if path.stem.isdigit())
        assert kept == Counter(drop.data for drop in self.model.drops), ORDERS

    def _check_outboxes(self, after_job):
        """Nothing can mark an outbox while the GM types, so that is due with the next job."""
        league, current = self.league, self.gm.outbox
        shown = self.model.pending[: self.model.shown]
        lacks_entries = any(not isinstance(entry.typed, Acceptance | Leaving) for entry in shown)
        for outbox in self.gm.folder.outboxes.glob("*/*"):
            if outbox != current or (after_job and lacks_entries):
                unmarked = {p.parent for p in files_in(outbox) if not (p.parent / NOTE).exists()}
                assert not unmarked, f"{OUTBOX}: {unmarked}"
        forms = [json.loads(path.read_bytes()) for path in (current / "clubs").glob("*.xlsx")]
        due = [_form_says(club, league.session, self.model.now.lots) for club in league.clubs]
        assert sorted(map(str, forms)) == sorted(map(str, due)), OUTBOX

    def _check_addresses(self):
        now, outbox = self.model.now, self.gm.folder.outbox(When.of(self.league))
        stems = file_names(seat.name for seat in now.seats)
        seats = {stems[seat.name]: seat for seat in now.seats}
        assert {path.stem for path in outbox.glob("mail/*.eml")} == seats.keys(), OUTBOX
        for path in outbox.rglob("*.eml"):
            message = message_from_bytes(path.read_bytes(), policy=policy.default)
            [to], attached = message["To"].addresses, list(message.iter_attachments())
            if path.parent.name == "dismissals":
                assert (to.addr_spec in now.sacked, attached) == (True, []), ADDRESS
                continue
            if path.parent.name in ("farewells", "waiting-list"):
                is_waiting = to.addr_spec in {applicant.email for applicant in now.applicants}
                assert is_waiting == (path.parent.name == "waiting-list"), f"{ADDRESS}: {path}"
                assert {part.get_filename() for part in attached} <= {"zine.html"}, ADDRESS
                continue
            seat = seats.get(path.stem)
            assert seat, f"{ADDRESS}: {path}"
            assert to.addr_spec == seat.email, f"{ADDRESS}: {path}"
            for part in (part for part in attached if part.get_filename() not in PUBLIC):
                says = json.loads(part.get_payload(decode=True))
                assert says["club"] == seat.name, ADDRESS
                assert self.holders.setdefault(says["key"], seat.manager) == seat.manager, ADDRESS
