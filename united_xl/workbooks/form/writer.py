"""Writes a club's order form, and the blank one."""

from collections.abc import Callable
from io import BytesIO

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.workbooks.form import content, other_sheets
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.canvas import Canvas, Values
from united_xl.workbooks.form.layout import Layout
from united_xl.workbooks.form.orders_sheet import draw_orders
from united_xl.workbooks.style import Worksheet, Writer, writing

Report = Callable[[Writer], None]

_SPARE_ROWS, _BID_ROWS, _DEAL_ROWS, _WISH_ROWS = 7, 16, 8, 12
_BUTTONS = {"CheckLineups": "Check line-ups", "CopyLineup": "Copy line-up"}


def write_form(
    briefing: Briefing,
    orders: Orders | None = None,
    *,
    macros: bool = False,
    report: Report | None = None,
    revision: int = 1,
) -> bytes:
    """The club's form, with `orders` filled in, or else with last session's line-up.

    `report` adds sheets of its own. With `macros` the file is an .xlsm.
    """
    orders = content.standing_orders(briefing) if orders is None else orders
    layout = layout_for(briefing, orders)
    values = content.facts(briefing, layout.team, revision) | content.entries(briefing, orders)
    with writing(f"{briefing.club.name}: orders for session {briefing.session}") as writer:
        _draw(Canvas(writer, layout, values, {}, is_template=False), briefing, macros, report)
    return writer.data


def blank_form(macros: bool = False) -> bytes:
    """The form for a manager who has lost his: he types in his club, the session and his squad."""
    settings = Settings()
    club = Club(
        "", 1, (), cash=settings.start_cash, vp=settings.vp_session, gpp=settings.gpp_per_season
    )
    briefing = Briefing("", 1, 1, settings, club)
    rows = settings.squad_maximum + _SPARE_ROWS
    layout = Layout(rows, _BID_ROWS, _DEAL_ROWS, _WISH_ROWS, _BID_ROWS, 1, 1, is_close_season=False)
    values: Values = {name: [value] for name, value in content.club_facts(briefing).items()}
    values[form.REVISION.name] = [1]
    with writing("Order form") as writer:
        _draw(Canvas(writer, layout, values, {}, is_template=True), briefing, macros, None)
    return writer.data


def layout_for(briefing: Briefing, orders: Orders) -> Layout:
    spare = max(_SPARE_ROWS, briefing.settings.max_discoveries, len(orders.discoveries))
    return Layout(
        team=len(briefing.club.players) + spare,
        bids=max(_BID_ROWS, len(orders.bids)),
        deals=max(_DEAL_ROWS, len(orders.deals)),
        wishes=max(_WISH_ROWS if briefing.free_agents else 2, len(orders.wishes)),
        lots=max(1, len(briefing.lots)),
        clubs=max(1, len(briefing.clubs)),
        free_agents=max(1, len(briefing.free_agents)),
        is_close_season=briefing.is_close_season,
    )


def _draw(canvas: Canvas, briefing: Briefing, macros: bool, report: Report | None) -> None:
    orders_sheet = draw_orders(canvas, briefing)
    other_sheets.draw_market(canvas, briefing)
    other_sheets.draw_scout(canvas, briefing)
    other_sheets.draw_close_season(canvas, briefing)
    if report:
        report(canvas.writer)
    other_sheets.draw_record(canvas)
    other_sheets.draw_lists(canvas)
    for name, span in canvas.layout.spans.items():
        canvas.writer.book.define_name(name, f"={span.reference}")
    if macros:
        _add_macros(canvas.writer, orders_sheet)


def _add_macros(writer: Writer, sheet: Worksheet) -> None:
    from united_xl.excel.project import form_project  # slow to import, and seldom needed

    writer.book.add_vba_project(BytesIO(form_project()), is_stream=True)
    for index, (macro, caption) in enumerate(_BUTTONS.items()):
        size = {"width": 120, "height": 32, "x_offset": 8 + 126 * index, "y_offset": 8}
        button = {"macro": macro, "caption": caption, **size}
        sheet.insert_button(form.LABEL_ROW, form.VERDICT.column, button)
