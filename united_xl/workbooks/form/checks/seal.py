"""Whether the form is still as it was written, apart from what is typed into its inputs.

The checks find cells by defined name and by row, while the engine finds them by their headings
and takes the facts from the league. The two agree as long as four things hold: each name is where
it was, each heading is in place, each fact equals its copy on the hidden Lists sheet, and nothing
stands under a table. If one fails, the form gives no verdict and says that it is damaged.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from united_xl.model.notation import POSITIONS
from united_xl.sheets.formulas import Block, quoted
from united_xl.sheets.grid import address
from united_xl.sheets.span import Span
from united_xl.sheets.writer import Plain
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import typed, whole, word
from united_xl.workbooks.form.layout import Field, Layout

_LAST_ROW, _LAST_COLUMN = 199, 51  # how far from the tables the checks look: to AZ200
_SCREEN_ROWS = 40  # and how far down for a second table beside them

_WHEN = (form.SEASON.name, form.SESSION.name)  # a manager may type later ones
_FACTS = (
    *_WHEN,
    *(field.name for field in (form.CLUB, form.LEAGUE)),
    *(match.name("venue") for match in form.MATCHES),
    *form.CLUB_FACTS,
)
_ROWS = {
    form.SEALED_TEAM: (form.NUMBER, form.AGE, form.LEVEL, *form.RECORDS[1:]),
    form.SEALED_NAMES: (form.PLAYER, form.POSITION),
    form.SEALED_LOTS: form.LOTS,
    form.SEALED_AGENTS: form.FREE_AGENTS,
}
_TABLES = (
    *(form.BIDS, form.DEALS, form.OFFERS, form.FOR_SALE, form.SCOUTING, form.THEIRS),
    *(form.WORDS, form.CHOICES, form.WISHES),
)
_UNCHECKED = {
    *(field.name for field in (form.BUTTONS, form.DEADLINE, *form.FOR_SALE, *form.LINES_TO_SEND)),
    *(field.name for field in (*form.WHAT_IF, *form.ANSWERS, *form.SCOUTED, *form.LOT_FACTS)),
    *(match.name("opponent") for match in form.MATCHES),
}


def copies(facts: Mapping[str, Sequence[Plain]]) -> dict[str, list[Plain]]:
    """What the facts are compared with. Of the key there is no copy, only its length."""
    sealed: dict[str, list[Plain]] = {
        form.SEALED_FACTS.name: [
            *(facts[name][0] for name in _FACTS),
            len(str(facts[form.KEY.name][0])),
        ]
    }
    for copy, fields in _ROWS.items():
        columns = [facts[field.name] for field in fields]
        sealed[copy.name] = [
            # Some programs give 0 for an empty cell.
            "".join(f"|{'' if cell is None else cell}" for cell in row).replace("|0", "|")
            for row in zip_longest(*columns)
        ]
    return sealed


def blocks(layout: Layout, calculated: set[str]) -> list[Block]:
    """`calculated` has the names of the cells that show formulas: no check depends on those."""
    spans = {
        name: span
        for name, span in layout.spans.items()
        if span.sheet != form.LISTS and name not in calculated and name not in _UNCHECKED
    }
    shape = (
        *(_is_in_place(name, span) for name, span in spans.items()),
        *_headings(layout),
        *_surroundings(layout),
    )
    facts = (*_single_facts(), *_listed_facts(layout))
    broken = "SUM([shape.broken:])+IF([market.template],0,SUM([facts.broken:]))>0"
    return [
        Block("seal", 1, {"broken": f"IFERROR({broken},TRUE)"}),
        Block("shape", len(shape), {"broken": tuple(map(_unless, shape))}),
        Block("facts", len(facts), {"broken": tuple(map(_unless, facts))}),
    ]


def verdicts_are_shown(layout: Layout) -> str:
    """For the banner alone, as the verdicts themselves depend on the rest of the seal."""
    names = {match.key: match.name(form.VERDICT) for match in form.MATCHES}
    shown = (
        f"{name}=[{key}.verdict],{_is_in_place(name, layout.spans[name])}"
        for key, name in names.items()
    )
    return f"AND({','.join(shown)})"


def sessions_ahead() -> str:
    """Above 0 if the manager has typed a later session than the form was made for."""
    season, session = (
        f"({whole(word(name))}-INDEX({form.SEALED_FACTS.name},{n}))"
        for n, name in enumerate(_WHEN, 1)
    )
    return f"IFERROR(IF({season}=0,{session},{season}),0)"


def _unless(sound: str) -> str:
    return f"IFERROR(IF({sound},0,1),1)"


def _starts_at(cells: str, row: int, column: int) -> str:
    """SUMPRODUCT makes every program take ROW and COLUMN of a range in the same way."""
    return f"SUMPRODUCT(MIN(ROW({cells})))={row + 1},SUMPRODUCT(MIN(COLUMN({cells})))={column + 1}"


def _is_in_place(name: str, span: Span) -> str:
    size = f"ROWS({name})={span.rows},COLUMNS({name})=1"
    return f"AND({_starts_at(name, span.row, span.column)},{size})"


def _area(sheet: str, top: int, left: int, bottom: int, right: int) -> str:
    return Span(sheet, top, left).on_sheet(f"{address(top, left)}:{address(bottom, right)}")


def _headings(layout: Layout) -> Iterator[str]:
    """Each row of headings, and the labels of the panels."""
    close = layout.is_close_season
    picks = [match.pick._replace(heading=match.slot(close).label) for match in form.MATCHES]
    squad = (form.NUMBER, form.PLAYER, form.POSITION, form.AGE, form.LEVEL, form.COACH, form.SELL)
    rows: list[tuple[Span, Sequence[Field]]] = [
        (layout.spans[form.PLAYER.name], (*squad, *picks, form.PENALTIES, *form.PANEL)),
        *((layout.spans[fields[0].name], fields) for fields in (form.IDENTITY, *_TABLES)),
    ]
    for (sheet, first_row, _, _), fields in rows:
        row = first_row - 1
        area = _area(sheet, row, 0, row, _LAST_COLUMN)
        labels = (f"INDEX({area},1,{f.column + 1})={quoted(f.heading)}" for f in fields)
        yield f"AND({_starts_at(area, row, 0)},{','.join(labels)})"
    for match in form.MATCHES:
        top, column = layout.panel_row(match), form.LINE.column
        area = _area(form.ORDERS, top, column, top + form.PANEL_ROWS - 1, column)
        lines = enumerate((match.slot(close).label, "GK/SW", *POSITIONS, form.OFFSIDE), 1)
        labels = (f"INDEX({area},{n},1)={quoted(line)}" for n, line in lines)
        yield f"AND({_starts_at(area, top, column)},{','.join(labels)})"


def _surroundings(layout: Layout) -> Iterator[str]:
    """The engine reads each table down to the next one, and takes no second table or column."""
    ends = (
        ((form.NUMBER, form.PENALTIES), _LAST_ROW),
        (form.BIDS, layout.deal_row - 2),
        (form.DEALS, layout.offer_row - 2),
        (form.OFFERS, layout.for_sale_row - 2),
        (form.WORDS, _LAST_ROW),
        (form.SCOUTING, form.WHAT_IF_ROW - 2),
        (form.CHOICES, form.WISH_ROW - 2),
        (form.WISHES, _LAST_ROW),
    )
    for fields, bottom in ends:
        sheet, row, left, rows = layout.spans[fields[0].name]
        area = _area(sheet, row + rows, left, bottom, fields[-1].column)
        yield f"AND({_starts_at(area, row + rows, left)},COUNTA({area})=0)"
    beside = (
        (form.ORDERS, form.PANEL_FLAGS, (*form.MARKS, *form.EXTRAS.values())),
        (form.MARKET, form.LOTS[-1], (form.BID_LOT, form.DEAL_PRICE)),
        (form.SCOUT, form.SCOUT_CHECK, (form.SCOUT_CLUB,)),
    )
    for sheet, last, inputs in beside:
        area = _area(sheet, 0, last.column + 1, _SCREEN_ROWS, _LAST_COLUMN)
        yield "+".join(f"COUNTIF({area},{quoted(field.heading)})" for field in inputs) + "=0"


def _single_facts() -> Iterator[str]:
    for n, fact in enumerate((*_FACTS, f"LEN({form.KEY.name})"), 1):
        if fact not in _WHEN:
            yield f"{typed(fact)}={typed(f'INDEX({form.SEALED_FACTS.name},{n})')}"


def _listed_facts(layout: Layout) -> Iterator[str]:
    """A row without a copy is a spare one, where the manager may type a name and a position."""
    for copy, fields in _ROWS.items():
        for row in range(1, layout.spans[copy.name].rows + 1):
            joined = "&".join(f'"|"&INDEX({field.name},{row})' for field in fields)
            kept = f"INDEX({copy.name},{row})"
            yield f'IF(LEN({kept})<2,TRUE,SUBSTITUTE({joined},"|0","|")={kept})'
