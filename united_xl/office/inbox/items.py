"""Everything that came, each with one status and one reason.

The findings, the receipts, the Orders tab, the Desk and Run's question are all made from these.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from united_xl.model.club import Player
from united_xl.model.correspondence.arrivals import Code, Status
from united_xl.model.findings import Finding, Severity
from united_xl.model.orders import Orders
from united_xl.office.inbox.forms import Form
from united_xl.sheets.formats.faults import Inaccessible


@dataclass(frozen=True, slots=True)
class Item:
    """A set of orders, a file that holds none, or an e-mail without files."""

    name: str
    club: str | None  # whose it is, or claims to be
    arrived: datetime | None
    status: Status
    finding: Finding | None = None  # the reason, where somebody should look at it
    note: str = ""  # the reason, where nothing is amiss
    is_own: bool = False  # the club may be told all of it. Otherwise a stranger may have sent it
    hint: str = ""  # what the club may be told of a file that is not surely its own
    question: str = ""  # what the GM has to decide about it, in a sentence
    form: Form | None = None
    code: Code | None = None
    overtaken: bool = False  # the GM accepted it, but newer orders have come since
    clashes: bool = False
    is_team: bool = False  # a starting-team sheet, which holds no orders
    team: tuple[Player, ...] = ()  # of one that counts, until it is taken in

    @property
    def reason(self) -> str:
        if self.finding is None:
            return self.note
        return f"{self.finding.message} {self.finding.action}".rstrip()


def item_of(form: Form, status: Status, finding: Finding | None = None, note: str = "") -> Item:
    club = form.club or form.sender
    is_own = club is not None and (form.proven or form.sender == club or status is Status.COUNTS)
    return Item(form.file.name, club, form.arrived, status, finding, note, is_own, form=form)


def error_on(form: Form, message: str, action: str, cell: str = "") -> Finding:
    return Finding(message, action, form.place(cell), club=form.club)


def warning_on(form: Form, message: str, action: str, cell: str = "") -> Finding:
    return Finding(message, action, form.place(cell), severity=Severity.WARNING, club=form.club)


@dataclass(frozen=True)
class SortedInbox:
    """The items, and the views of them that the jobs need."""

    items: Sequence[Item]

    @property
    def forms(self) -> list[Form]:
        return [item.form for item in self.items if item.form]

    @property
    def kept(self) -> list[Form]:
        return [item.form for item in self.items if item.form and item.status is Status.KEPT]

    @cached_property
    def counted(self) -> dict[str, Form]:
        counting = (item for item in self.items if item.status is Status.COUNTS)
        return {item.club: item.form for item in counting if item.club and item.form}

    @property
    def orders(self) -> dict[str, Orders]:
        return {club: form.orders for club, form in self.counted.items() if form.orders}

    @property
    def teams(self) -> dict[str, tuple[Player, ...]]:
        """The starting teams that are yet to be taken in, by club."""
        return {item.club: item.team for item in self.items if item.club and item.team}

    @cached_property
    def by_club(self) -> dict[str, list[Item]]:
        items = defaultdict(list)
        for item in self.items:
            if item.club:
                items[item.club].append(item)
        return dict(items)

    def items_of(self, club: str) -> list[Item]:
        """The items that the club may be told of."""
        return [item for item in self.by_club.get(club, ()) if item.is_own]

    def own(self, club: str) -> list[Finding]:
        """The findings on the items that the club may be told of."""
        return _findings(self.items_of(club))

    def hints(self, club: str) -> list[Finding]:
        """Warnings that something came in the club's name, with nothing of its name or content.

        A club whose own orders count hears only of what is held: a forger cannot alarm it.
        """
        others = (item for item in self.by_club.get(club, ()) if item.hint and not item.is_own)
        told = (i for i in others if club not in self.counted or i.status is Status.HELD)
        return [
            Finding(hint, severity=Severity.WARNING, club=club)
            for hint in dict.fromkeys(item.hint for item in told)
        ]

    @property
    def findings(self) -> list[Finding]:
        return _findings(self.items)

    @property
    def others(self) -> list[Finding]:
        """The findings that are for the GM alone."""
        return _findings(item for item in self.items if not item.is_own)

    @property
    def clashes(self) -> list[Finding]:
        """The findings on forms that clash. They stop a run."""
        return _findings(item for item in self.items if item.clashes)

    @property
    def inaccessible(self) -> list[Finding]:
        """The files that this computer could not open. They stop a run."""
        return [finding for finding in self.findings if isinstance(finding, Inaccessible)]


def _findings(items: Iterable[Item]) -> list[Finding]:
    """The items' findings, each once: forms that clash share one."""
    return list(dict.fromkeys(item.finding for item in items if item.finding))
