"""The tabs that follow Orders: Market, Scout, Close season, Record and the hidden lists."""

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came
from united_xl.model.orders import Direction
from united_xl.sheets import style
from united_xl.sheets.span import Span
from united_xl.sheets.style import CENTRE
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import WORDS
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.write.canvas import (
    CELL,
    NAME,
    SMALL,
    YES,
    Canvas,
    caption,
)
from united_xl.workbooks.form.write.lot_facts import draw_lot_facts
from united_xl.workbooks.form.write.public_tables import draw_offers

_HEADINGS = form.FIRST_ROW - 1


def draw_market(canvas: Canvas, briefing: Briefing) -> None:
    offers = (34,) if briefing.is_close_season or canvas.is_template else (19, 8.5, 11.5, 29)
    page = canvas.page(
        form.MARKET, (1, 10.5, 8, 16, 28, 12, 4, 8.5, 50, 1, 4, *offers), titled=True
    )
    page.sheet.set_zoom(72)  # for a screen of 1366 pixels
    canvas.fill(form.PURSE.name, {"bold": True}, columns=form.PURSE.columns)
    below = "Further down: deals, your offers, the transfer list, and the lines to sell a player."
    page.text(0, form.DEAL_DETAILS.column, below, style.HINT, SMALL, {"valign": "vcenter"})
    has_lots = bool(briefing.lots)
    advice = (
        "Name each player that you bid for. Conditions: won 2, lost 1, bought at most 1, cash at "
        "least 300; and binds before or. Of a lot's rows, the first that holds is your bid."
    )
    closed = "Nothing is on offer this session."
    caption(page, _HEADINGS, "Bids", advice if has_lots or canvas.is_template else closed)
    for field in form.BIDS:
        is_number = field in (form.BID_LOT, form.BID_AMOUNT)
        canvas.column(field, canvas.entry(has_lots), CENTRE if is_number else NAME)
    canvas.checked(form.BID_CHECK, form.BIDS)
    number, offer = form.LOTS
    canvas.column(number, canvas.given, CENTRE)
    canvas.column(offer, canvas.given, NAME)
    if has_lots:
        canvas.dropdown(form.BID_LOT.name, f"={number.name}")
    if has_lots and not briefing.is_close_season:
        draw_lot_facts(canvas, page)

    advice = (
        "A row a player, with his details as they stood when the forms went out (DF-I-7). "
        "All rows with one club are one deal, all or nothing, and that club must send the same."
    )
    is_open = briefing.deals_open or canvas.is_template
    closed = "No deals can be made this session."
    caption(page, canvas.layout.deal_row - 1, "Deals", advice if is_open else closed)
    for field in form.DEALS:
        is_name = field in (form.DEAL_PLAYER, form.DEAL_CLUB, form.DEAL_DETAILS)
        canvas.column(field, canvas.entry(is_open), NAME if is_name else CENTRE)
    canvas.checked(form.DEAL_CHECK, form.DEALS)
    canvas.dropdown(form.DEAL_DIRECTION.name, tuple(Direction))
    canvas.dropdown(form.DEAL_PLAYER.name, f"={form.PLAYER.name}")
    _clubs_dropdown(canvas, form.DEAL_CLUB)
    draw_offers(canvas, page, briefing)


def draw_close_season(canvas: Canvas, briefing: Briefing) -> None:
    page = canvas.page(form.CLOSE_SEASON, (1, 26, 26, 62, 2, 22, 26, 11), titled=True)
    has_agents = bool(briefing.free_agents)
    advice = (
        "Topscorer: who gets the level, if several of your players share the title. "
        "Keep: the one free agent of your own who stays."
    )
    caption(page, _HEADINGS, "Your choices", advice)
    canvas.column(form.TOPSCORER, canvas.entry(len(briefing.topscorers) > 1), NAME)
    own = any(agent.club == briefing.club.name for agent in briefing.free_agents)
    canvas.column(form.KEEP, canvas.entry(own), NAME)
    canvas.checked(form.CHOICE_CHECK, form.CHOICES)
    for field in form.CHOICES:
        canvas.dropdown(field.name, f"={form.PLAYER.name}")

    advice = "Other clubs' free agents, best first. You can sign as many as you lose."
    closed = "There are no free agents."
    is_open = has_agents or canvas.is_template
    caption(page, form.WISH_ROW - 1, "Wishes", advice if is_open else closed)
    for field in form.WISHES:
        canvas.column(field, canvas.entry(has_agents), NAME)
    canvas.checked(form.WISH_CHECK, form.WISHES)
    _clubs_dropdown(canvas, form.WISH_CLUB)
    if has_agents:
        canvas.dropdown(form.WISH_PLAYER.name, f"={form.FREE_AGENTS[0].name}")
        page.text(_HEADINGS - 2, form.FREE_AGENTS[0].column, "Free agents", style.SUBTITLE)
        for field in form.FREE_AGENTS:
            canvas.column(field, CELL, NAME)
    if not (briefing.is_close_season or canvas.is_template):
        page.sheet.hide()


def draw_record(canvas: Canvas) -> None:
    page = canvas.page(form.RECORD, (20, 5, 5, 8, 9, 9, 10, 5, 5, 5, 5, 5, 3, 28, 18), titled=True)
    advice = (
        "Type here what the checks should know. The GM goes by the league's own record."
        if canvas.is_template
        else "As the league has it. Ban is in matches; Coached is in levels this season."
    )
    caption(page, _HEADINGS, "Your players", advice)
    first = next(iter(form.PRACTICE.values())).column
    page.text(_HEADINGS - 2, first, "Matches towards a position", style.HINT, SMALL)
    canvas.column(form.RECORD_PLAYER, CELL, {"align": "left", "shrink": True})
    for field in form.RECORDS[1:]:
        canvas.column(field, canvas.given, CENTRE)
    page.text(_HEADINGS, form.FACT_COLUMN - 1, "Your club", style.HEADING, columns=2)
    for index, (name, label) in enumerate(form.CLUB_FACTS.items()):
        page.text(form.FIRST_ROW + index, form.FACT_COLUMN - 1, label, CELL)
        canvas.fill(name, canvas.given, CENTRE, {"shrink": True})
    if canvas.is_template:
        canvas.dropdown("record_came", tuple(Came))
        for name in ("record_injured", "record_topscorer", "club_close_season", "club_offers_open"):
            canvas.dropdown(name, YES)
    page.sheet.freeze_panes(form.FIRST_ROW, 0)


def draw_lists(canvas: Canvas) -> dict[str, Span]:
    """Returns the defined names of the word lists that the checks search."""
    page = canvas.page(form.LISTS, (30, 30, 40))
    page.sheet.hide()
    for field in (form.CLUBS, form.IN_THE_CUP, form.STANDING_NOTES, form.NAME_ORDER):
        canvas.column(field)
    for field in form.SEALED:
        canvas.column(field)
    canvas.column(form.SHEET_COUNT)
    names = {name: Span(form.LISTS, row, form.WORDS_COLUMN) for row, name in enumerate(WORDS, 1)}
    for name, span in names.items():
        page.text(span.row, span.column, WORDS[name])
    return names


def _clubs_dropdown(canvas: Canvas, field: Field) -> None:
    if not canvas.is_template:
        canvas.dropdown(field.name, f"={form.CLUBS.name}")
