"""The Deals tab: deals awaiting settlement, and the GM's veto (§5.4.2)."""

from collections.abc import Iterator
from functools import partial

from united_xl.model.decisions import Veto
from united_xl.rules.market.deals import PendingDeal, pair
from united_xl.sheets import cells, style
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import entered, mark, money, name, with_spare_rows, word
from united_xl.workbooks.master.inputs.lists import CLUB_LIST
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import DEALS
from united_xl.workbooks.master.view import MasterView

Pair = tuple[str, str]

_MATCHED = "Matched"
_PARTY = "Check fills this in. Type two clubs yourself to veto a deal that has not come in yet."

COLUMNS = (
    entered(name("From"), _PARTY, CLUB_LIST),
    entered(name("To"), _PARTY, CLUB_LIST),
    entered(word("Veto"), "Yes forbids the whole deal between these two clubs.", YES_NO),
    name("Player"),
    Column("Details", width=14),
    money("Price"),
    money("NL value"),
    word("Status", 14),
)

_HELP = """The Check button, or Refresh, lists the deals in the inbox here: a row for each \
player, with his price beside what the non-league would pay.

To forbid an unfair deal (rule 5.4.2), set Veto to Yes in any of its rows. All rows between the \
same two clubs are one deal.

A deal that is not matched is void anyway. Findings says why."""


def table(view: MasterView) -> Table:
    forbidden = {pair(*clubs): True for clubs in view.chronicle.league.vetoes}
    forbidden |= {pair(veto.club, veto.other): veto.forbidden for veto in view.pending.vetoes}
    deals = {deal.clubs: deal for deal in view.deals if deal.moves}
    rows = [row for clubs, deal in deals.items() for row in _shown(deal, forbidden.get(clubs))]
    rows += [
        (*clubs, True, None, None, None, None, "No orders")
        for clubs, is_forbidden in forbidden.items()
        if is_forbidden and clubs not in deals
    ]
    marks = [
        Mark('=$C2="Yes"', style.BAD),
        Mark(f'=AND($H2<>"",$H2<>"{_MATCHED}")', style.SHADED),
    ]
    return Table(DEALS, COLUMNS, rows, marks, input_rows=with_spare_rows(), help=_HELP)


def _shown(deal: PendingDeal, forbidden: bool | None) -> Iterator[tuple[Plain, ...]]:
    """A row for each player. Only the first shows the veto, so that one cell lifts it again."""
    status = _MATCHED if deal.matched else "Not matched"
    for index, m in enumerate(deal.moves):
        veto = mark(bool(forbidden) and index == 0)
        yield m.seller, m.buyer, veto, m.player, m.details, m.price, m.nl_value, status


def read(reader: MasterReader) -> tuple[Veto, ...]:
    """The vetoes that are new or lifted. One is lifted when no row of its deal says Yes."""
    if (listing := reader.inputs(DEALS, COLUMNS)) is None:
        return ()
    rows = [row for row in listing if not cells.is_blank(row.value("Veto"))]
    answers = reader.each(rows, partial(_answer, reader))
    said: dict[Pair, Veto] = {}
    for veto in answers:
        first = said.setdefault((veto.club, veto.other), veto)
        if first != veto:
            reader.fault(f"Veto: cell {first.place.cell} says otherwise of this deal.", veto.place)
    standing = {pair(*clubs) for clubs in reader.league.vetoes}
    if len(answers) == len(rows):
        whole_tab = listing.grid.whole_sheet
        said = {clubs: Veto(*clubs, False, place=whole_tab) for clubs in standing} | said
    return tuple(v for clubs, v in sorted(said.items()) if v.forbidden != (clubs in standing))


def _answer(reader: MasterReader, row: Row) -> Veto | None:
    one, other = row.need("From", reader.club), row.need("To", reader.club)
    forbidden = row.need("Veto", cells.yes)
    if one is None or other is None or forbidden is None:
        return None
    if one is other:
        row.cell("To").fault("A deal is between two different clubs.")
    return Veto(*pair(one.name, other.name), forbidden, place=row.place("Veto"))
