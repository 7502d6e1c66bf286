"""What is known of each lot's worth, beside it on Market."""

from collections.abc import Sequence
from statistics import median

from united_xl.model.briefing import Briefing
from united_xl.model.club import Player
from united_xl.model.notation import Age, Details
from united_xl.model.settings import Settings
from united_xl.reports.club.season import SIMILAR, ClubSeason
from united_xl.rules.ageing import aged
from united_xl.rules.market.non_league import price
from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import CENTRE, WRAP
from united_xl.sheets.writer import Plain
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording
from united_xl.workbooks.form.write.canvas import CELL, NAME, SMALL, Canvas, Values
from united_xl.workbooks.form.write.content import by_column

_LEGEND = (
    "NL value is what the non-league would pay for him today. Next season is his level after "
    f"ageing, if nobody coaches him. Similar players are earlier lots of the {SIMILAR}. "
    "The prices are their winning bids, in Kfl."
)


def draw_lot_facts(canvas: Canvas, page: Page) -> None:
    value, level, fetched = form.LOT_FACTS
    canvas.column(value, CELL, CENTRE)
    canvas.column(level, CELL, CENTRE)
    canvas.column(fetched, CELL, NAME)
    row, left = form.FIRST_ROW + canvas.layout.lots + 1, form.LOTS[-1].column
    look = canvas.writer.format(style.HINT, SMALL, WRAP)
    page.merge(row, left, look, columns=len(form.LOT_FACTS) + 1, rows=3)
    page.text(row, left, _LEGEND, style.HINT, SMALL, WRAP)


def lot_facts(briefing: Briefing, season: ClubSeason | None) -> Values:
    rows: list[tuple[Plain, ...]] = []
    for lot in briefing.lots:
        if not isinstance(offer := lot.offer, Details):
            rows.append((None, None, None))
            continue
        player = Player("", offer.positions, offer.age, offer.level)
        value = "no sale" if offer.age is Age.SA else price(player, briefing.settings)
        fetched = None
        if season:
            when = "this season" if season.fetched_in == briefing.season else "last season"
            fetched = _fetched(season.fetched[lot.number], when)
        rows.append((value, next_season(player, briefing.settings), fetched))
    return by_column(form.LOT_FACTS, rows)


def next_season(player: Player, settings: Settings) -> int | str:
    """His level after ageing as he is now; else that he retires, or what would save him (§4.2)."""
    if older := aged(player, settings):
        return older.level
    if player.is_unqualified:
        return wording.MUST_PLAY
    return wording.MUST_TRAIN if player.age is Age.SA else wording.RETIRES


def _fetched(bids: Sequence[int], when: str) -> str:
    """`bids` are in rising order."""
    if not bids:
        return f"none sold {when}"
    if len(bids) <= 3:
        return f"{', '.join(map(str, bids))} {when}"
    return f"{bids[0]} to {bids[-1]}, median {median(bids):.0f}, {when}"
