"""Where a manager speaks to everyone: the offers at the foot of Market, and the Press sheet."""

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Player
from united_xl.model.correspondence.arrivals import LONGEST_MESSAGE
from united_xl.model.correspondence.press import LONGEST_PIECE
from united_xl.model.orders import DealLine, Direction, OrderKind
from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import CENTRE, WRAP, Look
from united_xl.text.printer import print_order
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.write.canvas import CELL, NAME, SMALL, Canvas, Values, caption

_PROSE: Look = style.TEXT | WRAP | {"align": "left", "valign": "top"}
_LINE: Look = SMALL | {"align": "left", "shrink": True}


def draw_offers(canvas: Canvas, page: Page, briefing: Briefing) -> None:
    layout = canvas.layout
    advice = (
        "Everyone then sees his position, age, level, DP and levels coached, and nothing of your "
        "other players. He stays on the list until you empty his row, he leaves or deals close."
    )
    closed = "The next session has no deals, so nobody can be offered."
    caption(page, layout.offer_row - 1, "Your offers", advice if briefing.offers_open else closed)
    canvas.column(form.OFFER_PLAYER, canvas.entry(briefing.offers_open), NAME)
    canvas.column(form.OFFER_PRICE, canvas.entry(briefing.offers_open), CENTRE)
    canvas.checked(form.OFFER_CHECK, form.OFFERS)
    canvas.dropdown(form.OFFER_PLAYER.name, f"={form.PLAYER.name}")

    advice = (
        "Agree on a price with his manager. Then both of you send the deal, with these details."
    )
    empty = "See the zine." if canvas.is_template else "Nobody is on offer."
    hint = advice if briefing.transfer_list else empty
    caption(page, layout.for_sale_row - 1, "The transfer list", hint)
    for field in form.FOR_SALE:
        is_number = field in (form.SALE_ASKING, form.SALE_DP, form.SALE_COACHED)
        canvas.column(field, CELL, CENTRE if is_number else NAME)
    if briefing.deals_open:
        _lines_to_send(canvas, page)


def _lines_to_send(canvas: Canvas, page: Page) -> None:
    advice = (
        "Give the buyer his line, with the price that you agree on. Each of you types his own in a "
        "mail, with each ? filled in, or puts its parts in a row under Deals."
    )
    row = canvas.layout.spans[form.LINES_TO_SEND[0].name].row - 1
    caption(page, row, "To sell a player", advice)
    for field in form.LINES_TO_SEND:
        canvas.column(field, _LINE)


def deal_lines(briefing: Briefing) -> Values:
    """In the words of typed orders, which name the same things as a row under Deals."""
    players = [p for p in briefing.squad if p.came is Came.OWN and briefing.deals_open]
    return {
        field.name: [_deal_line(player, direction, briefing) for player in players]
        for field, direction in zip(
            form.LINES_TO_SEND, (Direction.SELL, Direction.BUY), strict=True
        )
    }


def _deal_line(player: Player, direction: Direction, briefing: Briefing) -> str:
    other = briefing.club.name if direction is Direction.BUY else ""
    terms = player.details, player.dp, player.coached, player.asking
    return print_order(OrderKind.DEAL, DealLine(other, direction, player.name, *terms))


def draw_press(canvas: Canvas) -> None:
    page = canvas.page(form.PRESS, (1, 62, 42, 14, 34), titled=True)
    advice = (
        f"A piece may have {LONGEST_PIECE:,} characters, and the GM may edit it. A note may have "
        f"{LONGEST_MESSAGE:,}, and is for him alone. All see your address while it says Yes."
    )
    caption(page, form.FIRST_ROW - 1, "Your own words", advice)
    page.sheet.set_row(form.FIRST_ROW, 290)
    canvas.column(form.PIECE, style.INPUT, _PROSE)
    canvas.column(form.NOTE, style.INPUT, _PROSE)
    canvas.column(form.SHOW_ADDRESS, style.INPUT, CENTRE, {"valign": "top"})
    canvas.checked(form.WORDS_CHECK, form.WORDS, {"valign": "top"})
    canvas.dropdown(form.SHOW_ADDRESS.name, ("Yes", "No"))
    canvas.hint(form.PIECE.name, "For the zine", "Alt+Enter begins a new paragraph.")
