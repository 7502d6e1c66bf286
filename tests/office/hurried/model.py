"""What a GM's entries and his managers' forms must come to, worked out without the office."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field

from united_xl.model.decisions import (
    Acceptance,
    Adjustment,
    ClubChange,
    Decisions,
    Leaving,
    ManagerChange,
    Market,
    Rename,
    Sacking,
)
from united_xl.model.notation import Details

_TABS = {
    Acceptance: "acceptances",
    Adjustment: "adjustments",
    ClubChange: "club_changes",
    Leaving: "leavings",
    ManagerChange: "managers",
    Rename: "renames",
    Sacking: "sackings",
}


@dataclass
class Seat:
    """A club. Its place in the list of seats stays, whatever it is called."""

    name: str
    manager: str
    email: str
    opening_name: str  # when the coming session's forms first went out
    leaves: bool = False  # its manager, after the coming session


@dataclass(frozen=True)
class Drop:
    """A form in the inbox. Each filled one has a higher revision than all before it."""

    number: int
    seat: int
    session: int
    club: str
    key: str
    tag: str  # the name in its one bid; empty for an untouched form
    offer: Details  # the lot that it showed, and bids for
    data: bytes = field(repr=False)

    @property
    def file(self):
        return f"{self.number}.xlsx"


@dataclass(frozen=True)
class Entry:
    typed: object
    seat: int | None = None
    drop: Drop | None = None  # the form that a Yes or No is about
    seen: int = 0  # the number of the last form that the GM had before him then


@dataclass
class State:
    seats: list
    applicants: list
    lots: tuple
    session: int = 1
    taken: list = field(default_factory=list)  # every entry in force, with its session
    sacked: list = field(default_factory=list)  # their addresses

    def take(self, entries):
        for entry in entries:
            self.taken.append((self.session, entry))
            seat = None if entry.seat is None else self.seats[entry.seat]
            match entry.typed:
                case Market(lots):
                    self.lots = lots
                case Rename(new_name=name):
                    seat.name = name
                case ManagerChange(manager=manager, email=email, takeover=takeover):
                    seat.manager, seat.email = manager, email
                    seat.leaves = seat.leaves and not takeover
                case Leaving():
                    seat.leaves = True
                case Sacking():
                    self.sacked.append(seat.email)
                    self.fill(seat)

    def fill(self, seat):
        successor = self.applicants.pop(0)
        seat.manager, seat.email, seat.leaves = successor.name, successor.email, False

    @property
    def taken_now(self):
        return [entry for session, entry in self.taken if session == self.session]


class Model:
    def __init__(self, league):
        seats = [Seat(club.name, club.manager, club.email, club.name) for club in league.clubs]
        self.now = State(seats, list(league.waiting_list), league.lots)
        self.drops = []
        self.waiting = defaultdict(list)  # by session: what is typed and not in force, in order
        self.shown = 0  # how many of the coming session's the master shows
        self.played = []  # for each session: the state before its run, and the run's entries

    @property
    def pending(self):
        return self.waiting[self.now.session]

    @property
    def out_of_sight(self):
        later = (entries for session, entries in self.waiting.items() if session > self.now.session)
        return [*self.pending[self.shown :], *(entry for entries in later for entry in entries)]

    def type(self, entry):
        self.pending.insert(self.shown, entry)
        self.shown += 1

    def withdraw(self, overtaken):
        """A Yes that waits lapses where the GM is told that newer orders have replaced the file."""
        for entry in [e for e in self.pending if e.drop and e.drop.file in overtaken]:
            assert any(d.seat == entry.drop.seat and d.number > entry.seen for d in self.drops)
            self.pending.remove(entry)

    def refresh(self):
        self.now.take(self.pending[: self.shown])
        del self.pending[: self.shown]

    def run(self, keys, next_lots):
        """The form that counts for each seat. `keys` are the clubs' during the run."""
        self.played.append((deepcopy(self.now), self.pending[:]))
        self.refresh()
        counting = [self._counting(seat, key) for seat, key in enumerate(keys)]
        self.now.session, self.now.lots = self.now.session + 1, next_lots
        for seat in sorted(self.now.seats, key=lambda seat: seat.name.casefold()):
            seat.opening_name = seat.name
            if seat.leaves:
                self.now.fill(seat)
        return counting

    def undo(self):
        self.pending[:0] = self.now.taken_now
        self.now, entries = self.played.pop()
        self.pending[:] = entries

    def _counting(self, seat, key):
        names = self.now.seats[seat].name, self.now.seats[seat].opening_name
        answers = [e for e in self.now.taken_now if e.drop and e.drop.seat == seat]
        declined = [entry.drop for entry in answers if not entry.typed.accepted]
        own = [
            drop
            for drop in self.drops
            if (drop.seat, drop.session) == (seat, self.now.session)
            and (drop.key == key or drop.club in names)
            and drop not in declined
        ]
        good = [drop for drop in own if drop.key in (key, "")]
        best = max(good, key=lambda d: (bool(d.tag), bool(d.key), d.number), default=None)
        for yes in (entry for entry in answers if entry.drop in own):
            is_newer = best and best.tag and best.number > yes.seen
            if not (is_newer and (best.key or yes.drop.key != key)):
                return yes.drop
        return best


def as_decisions(entries):
    """The entries as a master holds them. A later list of lots replaces an earlier one."""
    tabs = defaultdict(tuple)
    for entry in entries:
        if isinstance(entry.typed, Market):
            tabs["market"] = entry.typed
        else:
            tabs[_TABS[type(entry.typed)]] += (entry.typed,)
    return Decisions(**tabs)


def _meant(entry):
    """A No is about one file, whatever its rivals are."""
    return entry.code.mark if isinstance(entry, Acceptance) and not entry.accepted else entry


def listing(decisions):
    """In a form that the order of a tab's rows does not change."""
    tabs = ([_meant(entry) for entry in getattr(decisions, tab)] for tab in _TABS.values())
    return decisions.market, [(len(tab), set(tab)) for tab in tabs]
