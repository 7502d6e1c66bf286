"""The Deals tab: deals awaiting settlement, and the GM's veto (§5.4.2)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from united_xl.model.decisions import Veto
from united_xl.model.league import League
from united_xl.rules.market.deals import PendingDeal, pair
from united_xl.sheets import cells, style
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.headings import Listing, Row
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import entered, mark, money, prose, with_spare_rows, word
from united_xl.workbooks.master.inputs.lists import CLUB_LIST
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import DEALS
from united_xl.workbooks.master.view import MasterView

Pair = tuple[str, str]

_MATCHED = "Matched"
_PARTY = "Check fills this in. Type two clubs yourself to veto a deal that has not come in yet."

_REQUIRED = (
    entered(Column("From", width=20), _PARTY, CLUB_LIST),
    entered(Column("To", width=20), _PARTY, CLUB_LIST),
    entered(word("Veto"), "Yes forbids the whole deal between these two clubs.", YES_NO),
    Column("Player", width=18),
    Column("Details", width=14),
    money("Price"),
    money("NL value"),
    word("Status", 13),
)
_REASON = entered(prose("Reason", 34), "For a veto. Both managers are told it, and nobody else.")
COLUMNS = (*_REQUIRED, _REASON)

_HELP = """Check lists the deals in the inbox, with each player's price beside what the \
non-league would pay. One that is not matched is void anyway.

To forbid an unfair deal (rule 5.4.2), set Veto to Yes in any of its rows. All rows between the \
same two clubs are one deal.

A Reason is optional. It goes to both managers with the results, and to nobody else."""
_ABOUT = "A row for each player in a deal for the coming session. Empty until Check finds one."


def table(view: MasterView) -> Table:
    vetoes = _standing(view.chronicle.league)
    vetoes |= {pair(veto.club, veto.other): veto for veto in view.pending.vetoes}
    reasons = {clubs: veto.reason for clubs, veto in vetoes.items() if veto.forbidden}
    deals = {deal.clubs: deal for deal in view.deals if deal.moves}
    rows = [row for clubs, deal in deals.items() for row in _shown(deal, reasons.get(clubs))]
    rows += [
        (*clubs, True, None, None, None, None, "No orders", reason)
        for clubs, reason in reasons.items()
        if clubs not in deals
    ]
    marks = [
        Mark('=$C2="Yes"', style.BAD),
        Mark(f'=AND($H2<>"",$H2<>"{_MATCHED}")', style.SHADED),
    ]
    return Table(
        DEALS, COLUMNS, rows, marks, input_rows=with_spare_rows(), about=_ABOUT, help=_HELP
    )


def _standing(league: League) -> dict[Pair, Veto]:
    return {
        pair(*clubs): Veto(*pair(*clubs), reason=league.veto_reason(clubs))
        for clubs in league.vetoes
    }


def _shown(deal: PendingDeal, reason: str | None) -> Iterator[tuple[Plain, ...]]:
    """A row for each player. Only the first shows the veto, so that one cell lifts it again."""
    status = _MATCHED if deal.matched else "Not matched"
    for index, m in enumerate(deal.moves):
        why = None if index else reason
        veto = mark(why is not None)
        yield m.seller, m.buyer, veto, m.player, m.details, m.price, m.nl_value, status, why


def read(reader: MasterReader) -> tuple[Veto, ...]:
    """The vetoes that are new, lifted or reworded. One is lifted when no row of it says Yes."""
    if (listing := reader.inputs(DEALS, _REQUIRED, optional=[_REASON])) is None:
        return ()
    faults, standing = len(reader.findings), _standing(reader.league)
    said: dict[Pair, Veto] = {}
    for veto in reader.each(_filled(listing, "Veto"), partial(_answer, reader)):
        first = said.setdefault((veto.club, veto.other), veto)
        if first != veto:
            reader.fault(f"Veto: cell {first.place.cell} says otherwise of this deal.", veto.place)
    if len(reader.findings) == faults:
        whole_tab = listing.grid.whole_sheet
        said = {clubs: Veto(*clubs, False, place=whole_tab) for clubs in standing} | said
        reasons = _reasons(reader, listing, said)
    else:
        reasons = {}
    if _REASON.heading not in listing.columns:  # an older master, which cannot change them
        reasons = {clubs: veto.reason for clubs, veto in standing.items()}
    vetoes = (
        (clubs, replace(veto, reason=reasons.get(clubs, "")) if veto.forbidden else veto)
        for clubs, veto in sorted(said.items())
    )
    return tuple(veto for clubs, veto in vetoes if veto != standing.get(clubs, Veto(*clubs, False)))


def _filled(listing: Listing, heading: str) -> list[Row]:
    return [row for row in listing if not cells.is_blank(row.value(heading))]


def _clubs(reader: MasterReader, row: Row) -> Pair | None:
    one, other = row.need("From", reader.club), row.need("To", reader.club)
    if one is None or other is None:
        return None
    if one is other:
        row.cell("To").fault("A deal is between two different clubs.")
    return pair(one.name, other.name)


def _answer(reader: MasterReader, row: Row) -> Veto | None:
    clubs, forbidden = _clubs(reader, row), row.need("Veto", cells.yes)
    if clubs is None or forbidden is None:
        return None
    return Veto(*clubs, forbidden, place=row.place("Veto"))


def _reasons(reader: MasterReader, listing: Listing, said: dict[Pair, Veto]) -> dict[Pair, str]:
    """From any row of each deal. One that is left beside a lifted veto is passed over."""
    reasons: dict[Pair, str] = {}
    for row in _filled(listing, "Reason"):
        clubs, reason = _clubs(reader, row), row.need("Reason", cells.text)
        if clubs is None or reason is None:
            continue
        if clubs not in said:
            row.cell("Reason").fault("Reason is for a veto: set Veto to Yes, or empty this cell.")
        elif reasons.setdefault(clubs, reason) != reason:
            row.cell("Reason").fault("Reason: another row of this deal has another. Keep one.")
    return reasons
