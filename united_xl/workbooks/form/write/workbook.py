"""Writes a club's order form, and the blank one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.reports.club.season import ClubSeason
from united_xl.sheets.help import HELP
from united_xl.sheets.ready import Assembly, Cells, with_names
from united_xl.sheets.writer import Worksheet, Writer, writing
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import checks_for, seal
from united_xl.workbooks.form.layout import Layout
from united_xl.workbooks.form.stamp import Stamp, as_cells, stamp_of, with_texts
from united_xl.workbooks.form.write import content, other_sheets
from united_xl.workbooks.form.write.canvas import Canvas, Values
from united_xl.workbooks.form.write.checks_sheet import with_checks
from united_xl.workbooks.form.write.guide_sheets import add_fixtures, draw_advice
from united_xl.workbooks.form.write.lot_facts import lot_facts
from united_xl.workbooks.form.write.orders_sheet import draw_orders
from united_xl.workbooks.form.write.public_tables import deal_lines
from united_xl.workbooks.form.write.scout_sheet import scout_facts
from united_xl.workbooks.form.write.shared_sheets import shared_sheets
from united_xl.workbooks.form.write.stored_values import blank_results, results

if TYPE_CHECKING:  # it loads numpy, which few leagues need for their forms
    from united_xl.strategy.lineup.search import Plan

Report = Callable[[Writer], None]

_SPARE_ROWS, _BID_ROWS, _DEAL_ROWS, _WISH_ROWS = 7, 16, 8, 12
_OFFER_ROWS = 8
_SECOND_BIDS = 4  # rows beyond one a lot, for bids under another condition
_MOST_BID_ROWS = 32  # each has its checks, and no club can buy more players than a squad holds
_ROW_STEP = 4  # squad lists come in few lengths, so that many forms share their formulas
_LIST_ROWS = 2  # at least: INDEX wants a range, not a cell


def write_form(
    briefing: Briefing,
    orders: Orders | None = None,
    *,
    macros: bool = False,
    report: Report | None = None,
    revision: int = 1,
    season: ClubSeason | None = None,
    advice: Mapping[Slot, "Plan"] | None = None,
) -> bytes:
    """The club's form, with `orders` filled in, or else with last session's line-up.

    `report` adds sheets of its own, `season` the fixtures, the table, the scout's reports, prices
    and last chances, and `advice` a suggested line-up. With `macros` the file is an .xlsm.
    """
    orders = briefing.standing_orders if orders is None else orders
    layout, values = contents(briefing, orders, revision)
    values |= lot_facts(briefing, season) | scout_facts(briefing, season) | deal_lines(briefing)
    return _write(briefing, layout, values, macros, report, season, advice)


def contents(briefing: Briefing, orders: Orders, revision: int = 1) -> tuple[Layout, Values]:
    """The form's layout, and the value or stored result of each of its cells."""
    layout = _layout(briefing, orders, len(briefing.club.players))
    facts = content.facts(briefing, layout.team, revision)
    values = facts | seal.copies(facts) | content.entries(briefing, orders)
    return layout, values | results(briefing, layout, values)


def blank_form(macros: bool = False) -> bytes:
    """The form for a manager who has lost his: he types in his club, the session and his squad."""
    settings = Settings()
    club = Club(
        "", 1, (), cash=settings.start_cash, vp=settings.vp_session, gpp=settings.gpp_per_season
    )
    briefing = Briefing("", 1, 1, settings, club, offers_open=True)
    layout = _layout(briefing, Orders(), settings.squad_maximum)
    layout = replace(layout, lots=_BID_ROWS, wishes=_WISH_ROWS)
    values: Values = {name: [value] for name, value in content.club_facts(briefing).items()}
    values[form.REVISION.name] = [1]
    values |= {match.name("opponent"): ["← choose the venue"] for match in form.MATCHES}
    return _write(briefing, layout, values | blank_results(briefing), macros)


def _layout(briefing: Briefing, orders: Orders, players: int) -> Layout:
    rows = players + max(_SPARE_ROWS, briefing.settings.max_discoveries, len(orders.discoveries))
    return Layout(
        team=_stepped(rows),
        bids=max(
            _BID_ROWS, min(_MOST_BID_ROWS, len(briefing.lots) + _SECOND_BIDS), len(orders.bids)
        ),
        deals=max(_DEAL_ROWS, len(orders.deals)),
        offers=max(_OFFER_ROWS, _stepped(len(orders.offers) + 1)),
        for_sale=max(_LIST_ROWS, len(briefing.transfer_list)),
        wishes=max(_WISH_ROWS if briefing.free_agents else _LIST_ROWS, len(orders.wishes)),
        lots=max(_LIST_ROWS, len(briefing.lots)),
        clubs=max(_LIST_ROWS, len(briefing.clubs)),
        free_agents=max(_LIST_ROWS, len(briefing.free_agents)),
        is_close_season=briefing.is_close_season,
    )


def _stepped(rows: int) -> int:
    return _ROW_STEP * ceil(rows / _ROW_STEP)


def _write(
    briefing: Briefing,
    layout: Layout,
    values: Values,
    macros: bool,
    report: Report | None = None,
    season: ClubSeason | None = None,
    advice: Mapping[Slot, "Plan"] | None = None,
) -> bytes:
    checks, club = checks_for(layout), briefing.club.name
    calendar = season.calendar if season else None
    shared, names = shared_sheets(briefing, layout, calendar, macros)
    with writing(f"Order form: {club}" if club else "Order form") as writer:
        canvas = Canvas(writer, layout, values, checks.shown, is_template=not club)
        assembly = Assembly(writer)

        def add(*sheets: str) -> None:
            for sheet in sheets:
                assembly.add(shared[sheet], _cells(sheet, layout, values))

        orders_sheet = draw_orders(canvas, briefing, calendar).sheet
        add(form.MARKET, form.SCOUT, form.PRESS)
        if form.CLOSE_SEASON in shared:
            add(form.CLOSE_SEASON)
        else:
            other_sheets.draw_close_season(canvas, briefing)
        if advice is not None and briefing.matches:
            draw_advice(writer, briefing, advice)
        if report:
            report(writer)
        if season:
            add_fixtures(assembly, briefing, season)
        add(form.RECORD, form.HOW_TO_PLAY, HELP, form.RULES)
        to_come = (form.LISTS, form.CHECKS, form.STAMP)
        values[form.SHEET_COUNT.name] = [len(writer.book.worksheets()) + len(to_come)]
        add(form.LISTS)
        checks_sheet = writer.sheet(form.CHECKS)
        checks_sheet.hide()
        _add_stamp(canvas, briefing, assembly.texts)
        if macros:
            _add_macros(writer, orders_sheet)
    parts = with_names(writer.book.parts | assembly.parts, layout.spans | names | checks.names)
    return with_checks(parts, checks_sheet, layout)


def _cells(sheet: str, layout: Layout, values: Values) -> Cells:
    return {
        (row, span.column): value
        for name, column in values.items()
        if (span := layout.spans[name]).sheet == sheet
        for row, value in enumerate(column[: span.rows], span.row)
    }


def _add_stamp(canvas: Canvas, briefing: Briefing, ready_texts: set[str]) -> None:
    """It comes last, as it lists the other sheets and their texts."""
    stamp = Stamp() if canvas.is_template else stamp_of(briefing)
    stamp = with_texts(stamp, canvas.writer.book.sheetnames, {*canvas.writer.texts, *ready_texts})
    page = canvas.page(form.STAMP)
    page.sheet.hide()
    page.text(0, 0, "What this form was made from. Leave it as it is.")
    for row, piece in enumerate(as_cells(stamp), 1):
        page.text(row, 0, piece)


def _add_macros(writer: Writer, sheet: Worksheet) -> None:
    from united_xl.workbooks.macros.project import form_project

    writer.book.add_vba_project(BytesIO(form_project()), is_stream=True)
    for index, (macro, caption) in enumerate(form.BUTTON_CAPTIONS.items()):
        size = {"width": 102, "height": 32, "x_offset": 4 + 106 * index, "y_offset": 8}
        button = {"macro": macro, "caption": caption, **size}
        sheet.insert_button(form.LABEL_ROW, form.BUTTONS.column, button)
