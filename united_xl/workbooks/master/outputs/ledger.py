"""The Ledger tab: every balance of every club, explained line by line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.club import Club
from united_xl.model.events import Account, Founded, LedgerLine, Renamed
from united_xl.model.league import League
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, name, quiet, word
from united_xl.workbooks.master.places import levels

OPENING = "Opening balance"

_IS_LAST = Mark("=OR($A2<>$A3,$B2<>$B3)", {"bold": True})
_COLUMNS = (
    name("Club"),
    Column("Account", width=13),
    count("Season"),
    count("Session"),
    Column("Amount", "+General_)_);[Red]-General_)_);0_)_)", width=12),
    Column("Balance", "General_)_)", width=12, marks=[_IS_LAST]),
    quiet(word("Rule")),
    name("Player"),
    Column("Reason", width=44, widest=44),
)


def table(chronicle: Chronicle, chapters: Sequence[Chapter]) -> Table:
    """The Ledger tab. `chapters` are the chronicle's, restated in today's names."""
    entries: dict[tuple[str, Account], list[tuple[Chapter, LedgerLine]]] = defaultdict(list)
    for chapter in chapters:
        for entry in chapter.each(LedgerLine):
            entries[entry.club, entry.account].append((chapter, entry))
    clubs = _opening_clubs(chronicle)
    rows = [
        (club, account, *line)
        for club in sorted(clubs, key=str.casefold)
        for account, balance in _balances(clubs[club]).items()
        if balance or entries[club, account] or account is not Account.SUPPORT_VP
        for line in _lines(chronicle.opening, balance, entries[club, account])
    ]
    marks = [Mark(f'=$I2="{OPENING}"', style.HINT)]
    about = (
        "Every change to every club's balances this season, and why. The balance in bold is "
        "today's."
    )
    groups = ["Club", "Account"]
    return Table("Ledger", _COLUMNS, rows, marks, groups=groups, filters=True, about=about)


def _opening_clubs(chronicle: Chronicle) -> dict[str, Club]:
    """The clubs as they opened, under the names that they have now. A new one had nothing."""
    clubs = {club.name: club for club in chronicle.opening.clubs}
    for chapter in chronicle.chapters:
        if renames := {r.old: r.new for r in chapter.each(Renamed) if not r.player_of}:
            clubs = {renames.get(called, called): club for called, club in clubs.items()}
        clubs |= {new.club: Club(new.club, new.division, ()) for new in chapter.each(Founded)}
    return clubs


def _balances(club: Club) -> dict[Account, float | None]:
    return {
        Account.KFL: club.cash,
        Account.VP: club.vp,
        Account.SUPPORT_VP: club.support_vp,
        Account.GPP: club.gpp,
        Account.LEVELS: levels(club),
        Account.PLAYERS: len(club.players),
        Account.OTHER: None,
    }


def _lines(
    opening: League, balance: float | None, entries: Sequence[tuple[Chapter, LedgerLine]]
) -> Iterator[tuple[Plain, ...]]:
    if balance is not None:
        yield opening.season, opening.session, None, balance, None, None, OPENING
    for chapter, entry in entries:
        amount = None
        if balance is not None:
            amount = entry.amount
            balance += amount
        yield (
            chapter.season,
            chapter.session,
            amount,
            balance,
            entry.rule,
            entry.player,
            entry.reason,
        )
