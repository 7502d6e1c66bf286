"""The Transfers and Auction tabs, the latest session first; and the Transfer list."""

from collections.abc import Iterator, Sequence

from united_xl.model.chronicle import Chapter
from united_xl.model.events import Hammer, Transfer
from united_xl.model.league import League
from united_xl.reports.wording import offer
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, money, name, word

_TRANSFERS = (
    count("Session"),
    Column("Kind", width=13),
    name("Player"),
    Column("Details", width=17),
    name("From"),
    name("To"),
    money("Price"),
)
_AUCTION = (
    count("Session"),
    count("Lot"),
    Column("Offer", width=36),
    name("Club"),
    money("Bid"),
    word("Outcome", 12),
    name("Name"),
)
_TRANSFER_LIST = (
    name("Club"),
    name("Player"),
    Column("Details", width=17),
    money("Asking"),
    count("DP"),
    count("Coached"),
    Column("Address shown", width=30),
)


def transfer_list(league: League) -> Table:
    rows = [
        (one.club, one.player, str(one.details), one.asking, one.dp, one.coached, one.address)
        for one in league.transfer_list
    ]
    about = (
        "The players whom their clubs offer in the zine. Empty while no manager lists one on his "
        "form."
    )
    return Table("Transfer list", _TRANSFER_LIST, rows, groups=["Club"], filters=True, about=about)


def transfers(chapters: Sequence[Chapter]) -> Table:
    rows = [
        (chapter.session, t.route, t.player, str(t.details or "Coach"), t.seller, t.buyer, t.price)
        for chapter in reversed(chapters)
        for t in chapter.each(Transfer)
    ]
    about = "Every sale, deal and purchase this season, the latest first. Empty until the first."
    groups = ["Session", "Kind"]
    return Table("Transfers", _TRANSFERS, rows, groups=groups, filters=True, about=about)


def auction(chapters: Sequence[Chapter]) -> Table:
    rows = [
        (chapter.session, hammer.lot.number, offer(hammer.lot.offer), *bid)
        for chapter in reversed(chapters)
        for hammer in chapter.each(Hammer)
        for bid in _bids(hammer)
    ]
    marks = [Mark('=$F2="Won"', style.GOOD), Mark('=$F2="Tied"', style.CAUTION)]
    about = (
        "Every valid bid this season, lot by lot. Empty until the first auction. The coming lots "
        "are on Market."
    )
    groups = ["Session", "Lot", "Offer"]
    return Table("Auction", _AUCTION, rows, marks, groups=groups, filters=True, about=about)


def _bids(hammer: Hammer) -> Iterator[tuple[Plain, ...]]:
    if not hammer.bids:
        yield None, None, "No bids", None
    for club, amount in hammer.bids:
        if club == hammer.buyer:
            yield club, amount, "Won", hammer.name
        else:
            is_tied = hammer.tied and amount == hammer.bids[0][1]
            yield club, amount, "Tied" if is_tied else "Outbid", None
